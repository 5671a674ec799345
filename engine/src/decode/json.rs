//! Reading straight from JSON text, in any mode.

use serde_json::Value;

use super::mismatch::{Coerced, coerce_or_report};
use super::{Attempt, Decoded, Input, InputNode, Items, JsonTypes, Reader, Seed, scan, value};
use crate::check::{Context, Limits, Mode};
use crate::echo::passwords::has_comma_in_password;
use crate::json::{Malformed, Number, Scanner, has_arbitrary_precision};
use crate::model::Type;

/// The next value, or the rest of the object that it is in.
pub struct JsonInput<'s, 'a>(pub &'s mut Scanner<'a>);

impl Input for JsonInput<'_, '_> {
    type Error = Malformed;
    const IS_TEXT: bool = true;

    /// Each reader gets code only for the JSON types that it takes. All share one copy of the rest.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<R: Reader>(self, reader: R, cx: &mut Context) -> Decoded<R::Value, Malformed> {
        let first = self.0.peek();
        let scanner = self.0;
        // Where a mode forgives, a string may spell one of the other types that the reader takes.
        if const { R::TAKES.has(JsonTypes::TEXT) }
            && first == b'"'
            && (const { R::TAKES.is_only_text() } || !cx.forgives())
        {
            return Ok(reader.text(scanner.string()?, cx));
        }
        if const { R::TAKES.has(JsonTypes::NUMBER) } && matches!(first, b'-' | b'0'..=b'9') {
            if const { R::TAKES.has(JsonTypes::DIGITS) || has_arbitrary_precision() } {
                return Ok(scan::number(scanner, first)?.read_scalar(reader, cx));
            }
            let start = scanner.offset();
            return Ok(match scanner.number(first)? {
                Number::Unsigned(int) => reader.integer(int.into(), cx),
                Number::Negative(int) => reader.integer(int.into(), cx),
                Number::Float(float) => reader.rounded(float, || scanner.text_since(start), cx),
            });
        }
        if const { R::TAKES.has(JsonTypes::OBJECT) } && first == b'{' {
            return read_object(scanner, reader, cx);
        }
        if const { R::TAKES.has(JsonTypes::ARRAY) } && first == b'[' {
            return read_array(scanner, reader, cx);
        }
        if const { R::TAKES.has(JsonTypes::BOOLEAN) }
            && (scanner.take("true") || scanner.take("false"))
        {
            return Ok(reader.boolean(first == b't', cx));
        }
        if const { R::TAKES.has(JsonTypes::NULL) } && scanner.take("null") {
            return Ok(reader.null(cx));
        }
        read_mismatch(scanner, reader, cx)
    }

    #[inline(always)]
    fn read_nullable<S: Seed>(
        self,
        seed: S,
        cx: &mut Context,
    ) -> Decoded<Option<S::Value>, Malformed> {
        if self.0.peek() == b'n' {
            return self.0.expect("null").map(|()| Some(None));
        }
        if cx.forgives() && !S::TAKES_EMPTY_TEXT && takes_empty_as_none(self.0, &seed, cx) {
            return Ok(Some(None));
        }
        Ok(seed.decode(self, cx)?.map(Some))
    }

    fn with_node<V>(
        self,
        _: Option<&'static Type>,
        cx: &mut Context,
        read: impl FnOnce(&InputNode<'_>, &mut Context) -> Option<V>,
    ) -> Decoded<V, Malformed> {
        let node = scan::node(self.0)?;
        Ok(cx.with_temporary_buffer(|cx| read(&node, cx)))
    }

    #[inline]
    fn peek_key(&mut self) -> Option<&str> {
        (self.0.peek() == b'{').then(|| self.0.peek_text(true))?
    }

    #[inline]
    fn attempt<S: Seed>(
        &mut self,
        seed: S,
        cx: &mut Context,
    ) -> Result<Attempt<S::Value>, Malformed> {
        let start = self.0.position();
        if let Some(value) = seed.decode(JsonInput(self.0), cx)? {
            return Ok(Attempt::Read(value));
        }
        self.0.will_read_again(start);
        // Each attempt around this one would go back as well, so only the outermost may.
        if cx.is_trial && !self.0.may_read_twice() {
            return Ok(Attempt::GivenUp);
        }
        self.0.go_to(start);
        Ok(Attempt::Undone)
    }

    #[inline]
    fn read_any(self, cx: &mut Context) -> Decoded<Value, Malformed> {
        let mark = cx.mark();
        let value = value::from_text(self.0, cx)?;
        Ok((cx.mark() == mark).then_some(value))
    }

    fn read_in<S: Seed>(
        self,
        mode: Mode,
        _: Option<&'static Type>,
        seed: S,
        cx: &mut Context,
    ) -> Decoded<S::Value, Malformed> {
        cx.in_mode(mode, |cx| seed.decode(self, cx))
    }

    #[inline]
    fn skip(self, _: &mut Context) -> Decoded<(), Malformed> {
        self.0.skip().map(Some)
    }
}

#[inline(never)]
fn read_object<R: Reader>(
    scanner: &mut Scanner<'_>,
    reader: R,
    cx: &mut Context,
) -> Decoded<R::Value, Malformed> {
    let first = if const { Scanner::can_expect(R::FIRST_KEY) } {
        scanner.likely_first_key(R::FIRST_KEY)?
    } else {
        scanner.first_key()?
    };
    reader.object(first, JsonInput(scanner), cx)
}

#[inline(never)]
fn read_array<R: Reader>(
    scanner: &mut Scanner<'_>,
    reader: R,
    cx: &mut Context,
) -> Decoded<R::Value, Malformed> {
    let has_more = scanner.open(b']')?;
    reader.array(JsonItems { scanner, has_more }, cx)
}

#[inline(never)]
fn takes_empty_as_none(scanner: &mut Scanner<'_>, seed: &impl Seed, cx: &Context) -> bool {
    scanner.is_at("\"\"")
        && (cx.mode == Mode::Text || seed.refuses_empty_text())
        && scanner.take("\"\"")
}

/// Reads a value of a type that the reader does not take, or a string that may spell one.
#[cold]
#[inline(never)]
fn read_mismatch<R: Reader>(
    scanner: &mut Scanner<'_>,
    reader: R,
    cx: &mut Context,
) -> Decoded<R::Value, Malformed> {
    let coerced = coerce_or_report(scanner, reader.expected(), R::TAKES, cx)?;
    cx.unpacked += 1;
    let value = match &coerced {
        Coerced::Scalar(node) if const { R::TAKES.has_scalar() } => {
            Ok(node.read_scalar(reader, cx))
        }
        Coerced::Json(json)
            if const { R::TAKES.has(JsonTypes::OBJECT) || R::TAKES.has(JsonTypes::ARRAY) } =>
        {
            let scanner = &mut Scanner::new(json, Limits::DEFAULT.max_depth);
            cx.concealing(has_comma_in_password(json), |cx| {
                JsonInput(scanner).read(reader, cx)
            })
        }
        _ => Ok(None),
    };
    cx.unpacked -= 1;
    value
}

struct JsonItems<'s, 'a> {
    scanner: &'s mut Scanner<'a>,
    has_more: bool,
}

impl Items for JsonItems<'_, '_> {
    type Error = Malformed;

    #[inline(always)]
    fn next<S: Seed>(
        &mut self,
        seed: S,
        cx: &mut Context,
    ) -> Result<Option<Option<S::Value>>, Malformed> {
        if !self.has_more {
            return Ok(None);
        }
        let item = seed.decode(JsonInput(self.scanner), cx)?;
        self.has_more = self.scanner.has_more(b']')?;
        Ok(Some(item))
    }
}
