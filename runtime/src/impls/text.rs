use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::Arc;

use compact_str::CompactString;
use serde::ser::{Error as _, Serializer};

use crate::Code;
use crate::check::text::{accept, is_plainly_valid};
use crate::decode::{Context, Decoded, Input, Reader};
use crate::encode::Secrets;
use crate::error::Problem;
use crate::model::{Constraints, Kind, Type};
use crate::wire::{Wire, own_leaf};

const TEXT: &Type = &Type::of(Kind::Text);
const NOT_UTF8: &str = "must be valid UTF-8";

struct TextReader<T>(&'static Constraints, PhantomData<T>);

impl<T: for<'a> From<&'a str>> Reader for TextReader<T> {
    type Value = T;

    fn expected(&self) -> &'static Type {
        TEXT
    }

    #[inline(always)]
    fn text(self, text: &str, cx: &mut Context) -> Option<T> {
        if is_plainly_valid(text, self.0) {
            return Some(T::from(text));
        }
        normalized(text, self.0, cx)
    }
}

#[cold]
fn normalized<T: for<'a> From<&'a str>>(
    text: &str,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> Option<T> {
    accept(text, constraints, cx).map(|text| T::from(&text))
}

/// The replacement for `text` if a normalizer changed it, or `None` if it is refused.
fn admit<T: for<'a> From<&'a str>>(
    text: Option<&str>,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> Option<Option<T>> {
    let text = text.or_else(|| cx.refuse(Problem::Stated(Code::Format, NOT_UTF8.into())))?;
    let normal = accept(text, constraints, cx)?;
    Some((normal != text).then(|| T::from(&normal)))
}

macro_rules! text {
    ($($ty:ty => |$this:ident| $as_str:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Wire for $ty {
            const WIRE_TYPE: &'static Type = TEXT;
            own_leaf!();

            #[inline(always)]
            fn read_wire<I: Input>(
                input: I,
                constraints: &'static Constraints,
                cx: &mut Context,
            ) -> Decoded<Self, I::Error> {
                input.read(TextReader(constraints, PhantomData), cx)
            }

            fn admit_wire($this: &mut Self, rules: &'static Constraints, cx: &mut Context) -> bool {
                match admit($as_str, rules, cx) {
                    Some(Some(normal)) => *$this = normal,
                    Some(None) => {}
                    None => return false,
                }
                true
            }

            fn write_wire<S: Serializer>($this: &Self, out: S, _: Secrets) -> Result<S::Ok, S::Error> {
                out.serialize_str($as_str.ok_or_else(|| S::Error::custom(NOT_UTF8))?)
            }

            #[inline]
            fn wire_is_set($this: &Self) -> bool {
                $as_str.is_none_or(|text: &str| !text.chars().all(char::is_whitespace))
            }
        }
    )*};
}

text! {
    String => |this| Some(this.as_str());
    CompactString => |this| Some(this.as_str());
    Box<str> => |this| Some(&**this);
    Arc<str> => |this| Some(&**this);
    PathBuf => |this| this.to_str();
}
