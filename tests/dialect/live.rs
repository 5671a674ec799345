//! Whether a real llama.cpp server, at `OPENAI_BASE_URL`, enforces what it is sent.
//!
//! The prompt asks for prose and hides the schema, so only the grammar can make a reply fit.

use serde_json::{Value, json};
use typefence::dialect::Dialect::LlamaCpp;

use crate::foreign::adapt;
use crate::samples::*;
use crate::{schema, validator};

const REPLIES: usize = 2;

/// The reply, unless it ran out of tokens.
fn reply(schema: &Value, seed: usize) -> Option<String> {
    let base = std::env::var("OPENAI_BASE_URL").expect("OPENAI_BASE_URL");
    let request = json!({
        "messages": [{ "role": "user", "content": "Say hello." }],
        "response_format": { "type": "json_schema", "json_schema": { "name": "reply", "schema": schema } },
        "seed": seed,
        "max_tokens": 250,
    });
    let post = ureq::post(format!("{base}/chat/completions")).content_type("application/json");
    let response = post.send(request.to_string());
    let mut response = response.unwrap_or_else(|error| panic!("{error} for {schema}"));
    let body: Value = serde_json::from_reader(response.body_mut().as_reader()).unwrap();
    let choice = &body["choices"][0];
    let text = choice["message"]["content"].as_str().unwrap();
    (choice["finish_reason"] == "stop").then(|| text.to_owned())
}

#[test]
#[ignore = "needs a llama.cpp server"]
fn llama_cpp_enforces_shapes() {
    check(&[
        schema::<Scalars>(LlamaCpp),
        schema::<Defaults>(LlamaCpp),
        schema::<Lists>(LlamaCpp),
        schema::<Unions>(LlamaCpp),
        schema::<Maps>(LlamaCpp),
        schema::<Anything>(LlamaCpp),
        schema::<Tree>(LlamaCpp),
        schema::<Formula>(LlamaCpp),
        schema::<Secrets>(LlamaCpp),
        schema::<Addresses>(LlamaCpp),
        schema::<Internal>(LlamaCpp),
    ]);
}

#[test]
#[ignore = "needs a llama.cpp server"]
fn llama_cpp_enforces_patterns_and_formats() {
    let mut schemas = Vec::new();
    let patterns = [
        r"^[a-z.-]{2,5}\.(com|org|)[.]?\+$",
        r"^é[à-ÿ]{3}(?:ü){1,2}?$",
        r"^[\x2D\u00E9\[\]]{4}\x41\u00E9$",
        r"^\(\$\^\)\{\|\}[0-9]\*?$",
        r"^((ab|c){2}-){1,3}[0-9a-f]{8}$",
        r"^x[a-c]{0}y[0-9]{0,1000}z$",
    ];
    for pattern in patterns {
        let adapted = adapt(LlamaCpp, json!({ "type": "string", "pattern": pattern })).unwrap();
        assert_eq!(adapted.relaxed(), []);
        schemas.push(adapted.into_value());
    }
    for format in ["date", "time", "date-time", "uuid"] {
        let adapted = adapt(LlamaCpp, json!({ "type": "string", "format": format }));
        schemas.push(adapted.unwrap().into_value());
    }
    check(&schemas);
}

fn check(schemas: &[Value]) {
    let mut finished = 0;
    for schema in schemas {
        let replies: Vec<_> = (0..REPLIES)
            .filter_map(|seed| reply(schema, seed))
            .collect();
        assert!(!replies.is_empty(), "no reply finished for {schema}");
        finished += replies.len();
        for text in replies {
            let fits =
                serde_json::from_str(&text).is_ok_and(|json| validator(schema).is_valid(&json));
            assert!(fits, "{text} breaks {schema}");
            println!("{text}");
        }
    }
    let sent = schemas.len() * REPLIES;
    println!(
        "{} schemas: {finished} of {sent} replies finished, and all fit",
        schemas.len()
    );
}
