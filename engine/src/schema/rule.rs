//! Rules as `if`/`then`. Each function gives `None` where only words can say the same.

use serde_json::{Value, json};

use crate::model::{Condition, Demand, Field, Kind, Layer, Record, Rule};
use crate::wire::Wire;

/// Matches text that `str::trim` does not empty.
pub const NOT_BLANK: &str =
    r"[^\t-\r \u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]";

pub(super) fn condition(rule: &Rule, record: &Record) -> Option<Value> {
    let each = |fields: &[usize]| -> Option<Vec<_>> {
        fields
            .iter()
            .map(|&field| is_set(&record.fields[field]))
            .collect()
    };
    let then = match rule.demand {
        Demand::Requires(fields) => combine("allOf", each(fields)?),
        Demand::Forbids(fields) => not(combine("anyOf", each(fields)?)),
        Demand::AtLeastOne(fields) => combine("anyOf", each(fields)?),
        Demand::ExactlyOne(fields) => combine("oneOf", each(fields)?),
        Demand::AtMostOne(fields) => {
            let mut cases = each(fields)?;
            cases.push(not(combine("anyOf", cases.clone())));
            combine("oneOf", cases)
        }
        Demand::Holds(_) | Demand::With(_) | Demand::Context(..) => return None,
    };
    Some(match &rule.when {
        Some(when) => json!({ "if": holds(when, record)?, "then": then }),
        None => then,
    })
}

fn holds(condition: &Condition, record: &Record) -> Option<Value> {
    let both = |left, right| Some(vec![holds(left, record)?, holds(right, record)?]);
    match *condition {
        Condition::IsTrue(field) => equals(&record.fields[field], true.into()),
        Condition::Equals(field, ..) if record.fields[field].constraints.holds_secret() => None,
        Condition::Equals(field, value, _) => equals(&record.fields[field], value()?),
        Condition::IsSome(field) if record.fields[field].flattened.is_some() => {
            is_set(&record.fields[field])
        }
        Condition::IsSome(field) => {
            let field = &record.fields[field];
            let schema = json!({ "not": { "type": "null" } });
            let is_option = matches!(field.constraints.ty.layer, Layer::Option(_));
            test(field, schema, |value| !value.is_null()).filter(|_| is_option)
        }
        Condition::Not(inner) => holds(inner, record).map(not),
        Condition::And(left, right) => Some(combine("allOf", both(left, right)?)),
        Condition::Or(left, right) => Some(combine("anyOf", both(left, right)?)),
        Condition::Code(_) => None,
    }
}

/// Only for types in which one value has one spelling.
fn equals(field: &Field, constant: Value) -> Option<Value> {
    let ty = field.constraints.ty;
    if !ty.is_scalar() || matches!(ty.kind, Kind::Format(_)) {
        return None;
    }
    let is_same = |value: &Value| {
        *value == constant
            || (!ty.is_integer() && value.is_number() && value.as_f64() == constant.as_f64())
    };
    test(field, json!({ "const": constant }), is_same)
}

fn is_set(field: &Field) -> Option<Value> {
    let ty = field.constraints.ty;
    if let Some(inner) = field.flattened {
        return if ty.optional && inner.has_enum() {
            None
        } else if ty.optional {
            has_any_key(inner)
        } else {
            Some(json!({}))
        };
    }
    let not_null = json!({ "not": { "type": "null" } });
    let schema = match ty.kind {
        _ if ty.is_decimal() => return test(field, not_null, |value| !value.is_null()),
        Kind::Boolean => json!({ "const": true }),
        Kind::Text | Kind::Format(_) => json!({ "type": "string", "pattern": NOT_BLANK }),
        Kind::List { .. } => json!({ "type": "array", "minItems": 1 }),
        Kind::Map { .. } => json!({ "type": "object", "minProperties": 1 }),
        Kind::Any => json!({ "not": { "enum": [null, false, [], {}] }, "pattern": NOT_BLANK }),
        Kind::Foreign(_) => return None,
        Kind::Union(_) if !ty.nullable => return test(field, json!({}), |_| true),
        _ => return test(field, not_null, |value| !value.is_null()),
    };
    test(field, schema, Value::wire_is_set)
}

/// Holds when the field's value fits `schema`. A field that is left out has its default, which
/// `fits` tests. Where a schema may not show that default, the test would give it away.
fn test(field: &Field, schema: Value, fits: impl FnOnce(&Value) -> bool) -> Option<Value> {
    if !field.has_key() || field.constraints.ty.codec.is_some() {
        return None;
    }
    let default = match field.constraints.default {
        Some(default) => Some(default.shown(field.constraints)?),
        None => None,
    };
    let properties = json!({ field.key: schema });
    Some(if default.as_ref().is_some_and(fits) {
        json!({ "properties": properties })
    } else {
        json!({ "properties": properties, "required": [field.key] })
    })
}

/// Holds when a flattened `Option` is `Some`.
pub(super) fn has_any_key(record: &Record) -> Option<Value> {
    let present = |key| json!({ "required": [key] });
    let any: Vec<_> = record.keys().into_iter().map(present).collect();
    (!any.is_empty()).then(|| json!({ "anyOf": any }))
}

fn not(schema: Value) -> Value {
    json!({ "not": schema })
}

fn combine(keyword: &str, mut schemas: Vec<Value>) -> Value {
    match schemas.len() {
        1 => schemas.remove(0),
        _ => json!({ keyword: schemas }),
    }
}
