//! Judging literals against their constraints at compile time, as far as a `const fn` can.

use super::refusal::{refuse, same};
use super::{Case, Constraints, Field, Kind, Literal, Number, Sample, Source, Type};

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
    if let Verdict::Invalid(reason, detail) = judge_source(constraints, sample.source) {
        refuse!("this ", what, " ", reason, detail);
    }
}

/// The check behind `lit!`.
#[track_caller]
pub const fn require_constant(ty: &'static Type, literal: Literal) {
    let constraints = Constraints::of(ty);
    match judge(&constraints, literal) {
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

/// The check behind `#[derive(Default)]` on a struct.
#[track_caller]
pub const fn require_valid_default(mut fields: &[Field]) {
    while let [field, rest @ ..] = fields {
        match &field.constraints.default {
            Some(default)
                if matches!(
                    judge_source(field.constraints, default.source),
                    Verdict::Valid
                ) => {}
            Some(_) => refuse!(
                "`Default` cannot be derived: the default of `",
                field.name,
                "` can only be checked at run time; make it a literal, or call `new`"
            ),
            None if field.may_be_absent() => {}
            None => refuse!(
                "`Default` cannot be derived: `",
                field.name,
                "` has no default; add `#[field(default = ..)]`"
            ),
        }
        fields = rest;
    }
}

/// The check behind `#[derive(Default)]` on a newtype.
#[track_caller]
pub const fn require_valid_empty(constraints: &Constraints) {
    if !matches!(judge_source(constraints, Source::Empty), Verdict::Valid) {
        refuse!(
            "`Default` cannot be derived: the inner type's default is not known to pass; use `default = ..` in `#[boundary(..)]` instead"
        );
    }
}

const fn judge_source(constraints: &Constraints, source: Source) -> Verdict {
    let ty = constraints.ty;
    let is_free = !constraints.active && constraints.check.is_none();
    let empty = match (source, ty.kind) {
        (Source::Literal(literal), _) => return judge(constraints, literal),
        _ if is_free => return Verdict::Valid,
        (Source::Empty, _) if ty.optional => return Verdict::Valid,
        (Source::Expression, _) => return Verdict::Unknown,
        _ if ty.seal().is_some() => return Verdict::Unknown,
        (_, Kind::Text) => Literal::Text(&[[""; 3]; 2]),
        (_, Kind::Integer { .. } | Kind::Float { .. }) => Literal::Number(Number::Int(0)),
        (_, Kind::List { length: None, .. } | Kind::Map { .. }) => {
            return judge_length(constraints, 0).and(judge_functions(constraints));
        }
        _ => return Verdict::Unknown,
    };
    judge(constraints, empty)
}

const fn judge(constraints: &Constraints, literal: Literal) -> Verdict {
    if constraints.normalize.is_some() {
        return Verdict::Unknown;
    }
    let inner = match constraints.ty.seal() {
        Some(inner) if inner.normalize.is_some() => return Verdict::Unknown,
        Some(inner) => judge(inner, literal),
        None => Verdict::Valid,
    };
    let own = match (constraints.ty.kind, literal) {
        (Kind::Any, _) | (Kind::Boolean, Literal::Boolean(_)) => Verdict::Valid,
        (Kind::Foreign(_) | Kind::Union(_), _) | (Kind::Tuple(_), Literal::List(_)) => {
            Verdict::Unknown
        }
        (Kind::Text, Literal::Text(forms)) => judge_text(constraints, forms),
        (Kind::Format(_), Literal::Text(forms)) => {
            judge_text(constraints, forms).and(Verdict::Unknown)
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
            Some(int) => judge_integer(constraints, int),
            None => Verdict::Invalid("must be an integer", ""),
        },
        (Kind::Float { max }, Literal::Number(number)) => {
            let (float, (least, most)) = (number.as_f64(), constraints.floats);
            judge_range(float < least || float < -max, float > most || float > max).and(
                match constraints.multiple_of {
                    Some(_) if float != 0.0 => Verdict::Unknown,
                    _ => Verdict::Valid,
                },
            )
        }
        (Kind::List { length, .. }, Literal::List(items)) => {
            let is_misfit = matches!(length, Some(length) if length != items.len());
            Verdict::unless(is_misfit, "does not have the array's length")
                .and(judge_items(constraints, items))
        }
        _ => Verdict::Invalid("must be ", constraints.ty.noun()),
    };
    inner.and(own).and(judge_functions(constraints))
}

const fn judge_functions(constraints: &Constraints) -> Verdict {
    match constraints.check {
        Some(_) => Verdict::Unknown,
        None => Verdict::Valid,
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

const fn judge_text(constraints: &Constraints, forms: &[[&'static str; 3]; 2]) -> Verdict {
    let text = normalized(constraints, forms);
    if let Some(pattern) = constraints.pattern
        && !pattern.matches(text)
    {
        return Verdict::Invalid("does not match ", pattern.source);
    }
    let (mut characters, mut at) = (0, 0);
    while at < text.len() {
        characters += text.is_char_boundary(at) as usize;
        at += 1;
    }
    judge_length(constraints, characters)
}

const fn judge_length(constraints: &Constraints, length: usize) -> Verdict {
    Verdict::unless(
        length < constraints.min_length,
        "is shorter than `min_length`",
    )
    .and(Verdict::unless(
        length > constraints.max_length,
        "is longer than `max_length`",
    ))
}

const fn judge_range(too_low: bool, too_high: bool) -> Verdict {
    Verdict::unless(too_low, "is below the lower bound")
        .and(Verdict::unless(too_high, "is above the upper bound"))
}

const fn judge_integer(constraints: &Constraints, int: i128) -> Verdict {
    let is_off_step = match constraints.multiple_of {
        Some(step) => matches!(step.as_integer(), Some(step) if int % step != 0),
        None => false,
    };
    judge_range(int < constraints.integers.0, int > constraints.integers.1).and(Verdict::unless(
        is_off_step,
        "is not a multiple of `multiple_of`",
    ))
}

const fn judge_items(constraints: &Constraints, mut items: &[Literal]) -> Verdict {
    let mut verdict = judge_length(constraints, items.len());
    let is_set = matches!(constraints.ty.kind, Kind::List { unique: true, .. });
    while let [item, rest @ ..] = items {
        if (constraints.unique || is_set) && !rest.is_empty() {
            // Literals that differ may still be read as one, through an alias or a normalizer.
            let repeats = Verdict::unless(is_among(*item, rest), "repeats an item");
            verdict = verdict.and(repeats).and(Verdict::Unknown);
        }
        verdict = verdict.and(match constraints.each {
            Some(each) => judge(each, *item),
            // A sealed list judges its own items.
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
