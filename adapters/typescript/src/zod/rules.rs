//! Rules across fields, as refinements of the parsed object, in which defaults are filled in.

use typefence::model::{Condition, Field, Kind, Rule, Sample, Variant};
use typefence::serde_json::Value;

use super::notes::Notes;
use crate::code::{Brackets, Code, code};
use crate::{literal, numbers, shape};

/// A test of `value`, and the field at which it is reported.
struct Refinement {
    test: Code,
    field: Option<Field>,
}

pub fn refined(object: Code, rule: Rule, notes: &mut Notes) -> Code {
    let statement = rule.statement(str::to_owned);
    let Some(refinements) = refinements(rule) else {
        notes.add(&format!("this rule: {statement}"));
        return object;
    };
    let message = rule.message().unwrap_or(statement);
    let message = match rule.help() {
        Some(help) => format!("{}. {help}", message.trim_end_matches('.')),
        None => message,
    };
    refinements
        .into_iter()
        .fold(object, |object, Refinement { test, field }| {
            let error = literal::string(&message);
            let options = match field {
                Some(field) => literal::object([
                    ("path", literal::strings([field.leading_key()])),
                    ("error", error),
                ]),
                None => error,
            };
            object.method("refine", [code!["(value) => ", test], options])
        })
}

/// The default that the browser fills in. It leaves to the server one that is secret or computed,
/// or that it would round.
pub fn known_default(field: Field) -> Option<Value> {
    let default = field.default().and_then(Sample::value);
    default.filter(|default| !numbers::would_round(default))
}

/// `None` if the rule needs Rust.
fn refinements(rule: Rule) -> Option<Vec<Refinement>> {
    let exemption = match rule.when() {
        Some(when) => code![condition(&when, false)?.within("||"), " || "],
        None => code![],
    };
    let each_field = |is_wanted| {
        let refinement = |field| {
            let test = code![exemption.clone(), is_set(field, is_wanted)?];
            let field = Some(field);
            Some(Refinement { test, field })
        };
        rule.fields().map(refinement).collect()
    };
    let count = match rule.name() {
        "requires" => return each_field(true),
        "forbids" => return each_field(false),
        "at_most_one" => " <= 1",
        "exactly_one" => " === 1",
        "at_least_one" => " >= 1",
        _ => return None,
    };
    let set: Option<Vec<_>> = rule.fields().map(|field| is_set(field, true)).collect();
    let set = Code::helper("count", [Code::list(Brackets::Array, set?)]);
    let test = code![exemption, set, count];
    Some(vec![Refinement { test, field: None }])
}

/// An expression, and its outermost operator if that is `&&` or `||`.
struct Test {
    code: Code,
    operator: Option<&'static str>,
}

impl Test {
    fn within(self, operator: &str) -> Code {
        match self.operator {
            Some(own) if own != operator => code!["(", self.code, ")"],
            _ => self.code,
        }
    }
}

/// Tests that the condition has this truth value.
fn condition(when: &Condition, truth: bool) -> Option<Test> {
    let code = match when {
        Condition::Not(inner) => return condition(inner, !truth),
        Condition::And(left, right) | Condition::Or(left, right) => {
            let needs_both = matches!(when, Condition::And(..)) == truth;
            let operator = if needs_both { "&&" } else { "||" };
            let left = condition(left, truth)?.within(operator);
            let right = condition(right, truth)?.within(operator);
            return Some(Test {
                code: code![left, " ", operator, " ", right],
                operator: Some(operator),
            });
        }
        Condition::IsTrue(field) => negated_unless(truth, read(*field)?),
        Condition::IsSome(field) if field.is_flattened() => is_set(*field, truth)?,
        Condition::IsSome(field) if !field.ty().is_patch() => is_not_null(read(*field)?, truth),
        Condition::Equals(field, Some(constant)) if has_one_spelling(*field) => match constant {
            Value::Null => is_not_null(read(*field)?, !truth),
            _ => {
                let operator = if truth { " === " } else { " !== " };
                code![read(*field)?, operator, literal::value(constant)]
            }
        },
        _ => return None,
    };
    Some(Test {
        code,
        operator: None,
    })
}

fn has_one_spelling(field: Field) -> bool {
    let ty = field.ty();
    ty.is_scalar()
        && ty.format().is_none()
        && !ty.is_patch()
        && !ty.variants().any(Variant::is_other)
}

/// Tests whether the field is set, or with `truth` false, that it is not.
fn is_set(field: Field, truth: bool) -> Option<Code> {
    let ty = field.ty();
    if field.is_flattened() && !ty.is_optional() {
        return Some(truth.to_string().into());
    }
    if field.is_flattened() && ty.rest().is_none() {
        let has_key = Code::helper(
            "hasAnyKey",
            ["value".into(), literal::strings(shape::keys(ty))],
        );
        return Some(negated_unless(truth, has_key));
    }
    match ty.kind() {
        Kind::Any | Kind::Boolean | Kind::Text | Kind::List | Kind::Map => {
            Some(negated_unless(truth, Code::helper("isSet", [read(field)?])))
        }
        Kind::Union if !ty.is_nullable() => Some(truth.to_string().into()),
        Kind::Serde => None,
        _ => Some(is_not_null(read(field)?, truth)),
    }
}

/// The field's value, unless the browser's could differ from the server's.
fn read(field: Field) -> Option<Code> {
    let ty = field.ty();
    let is_changed = ty.has_codec() || ty.is_lenient() || ty.constraint("normalize").is_some();
    let has_unknown_default = field.default().is_some() && known_default(field).is_none();
    let has_no_key = field.is_flattened() || field.is_rest() || literal::is_inherited(field.key());
    let is_known = !(is_changed || has_unknown_default || has_no_key);
    is_known.then(|| code!["value", literal::access(field.key())])
}

fn negated_unless(truth: bool, test: Code) -> Code {
    if truth { test } else { code!["!", test] }
}

fn is_not_null(value: Code, truth: bool) -> Code {
    code![value, if truth { " != null" } else { " == null" }]
}
