//! The options that limit or change a value.

use proc_macro2::Span;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Expr, LitStr, Type};

use super::{via, wording};
use crate::faults::Faults;
use crate::model::{Constraints, Sample, Source, Step, Via};
use crate::regex::{self, Case, Normalizers};
use crate::syntax::literal::{self, Literal};
use crate::syntax::options::{Given, Options, Value};
use crate::syntax::{bare, collection_of};

pub const NAMES: &[&str] = &[
    "min_length",
    "max_length",
    "min_bytes",
    "max_bytes",
    "trim",
    "lowercase",
    "uppercase",
    "normalize",
    "pattern",
    "ge",
    "gt",
    "le",
    "lt",
    "multiple_of",
    "unique",
    "each",
    "keys",
    "check",
];

/// The options on a value that limit nothing, and so suit a variant's field too.
pub const NO_LIMITS: &[&str] = &["sensitive", "message", "code", "split"];

/// Takes every constraint, in the order in which the runtime's builders need them, and the way
/// of the value. `ty` is its type, if that is spelled out.
pub fn take(ty: Option<&Type>, options: &mut Options, faults: &mut Faults) -> (Constraints, Via) {
    let has_codec = options.has("with");
    let mut via = via::take(ty, options, faults);
    let regex = options.text("pattern", faults);
    let mut constraints = Constraints::default();
    let steps = &mut constraints.steps;
    take_text(regex, steps, options, faults);
    for (inclusive, exclusive) in [("ge", "gt"), ("le", "lt")] {
        let bounds =
            [inclusive, exclusive].map(|name| take_bound(name, has_codec, options, faults));
        if let [Some(_), Some((span, _))] = &bounds {
            faults.at(
                *span,
                format!("`{inclusive}` and `{exclusive}` bound the same end; keep one"),
            );
        }
        steps.extend(bounds.into_iter().flatten().next());
    }
    steps.extend(take_number("multiple_of", options, faults));
    steps.extend(
        options
            .flag("unique", faults)
            .map(|span| (span, Step::Flag("unique"))),
    );
    let split = options.boolean("split", faults);
    steps.extend(split.map(|(span, splits)| (span, Step::Boolean("split", splits))));
    let (key, item) = ty.map(via::core).and_then(collection_of).unzip();
    let [items, keys] = [
        ("each", Step::Each as fn(_) -> _, item),
        ("keys", Step::Keys, key.flatten()),
    ]
    .map(|(name, step, ty)| {
        let Some(given) = options.one(name, faults) else {
            return Via::Native;
        };
        let mut inner = given.options(faults);
        let why = "goes on the whole field, and covers all that is inside it";
        inner.forbid(&["sensitive", "split", "lenient"], why, faults);
        let (constraints, via) = take(ty, &mut inner, faults);
        steps.push((given.span, step(constraints)));
        inner.finish(faults);
        via
    });
    if matches!(via, Via::Native) {
        via = via::inside(ty, keys, items);
    }
    take_check_and_examples(&mut constraints, Step::Check, options, faults);
    (constraints, via)
}

/// The options of a `#[pattern]` type.
pub fn take_for_pattern(
    regex: Option<LitStr>,
    options: &mut Options,
    faults: &mut Faults,
) -> Constraints {
    let mut constraints = Constraints::default();
    take_text(regex, &mut constraints.steps, options, faults);
    take_check_and_examples(&mut constraints, Step::TextCheck, options, faults);
    constraints
}

pub fn take_examples(options: &mut Options, faults: &mut Faults) -> Vec<Sample> {
    let examples = options.all("example");
    let values: Vec<_> = examples
        .iter()
        .filter_map(|given| given.expr("\"..\"", faults))
        .collect();
    values
        .into_iter()
        .filter_map(|value| sample(value, faults))
        .collect()
}

/// Takes all the options on the value of a field or a newtype.
pub fn take_value(ty: &Type, options: &mut Options, faults: &mut Faults) -> (Constraints, Via) {
    let default = take_default(options, faults);
    let (mut constraints, mut via) = take(Some(ty), options, faults);
    if let Some(span) = options.flag("lenient", faults) {
        constraints.steps.push((span, Step::Flag("lenient")));
        via = Via::Lenient(via.into());
    }
    (
        Constraints {
            default,
            ..constraints
        },
        via,
    )
}

fn take_default(options: &mut Options, faults: &mut Faults) -> Option<Sample> {
    let given = options.one("default", faults)?;
    if matches!(given.value, Value::Flag) {
        let (span, source) = (given.span, Source::Empty);
        return Some(Sample { span, source });
    }
    sample(given.expr("3", faults)?, faults)
}

/// The default of a field whose type cannot read input, so that even a literal is Rust.
pub fn take_rust_default(options: &mut Options, faults: &mut Faults) -> Option<Sample> {
    let given = options.one("default", faults)?;
    let source = match &given.value {
        Value::Flag => Source::Empty,
        _ => Source::Expression(match given.expr("3", faults)? {
            text if matches!(literal::parse(&text), Some(Literal::Text(_))) => {
                syn::parse_quote!(::core::convert::Into::into(#text))
            }
            other => other.into(),
        }),
    };
    Some(Sample {
        span: given.span,
        source,
    })
}

fn sample(value: Expr, faults: &mut Faults) -> Option<Sample> {
    if let Expr::Path(path) = bare(&value)
        && let Some(name) = path
            .path
            .segments
            .last()
            .map(|segment| segment.ident.to_string())
        && name.starts_with(char::is_lowercase)
    {
        faults.add(
            value,
            format!("this takes a value, not a function; call it: `{name}()`"),
        );
        return None;
    }
    let span = value.span();
    let source = literal::parse(&value).map_or(Source::Expression(value.into()), Source::Literal);
    Some(Sample { span, source })
}

fn take_check_and_examples(
    constraints: &mut Constraints,
    step: fn(Expr) -> Step,
    options: &mut Options,
    faults: &mut Faults,
) {
    if let Some(given) = &options.one("check", faults) {
        let check = function(given, faults).map(|function| (given.span, step(function)));
        constraints.steps.extend(check);
    }
    constraints.examples = take_examples(options, faults);
    take_reporting(constraints, options, faults);
}

/// The options that change how a value's problems are told.
fn take_reporting(constraints: &mut Constraints, options: &mut Options, faults: &mut Faults) {
    if let Some(span) = options.flag("sensitive", faults) {
        constraints.is_sensitive = true;
        constraints.steps.push((span, Step::Flag("sensitive")));
    }
    for name in ["message", "code"] {
        match options.text(name, faults) {
            Some(text) if text.value().trim().is_empty() => {
                faults.add(text, format!("`{name}` cannot be empty"))
            }
            Some(text) => constraints
                .steps
                .push((text.span(), Step::Text(name, text.value()))),
            None => {}
        }
    }
}

fn take_text(
    regex: Option<LitStr>,
    steps: &mut Vec<(Span, Step)>,
    options: &mut Options,
    faults: &mut Faults,
) {
    for name in ["min_length", "max_length", "min_bytes", "max_bytes"] {
        let Some(given) = options.one(name, faults) else {
            continue;
        };
        let length = given.expr("1", faults).filter(|length| {
            let is_count = matches!(literal::parse(length), None | Some(Literal::Integer(0..)));
            if !is_count {
                faults.add(
                    length,
                    format!("`{name}` takes a whole number that is not negative"),
                );
            }
            is_count
        });
        steps.extend(length.map(|length| (given.span, Step::Length(name, length))));
    }
    let [trim, lower, mut upper] = ["trim", "lowercase", "uppercase"].map(|name| {
        options
            .flag(name, faults)
            .map(|span| (span, Step::Flag(name)))
    });
    if let Some((span, _)) = upper.take_if(|_| lower.is_some()) {
        faults.at(
            span,
            "`lowercase` and `uppercase` undo each other; keep one",
        );
    }
    let normalizers = Normalizers {
        trim: trim.is_some(),
        case: (lower.as_ref().map(|_| Case::Lower)).or(upper.as_ref().map(|_| Case::Upper)),
    };
    let custom = options.one("normalize", faults);
    let custom =
        custom.and_then(|given| Some((given.span, Step::Normalize(function(&given, faults)?))));
    let known = custom.is_none().then_some(normalizers);
    steps.extend([trim, lower, upper, custom].into_iter().flatten());
    let Some(regex) = regex else { return };
    match regex::compile(&regex.value()) {
        Ok(compiled) if compiled.matches_some_output_of(normalizers) => {
            steps.push((regex.span(), Step::Pattern(compiled.into(), known)));
        }
        Ok(_) => faults.add(
            regex,
            "the normalizers run first, and this pattern matches nothing that they produce; change one to suit the other",
        ),
        Err(message) => faults.add(regex, message),
    }
}

/// A number is a constant of the model. Any other bound is compared with the Rust value.
fn take_bound(
    name: &'static str,
    has_codec: bool,
    options: &mut Options,
    faults: &mut Faults,
) -> Option<(Span, Step)> {
    let given = options.one(name, faults)?;
    let value = given.expr("1", faults)?;
    let code = wording::text(value.to_token_stream());
    let step = match literal::parse(&value) {
        Some(Literal::Text(text)) => Step::Limit(name, text, None),
        Some(Literal::Boolean(_) | Literal::List(_)) => {
            faults.add(
                value,
                format!("`{name}` takes a number, a constant, or a date or a duration in quotes"),
            );
            return None;
        }
        Some(Literal::Integer(int)) if has_codec => Step::Limit(name, int.to_string(), None),
        Some(Literal::Float(float)) if has_codec => Step::Limit(name, float.to_string(), None),
        _ if has_codec || is_time(&value) => Step::Limit(name, code, Some(value)),
        _ => Step::Number(name, value),
    };
    Some((given.span, step))
}

fn take_number(
    name: &'static str,
    options: &mut Options,
    faults: &mut Faults,
) -> Option<(Span, Step)> {
    let given = options.one(name, faults)?;
    let value = given.expr("1", faults)?;
    if let Some(Literal::Text(_) | Literal::Boolean(_) | Literal::List(_)) = literal::parse(&value)
    {
        faults.add(
            value,
            format!("`{name}` takes a number or a constant, without quotes"),
        );
        return None;
    }
    Some((given.span, Step::Number(name, value)))
}

/// Whether it reads as `Duration::from_secs(1)` does, and so cannot be cast to a number.
fn is_time(value: &Expr) -> bool {
    const TYPES: [&str; 8] = [
        "Date",
        "Decimal",
        "Time",
        "Duration",
        "SignedDuration",
        "TimeDelta",
        "Timestamp",
        "NaiveDate",
    ];
    match bare(value) {
        Expr::Call(call) => is_time(&call.func),
        Expr::Path(path) => (path.path.segments.iter().rev().nth(1))
            .is_some_and(|owner| TYPES.iter().any(|name| owner.ident == name)),
        _ => false,
    }
}

pub fn function(given: &Given, faults: &mut Faults) -> Option<Expr> {
    let function = given.expr("function", faults)?;
    if let Some(Literal::Text(name)) = literal::parse(&function) {
        faults.add(
            function,
            format!(
                "name the function without quotes: `{} = {name}`",
                given.name
            ),
        );
        return None;
    }
    Some(function)
}
