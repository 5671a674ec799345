//! `serde_json::Value`, which takes anything but a duplicate key.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::probe::{Stop, probe};
use crate::check::Context;
use crate::decode::{Decoded, Input, InputNode};
use crate::encode::{self, Secrets};
use crate::json::has_arbitrary_precision;
use crate::model::{Constraints, Type};
use crate::problem::{Cause, Found, Segment};
use crate::wire::{Merge, Overlay, OwnPartial, Wire, own_leaf};

#[diagnostic::do_not_recommend]
impl Wire for Value {
    const WIRE_TYPE: &'static Type = Type::ANY;
    own_leaf!(OwnPartial);

    fn read_wire<I: Input>(input: I, _: &Constraints, cx: &mut Context) -> Decoded<Self, I::Error> {
        input.with_node(None, cx, from_node)
    }

    fn check_wire(this: &mut Self, _: &Constraints, cx: &mut Context) -> bool {
        check_reads_back(this, cx)
    }

    fn write_wire<S: Serializer>(this: &Self, out: S, _: Secrets) -> Result<S::Ok, S::Error> {
        encode::write_foreign(this, out)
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

pub(super) fn from_node(node: &InputNode<'_>, cx: &mut Context) -> Option<Value> {
    let mark = cx.mark();
    let value = convert(node, cx);
    (cx.mark() == mark).then_some(value)
}

fn convert(node: &InputNode<'_>, cx: &mut Context) -> Value {
    let finite = |number: Option<serde_json::Number>, cx: &mut Context| {
        Value::from(number.or_else(|| cx.refuse(Cause::NotFinite, Found::Nothing)))
    };
    match node {
        InputNode::Null => Value::Null,
        InputNode::Boolean(boolean) => (*boolean).into(),
        InputNode::Integer(int) => match serde_json::Number::from_i128(*int) {
            Some(number) => number.into(),
            None => convert(&InputNode::Digits(int.to_string().into()), cx),
        },
        InputNode::Float(float) => finite(serde_json::Number::from_f64(*float), cx),
        InputNode::Rounded(float, digits) => {
            check_digits_survive(digits, cx);
            finite(serde_json::Number::from_f64(*float), cx)
        }
        InputNode::Digits(digits) => {
            check_digits_survive(digits, cx);
            finite(digits.parse().ok(), cx)
        }
        InputNode::Text(text) | InputNode::Untyped(text) => text.as_ref().into(),
        InputNode::Bytes(bytes) => (str::from_utf8(bytes).ok())
            .or_else(|| cx.wrong_type(Type::ANY, Found::Bytes))
            .into(),
        InputNode::Shared(node) => convert(node, cx),
        InputNode::Invalid(problem) => {
            cx.push((*problem).clone());
            Value::Null
        }
        InputNode::Array(items) => (items.iter().enumerate())
            .map(|(index, item)| convert_at(Segment::Index(index), item, cx))
            .collect(),
        InputNode::Object(entries) => {
            let mut map = Map::new();
            for (key, value) in entries {
                let value = convert_at(Segment::Key(key), value, cx);
                if map.insert(key.as_ref().to_owned(), value).is_some() {
                    cx.report_at(key, Cause::DuplicateKey);
                }
            }
            map.into()
        }
    }
}

/// Refuses an integer that a `Value` would hold as a float, and write back as another.
fn check_digits_survive(digits: &str, cx: &mut Context) {
    let is_kept = has_arbitrary_precision()
        || digits.contains(['.', 'e', 'E'])
        || digits.parse::<u64>().is_ok()
        || digits.parse::<i64>().is_ok()
        || digits
            .parse()
            .is_ok_and(|float: f64| float.to_string() == digits);
    if !is_kept {
        cx.report(Cause::NeedsPrecision, Found::digits(digits));
    }
}

fn convert_at(segment: Segment<'_>, node: &InputNode<'_>, cx: &mut Context) -> Value {
    let mark = cx.mark();
    let value = convert(node, cx);
    if cx.mark() != mark {
        cx.locate(mark, segment);
    }
    value
}
