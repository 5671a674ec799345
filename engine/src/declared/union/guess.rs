//! Reading an untagged enum straight from JSON text, as the one variant that has its first key.
//!
//! The guess is kept only if the search in `untagged` would choose the same variant. Otherwise the
//! scanner goes back, and that search decides.

use std::marker::PhantomData;
use std::mem;

use super::fit::VariantKeys;
use super::{PayloadSeed, ReadPayload};
use crate::check::{Context, Mode};
use crate::decode::{Decoded, Input, Seed};
use crate::json::KeyFilter;

pub(super) struct Guess<T> {
    index: usize,
    union: PhantomData<T>,
}

impl<T: ReadPayload> Guess<T> {
    #[inline]
    pub(super) fn from_key(first_key: &str) -> Option<Self> {
        let variants = T::MODEL.payloads.iter().enumerate();
        let mut claiming =
            variants.filter(|(_, payload)| VariantKeys::of(payload).claims(first_key));
        let (index, _) = claiming.next()?;
        let union = PhantomData;
        claiming.next().is_none().then_some(Self { index, union })
    }

    /// Whether the search would pass over every earlier variant, and stop at this one, which fits.
    #[inline]
    fn is_sure(&self, ignored_keys: usize, stray_keys: &KeyFilter) -> bool {
        let payloads = T::MODEL.payloads;
        // Each key of the object was either one of this variant's, or a stray one.
        let own = VariantKeys::of(&payloads[self.index]);
        let is_absent = |key: &str| !stray_keys.may_have(key.as_bytes()) && !own.claims(key);
        // A variant that ignores keys gives way to a later one, and to any if it ignores them all.
        let has_no_rival = || self.index + 1 == payloads.len() && own.keeps_a_claimed_key();
        (ignored_keys == 0 || has_no_rival())
            && (payloads[..self.index].iter())
                .all(|payload| VariantKeys::of(payload).is_ruled_out(is_absent))
    }
}

impl<T: ReadPayload> Seed for Guess<T> {
    type Value = T;

    /// It reports no problem, and gives nothing unless it is sure.
    #[inline]
    fn decode<I: Input>(self, input: I, cx: &mut Context) -> Decoded<T, I::Error> {
        // `Lenient` prefers a variant that fits with nothing forgiven.
        let mode = cx.mode;
        if mode == Mode::Lenient {
            cx.mode = Mode::Strict;
        }
        let outer_strays = mem::replace(&mut cx.stray_keys, KeyFilter::EMPTY);
        let mut read = Ok(None);
        let trial = cx.trial(0, |cx| {
            read = PayloadSeed::new(self.index).decode(input, cx);
            Some(())
        });
        cx.mode = mode;
        // The stray keys of this value are no keys of the object around it.
        let strays = mem::replace(&mut cx.stray_keys, outer_strays);
        if !(trial.fits() && self.is_sure(trial.ignored_keys, &strays)) {
            return read.map(|_| None);
        }
        cx.ignored_keys += trial.ignored_keys;
        read
    }
}
