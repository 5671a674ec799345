//! Writing a field, or leaving it out.

use std::marker::PhantomData;

use serde::{Serialize, Serializer};

use super::defaults::plain_fallback;
use super::{FieldCodec, ViaWire};
use crate::check::Context;
use crate::echo::MASK;
use crate::encode::{Lost, Secrets, Sink};
use crate::model::{Field, Omit, Storage};
use crate::serde_format::SerdeFormat;
use crate::wire::Wire;

/// Gives a value a `Serialize` impl that treats its secrets as told.
pub struct Written<'a, T, Via = ViaWire>(&'a T, Secrets, PhantomData<Via>);

impl<'a, T: FieldCodec<Via>, Via> Written<'a, T, Via> {
    pub(crate) fn via(value: &'a T, secrets: Secrets) -> Self {
        Self(value, secrets, PhantomData)
    }
}

impl<'a, T: Wire> Written<'a, T> {
    pub fn new(value: &'a T, secrets: Secrets) -> Self {
        Self::via(value, secrets)
    }
}

impl<T: FieldCodec<Via>, Via> Serialize for Written<'_, T, Via> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        T::write(self.0, out, self.1)
    }
}

/// Decides the usual case in line, where the field is a constant: an ordinary write of JSON, and a
/// field that is left out when it is `None` or empty, or never.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn put_field<T: FieldCodec<Via>, Via, K: Sink>(
    this: &T,
    field: &'static Field,
    make: Option<fn() -> T>,
    sink: &mut K,
) -> Result<(), K::Error> {
    let is_ordinary = sink.secrets() == Secrets::Masked && sink.format() == SerdeFormat::Json;
    if is_ordinary && field.omit == Omit::Never {
        return T::put(this, field.key, sink);
    }
    if is_ordinary
        && matches!(field.omit, Omit::None | Omit::Default)
        && let Some(fallback) = plain_fallback::<T, Via>(field, make)
    {
        return if T::equals(this, &fallback) {
            sink.skip(field.key, &())
        } else {
            T::put(this, field.key, sink)
        };
    }
    put_any_field::<T, Via, K>(this, field, make, sink)
}

#[inline(never)]
fn put_any_field<T: FieldCodec<Via>, Via, K: Sink>(
    this: &T,
    field: &'static Field,
    make: Option<fn() -> T>,
    sink: &mut K,
) -> Result<(), K::Error> {
    // Whether a reader would fill in this very value, if its key were left out.
    let is_fallback = || {
        let fallback = || T::fallback(field, make, &mut Context::strict());
        !field.constraints.has_computed_default()
            && fallback().is_some_and(|fallback| T::equals(this, &fallback))
    };
    let is_stored = sink.secrets().is_for_storage();
    let is_omitted = match (field.omit, sink.secrets()) {
        (Omit::Never, _) | (_, Secrets::Whole) => false,
        (Omit::Always, _) => !(is_stored && field.storage == Storage::Stored),
        (_, Secrets::Redacted) => false,
        // Every row of a table has every column.
        _ if sink.format().capabilities().is_table => false,
        (Omit::None | Omit::Default, _) => is_fallback(),
    };
    if is_omitted {
        let must_be_kept =
            is_stored && field.omit == Omit::Always && field.storage == Storage::Unstated;
        if must_be_kept && !is_fallback() {
            return sink.put(field.key, &Lost::WriteOnly(field.name));
        }
        return sink.skip(field.key, &());
    }
    if T::is_absent(this) {
        return T::put(this, field.key, sink);
    }
    if sink.secrets() == Secrets::Redacted && field.constraints.sensitive {
        return sink.put(field.key, &MASK);
    }
    let is_dropped = sink.format().capabilities().drops_null && T::leaf(this).is_none();
    if is_dropped && !field.required && !field.partial && !is_fallback() {
        return sink.put(field.key, &Lost::Null);
    }
    T::put(this, field.key, sink)
}

pub(super) fn put_computed<T: FieldCodec<Via>, Via, K: Sink>(
    make: impl Fn() -> T,
    key: &'static str,
    sink: &mut K,
) -> Result<(), K::Error> {
    if !sink.format().capabilities().is_self_describing {
        return Ok(());
    }
    sink.put(key, &Computed::<_, Via>(make, sink.secrets(), PhantomData))
}

/// A value that is made only if it is written, and not when fields are counted.
struct Computed<F, Via>(F, Secrets, PhantomData<Via>);

impl<T: FieldCodec<Via>, Via, F: Fn() -> T> Serialize for Computed<F, Via> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        T::write(&self.0(), out, self.1)
    }
}
