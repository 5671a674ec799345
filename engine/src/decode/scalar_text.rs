//! The boolean or the number that a string spells in the forgiving modes.

use super::InputNode;
use crate::check::Mode;
use crate::check::number::has_fraction;
use crate::model::{ChoiceType, Choices, Kind, Type};
use crate::problem::{Cause, Found, Problem};

/// The boolean or the number that `text` spells for `ty`, or `None` to leave it as text.
pub(super) fn read(
    text: &str,
    ty: &Type,
    mode: Mode,
) -> Result<Option<InputNode<'static>>, Problem> {
    let text = text.trim();
    Ok(match ty.kind {
        Kind::Boolean
        | Kind::Choices(Choices {
            form: ChoiceType::Boolean,
            ..
        }) => boolean(text, mode).map(InputNode::Boolean),
        Kind::Float { .. } => number(text),
        _ if ty.is_integer() => integer(text)?,
        _ => None,
    })
}

fn number(text: &str) -> Option<InputNode<'static>> {
    let float = || text.parse().ok().filter(|float: &f64| float.is_finite());
    (text.parse().ok().map(InputNode::Integer))
        .or_else(|| text.parse().ok().map(InputNode::unsigned))
        .or_else(|| float().map(InputNode::Float))
}

/// Takes `8.0` and `1e3`, but no form in which a spreadsheet groups or rounds digits.
fn integer(text: &str) -> Result<Option<InputNode<'static>>, Problem> {
    let node = number(text);
    let Some(InputNode::Float(float)) = node else {
        return Ok(node);
    };
    let ambiguous = |cause| Err(Problem::new(cause, Found::text(text)));
    if text.contains(['e', 'E']) {
        if float.fract() == 0.0 && !text.contains('.') && has_fraction(text) {
            return Ok(None);
        }
        let has_no_point = !text[1..].contains(['.', '+']) && !text.starts_with('.');
        return if has_no_point || float.fract() != 0.0 {
            Ok(node)
        } else {
            ambiguous(Cause::RoundedDigits)
        };
    }
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits = whole.trim_start_matches(['+', '-']);
    if fraction.len() == 3 && matches!(digits.len(), 1..=3) && !digits.starts_with('0') {
        return ambiguous(Cause::GroupedDigits);
    }
    // The digits decide, as a float may have rounded a fraction away.
    Ok(if fraction.bytes().all(|digit| digit == b'0') {
        number(whole).or(node)
    } else {
        node.filter(|_| float.fract() != 0.0)
    })
}

/// Only `Mode::Text` takes other words than `true` and `false`.
pub(crate) fn boolean(text: &str, mode: Mode) -> Option<bool> {
    const SPELLINGS: [(&str, &str); 4] =
        [("true", "false"), ("1", "0"), ("yes", "no"), ("on", "off")];
    let spellings = if mode == Mode::Text {
        &SPELLINGS[..]
    } else {
        &SPELLINGS[..1]
    };
    spellings.iter().find_map(|(yes, no)| {
        let is_yes = text.eq_ignore_ascii_case(yes);
        (is_yes || text.eq_ignore_ascii_case(no)).then_some(is_yes)
    })
}
