//! Checks an agent's configuration before it starts.
//!
//! `cargo run --example config_check --features settings` reads the environment. Any files given
//! after `--` (`.env`, TOML, JSON or YAML) lie beneath it. `--env-example` and `--reference`
//! describe the variables instead.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use typefence::prelude::*;
use typefence::settings::{self, Loader};
use typefence::types::HttpUrl;

#[closed_enum(rename_all = "lowercase")]
enum Entrypoint {
    Agent,
    Workflow,
    Coordinator,
}

#[closed_enum(rename_all = "kebab-case")]
enum Provider {
    Gemini,
    OpenaiCompatible,
}

#[boundary(
    env_prefix = "AGENT_",
    removed(
        gateway_enabled = "set AGENT_MODEL_PROVIDER=openai-compatible and point OPENAI_BASE_URL at the gateway"
    )
)]
#[rule(
    when = model_provider == Provider::OpenaiCompatible,
    requires(openai_base_url),
    help = "For Ollama, set it to http://127.0.0.1:11434/v1."
)]
#[rule(
    when = model_provider == Provider::OpenaiCompatible,
    requires(openai_api_key),
    help = "If the server checks no key, set it to any word."
)]
#[rule(
    when = model_provider == Provider::Gemini,
    at_most_one(google_api_key, google_genai_use_enterprise),
    help = "Unset the key to use an enterprise project."
)]
#[rule(
    when = model_provider == Provider::Gemini && google_genai_use_enterprise,
    requires(google_cloud_project, google_cloud_location),
    help = "Set it to the value in your Google Cloud console."
)]
#[rule(
    holds = model_fallback.as_ref() != Some(&model),
    message = "{model_fallback} must differ from {model}",
    help = "Name another model, or unset it."
)]
struct Settings {
    /// What the process serves.
    #[field(default = Entrypoint::Agent)]
    entrypoint: Entrypoint,
    /// Which API the model is behind.
    #[field(default = Provider::Gemini)]
    model_provider: Provider,
    /// The model's name, as its provider knows it.
    #[field(default = "gemini-2.5-flash", trim, min_length = 1)]
    model: String,
    /// The model to try when the first one fails.
    #[field(trim, min_length = 1)]
    model_fallback: Option<String>,
    /// How many seconds to wait for the model.
    #[field(default = 60.0, gt = 0, le = 600)]
    model_timeout_s: f64,

    /// The address to listen on.
    #[field(default = "127.0.0.1", trim, min_length = 1)]
    a2a_bind_host: String,
    /// The port to listen on.
    #[field(default = 8080, ge = 1, le = 65535)]
    a2a_port: u16,
    /// The scheme that other agents call this one with.
    #[field(default = "http", pattern = "^https?$", example = "https")]
    a2a_protocol: String,
    /// How many model calls one request may make.
    #[field(default = 12, ge = 1, le = 100)]
    a2a_max_llm_calls: u32,
    /// Where the agent keeps its data.
    #[field(default = "data")]
    data_dir: PathBuf,

    /// The OpenAI-compatible server.
    #[field(env = "OPENAI_BASE_URL", default = "http://127.0.0.1:11434/v1")]
    openai_base_url: Option<HttpUrl>,
    /// That server's key.
    #[field(env = "OPENAI_API_KEY", default = "local-ollama")]
    openai_api_key: Secret,
    /// The key for the Gemini API.
    #[field(env = "GOOGLE_API_KEY")]
    google_api_key: Option<Secret>,
    /// Whether to reach Gemini through a Google Cloud project instead of a key.
    #[field(env = "GOOGLE_GENAI_USE_ENTERPRISE", default)]
    google_genai_use_enterprise: bool,
    /// That project's identifier.
    #[field(env = "GOOGLE_CLOUD_PROJECT")]
    google_cloud_project: Option<String>,
    /// That project's region.
    #[field(env = "GOOGLE_CLOUD_LOCATION", example = "global")]
    google_cloud_location: Option<String>,
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    match arguments.first().and_then(|first| first.to_str()) {
        Some("--env-example") => print!("{}", settings::env_example::<Settings>()),
        Some("--reference") => print!("{}", settings::reference::<Settings>()),
        _ => return check(&arguments),
    }
    ExitCode::SUCCESS
}

fn check(files: &[PathBuf]) -> ExitCode {
    let loader = files
        .iter()
        .fold(Loader::<Settings>::new(), |loader, file| {
            // A `.env` may be absent, but a file that was asked for by name may not.
            if is_dotenv(file) && file.exists() {
                loader.dotenv(file)
            } else {
                loader.file(file)
            }
        });
    match loader.env().load() {
        Ok(loaded) => {
            println!("Agent configuration is valid.\n{}", loaded.report());
            for warning in loaded.warnings() {
                eprintln!("warning: {warning}");
            }
            ExitCode::SUCCESS
        }
        Err(errors) => {
            eprintln!("Agent configuration is invalid:");
            for error in &errors {
                eprintln!("- {error}");
            }
            ExitCode::FAILURE
        }
    }
}

/// Whether the name is like `.env`, `agent.env` or `.env.local`.
fn is_dotenv(file: &Path) -> bool {
    let name = file
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    name.ends_with(".env") || name.starts_with(".env.")
}
