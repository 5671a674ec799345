//! One builder for each option. Each refuses, at compile time, a type that it does not suit.
//!
//! Each family of constraints has a file, with its builders and the function that tells which of
//! them a value breaks.

mod bytes;
mod length;
mod limit;
mod list;
mod number;
mod text;

use super::data::Check;
use super::refusal::refuse;
use super::verdict::require_valid_sample;
use super::{Constraints, Kind, Layer, Sample, Source, Type};

impl Constraints {
    /// No options yet, on a type that a declaration names.
    #[track_caller]
    pub const fn declared(ty: &'static Type) -> Self {
        if let Layer::Option(inner) | Layer::Patch(inner) = ty.layer
            && matches!(inner.layer, Layer::Option(_) | Layer::Patch(_))
        {
            refuse!(
                "one null cannot stand for both `None` and `Some(None)`; to tell null from a key that is left out, use `typefence::types::Patch<T>` with no `Option` inside or around it"
            );
        }
        Self::of(ty)
    }

    /// Does what [`declared`](Self::declared) does for a value that gets no options, and so can share
    /// its type's constant.
    #[track_caller]
    pub const fn shared(no_options: &'static Self) -> &'static Self {
        Self::declared(no_options.ty);
        no_options
    }

    pub const fn check(mut self, check: Check) -> Self {
        self.check = Some(check);
        self.has_functions = true;
        self
    }

    /// The options of a field as its partial type has them. `merges` is whether a value of `ty` is
    /// only a part of the field's value, and so says nothing of its size or its `check`.
    pub const fn for_partial(&'static self, ty: &'static Type, merges: bool) -> Self {
        let mut partial = Self {
            ty,
            default: None,
            whole: Some(self),
            ..*self
        };
        if merges {
            partial.min_length = 0;
            partial.max_length = usize::MAX;
            partial.check = None;
            partial.has_functions = false;
            partial.examples = &[];
        }
        partial
    }

    pub const fn lenient(mut self) -> Self {
        self.lenient = true;
        self
    }

    pub const fn sensitive(mut self) -> Self {
        self.sensitive = true;
        self.needs_scope = true;
        self
    }

    pub const fn message(mut self, message: &'static str) -> Self {
        self.wording.message = Some(message);
        self.needs_scope = true;
        self
    }

    pub const fn code(mut self, code: &'static str) -> Self {
        self.wording.code = Some(code);
        self.needs_scope = true;
        self
    }

    /// Comes after every constraint, as it is checked against them.
    #[track_caller]
    pub const fn default(mut self, default: Sample) -> Self {
        if matches!(self.ty.layer, Layer::Patch(_)) && !matches!(default.source, Source::Empty) {
            refuse!("a `Patch` that is left out is `Patch::Absent`; remove the default");
        }
        require_valid_sample(&self, &default, "default");
        self.default = Some(default);
        self
    }

    /// Takes the examples so far, and checks the last.
    #[track_caller]
    pub const fn example(mut self, examples: &'static [Sample]) -> Self {
        if let Some(example) = examples.last() {
            require_valid_sample(&self, example, "example");
        }
        self.examples = examples;
        self
    }

    /// A field's options add to those of a sealed type, so the two must agree.
    #[track_caller]
    const fn require_room_in_seals(&self, option: &str) {
        let mut ty = self.ty;
        while let Some(own) = ty.seal() {
            let is_empty = (self.min_length > own.max_length || self.max_length < own.min_length)
                || (self.integers.0 > own.integers.1 || self.integers.1 < own.integers.0)
                || (self.floats.0 > own.floats.1 || self.floats.1 < own.floats.0);
            if is_empty {
                refuse!(
                    "`",
                    option,
                    "` leaves no value that the type's own declaration allows"
                );
            }
            ty = own.ty;
        }
    }

    const fn takes_text_options(&self) -> bool {
        matches!(self.ty.kind, Kind::Text | Kind::Format(_)) && !self.ty.is_decimal()
    }

    const fn takes_number_options(&self) -> bool {
        matches!(self.ty.kind, Kind::Integer { .. } | Kind::Float { .. }) || self.ty.is_decimal()
    }

    #[track_caller]
    const fn only_for(mut self, suits: bool, option: &str, types: &str) -> Self {
        if !suits {
            let (noun, hint) = match self.ty.kind {
                Kind::List { .. } | Kind::Map { .. } => (
                    self.ty.noun(),
                    "; for its items, put the option in `each(..)`",
                ),
                _ => (self.ty.noun(), "; remove the option"),
            };
            refuse!(
                "`",
                option,
                "` applies to ",
                types,
                ", and this is ",
                noun,
                hint
            );
        }
        self.active = true;
        self.plain_bytes = self.plain_bytes();
        self
    }
}
