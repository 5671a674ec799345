//! `serde_json::Value`, which takes anything but a duplicate key.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::probe::{Stop, probe};
use crate::check::Context;
use crate::decode::{Decoded, Input};
use crate::encode::{self, Secrets};
use crate::json::has_arbitrary_precision;
use crate::model::{Constraints, Type};
use crate::problem::{Cause, Found};
use crate::wire::{Merge, Overlay, OwnPartial, Wire, own_leaf};

#[diagnostic::do_not_recommend]
impl Wire for Value {
    const WIRE_TYPE: &'static Type = Type::ANY;
    own_leaf!(OwnPartial);

    fn read_wire<I: Input>(input: I, _: &Constraints, cx: &mut Context) -> Decoded<Self, I::Error> {
        input.read_any(cx)
    }

    fn check_wire(this: &mut Self, _: &Constraints, cx: &mut Context) -> bool {
        check_reads_back(this, cx)
    }

    fn write_wire<S: Serializer>(this: &Self, out: S, _: Secrets) -> Result<S::Ok, S::Error> {
        // With that feature a number comes as a struct, which only serde_json knows.
        if has_arbitrary_precision() {
            encode::write_foreign(this, out)
        } else {
            this.serialize(out)
        }
    }

    fn wire_is_set(this: &Self) -> bool {
        match this {
            Self::Null => false,
            Self::Bool(boolean) => *boolean,
            Self::Number(_) => true,
            Self::String(text) => !text.trim().is_empty(),
            Self::Array(items) => !items.is_empty(),
            Self::Object(entries) => !entries.is_empty(),
        }
    }
}

impl Merge<Value> for OwnPartial {
    type Partial = Value;
    type MergeKind = Overlay;

    fn merge(old: Option<Value>, change: Value, _: &mut Context) -> Option<Value> {
        let mut value = old.unwrap_or_default();
        lay_over(&mut value, change);
        Some(value)
    }
}

impl Merge<Map<String, Value>> for OwnPartial {
    type Partial = Map<String, Value>;
    type MergeKind = Overlay;

    fn merge(
        old: Option<Self::Partial>,
        change: Self::Partial,
        _: &mut Context,
    ) -> Option<Self::Partial> {
        Some(merged(old.unwrap_or_default(), change))
    }
}

fn lay_over(value: &mut Value, change: Value) {
    *value = match (value.take(), change) {
        (Value::Object(old), Value::Object(change)) => merged(old, change).into(),
        (_, Value::Object(change)) => merged(Map::new(), change).into(),
        (_, change) => change,
    };
}

fn merged(mut map: Map<String, Value>, change: Map<String, Value>) -> Map<String, Value> {
    // Taking keys out one at a time would move the others each time.
    map.retain(|key, _| !change.get(key).is_some_and(Value::is_null));
    for (key, change) in change.into_iter().filter(|(_, change)| !change.is_null()) {
        lay_over(map.entry(key).or_insert(Value::Null), change);
    }
    map
}

/// Checks a value of no known shape for what would keep its JSON from being read again.
pub(super) fn check_reads_back(value: &impl Serialize, cx: &mut Context) -> bool {
    let (levels, too_deep) = cx.depth_left();
    let cause = match probe(value, levels, usize::MAX) {
        Err(Stop::TooDeep) => too_deep,
        Err(Stop::NotFinite) => Cause::NotFinite,
        _ => return true,
    };
    cx.report(cause, Found::Nothing);
    false
}
