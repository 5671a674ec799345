//! Normalizers, lengths and patterns.

use std::borrow::Cow;

use super::{Context, Mode};
use crate::model::{Case, Code, Constraint, Constraints};
use crate::problem::{Cause, Found};

/// Settles the usual case without normalizing or counting characters. If it says no, [`normalized`]
/// decides.
#[inline]
pub(crate) fn passes_quick_check(text: &str, constraints: &Constraints) -> bool {
    let (fewest, most) = constraints.plain_bytes;
    let is_trimmed = || matches!(text.as_bytes(), [b'!'..=b'~', .., b'!'..=b'~']);
    (fewest <= text.len() && text.len() <= most)
        && match constraints.pattern {
            Some(pattern) => pattern.matches(text),
            None => !constraints.trim || is_trimmed(),
        }
}

/// The text once normalized, if that is valid.
pub(crate) fn normalized<'t>(
    sent: &'t str,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> Option<Cow<'t, str>> {
    let normal = normalize(sent, constraints);
    if cx.mode == Mode::Exact && normal != sent {
        if check(sent, sent, constraints, cx) {
            let cause = Cause::Broken(first_normalizer(sent, constraints), constraints);
            cx.report(cause, Found::text(sent));
        }
        return None;
    }
    check(&normal, sent, constraints, cx).then_some(normal)
}

/// Checks normalized text. A message shows what was `sent`, which its sender will recognize.
pub(crate) fn check(
    text: &str,
    sent: &str,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> bool {
    let has_lengths = (constraints.min_length, constraints.max_length) != (0, usize::MAX);
    let length = if has_lengths { text.chars().count() } else { 0 };
    let broken = constraints.broken_by_text(text, length);
    if !broken.is_empty() {
        cx.report_broken(broken, constraints, |constraint| match constraint.code() {
            _ if matches!(constraint, Constraint::MinBytes | Constraint::MaxBytes) => {
                Found::Count(constraints.bytes_in(text))
            }
            Code::Length => Found::Count(length),
            _ => Found::text(sent),
        });
    }
    broken.is_empty()
}

pub(crate) fn normalize<'t>(text: &'t str, constraints: &Constraints) -> Cow<'t, str> {
    fn tidy<'t>(text: &'t str, constraints: &Constraints) -> Cow<'t, str> {
        let text = if constraints.trim { text.trim() } else { text };
        (constraints.case).map_or(text.into(), |case| case.apply(text))
    }
    let tidied = tidy(text, constraints);
    match constraints.normalize {
        // Tidied again, as the function may uncover a space or a capital.
        Some(function) => tidy(&function(&tidied), constraints).into_owned().into(),
        None => tidied,
    }
}

/// The first normalizer that changes the text.
fn first_normalizer(text: &str, constraints: &Constraints) -> Constraint {
    match constraints.case.filter(|case| case.apply(text) != text) {
        _ if constraints.trim && text.trim() != text => Constraint::Trim,
        Some(Case::Lower) => Constraint::Lowercase,
        Some(Case::Upper) => Constraint::Uppercase,
        None => Constraint::Normalize,
    }
}
