//! The user's own functions: `normalize` and `check` on a value, and `with` on a rule.

use std::any::Any;
use std::cmp::Reverse;
use std::fmt::Display;

use compact_str::CompactString;
use serde_json::Value;

use crate::declared::Member;
use crate::decode::Context;
use crate::encode::{Encoded, Secrets};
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

/// The same for a pattern type, whose `check` gets the `String` that its declaration names.
pub fn run_text_check<E: Display>(
    value: &dyn Any,
    check: impl FnOnce(&String) -> Result<(), E>,
) -> Result<(), String> {
    run_check(value, |text: &CompactString| check(&text.to_string()))
}

pub(crate) fn passes<T: Member<Via>, Via>(
    value: &T,
    constraints: &Constraints,
    cx: &mut Context,
) -> bool {
    let (Some(check), Some(leaf)) = (constraints.check, T::leaf(value)) else {
        return true;
    };
    let Err(message) = check(leaf) else {
        return true;
    };
    let write = |secrets| serde_json::to_value(Encoded::<T, Via>::via(value, secrets)).ok();
    let exposed = T::TYPE
        .holds_secret()
        .then(|| write(Secrets::Exposed).zip(write(Secrets::Masked)));
    report(message, exposed.flatten(), cx);
    false
}

/// `forms` is the value with its secrets exposed, and with them masked.
#[cold]
fn report(mut message: String, forms: Option<(Value, Value)>, cx: &mut Context) {
    let mut secrets = Vec::new();
    if let Some((exposed, masked)) = &forms {
        gather_secrets(exposed, masked, &mut secrets);
    }
    // The longest first, as one secret may be part of another.
    secrets.sort_by_key(|secret| Reverse(secret.len()));
    for secret in secrets {
        let debugged = secret.escape_debug().to_string();
        message = message.replace(secret, MASK).replace(&debugged, MASK);
    }
    cx.push(Error::custom(echo::message(&message)));
}

fn gather_secrets<'a>(exposed: &'a Value, masked: &Value, secrets: &mut Vec<&'a str>) {
    let mut gather = |(exposed, masked)| gather_secrets(exposed, masked, secrets);
    match (exposed, masked) {
        (Value::Array(a), Value::Array(b)) => a.iter().zip(b).for_each(&mut gather),
        (Value::Object(a), Value::Object(b)) => a.values().zip(b.values()).for_each(&mut gather),
        (Value::String(text), _) if exposed != masked && !text.is_empty() => secrets.push(text),
        _ => {}
    }
}

/// Lets the closure of a `with` rule learn the type of its argument.
pub fn call_with<T, R>(fields: &T, function: impl FnOnce(&T) -> R) -> R {
    function(fields)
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
