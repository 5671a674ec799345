//! The user's own functions: `normalize` and `check` on a value, and `with` on a rule.

use std::cmp::Reverse;

use serde_json::Value;

use crate::check::Context;
use crate::encode::Secrets;
use crate::model::{Type, Wording};
use crate::problem::{Function, Problems};

/// Lets a `normalize` function return a `String`, a `&str` or a `Cow`.
pub fn run_normalizer<'t, S: Into<String>>(
    text: &'t str,
    normalize: impl FnOnce(&'t str) -> S,
) -> String {
    normalize(text).into()
}

/// The value that a function was given: its type, and a way to write it.
type Argument<'a> = (
    &'static Type,
    &'a dyn Fn(Secrets) -> serde_json::Result<Value>,
);

/// Takes over the problems that a function gave.
#[cold]
pub(super) fn report(
    mut problems: Problems,
    function: Function,
    wording: Wording,
    argument: Argument<'_>,
    cx: &mut Context,
) {
    let secrets = secrets_in(argument, cx);
    for problem in &mut problems.kept {
        if !secrets.is_empty() {
            problem.mask(&secrets);
        }
        problem.details_mut().function = Some(function);
        problem.reword(wording);
    }
    cx.absorb(problems);
}

/// The text of each secret in the value, which the function may have put in its message.
fn secrets_in((ty, write): Argument<'_>, cx: &Context) -> Vec<String> {
    let mut secrets = Vec::new();
    if cx.conceals || ty.holds_secret() {
        let write = |secrets| write(secrets).unwrap_or_default();
        let shown = (!cx.conceals).then(|| write(Secrets::Redacted));
        gather(&write(Secrets::Whole), shown.as_ref(), &mut secrets);
    }
    // The longest first, as one secret may be part of another.
    secrets.sort_by_key(|secret| Reverse(secret.len()));
    secrets
}

/// Gathers each scalar of `exposed` that is not in its place in `shown`.
fn gather(exposed: &Value, shown: Option<&Value>, secrets: &mut Vec<String>) {
    match exposed {
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                gather(item, shown.and_then(|shown| shown.get(index)), secrets);
            }
        }
        Value::Object(entries) => {
            for (key, value) in entries {
                gather(value, shown.and_then(|shown| shown.get(key)), secrets);
            }
        }
        _ if shown == Some(exposed) => {}
        Value::String(text) if !text.is_empty() => secrets.push(text.clone()),
        Value::Number(number) => secrets.push(number.to_string()),
        _ => {}
    }
}
