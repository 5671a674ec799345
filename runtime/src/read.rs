//! One pass of the decoder over an input, from its limits to its errors.

use std::fmt::Display;

use serde::Deserializer;
use typefence_engine::check::{Context, Limits};
use typefence_engine::decode::{Decoded, InputNode};
use typefence_engine::model::Type;
use typefence_engine::problem::{Cause, Found, Problem, syntax};
use typefence_engine::wire::{self, Wire};
use typefence_engine::{Mode, SerdeFormat};

use crate::error::{Error, Errors};

/// The settings of a `Parser`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ReadOptions {
    pub(crate) limits: Limits,
    pub(crate) max_bytes: usize,
    /// The format of a deserializer, if the user has said it.
    pub(crate) format: Option<SerdeFormat>,
}

impl ReadOptions {
    pub(crate) const DEFAULT: Self = Self {
        limits: Limits::DEFAULT,
        max_bytes: 64 << 20,
        format: None,
    };

    /// The forgiving modes look at a value twice, so they read a serde format from a buffer.
    pub(crate) fn streams(&self) -> bool {
        matches!(self.limits.mode, Mode::Exact | Mode::Strict)
    }

    #[inline]
    pub(crate) fn json<T: Wire>(&self, text: &str) -> Result<T, Errors> {
        let errors = |problems| Errors::of(problems, T::WIRE_TYPE);
        (self.check_size(text.len())).map_err(|problem| errors(problem.into()))?;
        wire::read_json(text, self.limits, errors)
    }

    pub(crate) fn stream<'de, T: Wire>(&self, source: impl Deserializer<'de>) -> Result<T, Errors> {
        self.pass(|cx| {
            let format = SerdeFormat::of(&source);
            wire::read_serde(source, format, cx)
        })
    }

    /// This is apart from `stream` so that the format there is a constant, and unused code is dropped.
    pub(crate) fn stream_as<'de, T: Wire>(
        &self,
        source: impl Deserializer<'de>,
        format: SerdeFormat,
    ) -> Result<T, Errors> {
        self.pass(|cx| wire::read_serde(source, format, cx))
    }

    /// With a `guide`, the format is asked for text wherever that type has a scalar.
    pub(crate) fn buffer<'de, T: Wire>(
        &self,
        source: impl Deserializer<'de>,
        format: SerdeFormat,
        guide: Option<&'static Type>,
    ) -> Result<T, Errors> {
        self.pass(|cx| wire::read_buffered(source, format, guide, cx))
    }

    pub(crate) fn node<T: Wire>(&self, node: &InputNode<'_>) -> Result<T, Errors> {
        self.pass(|cx| wire::read(node, cx))
    }

    pub(crate) fn utf8<'a>(&self, bytes: &'a [u8], ty: &'static Type) -> Result<&'a str, Errors> {
        (self.check_size(bytes.len()))
            .and_then(|()| str::from_utf8(bytes).map_err(|error| syntax::utf8(bytes, error)))
            .map_err(|problem| Errors::of(problem.into(), ty))
    }

    #[inline]
    pub(crate) fn check_size(&self, bytes: usize) -> Result<(), Problem> {
        if bytes <= self.max_bytes {
            return Ok(());
        }
        Err(Problem::new(
            Cause::TooLarge(self.max_bytes),
            Found::Count(bytes),
        ))
    }

    fn pass<T: Wire, E: Display>(
        &self,
        decode: impl FnOnce(&mut Context) -> Decoded<T, E>,
    ) -> Result<T, Errors> {
        let mut cx = Context::new(self.limits);
        match decode(&mut cx) {
            Ok(value) => finish(cx, value),
            Err(error) => Err(abandon(cx, syntax::foreign(&error), T::WIRE_TYPE)),
        }
    }
}

/// The value, if the pass found no problem.
#[inline]
pub(crate) fn finish<T: Wire>(cx: Context, value: Option<T>) -> Result<T, Errors> {
    match value {
        Some(value) if cx.mark() == 0 => Ok(value),
        _ => Err(into_errors(cx, T::WIRE_TYPE)),
    }
}

#[cold]
pub(crate) fn into_errors(cx: Context, ty: &'static Type) -> Errors {
    Errors::of(cx.into_problems(), ty)
}

/// Swaps the format's error for our reason, if the pass was stopped for one. Some formats keep no
/// message, and then their own error says more.
#[cold]
pub(crate) fn explained<E: serde::de::Error>(error: E, cx: &mut Context) -> E {
    let own = cx.take_fatal().map(|fatal| Error::of(fatal).to_string());
    let own = own.map(|text| (E::custom(&text), text));
    own.filter(|(own, text)| own.to_string().contains(text))
        .map_or(error, |(own, _)| own)
}

/// Ends a pass that could not go on. Earlier problems are dropped: they have no paths yet, and may
/// only be symptoms of the fault.
#[cold]
fn abandon(mut cx: Context, failure: Problem, ty: &'static Type) -> Errors {
    Errors::of(cx.take_fatal().unwrap_or(failure).into(), ty)
}
