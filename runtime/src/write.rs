//! Writing a value, and saying why one cannot be written.

use serde::ser::{self, Serializer};
use typefence_engine::Code;
use typefence_engine::check::{Context, Limits, Mode};
use typefence_engine::encode::{self, Secrets};
use typefence_engine::model::{Constraints, Kind};
use typefence_engine::problem::{Cause, Problem};
use typefence_engine::wire::{Wire, Written};

use crate::error::Errors;
use crate::read;

pub(crate) fn to_json<T: Wire>(value: &T, secrets: Secrets) -> Result<String, Errors> {
    encode::to_json(&Written::new(value, secrets)).map_err(|error| {
        let foreign = || Problem::from(Cause::ForeignMessage(Code::Type, error.to_string().into()));
        explain(value).unwrap_or_else(|| Errors::of(foreign().into(), T::WIRE_TYPE))
    })
}

#[inline]
pub(crate) fn serialize<T: Wire, S: Serializer>(
    value: &T,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    T::write_wire(value, out, secrets)
        .map_err(|error| explain(value).map_or(error, ser::Error::custom))
}

/// A serializer's error has no path, but checking the value finds the same fault with one.
#[cold]
fn explain<T: Wire>(value: &T) -> Option<Errors> {
    // A struct was checked when it was made, so there is no need to link its `clone`.
    if const { matches!(T::WIRE_TYPE.kind, Kind::Record(_)) && !T::WIRE_TYPE.optional } {
        return None;
    }
    // Any other mode would mend a URL that cannot be written as it is.
    let mut cx = Context::new(Limits {
        mode: Mode::Exact,
        ..Limits::DEFAULT
    });
    let is_valid = T::check_wire(&mut value.clone(), Constraints::NONE, &mut cx);
    (!is_valid).then(|| read::into_errors(cx, T::WIRE_TYPE))
}
