//! Strings and paths.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::Arc;

use compact_str::CompactString;
use serde::Serializer;

use crate::check::{Context, text};
use crate::decode::{Decoded, Input, JsonTypes, Reader};
use crate::encode::{self, Secrets};
use crate::model::{Constraints, Type};
use crate::problem::{Cause, Found};
use crate::wire::{Wire, own_leaf};

/// Makes a type from text that does not outlive the input.
trait OwnedText {
    fn from_text(text: &str) -> Self;
}

struct TextReader<T>(&'static Constraints, PhantomData<T>);

impl<T: OwnedText> Reader for TextReader<T> {
    type Value = T;
    const TAKES: JsonTypes = JsonTypes::TEXT;

    fn expected(&self) -> &'static Type {
        Type::TEXT
    }

    #[inline(always)]
    fn text(self, text: &str, cx: &mut Context) -> Option<T> {
        if text::passes_quick_check(text, self.0) {
            return Some(T::from_text(text));
        }
        normalized(text, self.0, cx)
    }
}

#[cold]
fn normalized<T: OwnedText>(
    text: &str,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> Option<T> {
    text::normalized(text, constraints, cx).map(|text| T::from_text(&text))
}

/// The replacement for `text` if a normalizer changed it, or `None` if it is refused.
#[cold]
fn check<T: OwnedText>(
    text: Option<&str>,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> Option<Option<T>> {
    let text = text.or_else(|| cx.refuse(Cause::NotUtf8, Found::Nothing))?;
    let normal = text::normalized(text, constraints, cx)?;
    Some((normal != text).then(|| T::from_text(&normal)))
}

macro_rules! text {
    ($($ty:ty: $model:ident, $from:expr, |$this:ident| $as_str:expr;)*) => {$(
        impl OwnedText for $ty {
            #[inline(always)]
            fn from_text(text: &str) -> Self {
                $from(text)
            }
        }

        #[diagnostic::do_not_recommend]
        impl Wire for $ty {
            const WIRE_TYPE: &'static Type = Type::$model;
            own_leaf!();

            #[inline(always)]
            fn read_wire<I: Input>(
                input: I,
                constraints: &'static Constraints,
                cx: &mut Context,
            ) -> Decoded<Self, I::Error> {
                input.read(TextReader(constraints, PhantomData), cx)
            }

            #[inline(always)]
            fn check_wire($this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
                if $as_str.is_some_and(|text| text::passes_quick_check(text, constraints)) {
                    return true;
                }
                match check($as_str, constraints, cx) {
                    Some(Some(normal)) => *$this = normal,
                    Some(None) => {}
                    None => return false,
                }
                true
            }

            fn write_wire<S: Serializer>($this: &Self, out: S, _: Secrets) -> Result<S::Ok, S::Error> {
                out.serialize_str($as_str.ok_or_else(|| encode::unwritable::<S::Error>(&Cause::NotUtf8))?)
            }

            #[inline]
            fn wire_is_set($this: &Self) -> bool {
                $as_str.is_none_or(|text: &str| !text.chars().all(char::is_whitespace))
            }
        }
    )*};
}

text! {
    String: TEXT, Self::from, |this| Some(this.as_str());
    CompactString: TEXT, Self::from, |this| Some(this.as_str());
    Box<str>: TEXT, Self::from, |this| Some(&**this);
    Arc<str>: TEXT, Self::from, |this| Some(&**this);
    Cow<'static, str>: TEXT, |text| String::from(text).into(), |this| Some(&**this);
    PathBuf: PATH, Self::from, |this| this.to_str();
}
