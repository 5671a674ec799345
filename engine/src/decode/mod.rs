//! The one decoder. It reads from JSON text, a serde stream or a buffered [`InputNode`], notes each
//! problem in the context, and carries on.

mod asked;
mod boolean;
mod buffer;
mod buffered;
mod commas;
mod diagnosis;
mod input;
mod json;
mod key;
mod loose;
mod node;
mod pairs;
mod replay;
mod request;
mod row;
mod scan;
mod stream;
mod takes;
mod unusual;
mod visit;

pub(crate) use asked::Asked;
pub(crate) use boolean::read as loose_boolean;
pub(crate) use buffered::NodeEntries;
pub(crate) use diagnosis::{Diagnosis, diagnose};
pub use input::{Decoded, Entries, Input, Items, Reader, Seed};
pub(crate) use input::{Skip, skip_entries};
pub use json::Json;
pub use node::InputNode;
pub use replay::Replay;
pub(crate) use request::Asking;
pub use stream::Stream;
pub use takes::Takes;
