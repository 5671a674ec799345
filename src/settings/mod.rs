//! Settings from files, `.env`, a secrets directory and the environment, checked at start-up.
//! Needs the feature `settings`.
//!
//! See [the manual](crate::manual::settings).
//!
//! ```
//! use typefence::prelude::*;
//! use typefence::settings::Loader;
//!
//! #[boundary(env_prefix = "APP_")]
//! pub struct Settings {
//!     #[field(default = 8080, ge = 1)]
//!     pub port: u16,
//!     pub region: String,
//!     pub token: Secret,
//! }
//!
//! let loader = Loader::<Settings>::new().vars([("APP_PORT", "0"), ("APP_TOKEN", "t0ps3cret")]);
//! assert_eq!(
//!     loader.load().unwrap_err().to_string(),
//!     "Settings is invalid:\n\
//!      - APP_PORT: must be at least 1, found 0\n\
//!      - APP_REGION: is required",
//! );
//! ```

mod assignment;
mod candidates;
mod defaults;
mod describe;
mod document;
mod dotenv;
mod expand;
mod fault;
mod flag;
mod gather;
mod input;
mod json;
mod layers;
mod loaded;
mod loader;
mod members;
mod merged;
mod origin;
mod report;
mod restate;
mod run_on;
mod service_link;
mod setting;
mod shape;
mod source;
mod spanned;
mod toml;
mod variables;
mod warnings;
mod yaml;

pub use describe::{env_example, reference};
pub use flag::Flag;
pub use loaded::Loaded;
pub use loader::{Loader, from_env};
pub use setting::{Setting, list};
