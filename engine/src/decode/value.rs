//! Making a `serde_json::Value`, from a buffer or straight from JSON text.

use serde_json::{Map, Value};

use super::{InputNode, scan};
use crate::check::Context;
use crate::json::{Malformed, Scanner, has_arbitrary_precision};
use crate::model::Type;
use crate::problem::{Cause, Found, Segment};

pub(crate) fn from_node(node: &InputNode<'_>, cx: &mut Context) -> Option<Value> {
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

/// Reads the value at hand. It gives what [`from_node`] would, and builds no tree but its own.
pub(super) fn from_text(scanner: &mut Scanner<'_>, cx: &mut Context) -> Result<Value, Malformed> {
    let read_at = |segment: Segment<'_>, scanner: &mut Scanner<'_>, cx: &mut Context| {
        let mark = cx.mark();
        let value = from_text(scanner, cx);
        if cx.mark() != mark {
            cx.locate(mark, segment);
        }
        value
    };
    match scanner.peek() {
        b'{' => {
            let mut map = Map::new();
            let mut next = scanner.first_key()?;
            while let Some(key) = next {
                let value = read_at(Segment::Key(&key), scanner, cx)?;
                if map.insert(key.as_ref().to_owned(), value).is_some() {
                    cx.report_at(&key, Cause::DuplicateKey);
                }
                next = scanner.next_key()?;
            }
            Ok(map.into())
        }
        b'[' => {
            let mut items = Vec::new();
            let mut has_more = scanner.open(b']')?;
            while has_more {
                items.push(read_at(Segment::Index(items.len()), scanner, cx)?);
                has_more = scanner.has_more(b']')?;
            }
            Ok(Value::Array(items))
        }
        first => Ok(match scan::scalar(scanner, first)? {
            InputNode::Text(text) => text.into_owned().into(),
            scalar => convert(&scalar, cx),
        }),
    }
}
