//! The one decoder. It reads from a serde stream or from a buffered [`Node`], notes each problem
//! in the context, and carries on.

mod buffer;
mod buffered;
mod input;
mod key;
mod loose;
mod node;
mod pairs;
mod stream;

pub(crate) use buffered::NodeEntries;
pub use input::{Decoded, Entries, Input, Items, Reader, Seed};
pub(crate) use input::{Skip, skip_entries};
pub use node::Node;
pub use stream::Stream;
