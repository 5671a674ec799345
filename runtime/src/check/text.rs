//! Normalizers, lengths and patterns.

use std::borrow::Cow;

use crate::decode::Context;
use crate::error::{Problem, Unit};
use crate::model::{Case, Constraints};
use crate::{Code, Mode};

/// Settles the usual case without normalizing or counting characters. If it says no, [`accept`]
/// decides.
#[inline]
pub(crate) fn is_plainly_valid(text: &str, constraints: &Constraints) -> bool {
    let (fewest, most) = constraints.plain_bytes;
    let is_trimmed = || matches!(text.as_bytes(), [b'!'..=b'~', .., b'!'..=b'~']);
    (fewest <= text.len() && text.len() <= most)
        && match constraints.pattern {
            Some(pattern) => pattern.matches(text),
            None => !constraints.trim || is_trimmed(),
        }
}

/// The text once normalized, if it passes.
pub(crate) fn accept<'t>(
    sent: &'t str,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> Option<Cow<'t, str>> {
    let normal = normalize(sent, constraints);
    if cx.mode == Mode::Exact && normal != sent {
        if passes(sent, sent, constraints, cx) {
            let (needs, found) = (unnormalized(sent, constraints), cx.echo_text(sent));
            cx.report(Problem::Stated(
                Code::Format,
                format!("must {needs}{found}"),
            ));
        }
        return None;
    }
    passes(&normal, sent, constraints, cx).then_some(normal)
}

/// Checks length and pattern. A message shows what was `sent`, which its sender will recognize.
pub(crate) fn passes(
    text: &str,
    sent: &str,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> bool {
    let mark = cx.mark();
    let lengths = (constraints.min_length, constraints.max_length);
    if lengths != (0, usize::MAX) {
        super::length(text.chars().count(), lengths, Unit::Character, cx);
    }
    if let Some(pattern) = constraints.pattern.filter(|pattern| !pattern.matches(text)) {
        cx.report(Problem::Pattern(pattern, constraints, cx.echo_text(sent)));
    }
    cx.mark() == mark
}

fn normalize<'t>(text: &'t str, constraints: &Constraints) -> Cow<'t, str> {
    fn tidy<'t>(text: &'t str, constraints: &Constraints) -> Cow<'t, str> {
        let text = if constraints.trim { text.trim() } else { text };
        (constraints.case).map_or(text.into(), |case| change_case(text, case))
    }
    let tidied = tidy(text, constraints);
    match constraints.normalize {
        // Tidied again, as the function may uncover a space or a capital.
        Some(function) => tidy(&function(&tidied), constraints).into_owned().into(),
        None => tidied,
    }
}

/// What completes "must", for text that a normalizer would change.
fn unnormalized(text: &str, constraints: &Constraints) -> &'static str {
    match constraints
        .case
        .filter(|&case| change_case(text, case) != text)
    {
        _ if constraints.trim && text.trim() != text => "not start or end with white space",
        Some(Case::Lower) => "be in lower case",
        Some(Case::Upper) => "be in upper case",
        None => "be in its normal form",
    }
}

/// Changes case one character at a time, but never from outside ASCII into it: a look-alike such
/// as the Kelvin sign must not become a valid identifier.
pub(crate) fn change_case(text: &str, case: Case) -> Cow<'_, str> {
    fn push(changed: &mut String, c: char, mapped: impl Iterator<Item = char> + Clone) {
        if c.is_ascii() || mapped.clone().all(|c| !c.is_ascii()) {
            changed.extend(mapped);
        } else {
            changed.push(c);
        }
    }
    let may_change = |byte: u8| match case {
        Case::Lower => byte.is_ascii_uppercase() || !byte.is_ascii(),
        Case::Upper => byte.is_ascii_lowercase() || !byte.is_ascii(),
    };
    if !text.bytes().any(may_change) {
        return text.into();
    }
    if text.is_ascii() {
        return match case {
            Case::Lower => text.to_ascii_lowercase().into(),
            Case::Upper => text.to_ascii_uppercase().into(),
        };
    }
    let mut changed = String::with_capacity(text.len());
    for c in text.chars() {
        match case {
            Case::Lower => push(&mut changed, c, c.to_lowercase()),
            Case::Upper => push(&mut changed, c, c.to_uppercase()),
        }
    }
    changed.into()
}
