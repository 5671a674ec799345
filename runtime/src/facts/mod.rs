//! All that a message is made from, as JSON. `docs/translating.md` lists the kinds and their keys.

mod choices;
mod range;
mod rule;
mod shape;

pub(crate) use choices::{MANY, SOME, listed};
pub(crate) use range::ends;
pub(crate) use rule::{name_of, set_fields};
use serde_json::{Map, Value, json};
pub(crate) use shape::{VariantShape, shapes};

use typefence_engine::echo;
use typefence_engine::model::{
    Choices, Code, Constraint, Constraints, Format, Grammar, Kind, Type, UnionModel,
};
use typefence_engine::problem::{
    Cause, Details, Found, Problem, Reason, Subject, SyntaxFault, UserFunction,
};

pub(crate) fn params(problem: &Problem) -> Map<String, Value> {
    let (kind, facts) = facts(problem);
    let mut params = Params(Map::new());
    params.set("kind", Some(kind));
    params.set("bound", bound(&problem.cause));
    params.add(facts);
    params.set("suggestion", suggestion(problem));
    // An unknown key is in the path, and is not what was found there.
    if !matches!(problem.cause, Cause::UnknownField(_)) {
        params.add(found(problem.found()));
    }
    if let Some(details) = problem.details() {
        let subject = details.subjects.last().map(|subject| match subject {
            Subject::Key => "key",
            Subject::Default => "default",
        });
        params.set("subject", subject);
        params.set("message", details.wording.message);
        params.set("help", help(details));
        params.set("line", details.line);
        params.0.extend(details.params.clone());
    }
    params.0
}

/// The bound, step, length or pattern that the value broke.
pub(crate) fn bound(cause: &Cause) -> Option<Value> {
    match *cause {
        Cause::Broken(constraint, all)
        | Cause::BeyondLimit(constraint, all)
        | Cause::UnreadableLimit(constraint, all) => {
            constraint.argument(all).filter(|bound| !bound.is_boolean())
        }
        Cause::WrongCount(count) => Some(count.into()),
        _ => ends(cause).map(|(broken, _)| broken.limit.to_json()),
    }
}

/// The enum whose values the problem allows.
pub(crate) fn allowed(cause: &Cause) -> Option<&'static Choices> {
    match cause {
        Cause::NotAChoice(choices) | Cause::MissingTag(choices) | Cause::NoVariantKey(choices) => {
            Some(choices)
        }
        _ => None,
    }
}

/// The `help` of the `with` rule that reported the problem.
pub(crate) fn help(details: &Details) -> Option<&'static str> {
    match details.function {
        Some(UserFunction::With(rule)) if !rule.help.is_empty() => Some(rule.help),
        _ => None,
    }
}

/// The key or the name that was probably meant.
pub(crate) fn suggestion(problem: &Problem) -> Option<&'static str> {
    match (&problem.cause, problem.found()) {
        (Cause::UnknownField(Some(record)), Found::Text(key)) => echo::nearest(key, record.keys()),
        (Cause::NotAChoice(choices), Found::Text(name)) => echo::nearest(name, choices.names()),
        _ => None,
    }
}

/// What a length counts.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Characters,
    Base64Characters,
    Bytes,
    Items,
    Entries,
}

impl Unit {
    pub fn of(constraints: &Constraints) -> Self {
        match constraints.ty.kind {
            Kind::List { .. } => Self::Items,
            Kind::Map { .. } => Self::Entries,
            Kind::Format(grammar)
                if matches!(grammar.format, Format::Base64 | Format::Base64Url) =>
            {
                Self::Base64Characters
            }
            _ => Self::Characters,
        }
    }

    fn as_str(self) -> &'static str {
        match self {
            Self::Characters => "characters",
            Self::Base64Characters => "base64_characters",
            Self::Bytes => "bytes",
            Self::Items => "items",
            Self::Entries => "entries",
        }
    }
}

struct Params(Map<String, Value>);

impl Params {
    fn set(&mut self, key: &str, value: Option<impl Into<Value>>) {
        self.0
            .extend(value.map(|value| (key.to_owned(), value.into())));
    }

    fn add(&mut self, facts: Value) {
        if let Value::Object(facts) = facts {
            self.0.extend(facts);
        }
    }
}

/// The kind of a problem, and the facts that are particular to it.
fn facts(problem: &Problem) -> (&'static str, Value) {
    let none = Value::Null;
    match &problem.cause {
        Cause::WrongType(ty) => ("type", of_type(ty)),
        Cause::Missing => ("missing", none),
        Cause::MissingTag(tags) => ("missing_tag", of_choices(tags, &Found::Nothing)),
        Cause::UnknownField(_) => ("unknown_field", none),
        Cause::DuplicateKey => ("duplicate_key", none),
        Cause::Removed(advice) => ("removed", json!({ "advice": advice })),
        Cause::ReadOnly => ("read_only", none),
        Cause::ResetsSkipped => ("resets_skipped", none),
        Cause::NoKnownKey => ("no_known_key", none),
        Cause::NotAChoice(choices) => ("enum", of_choices(choices, problem.found())),
        Cause::NoVariant(union) => ("union", of_variants(union)),
        Cause::UnitAsObject(name) => ("variant_needs_string", json!({ "variant": name })),
        Cause::DataAsString(name) => ("variant_needs_object", json!({ "variant": name })),
        Cause::SecondKey => ("second_variant_key", none),
        Cause::NoVariantKey(tags) => ("missing_variant_key", of_choices(tags, &Found::Nothing)),
        Cause::NotOther => ("not_other", none),
        Cause::TakenKey => ("taken_key", none),
        Cause::BeyondLimit(_, all) => (
            "range",
            all.written_limits()
                .map(|(end, text)| (end.name(), text))
                .collect(),
        ),
        Cause::UnreadableLimit(..) => ("unreadable_bound", none),
        Cause::WrongContext(name) => ("wrong_context", json!({ "context": name })),
        Cause::Undecodable(None) => ("undecodable", none),
        Cause::Undecodable(Some(detail)) => {
            ("undecodable", json!({ "detail": echo::message(detail) }))
        }
        Cause::Lossy => ("lossy", none),
        Cause::Undescribed => ("undescribed", none),
        Cause::Broken(constraint, all) => broken(*constraint, all, &problem.cause),
        Cause::OutsideType { .. } => ("range", of_range(&problem.cause)),
        Cause::Zero => ("zero", none),
        Cause::NotFinite => ("not_finite", none),
        Cause::InexactInteger => ("inexact_integer", none),
        Cause::NeedsPrecision => ("needs_precision", none),
        Cause::LoneSurrogate => ("lone_surrogate", none),
        Cause::GroupedDigits => ("grouped_digits", none),
        Cause::RoundedDigits => ("rounded_digits", none),
        Cause::WrongCount(count) => of_length(*count, *count, Unit::Items),
        Cause::Format(grammar, reason) => ("format", of_format(grammar, *reason)),
        Cause::Unwritable(grammar, reason) => ("unwritable", of_format(grammar, *reason)),
        Cause::NotUtf8 => ("not_utf8", none),
        Cause::HoldsNan => ("holds_nan", none),
        Cause::Mask => ("mask", none),
        Cause::AbsentPatch => ("absent_patch", none),
        Cause::Rule(rule, record) => ("rule", rule::params(rule, record, problem)),
        Cause::NestedJson { detail, is_list } => (
            "nested_json",
            json!({ "detail": detail, "is_list": is_list }),
        ),
        Cause::SkippedIndex => ("skipped_index", none),
        Cause::TooDeep(levels) => ("too_deep", json!({ "limit": levels })),
        Cause::TooLarge(bytes) => ("too_large", json!({ "limit": bytes })),
        Cause::ReservedKey => ("reserved_key", none),
        Cause::Syntax(syntax) => {
            let mut facts = json!({ "line": syntax.line, "column": syntax.column });
            let kind = match &syntax.fault {
                SyntaxFault::Invalid(detail) => {
                    facts["detail"] = json!(detail);
                    "invalid_json"
                }
                SyntaxFault::Truncated => "truncated_json",
                SyntaxFault::NotUtf8 => "invalid_utf8",
            };
            (kind, facts)
        }
        Cause::Withheld(_) => ("withheld", none),
        Cause::OwnMessage(_, text) => ("message", json!({ "message": echo::escape(text) })),
        Cause::ForeignMessage(_, text) => ("message", json!({ "message": echo::message(text) })),
    }
}

fn broken(constraint: Constraint, all: &Constraints, cause: &Cause) -> (&'static str, Value) {
    match (constraint.code(), all.text_example()) {
        (Code::Range, _) => ("range", of_range(cause)),
        _ if matches!(constraint, Constraint::MinBytes | Constraint::MaxBytes) => {
            of_length(all.min_bytes, all.max_bytes, Unit::Bytes)
        }
        (Code::Length, _) => of_length(all.min_length, all.max_length, Unit::of(all)),
        (Code::Pattern, Some(example)) => ("pattern", json!({ "example": example })),
        (Code::Format, _) => ("not_normalized", Value::Null),
        (code, _) => (code.as_str(), Value::Null),
    }
}

/// Each end, under the name of the option that would declare it.
fn of_range(cause: &Cause) -> Value {
    let ends = self::ends(cause)
        .into_iter()
        .flat_map(|(broken, other)| [Some(broken), other]);
    (ends
        .flatten()
        .map(|end| (end.constraint().name(), end.limit.to_json())))
    .collect()
}

fn of_length(min: usize, max: usize, unit: Unit) -> (&'static str, Value) {
    let mut facts = Params(Map::new());
    facts.set("unit", Some(unit.as_str()));
    facts.set("min_length", Some(min).filter(|&min| min > 0 || max == 0));
    facts.set("max_length", Some(max).filter(|&max| max < usize::MAX));
    ("length", facts.0.into())
}

fn of_format(grammar: &Grammar, reason: Reason) -> Value {
    let mut facts = json!({ "expected": "format", "format": grammar.format.as_str(), "example": grammar.example });
    if reason != Reason::UnlikeExample {
        facts["reason"] = reason.as_str().into();
    }
    facts
}

fn of_type(ty: &Type) -> Value {
    let expected = match ty.kind {
        Kind::Format(grammar) => return of_format(grammar, Reason::UnlikeExample),
        Kind::Choices(choices) if choices.other.is_some() => return of_type(choices.form.ty()),
        Kind::Choices(choices) => return of_choices(choices, &Found::Nothing),
        Kind::Union(union) if !union().is_object() => return of_variants(union()),
        Kind::Any | Kind::Foreign(_) => "any",
        Kind::Null => "null",
        Kind::Boolean => "boolean",
        Kind::Integer { .. } => "integer",
        Kind::Float { .. } => "number",
        Kind::Text => "string",
        Kind::List { .. } | Kind::Tuple(_) => "array",
        Kind::Map { .. } | Kind::Record(_) | Kind::Union(_) => "object",
    };
    json!({ "expected": expected })
}

fn of_choices(choices: &Choices, found: &Found) -> Value {
    let listed = listed(choices, found);
    let allowed = Value::from_iter(listed.iter().map(|choice| choices.value(choice)));
    let mut facts = json!({ "expected": "enum", "allowed": allowed });
    if !choices.is_text() {
        facts["names"] = listed.iter().map(|choice| choice.name).collect();
    }
    if listed.len() < choices.known().count() {
        facts["others"] = (choices.known().count() - listed.len()).into();
    }
    facts
}

fn of_variants(union: &UnionModel) -> Value {
    let variants = shapes(union).map(|shape| match shape {
        VariantShape::Null => json!({ "expected": "null" }),
        VariantShape::Keys(record) => json!({ "expected": "object", "keys": record.keys() }),
        VariantShape::Titled(title) => json!({ "expected": "titled", "title": title }),
        VariantShape::Value(ty) => of_type(ty),
        VariantShape::Name(name) => json!({ "expected": "enum", "allowed": [name] }),
        VariantShape::Keyed(name) => json!({ "expected": "object", "keys": [name] }),
    });
    let mut facts = json!({ "expected": "variants", "variants": Value::from_iter(variants) });
    if union.payloads.len() > MANY {
        facts["others"] = (union.payloads.len() - SOME).into();
    }
    facts
}

fn found(found: &Found) -> Value {
    let scalar = |ty, value: Value| json!({ "found": value, "found_type": ty });
    match found {
        Found::Nothing | Found::Set(_) => Value::Null,
        Found::Null => scalar("null", Value::Null),
        Found::Boolean(boolean) => scalar("boolean", json!(boolean)),
        Found::Integer(int) => scalar("number", json!(int)),
        Found::Float(float) if float.is_finite() => scalar("number", json!(float)),
        // A number that JSON cannot hold exactly is given as text.
        Found::Float(float) => scalar("number", float.to_string().into()),
        Found::Digits(digits) => {
            let exact = digits
                .parse()
                .ok()
                .filter(|number: &serde_json::Number| number.to_string() == **digits);
            scalar("number", exact.map_or_else(|| json!(digits), Value::Number))
        }
        Found::Text(text) => scalar("string", text.as_str().into()),
        Found::Bytes => json!({ "found_type": "bytes" }),
        Found::Array => json!({ "found_type": "array" }),
        Found::Object => json!({ "found_type": "object" }),
        Found::EmptyObject => json!({ "found": {}, "found_type": "object" }),
        Found::Count(count) => json!({ "found": count }),
        Found::Index(index) => json!({ "index": index }),
    }
}
