//! The backslash escapes that mean the same inside and outside a class.

use super::budget::Budget;
use super::class::{ClassMember, DIGIT, SPACE, WORD};
use super::cursor::Cursor;
use super::property::Property;

pub const BACKREFERENCE: &str =
    "backreferences are not supported; compare the parts in a `check` function";

/// Reads what follows a backslash.
pub fn parse(cursor: &mut Cursor, budget: &Budget) -> Result<ClassMember, String> {
    let Some(letter) = cursor.take() else {
        return Err(r"the pattern ends in a backslash; write `\\` for the character".into());
    };
    let negated = letter.is_ascii_uppercase();
    Ok(match letter {
        'd' | 'D' => ClassMember::Shorthand {
            ranges: DIGIT,
            negated,
        },
        's' | 'S' => ClassMember::Shorthand {
            ranges: SPACE,
            negated,
        },
        'w' | 'W' => ClassMember::Shorthand {
            ranges: WORD,
            negated,
        },
        'p' | 'P' => {
            ClassMember::Property(Property::find(property_name(cursor)?, negated, budget)?)
        }
        _ => ClassMember::Char(character(letter, cursor)?),
    })
}

fn property_name<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str, String> {
    let start = *cursor;
    let name = match cursor.take() {
        Some('{') => Some(cursor.take_while(|c| c != '}')).filter(|_| cursor.eat("}")),
        Some(letter) if letter.is_ascii_alphabetic() => Some(cursor.since(start)),
        _ => None,
    };
    name.ok_or_else(|| r"`\p` needs a name in braces; write it as in `\p{L}`".into())
}

fn character(letter: char, cursor: &mut Cursor) -> Result<char, String> {
    match letter {
        'a' => Ok('\x07'),
        't' => Ok('\t'),
        'n' => Ok('\n'),
        'v' => Ok('\x0B'),
        'f' => Ok('\x0C'),
        'r' => Ok('\r'),
        'c' => control(cursor),
        'x' => hexadecimal(letter, 2, cursor),
        'u' => hexadecimal(letter, 4, cursor),
        'U' => hexadecimal(letter, 8, cursor),
        '0' if cursor.peek().is_some_and(|c| c.is_ascii_digit()) => {
            Err(r"octal escapes are not supported; write hexadecimal, as in `\x1B`".into())
        }
        '0' => Ok('\0'),
        '1'..='9' | 'k' => Err(BACKREFERENCE.into()),
        'b' | 'B' => Err(format!(
            r"the word boundary `\{letter}` is not supported; remove it, or match the separator itself"
        )),
        '<' | '>' => Err(format!(
            r"`\{letter}` is a word boundary in some dialects; write `{letter}` for the character"
        )),
        'Z' => Err(r"`\Z` differs between dialects; write `$`".into()),
        _ if letter == ' ' || letter.is_ascii_punctuation() => Ok(letter),
        _ => Err(format!(
            r"`\{letter}` is not a known escape; remove the backslash, or write `\\` to match one"
        )),
    }
}

fn control(cursor: &mut Cursor) -> Result<char, String> {
    match cursor.take() {
        Some(letter) if letter.is_ascii_alphabetic() => Ok(char::from(letter as u8 % 32)),
        _ => Err(r"`\c` needs a letter; write it as in `\cJ`".into()),
    }
}

fn hexadecimal(letter: char, width: usize, cursor: &mut Cursor) -> Result<char, String> {
    let start = *cursor;
    let value = if cursor.eat("{") {
        let digits = cursor.take_while(|c| c.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16)
            .ok()
            .filter(|_| cursor.eat("}"))
    } else {
        fixed_width(width, cursor).map(|value| surrogate_pair(value, cursor).unwrap_or(value))
    };
    let value = value.ok_or_else(|| {
        format!(r"`\{letter}` is malformed; write {width} hexadecimal digits, or braces as in `\u{{1F600}}`")
    })?;
    char::from_u32(value).ok_or_else(|| {
        let digits = cursor.since(start);
        format!(
            r"`\{letter}{digits}` is not a character; write a whole code point, as in `\u{{1F600}}`"
        )
    })
}

fn fixed_width(width: usize, cursor: &mut Cursor) -> Option<u32> {
    (0..width).try_fold(0, |value, _| {
        Some(value * 16 + cursor.take()?.to_digit(16)?)
    })
}

/// ECMA-262 reads `\uD83D\uDE00` as one character.
fn surrogate_pair(high: u32, cursor: &mut Cursor) -> Option<u32> {
    let mut ahead = *cursor;
    if !(0xD800..0xDC00).contains(&high) || !ahead.eat(r"\u") {
        return None;
    }
    let low = fixed_width(4, &mut ahead).filter(|low| (0xDC00..0xE000).contains(low))?;
    *cursor = ahead;
    Some(0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00))
}
