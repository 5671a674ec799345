//! One problem, and the details that are added to it as the decoder returns.

use serde_json::{Map, Value};

use super::{Cause, Found, Path, Segment};
use crate::echo::{self, MASK, SecretTexts};
use crate::model::{Constraints, Kind, Rule, Type, Wording};

pub struct Problem {
    pub path: Path,
    pub cause: Cause,
    found: Found,
    /// Boxed, since most problems have none and an error must be small enough to return.
    details: Option<Box<Details>>,
}

// A derive is `#[inline]`, which puts a copy of 5 KB in each part of a program that clones one.
impl Clone for Problem {
    fn clone(&self) -> Self {
        Self {
            path: self.path.clone(),
            cause: self.cause.clone(),
            found: self.found.clone(),
            details: self.details.clone(),
        }
    }
}

#[derive(Clone, Default)]
pub struct Details {
    /// What the problem is about, from the inside out, if that is not the value at its path.
    pub subjects: Vec<Subject>,
    /// The function of the user's that reported it.
    pub function: Option<UserFunction>,
    /// Whether the message is a constant of the program, which can quote no input.
    pub is_constant: bool,
    pub wording: Wording,
    /// A message that replaces all other wording.
    pub reworded: Option<String>,
    /// What follows the message.
    pub note: String,
    /// The keys that a rule names, each with the name that its sender uses.
    pub names: Vec<(&'static str, String)>,
    pub origin: Option<String>,
    pub line: Option<usize>,
    pub params: Map<String, Value>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Key,
    Default,
}

#[derive(Clone, Copy)]
pub enum UserFunction {
    Check,
    With(&'static Rule),
}

impl Problem {
    #[inline]
    pub fn new(cause: Cause, found: Found) -> Self {
        Self {
            path: Path::default(),
            cause,
            found,
            details: None,
        }
    }

    /// What was sent, unless it may be a secret.
    pub fn found(&self) -> &Found {
        match self.cause {
            // A struct sent as a string has its secrets in that string. The walk of its type is
            // left until now, as most problems are never read.
            Cause::WrongType(ty) if ty.holds_secret() => &Found::Nothing,
            _ => &self.found,
        }
    }

    pub fn details(&self) -> Option<&Details> {
        self.details.as_deref()
    }

    pub fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    /// Moves the problem inside a field or an item.
    pub fn move_into(&mut self, segment: Segment<'_>) {
        match segment {
            // The key of a map may be a URL.
            Segment::Key(key) => self
                .path
                .prefix(Segment::Key(&echo::mask_url_passwords(key))),
            index => self.path.prefix(index),
        }
    }

    /// Replaces the first `length` steps of the path with one name, which is not clipped.
    pub fn rename(&mut self, length: usize, name: &str) {
        let inner: Vec<_> = self.path.segments().skip(length).collect();
        self.path = Path::under(name, &inner);
    }

    /// Forgets the value that was sent.
    pub(crate) fn conceal(&mut self) {
        // An unknown key is in the path anyway, and is needed to suggest the right one.
        if self.found.is_revealing() && !matches!(self.cause, Cause::UnknownField(_)) {
            self.found = Found::Nothing;
        }
    }

    /// Forgets all that may have come from a secret whose text is not known: the value, the keys
    /// and any message that could quote them.
    pub(super) fn withhold(&mut self) {
        self.found = Found::Nothing;
        self.mask_keys(Type::ANY, |_| true);
        let is_constant = self.details().is_some_and(|details| details.is_constant);
        match self.cause {
            Cause::OwnMessage(code, _) | Cause::ForeignMessage(code, _) if !is_constant => {
                self.cause = Cause::Withheld(code);
            }
            Cause::Undecodable(_) => self.cause = Cause::Undecodable(None),
            _ => {}
        }
        if let Some(details) = &mut self.details {
            details.note.clear();
            details.reworded = None;
            details.params.clear();
        }
    }

    /// Moves the path into the message, where it would mislead as part of a longer path.
    pub(super) fn move_path_to_note(&mut self) {
        let path = std::mem::take(&mut self.path);
        if !path.is_root() {
            self.details_mut().note += &format!(" (at {path})");
        }
    }

    /// Masks each of `secrets` wherever a user's function wrote it. `ty` is what it was given.
    pub(crate) fn mask(&mut self, secrets: &SecretTexts, ty: &'static Type) {
        self.conceal();
        self.mask_keys(ty, |key| secrets.contains(key));
        if self.details().is_some_and(|details| details.is_constant) {
            return;
        }
        if let Cause::OwnMessage(code, text) | Cause::ForeignMessage(code, text) = &mut self.cause {
            match secrets.mask(text) {
                Some(masked) => *text = masked.into(),
                None => self.cause = Cause::Withheld(*code),
            }
        }
        if let Some(details) = &mut self.details {
            details.note = secrets.mask(&details.note).unwrap_or_default();
            details.reworded = (details.reworded.take()).and_then(|text| secrets.mask(&text));
            details.params.retain(|_, value| {
                let text = value.to_string();
                secrets.mask(&text) == Some(text)
            });
        }
    }

    /// Applies the `sensitive`, `message` and `code` of the value at which the path starts.
    pub(crate) fn apply_options(&mut self, constraints: &Constraints) {
        if constraints.sensitive {
            self.mask_keys(constraints.ty, |_| true);
        }
        if let Some(wording) = self.wording_under(constraints) {
            self.reword(wording);
        }
    }

    /// The options of a field come after those of its type, and so they win.
    pub(crate) fn reword(&mut self, wording: Wording) {
        if wording != Wording::default() {
            let details = self.details_mut();
            details.wording = wording.or(details.wording);
        }
    }

    /// Masks each key in the path that is data and a secret. The keys of a struct are names.
    fn mask_keys(&mut self, mut ty: &'static Type, is_secret: impl Fn(&str) -> bool) {
        let mut path = Path::default();
        let is_unknown_field = matches!(self.cause, Cause::UnknownField(_) | Cause::Removed(_));
        let segments = self.path.segments().map(|segment| {
            let (shown, inner) = match (segment, ty.kind) {
                (Segment::Key(key), _) => {
                    let inner = ty.member(key);
                    let is_struct = matches!(ty.kind, Kind::Record(_) | Kind::Union(_));
                    // A misspelt name is needed to suggest the right one.
                    let is_misspelt = is_struct && is_unknown_field && inner.is_none();
                    let is_name = is_misspelt || ty.keys().contains(&key);
                    let is_shown = is_name || !is_secret(key);
                    (Segment::Key(if is_shown { key } else { MASK }), inner)
                }
                (_, Kind::List { item, .. }) => (segment, Some(item())),
                _ => (segment, None),
            };
            ty = inner.unwrap_or(Type::ANY);
            shown
        });
        let segments: Vec<_> = segments.collect();
        segments
            .into_iter()
            .rev()
            .for_each(|segment| path.prefix(segment));
        self.path = path;
    }

    /// The user's wording, if the problem is one that these options word.
    fn wording_under(&self, mut constraints: &Constraints) -> Option<Wording> {
        let subjects = self.details().map_or(&[][..], |details| &details.subjects);
        let mut wording = constraints.wording;
        let depth = self.path.segments().count();
        for step in 1..=depth {
            let is_key = step == depth && subjects.contains(&Subject::Key);
            constraints = if is_key {
                constraints.keys?
            } else {
                constraints.each?
            };
            wording = constraints.wording.or(wording);
        }
        let is_about_constraint = matches!(
            self.cause,
            Cause::Broken(..)
                | Cause::BeyondLimit(..)
                | Cause::Undecodable(_)
                | Cause::Format(..)
                | Cause::NotAChoice(_)
                | Cause::Withheld(_)
                | Cause::OwnMessage(..)
                | Cause::ForeignMessage(..)
        );
        // "Too young" would mislead someone who sent text for an age. But where no constraint
        // can be broken, the user can only have meant the other problems.
        let has_constraints = constraints
            .layers()
            .any(|layer| layer.active || layer.has_functions)
            || constraints.ty.codec.is_some()
            || matches!(constraints.ty.kind, Kind::Format(_) | Kind::Choices(_));
        (is_about_constraint || !has_constraints).then_some(wording)
    }
}

impl From<Cause> for Problem {
    #[inline]
    fn from(cause: Cause) -> Self {
        Self::new(cause, Found::Nothing)
    }
}
