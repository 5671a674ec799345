//! Schemas that were stored when a duration was whole seconds.
//!
//! Their pattern says nothing of which Rust type held the duration, so it is not compared.

use std::borrow::Cow;

use schemars::Schema;
use schemars::transform::{RecursiveTransform, Transform};

const WHOLE_SECONDS: &str = "^P(?:[0-9]+W|[0-9]+D(?:T(?:[0-9]+H(?:[0-9]+M(?:[0-9]+S)?)?|[0-9]+M(?:[0-9]+S)?|[0-9]+S))?|T(?:[0-9]+H(?:[0-9]+M(?:[0-9]+S)?)?|[0-9]+M(?:[0-9]+S)?|[0-9]+S))$";

/// `new`, with the pattern for durations that `old` has, if that is the one of whole seconds.
pub(super) fn with_old_pattern<'a>(old: &Schema, new: &'a Schema) -> Cow<'a, Schema> {
    if !old.as_value().to_string().contains(WHOLE_SECONDS) {
        return Cow::Borrowed(new);
    }
    let unsigned = <std::time::Duration as crate::Boundary>::schema();
    let unsigned = unsigned.get("pattern").and_then(|pattern| pattern.as_str());
    let mut new = new.clone();
    let mut restore = RecursiveTransform(|schema: &mut Schema| {
        let pattern = schema.get("pattern").and_then(|pattern| pattern.as_str());
        let without_sign = pattern.map(|pattern| pattern.replacen("^-?", "^", 1));
        if without_sign.as_deref() == unsigned {
            schema.insert("pattern".into(), WHOLE_SECONDS.into());
        }
    });
    restore.transform(&mut new);
    Cow::Owned(new)
}
