//! What a field is when it is left out.

use serde_json::Value;

use super::{Comparison, Step};
use crate::compat::context::Source;
use crate::compat::{Side, annotation, canonical};

#[derive(Clone, Copy)]
enum Fallback<'a> {
    None,
    Shown(&'a Value),
    Checksum(&'a Value),
    Varies,
}

impl<'a> Fallback<'a> {
    fn of(schemas: &[&'a Value]) -> Self {
        let of = |schema: &&'a Value| {
            Some(
                match schema[annotation::KEYWORD].get(annotation::DEFAULT)? {
                    fact if fact == annotation::VARIES => Self::Varies,
                    fact => Self::Checksum(fact),
                },
            )
        };
        let shown = schemas.iter().find_map(|schema| schema.get("default"));
        (shown
            .map(Self::Shown)
            .or_else(|| schemas.iter().find_map(of)))
        .unwrap_or(Self::None)
    }

    fn is_same(self, other: Self, source: Source) -> bool {
        match (self, other) {
            (Self::None, Self::None) | (Self::Varies, Self::Varies) => true,
            (Self::Shown(a), Self::Shown(b)) => canonical::text(a) == canonical::text(b),
            (Self::Shown(a) | Self::Checksum(a), Self::Shown(b) | Self::Checksum(b)) => {
                annotation::is_same(a, b)
            }
            (Self::None, Self::Shown(_)) | (Self::Shown(_), Self::None) => false,
            // A plain schema leaves out a hidden default, and may hold one sample of one that varies.
            _ => source == Source::Mixed,
        }
    }

    fn text(self) -> Option<String> {
        match self {
            Self::None => None,
            Self::Shown(value) => Some(canonical::text(value)),
            Self::Checksum(_) => Some("(hidden)".into()),
            Self::Varies => Some("(varying)".into()),
        }
    }
}

impl<'a> Comparison<'a> {
    /// A sender that leaves the field out would come to mean something else. A reader would only
    /// refuse it if the field `is_read` by a rule or by `unique`.
    pub(super) fn defaults(
        &mut self,
        step: Step<'a>,
        is_read: bool,
        narrow: &[&'a Value],
        wide: &[&'a Value],
    ) {
        let (narrow, wide) = (Fallback::of(narrow), Fallback::of(wide));
        if (self.side == Side::Senders || is_read) && !narrow.is_same(wide, self.source) {
            let (narrow, wide) = (narrow.text(), wide.text());
            let message = (self.side).altered("default", narrow.as_deref(), wide.as_deref());
            self.report(step, message, true);
        }
    }
}
