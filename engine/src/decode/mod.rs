//! The one decoder. It reads from JSON text, a serde stream or a buffered [`InputNode`], notes each
//! problem in the context, and carries on.

mod buffer;
mod commas;
mod diagnosis;
mod forgiving;
mod input;
mod json;
mod json_entries;
mod json_types;
mod key;
mod mismatch;
mod node;
mod node_input;
mod pairs;
mod replay;
mod row;
mod runs;
mod scalar_text;
mod scan;
mod stream;
pub(crate) mod value;
mod variant_entries;

pub(crate) use diagnosis::{Diagnosis, diagnose};
pub use input::{Attempt, Decoded, Entries, Input, Items, Reader, Seed};
pub(crate) use input::{Skip, skip_entries};
pub use json::JsonInput;
pub use json_types::JsonTypes;
pub use node::InputNode;
pub(crate) use node_input::NodeEntries;
pub use replay::Replay;
pub use runs::Runs;
pub(crate) use scalar_text::boolean as loose_boolean;
pub(crate) use stream::{Stream, TypeHints};
