//! The user's own functions: `normalize` and `check` on a value, and `with` on a rule.

use serde_json::Value;

use crate::check::Context;
use crate::echo::SecretTexts;
use crate::encode::Secrets;
use crate::model::{Kind, Type, Wording};
use crate::problem::{Problems, UserFunction};

/// Lets a `normalize` function return a `String`, a `&str` or a `Cow`.
pub fn run_normalizer<'t, S: Into<String>>(
    text: &'t str,
    normalize: impl FnOnce(&'t str) -> S,
) -> String {
    normalize(text).into()
}

/// The value that a user's function was given.
pub(super) struct Argument<'a> {
    pub(super) ty: &'static Type,
    /// Writes the value as JSON. It is called only if there are secrets to mask.
    pub(super) write: &'a dyn Fn(Secrets) -> serde_json::Result<Value>,
}

/// Adds the problems of a user's function to the context, with the argument's secrets masked.
#[cold]
pub(super) fn report(
    mut problems: Problems,
    function: UserFunction,
    wording: Wording,
    argument: Argument<'_>,
    cx: &mut Context,
) {
    let Argument { ty, write } = argument;
    let room = cx.room_for_problems();
    let secrets = if room > 0 && (cx.conceals || ty.holds_secret()) {
        let write = |secrets| write(secrets).unwrap_or_default();
        let shown = (!cx.conceals).then(|| write(Secrets::Redacted));
        let mut secrets = SecretTexts::default();
        collect_secrets(ty, &write(Secrets::Whole), shown.as_ref(), &mut secrets);
        secrets
    } else {
        SecretTexts::default()
    };
    // The problems that there is no room for are only counted.
    for problem in problems.kept.iter_mut().take(room) {
        if !secrets.is_empty() {
            problem.mask(&secrets, ty);
        }
        problem.details_mut().function = Some(function);
        problem.reword(wording);
    }
    cx.absorb(problems);
}

/// Gathers each scalar of `whole`, and each key that is data, which is not in its place in `shown`.
fn collect_secrets(
    ty: &'static Type,
    whole: &Value,
    shown: Option<&Value>,
    secrets: &mut SecretTexts,
) {
    match whole {
        Value::Array(items) => {
            let item_type = match ty.kind {
                Kind::List { item, .. } => item(),
                _ => Type::ANY,
            };
            for (index, item) in items.iter().enumerate() {
                let shown = shown.and_then(|shown| shown.get(index));
                collect_secrets(item_type, item, shown, secrets);
            }
        }
        Value::Object(entries) => {
            let declared = ty.keys();
            for (key, value) in entries {
                let shown = shown.and_then(|shown| shown.get(key));
                if shown.is_none() && !declared.contains(&key.as_str()) {
                    secrets.add(key);
                }
                collect_secrets(ty.member(key).unwrap_or(Type::ANY), value, shown, secrets);
            }
        }
        _ if shown == Some(whole) => {}
        Value::String(text) => {
            secrets.add(text);
            secrets.has_unknown_form |= ty.codec.is_some() || matches!(ty.kind, Kind::Format(_));
        }
        Value::Number(number) => {
            secrets.add(&number.to_string());
            // JSON has `52000.0` where `Display` has `52000`.
            secrets.has_unknown_form |= ty.codec.is_some() || number.is_f64();
        }
        Value::Null | Value::Bool(_) => {}
    }
}
