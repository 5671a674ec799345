//! Turning values into parameters.

use rusqlite::types::Value;

use super::{cell, sortable, walk};
use crate::model::{self, Kind};
use crate::tree::{Node, Tree};
use crate::types::Bytes;
use crate::{Boundary, Code, Error, Errors, Parser};

/// The SQLite value that reads back as `value`. A secret gives its real content.
///
/// Patterns, closed enums and newtypes bind as they are. This serves every other type.
///
/// ```
/// use typefence::sqlite::{self, rusqlite::types::Value};
///
/// assert_eq!(sqlite::to_value(&vec![true, false])?, Value::Text("[true,false]".into()));
/// assert!(sqlite::to_value(&u64::MAX).is_err());
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// A value that SQLite cannot hold, such as a NaN or an integer above `i64::MAX`.
pub fn to_value<T: Boundary>(value: &T) -> Result<Value, Errors> {
    store(value, Tree::exposed(value)?)
}

/// Like [`to_value`], but timestamps and durations take a form that `ORDER BY`, `<` and `max` put
/// in the right order.
///
/// A timestamp is written in UTC with nine digits of fraction, so a `DateTime<FixedOffset>` reads
/// back as the same instant without its offset. Both forms are read, but they differ under `=`:
/// keep a column to one of them.
///
/// ```
/// use typefence::sqlite::{self, rusqlite::types::Value};
///
/// # #[cfg(feature = "jiff")] {
/// let at: jiff::Timestamp = "2025-03-04T09:30:00.5Z".parse()?;
/// assert_eq!(sqlite::to_value(&at)?, Value::Text("2025-03-04T09:30:00.5Z".into()));
/// assert_eq!(
///     sqlite::to_sortable_value(&at)?,
///     Value::Text("2025-03-04T09:30:00.500000000Z".into()),
/// );
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of [`to_value`], and a timestamp whose year in UTC is outside 0000 to 9999.
pub fn to_sortable_value<T: Boundary>(value: &T) -> Result<Value, Errors> {
    let ty = model::of::<T>();
    let (mut tree, mut problems) = (Tree::exposed(value)?, Vec::new());
    walk::scalars(&mut tree, ty, &mut |node, ty| {
        if let (Node::Text(text), Some(format)) = (node, ty.format()) {
            problems.extend(sortable::restate(text, format).err());
        }
    });
    Errors::collect(problems).map_err(|errors| errors.about(ty))?;
    store(value, tree)
}

fn store<T: Boundary>(value: &T, tree: Tree) -> Result<Value, Errors> {
    let ty = model::of::<T>();
    let refuse = |code, kind: &str, message: &str| {
        Err(Errors::from(Error::new(code, message).with_param("kind", kind)).about(ty))
    };
    let stored = match tree.node() {
        Node::Null => Value::Null,
        _ if ty.kind() == Kind::Any => Value::Text(json(&tree)?),
        _ if cell::is_blob(ty) => Value::Blob(Parser::new().tree::<Bytes>(&tree)?.into_vec()),
        Node::Boolean(flag) => Value::Integer((*flag).into()),
        Node::Float(float) => Value::Real(*float),
        Node::Integer(int) if i64::try_from(*int).is_ok() => Value::Integer(*int as i64),
        Node::Integer(_) | Node::Digits(_) => {
            return refuse(
                Code::Range,
                "integer_too_large",
                "is too large for a SQLite integer",
            );
        }
        Node::Text(text) => Value::Text(text.clone()),
        _ => Value::Text(json(&tree)?),
    };
    if cell::is_mixed(ty) && cell::from_value::<T>((&stored).into()).as_ref() != Ok(value) {
        return refuse(
            Code::Type,
            "reads_as_another",
            "would be read back from SQLite as another value",
        );
    }
    Ok(stored)
}

fn json(tree: &Tree) -> Result<String, Errors> {
    serde_json::to_string(tree).map_err(Errors::custom)
}
