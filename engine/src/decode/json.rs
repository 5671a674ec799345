//! Reading straight from JSON text, in any mode.

use std::borrow::Cow;

use super::unusual::{Unusual, unusual};
use super::{Decoded, Entries, Input, InputNode, Items, Reader, Seed, Takes, scan};
use crate::check::{Context, Limits, Mode};
use crate::echo::passwords::has_comma_in_password;
use crate::json::{Malformed, Number, Scanner, has_arbitrary_precision};
use crate::model::{Field, Type};

/// The value at hand, or the rest of the object that it is in.
pub struct Json<'s, 'a>(pub &'s mut Scanner<'a>);

impl Input for Json<'_, '_> {
    type Error = Malformed;

    /// Each reader gets code only for the JSON types that it takes. All share one copy of the rest.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<R: Reader>(self, reader: R, cx: &mut Context) -> Decoded<R::Value, Malformed> {
        let (first, scanner) = (self.0.peek(), self.0);
        // Where a mode forgives, a string may spell one of the other types that the reader takes.
        if const { R::TAKES.has(Takes::TEXT) }
            && first == b'"'
            && (const { R::TAKES.is_only_text() } || !cx.forgives())
        {
            return Ok(reader.text(scanner.string()?, cx));
        }
        if const { R::TAKES.has(Takes::NUMBER) } && matches!(first, b'-' | b'0'..=b'9') {
            if const { R::TAKES.has(Takes::DIGITS) || has_arbitrary_precision() } {
                return Ok(scan::number(scanner, first)?.read_scalar(reader, cx));
            }
            let start = scanner.offset();
            return Ok(match scanner.number(first)? {
                Number::Unsigned(int) => reader.integer(int.into(), cx),
                Number::Negative(int) => reader.integer(int.into(), cx),
                Number::Float(float) => reader.rounded(float, || scanner.text_since(start), cx),
            });
        }
        if const { R::TAKES.has(Takes::OBJECT) } && first == b'{' {
            return read_object(scanner, reader, cx);
        }
        if const { R::TAKES.has(Takes::ARRAY) } && first == b'[' {
            return read_array(scanner, reader, cx);
        }
        if const { R::TAKES.has(Takes::BOOLEAN) } && (scanner.take("true") || scanner.take("false"))
        {
            return Ok(reader.boolean(first == b't', cx));
        }
        if const { R::TAKES.has(Takes::NULL) } && scanner.take("null") {
            return Ok(reader.null(cx));
        }
        read_unusual(scanner, reader, cx)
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
        Ok(cx.on_temporary(|cx| read(&node, cx)))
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
    let first = match const { Scanner::can_expect(R::FIRST_KEY) } {
        true => scanner.likely_first_key(R::FIRST_KEY)?,
        false => scanner.first_key()?,
    };
    reader.object(first, Json(scanner), cx)
}

#[inline(never)]
fn read_array<R: Reader>(
    scanner: &mut Scanner<'_>,
    reader: R,
    cx: &mut Context,
) -> Decoded<R::Value, Malformed> {
    let has_more = scanner.open(b']')?;
    reader.array(Array { scanner, has_more }, cx)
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
fn read_unusual<R: Reader>(
    scanner: &mut Scanner<'_>,
    reader: R,
    cx: &mut Context,
) -> Decoded<R::Value, Malformed> {
    let unusual = unusual(scanner, reader.expected(), R::TAKES, cx)?;
    cx.unpacked += 1;
    let value = match &unusual {
        Unusual::Scalar(node) if const { R::TAKES.has_scalar() } => {
            Ok(node.read_scalar(reader, cx))
        }
        Unusual::Json(json) if const { R::TAKES.has(Takes::OBJECT) || R::TAKES.has(Takes::ARRAY) } =>
        {
            let scanner = &mut Scanner::new(json, Limits::DEFAULT.max_depth);
            cx.concealing(has_comma_in_password(json), |cx| {
                Json(scanner).read(reader, cx)
            })
        }
        _ => Ok(None),
    };
    cx.unpacked -= 1;
    value
}

struct Array<'s, 'a> {
    scanner: &'s mut Scanner<'a>,
    has_more: bool,
}

impl Items for Array<'_, '_> {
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
        let item = seed.decode(Json(self.scanner), cx)?;
        self.has_more = self.scanner.has_more(b']')?;
        Ok(Some(item))
    }
}

impl<'a> Entries for Json<'_, 'a> {
    type Error = Malformed;
    type Key = Cow<'a, str>;

    #[inline(always)]
    fn next_key(&mut self) -> Result<Option<Self::Key>, Malformed> {
        self.0.next_key()
    }

    #[inline(always)]
    fn take_key(&mut self, field: &Field) -> bool {
        self.0.take_key(field.json_key)
    }

    #[inline(always)]
    fn value<S: Seed>(&mut self, seed: S, cx: &mut Context) -> Decoded<S::Value, Malformed> {
        seed.decode(Json(self.0), cx)
    }

    #[inline(always)]
    fn may_be_blank(&self, field: &Field, cx: &Context) -> bool {
        cx.mode == Mode::Text || (cx.mode == Mode::Lenient && field.constraints.default.is_some())
    }

    fn skip_blank(&mut self, field: &Field, cx: &Context) -> bool {
        let (ty, has_default) = (field.constraints.ty, field.constraints.default.is_some());
        match (self.0.peek(), cx.mode) {
            (b'n', Mode::Lenient) => has_default && !ty.may_take_null() && self.0.take("null"),
            (b'"', Mode::Text) => !ty.has_empty_value() && self.0.take("\"\""),
            _ => false,
        }
    }

    #[inline(always)]
    fn look_ahead(&mut self, key: &str) -> Option<&str> {
        self.0.look_ahead(key)
    }

    fn with_all<V>(
        self,
        first: Option<Self::Key>,
        cx: &mut Context,
        read: impl FnOnce(&[(Cow<'_, str>, InputNode<'_>)], &mut Context) -> Option<V>,
    ) -> Decoded<V, Malformed> {
        let all = scan::entries(self.0, first)?;
        Ok(cx.on_temporary(|cx| read(&all, cx)))
    }
}
