//! What a field is when it is left out.

use serde_json::Value;

use super::{Comparison, ValueStep};
use crate::compat::{Side, annotation, canonical};

#[derive(Clone, Copy)]
enum FieldDefault<'a> {
    None,
    Shown(&'a Value),
    Secret,
    Computed,
}

impl<'a> FieldDefault<'a> {
    fn of(schemas: &[&'a Value]) -> Self {
        let of = |schema: &&'a Value| {
            Some(
                match schema[annotation::KEYWORD].get(annotation::DEFAULT)? {
                    fact if fact == annotation::COMPUTED => Self::Computed,
                    _ => Self::Secret,
                },
            )
        };
        let shown = schemas.iter().find_map(|schema| schema.get("default"));
        shown
            .map(Self::Shown)
            .or_else(|| schemas.iter().find_map(of))
            .unwrap_or(Self::None)
    }

    fn is_same(self, other: Self, formats_differ: bool) -> bool {
        match (self, other) {
            (Self::None, Self::None) | (Self::Computed, Self::Computed) => true,
            (Self::Shown(a), Self::Shown(b)) => canonical::text(a) == canonical::text(b),
            (Self::Shown(_) | Self::Secret, Self::Shown(_) | Self::Secret) => true,
            (Self::None, Self::Shown(_)) | (Self::Shown(_), Self::None) => false,
            // An older snapshot may leave out a secret default, or hold the value of a computed one.
            _ => formats_differ,
        }
    }

    fn text(self) -> Option<String> {
        match self {
            Self::None => None,
            Self::Shown(value) => Some(canonical::text(value)),
            Self::Secret => Some("(hidden)".into()),
            Self::Computed => Some("(computed)".into()),
        }
    }
}

impl<'a> Comparison<'a> {
    /// A changed default always breaks senders, since a field that they leave out means something
    /// else. It breaks readers only if a rule or `unique` reads the field (`is_read`), or if the
    /// field is left out when it has its default.
    pub(super) fn defaults(
        &mut self,
        step: ValueStep<'a>,
        is_read: bool,
        narrow: &[&'a Value],
        wide: &[&'a Value],
    ) {
        let is_omitted = narrow.iter().any(|schema| {
            schema[annotation::KEYWORD][annotation::OMIT] == annotation::WHEN_DEFAULT
        });
        let matters = self.side == Side::Senders || is_read || is_omitted;
        let narrow = FieldDefault::of(narrow);
        let wide = FieldDefault::of(wide);
        if matters && !narrow.is_same(wide, self.formats_differ) {
            let narrow = narrow.text();
            let wide = wide.text();
            let message = self
                .side
                .describe_change("default", narrow.as_deref(), wide.as_deref());
            self.report(step, message, true);
        }
    }
}
