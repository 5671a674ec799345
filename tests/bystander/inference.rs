//! Types that are inferred only while a trait has one impl that fits.
//!
//! Standard types are left out. Any crate that enters a build may add impls for them, as `http` does
//! with `PartialOrd<HeaderValue> for String`, and no feature can prevent that.

use typefence::types::{Bytes, Secret};
use typefence::{Code, Error, Errors, Mode};

use crate::declarations::{Colour, Command, Listener, Port, Slug};

/// Converts into anything, so only the comparison can say which type is meant.
pub struct Blank;

impl Blank {
    fn into<T>(self) -> T {
        unimplemented!("this crate is compiled and never run")
    }
}

macro_rules! only_partial_eq {
    ($($name:ident: $ty:ty),*) => {$(
        pub fn $name(left: $ty, right: Blank) -> bool {
            left == right.into()
        }
    )*};
}

only_partial_eq!(slug: Slug, colour: Colour, port: Port, listener: Listener, command: Command);
only_partial_eq!(code: Code, mode: Mode, error: Error, errors: Errors, secret: Secret, bytes: Bytes);

pub fn only_as_ref(slug: &Slug, port: &Port, bytes: &Bytes) -> usize {
    slug.as_ref().len() + bytes.as_ref().len() + port.as_ref().count_ones() as usize
}
