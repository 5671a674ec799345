//! Enums with data, one module a tagging.

pub mod adjacent;
pub mod external;
mod fit;
mod flattened;
mod guess;
pub mod internal;
mod other;
mod payload_keys;
mod tag;
mod tagged;
pub mod untagged;
mod variants;

pub use flattened::FlattenedEnumDraft;
pub use other::OtherPayload;
pub use payload_keys::PayloadKeys;
pub use tagged::put_all;
pub use variants::{OtherContent, ReadPayload, Union, is_set, kind};
use variants::{PayloadOf, PayloadSeed, check_payload, check_under, is_unit, name_of};
