//! The options that limit or change a value.

use proc_macro2::Span;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Expr, LitStr, Type};

use super::{via, wording};
use crate::faults::Faults;
use crate::model::{Comparison, Constraint, Constraints, Sample, Source, Via};
use crate::options::constraints::{ConstraintOptions, TextOptions, ValueOptions};
use crate::options::values::{
    Bound, DefaultValue, Example, Function, Given, Length, NonEmptyText, Number, Switch,
};
use crate::options::{self, OptionList, read};
use crate::regex::{self, Case, Normalizers};
use crate::syntax::literal::{self, Literal};
use crate::syntax::{collection_of, last_name, without_parens};

/// The constraints and the codec of a field or a newtype.
pub fn of_value(ty: &Type, options: ValueOptions, faults: &mut Faults) -> (Constraints, Via) {
    let default =
        read::spanned(options.default, faults).and_then(|(span, default)| match default {
            DefaultValue(Some(value)) => sample(value, faults),
            DefaultValue(None) => Some(Sample {
                span,
                source: Source::Empty,
            }),
        });
    let (mut constraints, mut via) = of_any(Some(ty), options.constraints, faults);
    constraints.default = default;
    if let Some(span) = read::flag(options.lenient, faults) {
        constraints.push(span, Constraint::Lenient);
        via = Via::Lenient(via.into());
    }
    (constraints, via)
}

/// The constraints of a `#[pattern]` type.
pub fn of_pattern(
    regex: Option<LitStr>,
    mut options: TextOptions,
    faults: &mut Faults,
) -> Constraints {
    let mut constraints = Constraints::default();
    add_lengths(&mut constraints, &mut options, faults);
    add_normalizers_and_pattern(&mut constraints, regex, &mut options, faults);
    add_check_and_wording(&mut constraints, Constraint::TextCheck, options, faults);
    constraints
}

/// The constraints of a value or of its items, in the order in which the runtime's builders need
/// them. `ty` is its type, if that is spelled out.
fn of_any(
    ty: Option<&Type>,
    options: ConstraintOptions,
    faults: &mut Faults,
) -> (Constraints, Via) {
    let mut text = options.text;
    let has_codec = options.with.is_some();
    let request = via::Request {
        serde: options.serde,
        schema: options.schema,
        with: options.with,
        looks_at_items: text.min_length.is_some()
            || text.max_length.is_some()
            || options.unique.is_some()
            || options.each.is_some()
            || options.keys.is_some(),
    };
    let mut via = via::choose(ty, request, faults);

    let mut constraints = Constraints::default();
    let regex = read::text(options.pattern, faults);
    add_lengths(&mut constraints, &mut text, faults);
    add_normalizers_and_pattern(&mut constraints, regex, &mut text, faults);
    let lower = [(Comparison::Ge, options.ge), (Comparison::Gt, options.gt)];
    let upper = [(Comparison::Le, options.le), (Comparison::Lt, options.lt)];
    add_bound(&mut constraints, lower, has_codec, faults);
    add_bound(&mut constraints, upper, has_codec, faults);
    if let Some((span, Number(factor))) = read::spanned(options.multiple_of, faults) {
        constraints.push(span, Constraint::MultipleOf(factor));
    }
    if let Some(span) = read::flag(options.unique, faults) {
        constraints.push(span, Constraint::Unique);
    }
    if let Some((span, Switch(splits))) = read::spanned(options.split, faults) {
        constraints.push(span, Constraint::Split(splits));
    }

    let (key_type, item_type) = ty.map(via::without_option).and_then(collection_of).unzip();
    let mut add_inner = |option, ty, constraint: fn(Constraints) -> Constraint| {
        let Some((span, list)) = read::spanned(option, faults) else {
            return Via::Native;
        };
        let (inner, via) = of_items(ty, list, faults);
        constraints.push(span, constraint(inner));
        via
    };
    let items = add_inner(options.each, item_type, Constraint::Each);
    let keys = add_inner(options.keys, key_type.flatten(), Constraint::Keys);
    if matches!(via, Via::Native) {
        via = via::of_collection(ty, keys, items);
    }
    add_check_and_wording(&mut constraints, Constraint::Check, text, faults);
    (constraints, via)
}

/// The constraints inside `each(..)` or `keys(..)`.
fn of_items(ty: Option<&Type>, mut list: OptionList, faults: &mut Faults) -> (Constraints, Via) {
    let why = "goes on the whole field, and covers all that is inside it";
    list.forbid(&["sensitive", "split", "lenient"], why, faults);
    of_any(ty, options::parse(list, faults), faults)
}

fn add_lengths(constraints: &mut Constraints, options: &mut TextOptions, faults: &mut Faults) {
    let mut add = |option, constraint: fn(Expr) -> Constraint| {
        if let Some((span, Length(length))) = read::spanned(option, faults) {
            constraints.push(span, constraint(length));
        }
    };
    add(options.min_length.take(), Constraint::MinLength);
    add(options.max_length.take(), Constraint::MaxLength);
    add(options.min_bytes.take(), Constraint::MinBytes);
    add(options.max_bytes.take(), Constraint::MaxBytes);
}

fn add_normalizers_and_pattern(
    constraints: &mut Constraints,
    regex: Option<LitStr>,
    options: &mut TextOptions,
    faults: &mut Faults,
) {
    let mut normalizers = Normalizers {
        trim: false,
        case: None,
    };
    if let Some(span) = read::flag(options.trim.take(), faults) {
        normalizers.trim = true;
        constraints.push(span, Constraint::Trim);
    }
    if let Some(span) = read::flag(options.lowercase.take(), faults) {
        normalizers.case = Some(Case::Lower);
        constraints.push(span, Constraint::Lowercase);
    }
    if let Some(span) = read::flag(options.uppercase.take(), faults) {
        if normalizers.case.is_some() {
            faults.at(
                span,
                "`lowercase` and `uppercase` undo each other; keep one",
            );
        } else {
            normalizers.case = Some(Case::Upper);
            constraints.push(span, Constraint::Uppercase);
        }
    }
    let custom = read::spanned(options.normalize.take(), faults);
    let known_normalizers = custom.is_none().then_some(normalizers);
    if let Some((span, Function(function))) = custom {
        constraints.push(span, Constraint::Normalize(function));
    }

    let Some(regex) = regex else { return };
    match regex::compile(&regex.value()) {
        Ok(compiled) if compiled.matches_some_output_of(normalizers) => {
            let compiled = Box::new(compiled);
            constraints.push(
                regex.span(),
                Constraint::Pattern {
                    compiled,
                    known_normalizers,
                },
            );
        }
        Ok(_) => {
            let message = "the normalizers run first, and this pattern matches nothing that they produce; change one to suit the other";
            faults.add(regex, message);
        }
        Err(message) => faults.add(regex, message),
    }
}

/// Adds the bound at one end of a range, which either of two options can give.
fn add_bound(
    constraints: &mut Constraints,
    options: [(Comparison, Option<Given<Bound>>); 2],
    has_codec: bool,
    faults: &mut Faults,
) {
    let mut first: Option<Comparison> = None;
    for (comparison, option) in options {
        let Some((span, Bound(value))) = read::spanned(option, faults) else {
            continue;
        };
        if let Some(first) = first {
            let message = format!(
                "`{}` and `{}` bound the same end; keep one",
                first.name(),
                comparison.name()
            );
            faults.at(span, message);
        } else {
            first = Some(comparison);
            constraints.push(span, bound(comparison, value, has_codec));
        }
    }
}

/// A number is a constant of the model. Any other bound is compared with the Rust value.
fn bound(comparison: Comparison, value: Expr, has_codec: bool) -> Constraint {
    let (text, code) = match literal::parse(&value) {
        Some(Literal::Text(text)) => (text, None),
        Some(Literal::Integer(int)) if has_codec => (int.to_string(), None),
        Some(Literal::Float(float)) if has_codec => (float.to_string(), None),
        _ if has_codec || is_no_number(&value) => {
            (wording::text(value.to_token_stream()), Some(value))
        }
        _ => return Constraint::NumberBound(comparison, value),
    };
    Constraint::ValueBound {
        comparison,
        text,
        code,
    }
}

/// Whether the value is written like `Duration::from_secs(1)`, and so cannot be cast to a number.
fn is_no_number(value: &Expr) -> bool {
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
    match without_parens(value) {
        Expr::Call(call) => is_no_number(&call.func),
        Expr::Path(path) => {
            let owner = path.path.segments.iter().nth_back(1);
            owner.is_some_and(|owner| TYPES.iter().any(|name| owner.ident == name))
        }
        _ => false,
    }
}

/// Adds `check`, the examples, and the options that change how a problem is worded.
fn add_check_and_wording(
    constraints: &mut Constraints,
    check: fn(Expr) -> Constraint,
    options: TextOptions,
    faults: &mut Faults,
) {
    if let Some((span, Function(function))) = read::spanned(options.check, faults) {
        constraints.push(span, check(function));
    }
    for Example(value) in read::values(options.example, faults) {
        constraints.examples.extend(sample(value, faults));
    }
    if let Some(span) = read::flag(options.sensitive, faults) {
        constraints.mark_sensitive(span);
    }
    if let Some(NonEmptyText(message)) = read::value(options.message, faults) {
        constraints.push(message.span(), Constraint::Message(message.value()));
    }
    if let Some(NonEmptyText(code)) = read::value(options.code, faults) {
        constraints.push(code.span(), Constraint::Code(code.value()));
    }
}

/// The default of a skipped field. Its type cannot read input, so even a literal is Rust code.
pub fn skipped_default(span: Span, DefaultValue(value): DefaultValue) -> Sample {
    let source = match value {
        None => Source::Empty,
        Some(text) if matches!(literal::parse(&text), Some(Literal::Text(_))) => {
            Source::Expression(syn::parse_quote!(::core::convert::Into::into(#text)))
        }
        Some(other) => Source::Expression(other.into()),
    };
    Sample { span, source }
}

fn sample(value: Expr, faults: &mut Faults) -> Option<Sample> {
    if let Expr::Path(path) = without_parens(&value)
        && let name = last_name(&path.path)
        && name.starts_with(char::is_lowercase)
    {
        let message = format!("this takes a value, not a function; call it: `{name}()`");
        faults.add(value, message);
        return None;
    }
    let span = value.span();
    let source = literal::parse(&value).map_or(Source::Expression(value.into()), Source::Literal);
    Some(Sample { span, source })
}
