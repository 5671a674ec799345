//! The rules that need more than the value.

use std::any::Any;
use std::ops::Deref;

use serde::{Serialize, Serializer};
use typefence_engine::check::{Context, Verifier};
use typefence_engine::encode::Secrets;

use crate::boundary::Boundary;
use crate::error::Errors;
use crate::{read, write};

/// A value that has passed its context rules. Only [`verify`] and [`verify_all`] make one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Verified<T>(T);

impl<T> Verified<T> {
    /// Unwraps the value.
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> Deref for Verified<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Boundary> Serialize for Verified<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        write::serialize(&self.0, out, Secrets::Masked)
    }
}

/// Runs every `#[rule(context = ..)]` in the value, at any depth.
///
/// ```
/// use typefence::prelude::*;
///
/// #[boundary]
/// #[rule(context = String, with = |cited, source| source.contains(&cited.quote).then_some(()).ok_or("is no quote"))]
/// struct Citation {
///     quote: String,
/// }
///
/// let cited = Vec::<Citation>::from_json(r#"[{"quote": "b"}, {"quote": "x"}]"#)?;
/// let errors = typefence::verify(cited, &"abc".to_owned()).unwrap_err();
/// assert_eq!(errors.to_string(), "List of Citation is invalid:\n- [1]: is no quote");
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// Every such rule that is broken, and each that needs a context of another type.
pub fn verify<T: Boundary>(value: T, context: &impl Any) -> Result<Verified<T>, Errors> {
    verify_all(value, &[context])
}

/// Does what [`verify`] does, for rules that need contexts of several types. Each rule gets the
/// first one of its type.
///
/// # Errors
///
/// Every rule that is broken, and each whose context is not among these.
pub fn verify_all<T: Boundary>(value: T, contexts: &[&dyn Any]) -> Result<Verified<T>, Errors> {
    let mut cx = Context::strict();
    T::verify_wire(
        &value,
        &mut Verifier {
            contexts,
            cx: &mut cx,
        },
    );
    read::finish(cx, Some(value)).map(Verified)
}
