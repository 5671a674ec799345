//! `numeric` to and from decimal text, with every digit kept.
//!
//! It travels as 16-bit words: a count, the power of the first group, a sign, a scale, and then
//! that many groups of four decimal digits.

use typefence::model::{Kind, Type};
use typefence::tree::Node;

const POSITIVE: u16 = 0;
const NEGATIVE: u16 = 0x4000;

/// There is no text for NaN and the infinities, which have signs of their own.
pub fn to_text(bytes: &[u8]) -> Option<String> {
    let words: Vec<_> = bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u16::from_be_bytes)
        .collect();
    let [
        _,
        weight,
        sign @ (POSITIVE | NEGATIVE),
        scale,
        ref groups @ ..,
    ] = words[..]
    else {
        return None;
    };
    let weight = i32::from(weight.cast_signed());
    let scale = i32::from(scale);
    // Groups of zeros at either end are not sent.
    let group = |power: i32| {
        let sent = usize::try_from(weight - power)
            .ok()
            .and_then(|at| groups.get(at));
        format!("{:04}", sent.unwrap_or(&0))
    };
    let whole: String = (0..=weight.max(0)).rev().map(group).collect();
    let zeros = whole[..whole.len() - 1]
        .bytes()
        .take_while(|&digit| digit == b'0')
        .count();
    let mut fraction: String = (1..=(scale + 3) / 4).map(|place| group(-place)).collect();
    fraction.truncate(scale.try_into().ok()?);
    let minus = if sign == NEGATIVE { "-" } else { "" };
    let point = if scale > 0 { "." } else { "" };
    Some(format!("{minus}{}{point}{fraction}", &whole[zeros..]))
}

pub fn from_text(text: &str) -> Option<Vec<u8>> {
    let (sign, digits) = text
        .strip_prefix('-')
        .map_or((POSITIVE, text), |digits| (NEGATIVE, digits));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let [before, after] = [whole, fraction].map(|part| part.len().next_multiple_of(4));
    let padded = format!("{whole:0>before$}{fraction:0<after$}");
    let group = |at: usize| padded.get(at..at + 4)?.parse::<u16>().ok();
    let word = |number: usize| u16::try_from(number).ok();
    let head = [
        word(padded.len() / 4),
        word((before / 4).checked_sub(1)?),
        Some(sign),
        word(fraction.len()),
    ];
    let words: Option<Vec<_>> = head
        .into_iter()
        .chain((0..padded.len()).step_by(4).map(group))
        .collect();
    Some(words?.into_iter().flat_map(u16::to_be_bytes).collect())
}

/// Zeros after the point are the column's scale, and do not stop a number from being an integer.
pub fn to_node(digits: String, ty: Type) -> Node {
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let is_whole = fraction.is_empty()
        || (ty.kind() == Kind::Integer && fraction.trim_matches('0').is_empty());
    match whole.parse() {
        Ok(int) if is_whole => Node::Integer(int),
        _ if is_whole => Node::Digits(whole.into()),
        _ => Node::Digits(digits),
    }
}
