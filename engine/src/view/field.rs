//! A named field.

use std::fmt;

use super::{Sample, Type};
use crate::model::{self, Omit, Record, Role, Storage};

/// A named field of a struct or of a variant.
///
/// ```
/// use typefence::{model, prelude::*};
///
/// #[boundary(rename_all = "camelCase")]
/// struct Job {
///     /// How often to try.
///     #[field(default = 3, le = 10)]
///     max_tries: u8,
/// }
///
/// let field = model::of::<Job>().fields().next().unwrap();
/// assert_eq!((field.name(), field.key()), ("max_tries", "maxTries"));
/// assert_eq!(field.description(), "How often to try.");
/// assert!(!field.is_required());
/// assert_eq!(field.ty().constraint("le"), Some(10.into()));
/// ```
#[derive(Clone, Copy)]
pub struct Field(pub(super) &'static model::Field);

impl Field {
    /// The name in Rust.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The name on the wire. That of a flattened field is never sent.
    #[must_use]
    pub fn key(self) -> &'static str {
        self.0.key
    }

    /// The key at which a broken rule is reported. A flattened field has none of its own, and goes
    /// by its tag or by the first key that it needs.
    #[must_use]
    pub fn leading_key(self) -> &'static str {
        self.0.leading_key()
    }

    /// The other keys that are read.
    #[must_use]
    pub fn aliases(self) -> &'static [&'static str] {
        self.0.aliases
    }

    /// The doc comment, which may be empty.
    #[must_use]
    pub fn description(self) -> &'static str {
        self.0.description
    }

    /// The note of its `#[deprecated]`, which may be empty, or `None` if it is not deprecated.
    #[must_use]
    pub fn deprecation(self) -> Option<&'static str> {
        self.0.deprecation
    }

    /// The type, with the options of this field.
    #[must_use]
    pub fn ty(self) -> Type {
        Type::placed(self.0.constraints.ty, Some(self.0.constraints))
    }

    /// Whether input must have its key.
    #[must_use]
    pub fn is_required(self) -> bool {
        !self.0.may_be_absent()
    }

    /// What it is when its key is left out, if that is declared.
    #[must_use]
    pub fn default(self) -> Option<Sample> {
        self.ty().default()
    }

    /// Whether the keys of its type join the object that holds it.
    #[must_use]
    pub fn is_flattened(self) -> bool {
        self.0.flattened.is_some()
    }

    /// Whether it is the map that keeps the entries which no other field takes.
    #[must_use]
    pub fn is_rest(self) -> bool {
        self.0.role == Role::Rest
    }

    /// Whether it is a field of a partial type, which is `None` exactly when its key is absent.
    #[must_use]
    pub fn is_partial(self) -> bool {
        self.0.partial
    }

    /// Whether it is a field of a partial type whose null restores the default.
    #[must_use]
    pub fn is_reset_by_null(self) -> bool {
        self.0.constraints.restored_by_null().is_some()
    }

    /// When it is left out of what is written.
    #[must_use]
    pub fn omit(self) -> Omit {
        self.0.omit
    }

    /// Whether a write for storage holds it. A `write_only` field must say so.
    #[must_use]
    pub fn is_stored(self) -> bool {
        self.0.omit != Omit::Always || self.0.storage == Storage::Stored
    }

    /// Whether it is `read_only`, and so is not in the partial type.
    #[must_use]
    pub fn is_read_only(self) -> bool {
        self.0.read_only
    }

    /// The names that `env` gives its environment variable.
    #[must_use]
    pub fn env(self) -> &'static [&'static str] {
        self.0.env
    }
}

impl Type {
    /// The fields of a struct, as they are declared. Those that are `skip` or computed are not
    /// among them.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field> + Clone {
        let declared = self.record().into_iter().flat_map(|record| record.fields);
        Vec::from_iter(
            declared
                .filter(|field| matches!(field.role, Role::Plain | Role::Rest))
                .map(Field),
        )
        .into_iter()
    }

    /// The fields that have keys on the wire: a flattened struct is replaced by its fields. The
    /// keys of [`flattened_enums`](Self::flattened_enums) and of [`rest`](Self::rest) are left out.
    pub fn wire_fields(self) -> impl ExactSizeIterator<Item = Field> + Clone {
        self.record()
            .map(Record::members)
            .unwrap_or_default()
            .into_iter()
            .map(Field)
    }

    /// The one of [`wire_fields`](Self::wire_fields) that has this key or alias.
    #[must_use]
    pub fn field(self, key: &str) -> Option<Field> {
        self.record()?
            .field(key)
            .filter(|field| field.role == Role::Plain)
            .map(Field)
    }

    /// The enums whose keys join a struct's object, those of flattened structs too.
    pub fn flattened_enums(self) -> impl ExactSizeIterator<Item = Field> + Clone {
        let unions = self.record().map(Record::unions).unwrap_or_default();
        unions.into_iter().map(|(field, _)| Field(field))
    }

    /// The `rest` field of a struct, or of one that is flattened into it.
    #[must_use]
    pub fn rest(self) -> Option<Field> {
        self.record()?.rest().map(Field)
    }

    /// The keys that a partial type refuses, because they name `read_only` fields of the whole type.
    /// Those of a flattened struct are on that field's type.
    ///
    /// ```
    /// use typefence::{model, prelude::*};
    ///
    /// #[boundary(partial)]
    /// struct Account {
    ///     #[field(read_only)]
    ///     id: u64,
    ///     #[field(default = 20, le = 100, message = "is too large a page")]
    ///     page_size: u8,
    /// }
    ///
    /// let change = model::of::<AccountPartial>();
    /// assert_eq!(Vec::from_iter(change.refused_keys()), ["id"]);
    ///
    /// let page_size = change.field("page_size").unwrap();
    /// assert!(page_size.is_reset_by_null());
    /// assert_eq!(page_size.ty().message(), Some("is too large a page"));
    /// ```
    pub fn refused_keys(self) -> impl Iterator<Item = &'static str> + Clone {
        let declared = self.record().into_iter().flat_map(|record| record.fields);
        let refused = declared.filter(|field| field.role == Role::Refused);
        refused.flat_map(|field| [field.key].into_iter().chain(field.aliases.iter().copied()))
    }

    /// The `computed` fields, which are written and never read. Those of flattened structs too.
    pub fn computed(self) -> impl ExactSizeIterator<Item = Field> + Clone {
        let mut all = self
            .record()
            .map(Record::inlined_fields)
            .unwrap_or_default();
        all.retain(|field| field.role == Role::Computed);
        all.into_iter().map(Field)
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("key", &self.key())
            .field("is_required", &self.is_required())
            .field("ty", &self.ty())
            .finish_non_exhaustive()
    }
}
