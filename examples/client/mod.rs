//! The model server that the environment names.

use std::env;
use std::time::Duration;

use typefence::agent::OpenAi;
use typefence::dialect::Dialect;

/// A client for `OPENAI_BASE_URL`, if that is set. It prints which model the example will use.
pub fn from_env() -> Option<OpenAi> {
    let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let Some(base_url) = variable("OPENAI_BASE_URL") else {
        println!("Using a scripted model. Set OPENAI_BASE_URL to use a real one.");
        return None;
    };
    let name = variable("OPENAI_MODEL").unwrap_or_else(|| "gpt-4o-mini".into());
    // A server without TLS is taken to be a local one: llama.cpp or Ollama.
    let dialect = if base_url.starts_with("https://") {
        Dialect::OpenAi
    } else {
        Dialect::LlamaCpp
    };
    println!("Using the server at OPENAI_BASE_URL, in the {dialect} dialect.");
    let client = OpenAi::new(base_url, name)
        .api_key(variable("OPENAI_API_KEY").unwrap_or_default())
        .schema_dialect(dialect)
        .max_tokens(400)
        .timeout(Duration::from_secs(600));
    Some(client)
}
