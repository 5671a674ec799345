use std::collections::HashMap;
use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::Side;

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
