//! JSON text, apart from any type: a scanner that takes it apart, and a writer.
//!
//! Neither words an error. Text that the scanner refuses is read again by serde_json, which says
//! what is wrong with it. So the two must agree on what is JSON, and a property test holds them to it.

mod key_filter;
mod lookahead;
mod number;
mod prefix;
mod scanner;
mod search;
mod skip;
mod string;
mod writer;

pub use key_filter::KeyFilter;
pub(crate) use lookahead::Position;
pub(crate) use number::{Number, has_arbitrary_precision};
pub use prefix::Prefix;
pub use scanner::{Malformed, Scanner};
pub(crate) use scanner::{NUMBER_KEY, TOML_DATETIME_KEY};
pub(crate) use writer::Writer;
