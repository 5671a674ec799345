//! Asks a language model, which may call tools, for an answer of a declared type.
//! Needs the feature `agent`.
//!
//! The manual starts at [agents](crate::manual::agents).
//!
//! ```
//! use typefence::agent::{Outcome, Reply, TypedAgent};
//! use typefence::prelude::*;
//!
//! #[boundary]
//! pub struct Review {
//!     #[field(trim, min_length = 1)]
//!     pub text: String,
//! }
//!
//! #[boundary]
//! pub struct Rating {
//!     #[field(ge = 1, le = 5)]
//!     pub stars: u8,
//! }
//!
//! let model = |_request| async { Ok(Reply::new(r#"{"stars": 4}"#)) };
//! let agent = TypedAgent::<Review, Rating>::new(model).instruction("Rate the review.");
//!
//! match agent.run_json_sync(r#"{"text": "Sturdy, if heavy."}"#)?.into_outcome() {
//!     Outcome::Parsed(rating) => assert_eq!(rating.stars, 4),
//!     Outcome::Prose { errors, .. } => panic!("{errors}"),
//! }
//! # Ok::<(), typefence::agent::AgentError>(())
//! ```

mod allow;
mod ask;
mod budget;
mod calls;
mod canonical;
mod check;
mod conversation;
mod definition;
mod delegate;
mod error;
mod estimate;
mod extract;
mod format;
mod history;
mod listener;
mod message;
mod model;
#[cfg(feature = "openai")]
mod openai;
mod partial;
mod plain;
mod prompt;
mod question;
mod reply;
mod request;
mod run;
mod scripted;
mod search;
mod settings;
mod telemetry;
mod transcript;
mod typed;
mod untyped;
mod usage;
mod wrapping;

pub use ask::Ask;
pub use definition::Definition;
pub use error::{AgentError, FailedRun};
pub use estimate::Estimate;
pub use extract::{Extractor, extract, extract_with};
pub use message::{Image, Message, Role, ToolCall};
pub use model::{Feature, Model, ModelError};
#[cfg(feature = "openai")]
pub use openai::{OpenAi, OpenAiError};
pub use partial::extract_partial;
/// The answer of an agent that sends no schema. It derefs to the reply, without its reasoning.
///
/// ```
/// use typefence::agent::{self, Agent, ScriptedModel};
///
/// let agent = Agent::<agent::Text>::new(ScriptedModel::new(["<think>Be kind.</think>Hello!"]));
/// let text = agent.run_sync("Greet me.")?.into_outcome().into_result()?;
/// assert_eq!(text.as_str(), "Hello!");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
pub use plain::Text;
pub use reply::{Finish, Reply};
pub use request::Request;
pub use run::{Event, Outcome, Run};
pub use scripted::ScriptedModel;
pub use transcript::Transcript;
pub use typed::TypedAgent;
pub use untyped::Agent;
pub use usage::Usage;
