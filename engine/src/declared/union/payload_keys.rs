//! The keys of a type that is all that a variant of a flattened untagged enum holds.

use crate::declared::Flatten;
use crate::encode::Sink;
use crate::model::{Constraints, Field, Record};

/// An untagged enum's impl of [`Flatten`] asks this of each payload, for any lifetime. The compiler
/// takes such a bound on trust until the enum is flattened, even if it does not hold or leads back
/// to the enum.
#[diagnostic::on_unimplemented(
    message = "an untagged enum that holds `{Self}` has no declared keys that could join another object"
)]
pub trait PayloadKeys<'any> {
    const RECORD: &'static Record;

    fn put_all<K: Sink>(this: &Self, sink: &mut K) -> Result<(), K::Error>;
}

impl<T: Flatten> PayloadKeys<'_> for T {
    const RECORD: &'static Record = match <T as Flatten>::RECORD.union {
        _ if T::WIRE_TYPE.nullable => panic!(
            "an untagged enum that is flattened cannot hold an `Option`, since null has no keys; flatten an `Option` of the enum"
        ),
        None => <T as Flatten>::RECORD,
        Some(union) => &Record {
            fields: &[Field {
                flattened: Some(<T as Flatten>::RECORD),
                constraints: &Constraints::of(T::WIRE_TYPE),
                ..Field::PLAIN
            }],
            ignores_extra: union.ignores_extra,
            ..Record::PLAIN
        },
    };

    fn put_all<K: Sink>(this: &Self, sink: &mut K) -> Result<(), K::Error> {
        <T as Flatten>::put_all(this, sink)
    }
}
