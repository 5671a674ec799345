//! Reading a flattened enum straight from JSON text, once its variant is known.
//!
//! At its first key the enum reads on to the end of the object, and passes over the entries that are
//! not its own. The scanner then goes back for those, and jumps over each *run* of the enum's own.
//! Mostly there is one run, and nothing is read twice.

use std::borrow::Cow;

use super::{Decoded, Entries, Input, InputNode, JsonInput, Reader, Runs, Seed, scan};
use crate::check::Context;
use crate::json::{Malformed, Scanner};
use crate::model::{Field, Record, Type};

#[inline]
pub(super) fn read<S: Seed>(
    scanner: &mut Scanner<'_>,
    first: &str,
    variant: &'static Record,
    runs: &mut Runs,
    seed: S,
    cx: &mut Context,
) -> Decoded<S::Value, Malformed> {
    let entries = VariantEntries {
        scanner,
        first,
        variant,
        runs,
    };
    let value = seed.decode(entries, cx);
    runs.pass_next(scanner);
    value
}

/// The entries that a variant reserves, as an object of their own.
struct VariantEntries<'s, 'a> {
    scanner: &'s mut Scanner<'a>,
    first: &'s str,
    variant: &'static Record,
    runs: &'s mut Runs,
}

impl<'s> VariantEntries<'s, '_> {
    /// Buffers the value of the key `next` and all that follows it.
    fn buffer(
        mut self,
        mut next: Option<Cow<'s, str>>,
    ) -> Result<Vec<(Cow<'s, str>, InputNode<'s>)>, Malformed> {
        let mut all = Vec::new();
        while let Some(key) = next {
            all.push((key, scan::node(self.scanner)?));
            next = self.next_key()?;
        }
        Ok(all)
    }
}

impl Input for VariantEntries<'_, '_> {
    type Error = Malformed;

    #[inline]
    fn read<R: Reader>(self, reader: R, cx: &mut Context) -> Decoded<R::Value, Malformed> {
        reader.object(Some(self.first.into()), self, cx)
    }

    fn read_nullable<S: Seed>(
        self,
        seed: S,
        cx: &mut Context,
    ) -> Decoded<Option<S::Value>, Malformed> {
        Ok(seed.decode(self, cx)?.map(Some))
    }

    fn with_node<V>(
        self,
        _: Option<&'static Type>,
        cx: &mut Context,
        read: impl FnOnce(&InputNode<'_>, &mut Context) -> Option<V>,
    ) -> Decoded<V, Malformed> {
        let first = Some(self.first.into());
        let node = InputNode::Object(self.buffer(first)?);
        Ok(cx.with_temporary_buffer(|cx| read(&node, cx)))
    }
}

impl<'s> Entries for VariantEntries<'s, '_> {
    type Error = Malformed;
    type Key = Cow<'s, str>;

    #[inline(never)]
    fn next_key(&mut self) -> Result<Option<Self::Key>, Malformed> {
        let is_own =
            |key: &Option<Cow<'_, str>>| key.as_ref().is_some_and(|key| self.variant.reserves(key));
        let end = self.scanner.position();
        let mut key = self.scanner.next_key()?;
        if is_own(&key) {
            return Ok(key);
        }
        self.runs.push(end);
        while key.is_some() && !is_own(&key) {
            self.scanner.skip()?;
            key = self.scanner.next_key()?;
        }
        self.scanner.will_read_again(end);
        Ok(key)
    }

    #[inline(always)]
    fn value<S: Seed>(&mut self, seed: S, cx: &mut Context) -> Decoded<S::Value, Malformed> {
        seed.decode(JsonInput(self.scanner), cx)
    }

    #[inline(always)]
    fn take_key(&mut self, field: &Field) -> bool {
        JsonInput(self.scanner).take_key(field)
    }

    #[inline(always)]
    fn look_ahead(&mut self, key: &str) -> Option<&str> {
        self.scanner.look_ahead(key)
    }

    #[inline(always)]
    fn may_be_blank(&self, _: &Field, cx: &Context) -> bool {
        cx.forgives()
    }

    fn skip_blank(&mut self, field: &Field, cx: &Context) -> bool {
        JsonInput(self.scanner).skip_blank(field, cx)
    }

    fn with_all<V>(
        self,
        first: Option<Self::Key>,
        cx: &mut Context,
        read: impl FnOnce(&[(Cow<'_, str>, InputNode<'_>)], &mut Context) -> Option<V>,
    ) -> Decoded<V, Malformed> {
        let all = self.buffer(first)?;
        Ok(cx.with_temporary_buffer(|cx| read(&all, cx)))
    }
}
