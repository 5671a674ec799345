//! The codecs that come with typefence. `typefence::codec` re-exports all of this.

mod base64_url;
mod durations;
mod error;
mod hex;
mod instants;
mod text;

pub use base64_url::Base64Url;
pub use durations::{HumanDuration, Millis, Seconds};
pub use error::OutOfRange;
pub use hex::Hex;
pub use instants::{UnixMillis, UnixSeconds};
pub use text::AsText;

pub use crate::fields::Codec;
