//! Bounds that are too large to send.
//!
//! Beyond 2^53 a number does not survive a client that reads it as a float, and providers refuse
//! the whole request.

use schemars::Schema;
use schemars::transform::{RecursiveTransform, Transform};
use serde_json::Value;

use super::node::SchemaNode;
use super::words;

pub(super) fn is_too_large(keyword: &str, value: &Value) -> bool {
    const LARGEST: u64 = 1 << 53;

    let is_bound = matches!(
        keyword,
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum"
    );
    is_bound
        && match value.as_i64() {
            Some(integer) => integer.unsigned_abs() > LARGEST,
            None => value
                .as_f64()
                .is_some_and(|float| float.abs() > LARGEST as f64),
        }
}

/// Whether a bound allows at least all of an `i64` on its side, and so comes from the type alone.
pub(super) fn is_end_of_type(keyword: &str, value: &Value) -> bool {
    value.as_f64().is_some_and(|bound| match keyword {
        "minimum" => bound <= i64::MIN as f64,
        "maximum" => bound >= i64::MAX as f64,
        _ => false,
    })
}

/// The schema of an MCP tool. The protocol takes any bound, but its clients pass them on to a provider.
#[cfg_attr(not(feature = "tool"), expect(dead_code, reason = "for toolboxes"))]
pub(crate) fn without_large_bounds(mut schema: Schema) -> Schema {
    let mut relax = RecursiveTransform(|schema: &mut Schema| {
        let Some(keywords) = schema.as_object_mut() else {
            return;
        };
        let is_kept = |(keyword, value): &(String, Value)| !is_too_large(keyword, value);
        let (kept, large): (Vec<_>, _) = std::mem::take(keywords).into_iter().partition(is_kept);
        let mut node = SchemaNode(kept.into_iter().collect());
        for (keyword, value) in large {
            if !is_end_of_type(&keyword, &value) {
                node.describe(&words::sentence(&keyword, &value));
            }
        }
        *keywords = node.0;
    });
    relax.transform(&mut schema);
    schema
}
