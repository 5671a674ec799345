//! The user's own functions: `normalize` and `check` on a value, and `with` on a rule.

use std::cmp::Reverse;

use serde_json::Value;

use super::{Member, Wire, to_value};
use crate::check::Context;
use crate::encode::Secrets;
use crate::model::{Constraints, Rule, Wording};
use crate::problem::{Function, Problems};

/// Lets a `normalize` function return a `String`, a `&str` or a `Cow`.
pub fn run_normalizer<'t, S: Into<String>>(
    text: &'t str,
    normalize: impl FnOnce(&'t str) -> S,
) -> String {
    normalize(text).into()
}

/// Calls the `check` function, if there is one and the value is not `None`.
pub(super) fn run_check<T: Member<Via>, Via>(
    value: &T,
    constraints: &Constraints,
    cx: &mut Context,
) -> bool {
    let (Some(check), Some(leaf)) = (constraints.check, T::leaf(value)) else {
        return true;
    };
    let Err(problems) = check(leaf) else {
        return true;
    };
    let problems = problems.downcast().expect("the macros wrap every check");
    let secrets = secrets_in::<T, Via>(value, cx);
    report(
        *problems,
        Function::Check,
        constraints.wording,
        &secrets,
        cx,
    );
    false
}

/// Reports what the function of a `with` rule said of `value`.
pub fn run_rule<T: Wire>(
    result: Result<(), Problems>,
    rule: &'static Rule,
    value: &T,
    cx: &mut Context,
) {
    if let Err(problems) = result {
        let wording = Wording {
            message: None,
            code: rule.code,
        };
        report(
            problems,
            Function::With(rule),
            wording,
            &secrets_in(value, cx),
            cx,
        );
    }
}

#[cold]
fn report(
    mut problems: Problems,
    function: Function,
    wording: Wording,
    secrets: &[String],
    cx: &mut Context,
) {
    for problem in &mut problems.kept {
        if !secrets.is_empty() {
            problem.mask(secrets);
        }
        problem.details_mut().function = Some(function);
        problem.reword(wording);
    }
    cx.absorb(problems);
}

/// The text of each secret in the value, which the function may have put in its message.
#[cold]
fn secrets_in<T: Member<Via>, Via>(value: &T, cx: &Context) -> Vec<String> {
    let mut secrets = Vec::new();
    if cx.conceals || T::TYPE.holds_secret() {
        let write = |secrets| to_value::<T, Via>(value, secrets).unwrap_or_default();
        let shown = (!cx.conceals).then(|| write(Secrets::Redacted));
        gather(&write(Secrets::Exposed), shown.as_ref(), &mut secrets);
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
