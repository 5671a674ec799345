//! One pass over JSON text.

use super::{Wire, read};
use crate::check::{Context, Limits};
use crate::decode::{Diagnosis, InputNode, JsonInput, diagnose};
use crate::json::Scanner;
use crate::problem::{Problems, syntax};

/// `fail` is given the problems. It is a parameter so that the value is built where it is returned.
#[inline]
pub fn read_json<T: Wire, E>(
    text: &str,
    limits: Limits,
    fail: impl FnOnce(Problems) -> E,
) -> Result<T, E> {
    let text = without_byte_order_mark(text);
    let mut scanner = Scanner::new(text, limits.max_depth);
    let mut cx = Context::new(limits);
    let read = read(JsonInput(&mut scanner), &mut cx);
    let is_json = read.is_ok() && scanner.is_done();
    match read {
        Ok(Some(value)) if is_json && cx.mark() == 0 => Ok(value),
        _ => Err(fail(problems(
            cx,
            (!is_json).then_some(text),
            limits.max_depth,
        ))),
    }
}

/// Buffers a whole document, for no type in particular.
pub fn buffer_json(text: &str, max_depth: usize) -> Result<InputNode<'_>, Problems> {
    let text = without_byte_order_mark(text);
    InputNode::of_json(text, max_depth)
        .map_err(|_| problems(Context::strict(), Some(text), max_depth))
}

#[inline(always)]
fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// The problems before a fault inside the value are dropped: they have no paths yet, and may only
/// be its symptoms.
#[cold]
#[inline(never)]
fn problems(mut cx: Context, malformed: Option<&str>, max_depth: usize) -> Problems {
    if let Some(text) = malformed {
        match diagnose(text, max_depth) {
            Diagnosis::Refused(problem) => return problem.into(),
            Diagnosis::Inside(error) => return syntax::json(text, &error).into(),
            Diagnosis::After(error) => cx.push(syntax::json(text, &error)),
        }
    }
    cx.into_problems()
}
