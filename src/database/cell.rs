//! One value of SQLite, whichever driver holds it.

use std::borrow::Cow;
use std::fmt;

use super::fault::{fault, reads_as_another};
use super::value::{is_json, is_mixed};
use super::{read_bytes, read_text, read_utf8, restate, sortable, to_bytes, to_json, walk};
use crate::model::{Format, Kind, Type};
use crate::tree::Node;
use crate::{Code, Error, Errors, echo};

/// A value as SQLite stores it. `Debug` shows only its class, as it may be a secret.
///
/// ```
/// use typefence::{database::Cell, model, tree::Node};
///
/// let ty = model::of::<bool>();
/// assert_eq!(Cell::of(Node::Boolean(true), ty)?, Cell::Integer(1));
/// assert_eq!(Cell::Integer(1).read(ty), Node::Boolean(true));
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, PartialEq)]
pub enum Cell<'a> {
    /// `NULL`.
    Null,
    /// An `INTEGER`.
    Integer(i64),
    /// A `REAL`.
    Real(f64),
    /// `TEXT`, which SQLite does not hold to UTF-8.
    Text(Cow<'a, [u8]>),
    /// A `BLOB`.
    Blob(Cow<'a, [u8]>),
}

impl Cell<'_> {
    /// How a value of `ty` is stored. Durations and timestamps in UTC take the form that sorts.
    ///
    /// # Errors
    ///
    /// A value that SQLite cannot hold, or that would be read back as another.
    pub fn of(value: Node, ty: Type) -> Result<Self, Errors> {
        Self::store(value, ty, |ty| !ty.keeps_offset())
    }

    /// Like [`of`](Self::of), but a timestamp that keeps its offset is moved to UTC too.
    ///
    /// # Errors
    ///
    /// Those of [`of`](Self::of), and of [`in_utc`](super::in_utc).
    pub fn sortable(value: Node, ty: Type) -> Result<Self, Errors> {
        Self::store(value, ty, |_| true)
    }

    fn store(mut value: Node, ty: Type, must_sort: fn(Type) -> bool) -> Result<Self, Errors> {
        let mut problems = Vec::new();
        walk::scalars(&mut value, ty, &mut |scalar, ty| {
            if must_sort(ty) {
                problems.extend(sortable::rewrite(scalar, ty).err());
            }
        });
        Errors::collect(problems)?;

        let too_large = || {
            let message = "does not fit a signed integer of 64 bits";
            fault(Code::Range, "integer_too_large", message)
        };
        let text = match value {
            Node::Null if ty.is_optional() || ty.kind() != Kind::Any => return Ok(Self::Null),
            _ if ty.kind() == Kind::Any => to_json(&value),
            _ if is_blob(ty) => return Ok(Self::Blob(to_bytes(value)?.into())),
            Node::Boolean(_) if is_mixed(ty) => return Err(reads_as_another().into()),
            Node::Boolean(flag) => return Ok(Self::Integer(flag.into())),
            Node::Integer(int) => {
                return Ok(Self::Integer(int.try_into().map_err(|_| too_large())?));
            }
            Node::Digits(_) => return Err(too_large().into()),
            Node::Float(float) => return Ok(Self::Real(float)),
            Node::Text(text) if is_json(&text, ty) => return Err(reads_as_another().into()),
            Node::Text(text) | Node::Untyped(text) => text,
            container => to_json(&container),
        };
        Ok(Self::Text(text.into_bytes().into()))
    }

    /// The value that the cell holds, when it is read as `ty`.
    ///
    /// It may have been written by [`of`](Self::of), by SQLite's functions, or by a driver's own impls.
    #[must_use]
    pub fn read(&self, ty: Type) -> Node {
        let mut value = match self {
            Self::Null => Node::Null,
            Self::Blob(bytes) => {
                read_bytes(bytes, ty).unwrap_or_else(|| self.wrong_class(ty).into())
            }
            _ if is_blob(ty) => self.wrong_class(ty).into(),
            Self::Integer(int) => Node::Integer((*int).into()),
            Self::Real(float) => Node::Float(*float),
            Self::Text(bytes) => {
                read_utf8(bytes).map_or_else(Node::from, |text| read_text(text, ty))
            }
        };
        walk::scalars(&mut value, ty, &mut restate::restate);
        value
    }

    fn wrong_class(&self, ty: Type) -> Error {
        let expected = if is_blob(ty) {
            "a BLOB".into()
        } else {
            echo::expected(ty)
        };
        let found = match self {
            Self::Blob(_) if ty.is_scalar() => "a BLOB",
            Self::Blob(_) => "a BLOB; if it is JSONB, select json(column)",
            other => other.class(),
        };
        fault(
            Code::Type,
            "storage_class",
            format!("must be {expected}, found {found}"),
        )
        .with_param("expected", expected)
        .with_param("found_type", self.class().to_lowercase())
    }

    const fn class(&self) -> &'static str {
        match self {
            Self::Null => "NULL",
            Self::Integer(_) => "INTEGER",
            Self::Real(_) => "REAL",
            Self::Text(_) => "TEXT",
            Self::Blob(_) => "BLOB",
        }
    }
}

impl fmt::Debug for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.class())
    }
}

fn is_blob(ty: Type) -> bool {
    ty.format() == Some(Format::Base64)
}
