//! Text formats: their edges, their schemas and their round trips.
#![cfg(feature = "full")]

mod addresses;
mod agreement;
mod decimals;
mod durations;
mod forgiving;
mod regexes;
mod times;
mod urls;

use jsonschema::Validator;
use typefence::serde_json::json;
use typefence::{Boundary, Code, Errors};

fn parse<T: Boundary>(text: &str) -> Result<T, Errors> {
    T::from_value(&json!(text))
}

fn validator<T: Boundary>() -> Validator {
    let options = jsonschema::options().should_validate_formats(true);
    options.build(T::schema().as_value()).unwrap()
}

/// Each text is accepted, and is written back as its partner, which reads as the same value.
#[track_caller]
fn rewrites<T: Boundary>(cases: &[(&str, &str)]) {
    let schema = validator::<T>();
    for (sent, written) in cases {
        let value = parse::<T>(sent).unwrap();
        assert_eq!(value.to_json().unwrap(), json!(written).to_string());
        assert_eq!(parse::<T>(written).unwrap(), value);
        assert!(schema.is_valid(&json!(sent)), "the schema refuses {sent:?}");
        assert!(
            schema.is_valid(&json!(written)),
            "the schema refuses {written:?}"
        );
    }
}

#[track_caller]
fn keeps<T: Boundary>(texts: &[&str]) {
    rewrites::<T>(&texts.iter().map(|text| (*text, *text)).collect::<Vec<_>>());
}

/// Each text gets one `format` problem, whose message has `cause` in it.
#[track_caller]
fn refuses<T: Boundary>(cause: &str, texts: &[&str]) {
    for text in texts {
        let errors = parse::<T>(text).expect_err(text);
        let codes: Vec<_> = errors.iter().map(|error| error.code()).collect();
        assert_eq!(codes, [Code::Format], "{errors}");
        assert!(errors.to_string().contains(cause), "{errors}");
    }
}

#[track_caller]
fn cannot_write<T: Boundary>(cause: &str, value: T) {
    let errors = value.to_json().unwrap_err();
    assert!(errors.to_string().contains(cause), "{errors}");
}
