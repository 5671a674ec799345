//! Typed requests and replies around any model. There is no memory, planning or tool loop.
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
//! let model = |_request| async { Ok(Reply::new(r#"I would say {"stars": 4}."#)) };
//! let agent = TypedAgent::<Review, Rating>::new(model).instruction("Rate the review.");
//!
//! match agent.run_json_sync(r#"{"text": "Sturdy, if heavy."}"#)?.into_outcome() {
//!     Outcome::Parsed(rating) => assert_eq!(rating.stars, 4),
//!     Outcome::Prose { errors, .. } => panic!("{errors}"),
//! }
//! # Ok::<(), typefence::agent::AgentError>(())
//! ```

mod canonical;
mod conversation;
mod definition;
mod error;
mod estimate;
mod extract;
mod model;
#[cfg(feature = "openai")]
mod openai;
mod prompt;
mod reply;
mod request;
mod run;
mod scan;
mod telemetry;
mod text;
mod typed;

pub use definition::Definition;
pub use error::AgentError;
pub use estimate::Estimate;
pub use extract::{extract, extract_with};
pub use model::{Model, ModelError};
#[cfg(feature = "openai")]
pub use openai::{OpenAi, OpenAiError};
pub use reply::{Finish, Reply, Usage};
pub use request::{Message, Request, Role};
pub use run::{Event, Outcome, Run};
pub use text::Agent;
pub use typed::TypedAgent;
