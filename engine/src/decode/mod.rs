//! The one decoder. It reads from a serde stream or from a buffered [`Node`], notes each problem
//! in the context, and carries on.

mod asked;
mod buffer;
mod buffered;
mod input;
mod key;
mod loose;
mod node;
mod pairs;
mod replay;
mod request;
mod stream;
mod visit;

pub(crate) use asked::Asked;
pub(crate) use buffered::NodeEntries;
pub use input::{Decoded, Entries, Input, Items, Reader, Seed};
pub(crate) use input::{Skip, skip_entries};
pub use node::Node;
pub use replay::Replay;
pub(crate) use request::Asking;
pub use stream::Stream;
