//! The entries of an object in JSON text.

use std::borrow::Cow;

use super::{Decoded, Entries, InputNode, JsonInput, Runs, Seed, scan, variant_entries};
use crate::check::{Context, Mode};
use crate::json::{KeyFilter, Malformed};
use crate::model::{Field, Record};

impl<'a> Entries for JsonInput<'_, 'a> {
    type Error = Malformed;
    type Key = Cow<'a, str>;
    const IS_TEXT: bool = true;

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
        seed.decode(JsonInput(self.0), cx)
    }

    #[inline(always)]
    fn may_be_blank(&self, field: &Field, cx: &Context) -> bool {
        cx.mode == Mode::Text || (cx.mode == Mode::Lenient && field.constraints.default.is_some())
    }

    fn skip_blank(&mut self, field: &Field, cx: &Context) -> bool {
        let ty = field.constraints.ty;
        let has_default = field.constraints.default.is_some();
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

    #[inline]
    fn peek_text(&mut self) -> Option<&str> {
        self.0.peek_text(false)
    }

    #[inline(always)]
    fn skip_others(&mut self, wanted: &KeyFilter) -> Result<usize, Malformed> {
        self.0.skip_entries(wanted)
    }

    #[inline]
    fn read_variant<S: Seed>(
        &mut self,
        key: &str,
        variant: &'static Record,
        runs: &mut Runs,
        seed: S,
        cx: &mut Context,
    ) -> Decoded<S::Value, Malformed> {
        variant_entries::read(self.0, key, variant, runs, seed, cx)
    }

    fn pass_run(&mut self, runs: &mut Runs) {
        runs.pass_next(self.0);
    }

    fn with_all<V>(
        self,
        first: Option<Self::Key>,
        cx: &mut Context,
        read: impl FnOnce(&[(Cow<'_, str>, InputNode<'_>)], &mut Context) -> Option<V>,
    ) -> Decoded<V, Malformed> {
        let all = scan::entries(self.0, first)?;
        Ok(cx.with_temporary_buffer(|cx| read(&all, cx)))
    }
}
