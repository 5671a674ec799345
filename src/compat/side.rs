use crate::echo;

/// The peers that still hold the old schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// They write values by the old schema, which the new one must accept.
    Senders,
    /// They parse by the old schema, which must accept every value of the new one.
    Readers,
}

impl Side {
    /// Turns (old, new) into (narrow, wide), and back.
    pub(super) fn orient<T>(self, first: T, second: T) -> (T, T) {
        match self {
            Self::Senders => (first, second),
            Self::Readers => (second, first),
        }
    }

    /// Words a difference from old to new, so that both sides say the same of it.
    pub(super) fn describe_change(
        self,
        name: &str,
        narrow: Option<&str>,
        wide: Option<&str>,
    ) -> String {
        let name = echo::message(name);
        match self.orient(narrow.map(echo::message), wide.map(echo::message)) {
            (Some(old), Some(new)) if old != new => format!("{name} changed from {old} to {new}"),
            (Some(old), None) => format!("{name} {old} was removed"),
            (None, Some(new)) => format!("{name} {new} was added"),
            _ => format!("{name} changed"),
        }
    }
}
