//! Checking literals against their constraints at compile time, as far as a `const fn` can.

use super::refusal::{refuse, same};
use super::{
    Broken, Case, Constraint, Constraints, DecimalDigits, Field, Kind, Literal, Number, Sample,
    Source, Type,
};
use crate::echo::MASK;

#[derive(Clone, Copy)]
enum Verdict {
    Valid,
    /// Only running a function or a format's parser would tell.
    Unknown,
    /// The reason, in two parts.
    Invalid(&'static str, &'static str),
}

impl Verdict {
    const fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Invalid(..), _) | (_, Self::Valid) => self,
            _ => other,
        }
    }

    const fn of(mut broken: Broken, constraints: &Constraints) -> Self {
        match (broken.pop(), constraints.pattern) {
            (Some(first @ Constraint::Pattern), Some(pattern)) => {
                Self::Invalid(first.refusal(), pattern.source)
            }
            (Some(first), _) => Self::Invalid(first.refusal(), ""),
            (None, _) => Self::Valid,
        }
    }

    const fn unless(broken: bool, reason: &'static str) -> Self {
        if broken {
            Self::Invalid(reason, "")
        } else {
            Self::Valid
        }
    }
}

#[track_caller]
pub(super) const fn require_valid_sample(constraints: &Constraints, sample: &Sample, what: &str) {
    if let Verdict::Invalid(reason, detail) = check_source(constraints, sample.source) {
        refuse!("this ", what, " ", reason, detail);
    }
}

/// The check behind `lit!`.
#[track_caller]
pub const fn require_constant(ty: &'static Type, literal: Literal) {
    let constraints = Constraints::of(ty);
    // Rust narrows a literal before `new` could see it, where input is checked as it was sent too.
    let literal = match (ty.kind, literal) {
        (Kind::Float { .. }, Literal::Number(number)) => {
            Literal::Number(Number::Float(narrowed(&constraints, number)))
        }
        _ => literal,
    };
    match check_literal(&constraints, literal) {
        Verdict::Valid => {}
        Verdict::Invalid(reason, detail) => refuse!("this literal ", reason, detail),
        Verdict::Unknown => refuse!(
            "`lit!` cannot run this type's `check` or `normalize` function or its parser at compile time; use `new`"
        ),
    }
    if let Literal::Text(forms) = literal {
        let normal = normalized(&constraints, forms);
        if !same(normal, forms[0][0]) {
            refuse!(
                "`lit!` takes text that is already normalized; write \"",
                normal,
                "\""
            );
        }
    }
}

/// The check behind `#[derive(Default)]` on a sealed struct.
#[track_caller]
pub const fn require_valid_default(mut fields: &[Field]) {
    while let [field, rest @ ..] = fields {
        let constraints = field.constraints;
        let (source, reason) = match &constraints.default {
            Some(default) => (
                default.source,
                "` can only be checked at run time; make it a literal, or call `new`",
            ),
            None => (
                Source::Empty,
                "` is its type's own, which is not known to meet the field's options; implement `Default` by hand, through `new`",
            ),
        };
        let is_missing = field.required && constraints.ty.is_patch();
        let is_valid = field.partial || matches!(check_source(constraints, source), Verdict::Valid);
        if is_missing || !is_valid {
            refuse!(
                "`Default` cannot be derived: the default of `",
                field.name,
                reason
            );
        }
        fields = rest;
    }
}

/// The check behind `#[derive(Default)]` on a newtype.
#[track_caller]
pub const fn require_valid_empty(constraints: &Constraints) {
    if !matches!(check_source(constraints, Source::Empty), Verdict::Valid) {
        refuse!(
            "`Default` cannot be derived: the inner type's default is not known to pass; use `default = ..` in `#[boundary(..)]` instead"
        );
    }
}

const fn check_source(constraints: &Constraints, source: Source) -> Verdict {
    let ty = constraints.ty;
    let is_free = !constraints.active && !constraints.has_functions;
    let empty = match (source, ty.kind) {
        (Source::Literal(literal), _) => return check_literal(constraints, literal),
        _ if is_free => return Verdict::Valid,
        (Source::Empty, _) if ty.optional => return Verdict::Valid,
        (Source::Expression | Source::Computed, _) => return Verdict::Unknown,
        _ if ty.seal().is_some() || ty.codec.is_some() => return Verdict::Unknown,
        (_, Kind::Text) => Literal::Text(&[[""; 3]; 2]),
        (_, Kind::Integer { .. } | Kind::Float { .. }) => Literal::Number(Number::Int(0)),
        (_, Kind::List { length: None, .. } | Kind::Map { .. }) => {
            return check_length(constraints, 0).and(check_functions(constraints));
        }
        _ => return Verdict::Unknown,
    };
    check_literal(constraints, empty)
}

const fn check_literal(constraints: &Constraints, literal: Literal) -> Verdict {
    if constraints.normalize.is_some() {
        return Verdict::Unknown;
    }
    let inner = match constraints.ty.seal() {
        Some(inner) if inner.normalize.is_some() => return Verdict::Unknown,
        Some(inner) => check_literal(inner, literal),
        None => Verdict::Valid,
    };
    let own = match (constraints.ty.kind, literal) {
        (Kind::Any, _) | (Kind::Boolean, Literal::Boolean(_)) => Verdict::Valid,
        (Kind::Foreign(_) | Kind::Union(_), _) | (Kind::Tuple(_), Literal::List(_)) => {
            Verdict::Unknown
        }
        (Kind::Format(_), Literal::Number(_)) if constraints.ty.is_decimal() => Verdict::Unknown,
        (Kind::Text, Literal::Text(forms)) => check_text(constraints, forms),
        (Kind::Format(_), Literal::Text(forms)) => {
            check_text(constraints, forms).and(Verdict::Unknown)
        }
        (Kind::Choices(choices), Literal::Text(_) | Literal::Number(_)) => {
            match choices.allows(literal) {
                Some(allowed) => Verdict::unless(!allowed, "is not a value of this enum"),
                None => Verdict::Unknown,
            }
        }
        (Kind::Integer { min, max, zero }, Literal::Number(number)) => match number.as_integer() {
            Some(int) if int < min || int > max || (int == 0 && !zero) => {
                Verdict::Invalid("lies outside what its integer type holds", "")
            }
            Some(int) => Verdict::of(constraints.broken_by_integer(int), constraints),
            None => Verdict::Invalid("must be an integer", ""),
        },
        (Kind::Float { max, .. }, Literal::Number(number)) => {
            // Narrowing may land on an excluded bound, or off the step.
            let float = number.as_f64();
            let kept = narrowed(constraints, number);
            check_float(constraints, float, max).and(check_float(constraints, kept, max))
        }
        (Kind::List { length, .. }, Literal::List(items)) => {
            let is_misfit = matches!(length, Some(length) if length != items.len());
            Verdict::unless(is_misfit, "does not have the array's length")
                .and(check_items(constraints, items))
        }
        (Kind::Format(grammar), _) => {
            Verdict::Invalid("must be text in quotes, such as ", grammar.example)
        }
        _ => Verdict::Invalid("must be ", constraints.ty.noun()),
    };
    inner.and(own).and(check_functions(constraints))
}

const fn check_float(constraints: &Constraints, float: f64, max: f64) -> Verdict {
    let broken = (constraints.broken_bound(Number::Float(float)))
        .and(Constraint::Ge, float < -max)
        .and(Constraint::Le, float > max);
    let Some(step) = constraints.multiple_of else {
        return Verdict::of(broken, constraints);
    };
    match (
        DecimalDigits::of_constant(float),
        DecimalDigits::of_constant(step.as_f64()),
    ) {
        (Some(value), Some(step)) => Verdict::of(
            broken.and(Constraint::MultipleOf, !value.is_multiple_of(step)),
            constraints,
        ),
        _ => Verdict::of(broken, constraints).and(Verdict::Unknown),
    }
}

/// The number that a float type keeps of a literal, as it would be written out again.
const fn narrowed(mut constraints: &Constraints, number: Number) -> f64 {
    if matches!(constraints.ty.kind, Kind::Float { max: f64::MAX, .. }) {
        return number.as_f64();
    }
    let kept = DecimalDigits::widen(number.as_f64() as f32);
    // What is within the error of `widen` from a bound is that bound.
    loop {
        match (constraints.lower, constraints.upper, constraints.ty.seal()) {
            (Some(lower), ..) if is_about(kept, lower.limit) => return lower.limit.as_f64(),
            (_, Some(upper), _) if is_about(kept, upper.limit) => return upper.limit.as_f64(),
            (.., Some(inner)) => constraints = inner,
            _ if is_about(kept.abs(), Number::Float(3.402_823_5e38)) => {
                return 3.402_823_5e38_f64.copysign(kept);
            }
            _ => return kept,
        }
    }
}

const fn is_about(float: f64, limit: Number) -> bool {
    (float - limit.as_f64()).abs() <= limit.as_f64().abs() * 1e-14
}

const fn check_functions(constraints: &Constraints) -> Verdict {
    if constraints.has_functions || constraints.ty.codec.is_some() {
        Verdict::Unknown
    } else {
        Verdict::Valid
    }
}

/// Only the innermost of several sealed layers can have normalizers.
const fn normalized(constraints: &Constraints, forms: &[[&'static str; 3]; 2]) -> &'static str {
    if let Some(inner) = constraints.ty.seal() {
        return normalized(inner, forms);
    }
    forms[constraints.trim as usize][match constraints.case {
        None => 0,
        Some(Case::Lower) => 1,
        Some(Case::Upper) => 2,
    }]
}

const fn check_text(constraints: &Constraints, forms: &[[&'static str; 3]; 2]) -> Verdict {
    let text = normalized(constraints, forms);
    if constraints.ty.secret && same(text, MASK) {
        return Verdict::Invalid("is the mask that stands for a secret", "");
    }
    let mut characters = 0;
    let mut at = 0;
    while at < text.len() {
        characters += text.is_char_boundary(at) as usize;
        at += 1;
    }
    Verdict::of(constraints.broken_by_text(text, characters), constraints)
}

const fn check_length(constraints: &Constraints, length: usize) -> Verdict {
    Verdict::of(constraints.broken_by_length(length), constraints)
}

const fn check_items(constraints: &Constraints, mut items: &[Literal]) -> Verdict {
    let mut verdict = check_length(constraints, items.len());
    let is_set = matches!(constraints.ty.kind, Kind::List { unique: true, .. });
    while let [item, rest @ ..] = items {
        if (constraints.unique || is_set) && !rest.is_empty() {
            // Literals that differ may still be read as one, through an alias or a normalizer.
            let repeats = Verdict::unless(is_among(*item, rest), Constraint::Unique.refusal());
            verdict = verdict.and(repeats).and(Verdict::Unknown);
        }
        verdict = verdict.and(match constraints.each {
            Some(each) => check_literal(each, *item),
            // A sealed list checks its own items.
            None if constraints.ty.seal().is_some() => Verdict::Valid,
            None => Verdict::Unknown,
        });
        items = rest;
    }
    verdict
}

const fn is_among(item: Literal, mut others: &[Literal]) -> bool {
    while let [other, rest @ ..] = others {
        match (item, *other) {
            (Literal::Text(a), Literal::Text(b)) if same(a[0][0], b[0][0]) => return true,
            (Literal::Number(Number::Int(a)), Literal::Number(Number::Int(b))) if a == b => {
                return true;
            }
            _ => others = rest,
        }
    }
    false
}
