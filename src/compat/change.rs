use std::collections::HashMap;
use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};
use typefence_runtime::__private::echo;

/// The peers that still hold the old schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    pub(super) fn altered(self, name: &str, narrow: Option<&str>, wide: Option<&str>) -> String {
        let name = echo::message(name);
        match self.orient(narrow.map(echo::message), wide.map(echo::message)) {
            (Some(old), Some(new)) if old != new => format!("{name} changed from {old} to {new}"),
            (Some(old), None) => format!("{name} {old} was removed"),
            (None, Some(new)) => format!("{name} {new} was added"),
            _ => format!("{name} changed"),
        }
    }
}

/// One difference between two schemas.
///
/// It displays as `size: maximum changed from 100 to 50 (breaks senders)`, and serializes as
/// `{"path", "message", "breaks_senders", "breaks_readers"}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    path: String,
    message: String,
    breaks_senders: bool,
    breaks_readers: bool,
}

impl Change {
    /// Where in a value the change is, such as `lines[*].price`. It is empty for the whole value.
    ///
    /// `[*]` is every item of a list or value of a map, and `[keys]` is a map's keys.
    #[must_use]
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What changed, on one line. The wording may improve in any release.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether the new schema may refuse, or read differently, a value that the old one accepts.
    #[must_use]
    pub fn breaks_senders(&self) -> bool {
        self.breaks_senders
    }

    /// Whether the old schema may refuse a value that the new one accepts.
    #[must_use]
    pub fn breaks_readers(&self) -> bool {
        self.breaks_readers
    }

    /// Whether it breaks senders, readers or both.
    #[must_use]
    pub fn is_breaking(&self) -> bool {
        self.breaks_senders || self.breaks_readers
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        let verdict = match (self.breaks_senders, self.breaks_readers) {
            (true, true) => "breaks senders and readers",
            (true, false) => "breaks senders",
            (false, true) => "breaks readers",
            (false, false) => "safe",
        };
        write!(f, "{} ({verdict})", self.message)
    }
}

impl Serialize for Change {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut change = out.serialize_struct("Change", 4)?;
        change.serialize_field("path", &self.path)?;
        change.serialize_field("message", &self.message)?;
        change.serialize_field("breaks_senders", &self.breaks_senders)?;
        change.serialize_field("breaks_readers", &self.breaks_readers)?;
        change.end()
    }
}

/// Changes in the order found. What both sides find is one change.
#[derive(Default)]
pub(super) struct Changes {
    list: Vec<Change>,
    positions: HashMap<(String, String), usize>,
}

impl Changes {
    pub(super) fn add(&mut self, path: String, message: String, breaks: Option<Side>) {
        let entry = self.positions.entry((path, message));
        let position = *entry.or_insert_with_key(|(path, message)| {
            self.list.push(Change {
                path: path.clone(),
                message: message.clone(),
                breaks_senders: false,
                breaks_readers: false,
            });
            self.list.len() - 1
        });
        self.list[position].breaks_senders |= breaks == Some(Side::Senders);
        self.list[position].breaks_readers |= breaks == Some(Side::Readers);
    }

    pub(super) fn into_vec(self) -> Vec<Change> {
        self.list
    }
}
