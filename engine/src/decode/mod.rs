//! The one decoder. It reads from JSON text, a serde stream or a buffered [`InputNode`], notes each
//! problem in the context, and carries on.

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
mod row;
mod scalar_text;
mod scan;
mod stream;
mod takes;
mod unusual;

pub(crate) use buffered::NodeEntries;
pub(crate) use diagnosis::{Diagnosis, diagnose};
pub use input::{Decoded, Entries, Input, Items, Reader, Seed};
pub(crate) use input::{Skip, skip_entries};
pub use json::Json;
pub use node::InputNode;
pub use replay::Replay;
pub(crate) use scalar_text::boolean as loose_boolean;
pub(crate) use stream::{Stream, TypeHints};
pub use takes::Takes;
