//! The user's own functions: `normalize` and `check` on a value, and `with` on a rule.

use std::any::Any;
use std::fmt::Display;

use crate::decode::Context;
use crate::error::{MASK, echo};
use crate::model::{Constraints, Rule};
use crate::{Code, Error, Errors};

/// Lets a `normalize` function return a `String`, a `&str` or a `Cow`.
pub fn run_normalizer<'t, S: Into<String>>(
    text: &'t str,
    normalize: impl FnOnce(&'t str) -> S,
) -> String {
    normalize(text).into()
}

/// Adapts a typed `check` to the untyped slot that [`Constraints`] has for it.
pub fn run_check<T: 'static, E: Display>(
    value: &dyn Any,
    check: impl FnOnce(&T) -> Result<(), E>,
) -> Result<(), String> {
    let value = value
        .downcast_ref()
        .expect("a check gets its own field's type");
    check(value).map_err(|error| error.to_string())
}

#[inline]
pub(crate) fn passes<T: 'static>(
    leaf: Option<&T>,
    constraints: &Constraints,
    cx: &mut Context,
) -> bool {
    match (constraints.check, leaf) {
        (Some(check), Some(leaf)) => check(leaf)
            .map_err(|message| report(&message, leaf, constraints, cx))
            .is_ok(),
        _ => true,
    }
}

#[cold]
fn report(message: &str, value: &dyn Any, constraints: &Constraints, cx: &mut Context) {
    let is_secret = cx.conceals || constraints.ty.secret;
    let text = value.downcast_ref::<String>();
    let message = match text.filter(|text| is_secret && !text.is_empty()) {
        Some(secret) => {
            let debugged = secret.escape_debug().to_string();
            message.replace(secret, MASK).replace(&debugged, MASK)
        }
        None => message.to_owned(),
    };
    cx.push(Error::custom(echo::message(&message)));
}

/// Reports what the function of a `with` rule returned. Our own error types keep their paths.
pub fn run_with<E: Display + 'static>(result: Result<(), E>, rule: &Rule, cx: &mut Context) {
    let Err(error) = result else { return };
    let any: &dyn Any = &error;
    let errors = (any.downcast_ref::<Errors>().cloned())
        .or_else(|| any.downcast_ref::<Error>().cloned().map(Errors::from))
        .unwrap_or_else(|| Error::new(Code::Rule, echo::message(&error.to_string())).into());
    cx.absorb(match rule.help {
        "" => errors,
        help => errors.map(|error| error.with_note(&format!(". {help}"))),
    });
}
