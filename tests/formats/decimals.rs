use rust_decimal::Decimal;
use typefence::{Boundary, Mode, Parser};

use crate::{parse, refuses};

#[test]
fn an_exponent_is_read_and_never_written() {
    for (sent, written) in [("1E-7", "0.0000001"), ("-1.50e+3", "-1500"), ("0E-30", "0")] {
        assert_eq!(parse::<Decimal>(sent).unwrap().to_string(), written);
        assert!(
            Parser::new()
                .mode(Mode::Exact)
                .value::<Decimal>(&sent.into())
                .is_err()
        );
    }
    refuses::<Decimal>("more digits", &["1E-29", "1E29", "1E99999999999999999999"]);
    refuses::<Decimal>("a decimal number", &["1E", "E7", "1E1.5", "1_0E1", "1E+-1"]);
}

#[test]
fn zeros_that_do_not_fit_are_padding() {
    let padded = format!("19.99{}", "0".repeat(28));
    assert_eq!(parse::<Decimal>(&padded).unwrap().to_string(), "19.99");
    assert_eq!(
        Decimal::from_json(&format!("-100.{:030}", 0)),
        Ok(Decimal::from(-100))
    );
    assert_eq!(parse::<Decimal>("19.990").unwrap().to_string(), "19.990");
    refuses::<Decimal>("more digits", &[&format!("{padded}1")]);
}
