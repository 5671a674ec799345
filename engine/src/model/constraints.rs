//! The options on one value, and the list of those that a value can break.

use serde_json::Value;

use super::{
    Bound, Case, Code, Constraints, Format, Kind, Limit, Literal, Number, Source, Type, Wording,
};
use crate::echo;

/// Declares [`Constraint`]. Each row has the option's name, the code of its problem, the
/// schema keyword that takes its argument as it is (if there is one), what the compiler says of a
/// literal that breaks it, and its argument if it is declared.
macro_rules! constraints {
    (|$all:ident| $($constraint:ident: $name:literal, $code:ident, $keyword:literal, $refusal:literal, $argument:expr;)*) => {
        /// One option that a value can break. A value's problems come in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Constraint {
            $($constraint,)*
        }

        impl Constraint {
            pub const ALL: &'static [Self] = &[$(Self::$constraint),*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$constraint => $name,)* }
            }

            pub const fn code(self) -> Code {
                match self { $(Self::$constraint => Code::$code,)* }
            }

            pub(crate) fn keyword(self) -> Option<&'static str> {
                Some(match self { $(Self::$constraint => $keyword,)* }).filter(|keyword| !keyword.is_empty())
            }

            pub(super) const fn refusal(self) -> &'static str {
                match self { $(Self::$constraint => $refusal,)* }
            }

            /// What the option is set to, which for a flag or a function is `true`.
            pub fn argument(self, $all: &Constraints) -> Option<Value> {
                match self { $(Self::$constraint => $argument.map(Value::from),)* }
            }
        }
    };
}

constraints! { |all|
    Ge: "ge", Range, "", "is below the lower bound", limit(all.lower, all.limits[0], false);
    Gt: "gt", Range, "", "is below the lower bound", limit(all.lower, all.limits[0], true);
    Le: "le", Range, "", "is above the upper bound", limit(all.upper, all.limits[1], false);
    Lt: "lt", Range, "", "is above the upper bound", limit(all.upper, all.limits[1], true);
    MultipleOf: "multiple_of", MultipleOf, "multipleOf", "is not a multiple of `multiple_of`",
        all.multiple_of.map(Number::to_json);
    MinLength: "min_length", Length, "", "is shorter than `min_length`",
        Some(all.min_length).filter(|&length| length > 0);
    MaxLength: "max_length", Length, "", "is longer than `max_length`",
        Some(all.max_length).filter(|&length| length < usize::MAX);
    MinBytes: "min_bytes", Length, "", "has fewer bytes than `min_bytes`",
        Some(all.min_bytes).filter(|&bytes| bytes > 0);
    MaxBytes: "max_bytes", Length, "", "has more bytes than `max_bytes`",
        Some(all.max_bytes).filter(|&bytes| bytes < usize::MAX);
    Pattern: "pattern", Pattern, "pattern", "does not match ", all.pattern.map(|pattern| pattern.source);
    Unique: "unique", Unique, "uniqueItems", "repeats an item", flag(all.unique);
    // Only `Mode::Exact` holds text to its normalizers, and a literal is never read in it.
    Trim: "trim", Format, "", "", flag(all.trim);
    Lowercase: "lowercase", Format, "", "", flag(all.case == Some(Case::Lower));
    Uppercase: "uppercase", Format, "", "", flag(all.case == Some(Case::Upper));
    Normalize: "normalize", Format, "", "", flag(all.normalize.is_some());
    Check: "check", Custom, "", "", flag(all.check.is_some());
}

impl Constraint {
    pub const fn of_bound(is_lower: bool, is_exclusive: bool) -> Self {
        match (is_lower, is_exclusive) {
            (true, false) => Self::Ge,
            (true, true) => Self::Gt,
            (false, false) => Self::Le,
            (false, true) => Self::Lt,
        }
    }
}

impl Bound {
    pub const fn constraint(self) -> Constraint {
        Constraint::of_bound(self.is_lower, self.is_exclusive)
    }
}

fn limit(number: Option<Bound>, other: Option<Limit>, is_exclusive: bool) -> Option<Value> {
    match (number, other) {
        (Some(bound), _) if bound.is_exclusive == is_exclusive => Some(bound.limit.to_json()),
        (_, Some(limit)) if limit.is_exclusive == is_exclusive => Some((limit.text)().into()),
        _ => None,
    }
}

fn flag(is_set: bool) -> Option<bool> {
    is_set.then_some(true)
}

/// The constraints that one value breaks. A `const fn` finds them, so that a literal at compile
/// time and input at run time get the same verdict.
#[derive(Clone, Copy)]
pub struct Broken(u32);

impl Broken {
    pub(crate) const NONE: Self = Self(0);

    #[inline]
    pub(crate) const fn and(self, constraint: Constraint, is_broken: bool) -> Self {
        Self(self.0 | (is_broken as u32) << constraint as u32)
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Takes out the first constraint.
    pub(crate) const fn pop(&mut self) -> Option<Constraint> {
        if self.is_empty() {
            return None;
        }
        let first = self.0.trailing_zeros();
        self.0 ^= 1 << first;
        Some(Constraint::ALL[first as usize])
    }
}

impl Wording {
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            message: self.message.or(other.message),
            code: self.code.or(other.code),
        }
    }
}

impl Constraints {
    pub(crate) fn for_items(&self) -> &'static Self {
        self.each.unwrap_or(Self::NONE)
    }

    pub(crate) fn for_keys(&self) -> &'static Self {
        self.keys.unwrap_or(Self::NONE)
    }

    /// These options, and then those of each sealed type beneath them.
    pub fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |outer| outer.ty.seal())
    }

    /// Each limit, with its option and its text.
    pub fn written_limits(&self) -> impl Iterator<Item = (Constraint, String)> {
        (self.limits.into_iter().zip([true, false])).filter_map(|(limit, is_lower)| {
            let limit = limit?;
            Some((
                Constraint::of_bound(is_lower, limit.is_exclusive),
                (limit.text)(),
            ))
        })
    }

    /// Whether a secret or a sensitive value is anywhere inside.
    pub fn holds_secret(&self) -> bool {
        self.sensitive || self.ty.holds_secret()
    }

    /// The options of the field in the whole type, if null in a change restores its default.
    pub(crate) fn restored_by_null(&self) -> Option<&'static Self> {
        self.whole
            .filter(|whole| whole.default.is_some() && !whole.ty.may_take_null())
    }

    /// Whether empty text cannot be a value, so that it can only mean "none".
    pub(crate) fn refuses_empty_text(&self, ty: &Type) -> bool {
        match ty.kind {
            Kind::Any | Kind::Union(_) | Kind::Foreign(_) => false,
            Kind::Format(grammar) => !matches!(
                grammar.format,
                Format::Base64 | Format::Base64Url | Format::Hex | Format::Regex
            ),
            Kind::Choices(choices) => {
                let is_open = choices.is_text() && choices.other.is_some();
                !is_open && choices.find_spelling("", false).is_none()
            }
            Kind::Text => {
                let mut layers = [self]
                    .into_iter()
                    .chain(ty.seal().into_iter().flat_map(Self::layers));
                layers.any(|layer| {
                    layer.normalize.is_none() && !layer.broken_by_text("", 0).is_empty()
                })
            }
            _ => true,
        }
    }

    /// An example for a message to quote.
    pub fn text_example(&self) -> Option<&'static str> {
        self.examples.iter().find_map(|sample| match sample.source {
            Source::Literal(Literal::Text(&[[text, ..], _])) => {
                Some(text).filter(|text| !echo::holds_password(text))
            }
            _ => None,
        })
    }
}
