//! Tools for language models, whose handlers never run on invalid arguments.
//! Needs the feature `tool`.
//!
//! See [the manual](crate::manual::tools).
//!
//! ```
//! use typefence::prelude::*;
//! use typefence::tool::{Tool, Toolbox};
//!
//! #[boundary]
//! pub struct Repeat {
//!     pub text: String,
//!     #[field(le = 10)]
//!     pub times: u8,
//! }
//!
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), typefence::Errors> {
//! let repeat = Tool::new("repeat", "Repeat a text.", |args: Repeat| async move {
//!     Ok::<_, String>(args.text.repeat(args.times.into()))
//! });
//! let tools = Toolbox::new().with(repeat)?;
//!
//! let result = tools.call("repeat", r#"{"text": "ab", "times": 2}"#).await;
//! assert_eq!(result.to_value(), "abab");
//!
//! let result = tools.call("repeat", r#"{"text": "ab", "times": 200}"#).await;
//! assert!(result.is_error());
//! assert_eq!(result.to_value()["problems"][0]["path"], "times");
//! # Ok(())
//! # }
//! ```

mod arguments;
pub(crate) mod call;
pub(crate) mod contexts;
mod descriptor;
pub(crate) mod dispatch;
mod error;
mod guard;
pub(crate) mod hook;
mod offer;
pub(crate) mod passwords;
mod result;
mod single;
pub(crate) mod sloppy;
pub(crate) mod telemetry;
pub(crate) mod toolbox;

pub use arguments::Arguments;
pub use call::Call;
pub use error::{FatalError, ToolError};
pub use guard::{Decision, PendingCall};
pub use hook::ValidCall;
pub use offer::ToolOffer;
pub use result::ToolResult;
pub use single::{AnyArguments, Tool};
pub use toolbox::Toolbox;
