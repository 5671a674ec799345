//! Zeroing the buffer of a secret.

use zeroize::Zeroize;

use super::Permit;
use crate::wire::Wire;

/// What a secret can hold.
pub trait Wipe: Wire + AsRef<Self::Contents> {
    type Contents: AsRef<[u8]> + ?Sized;

    fn wipe(this: &mut Self, permit: Permit<Self>);
}

impl Wipe for String {
    type Contents = str;

    fn wipe(this: &mut Self, _: Permit<Self>) {
        this.zeroize();
    }
}

/// A value that is wiped when it is dropped, and so when no one can see that it is then invalid.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Wiped<T: Wipe>(pub T);

impl<T: Wipe> Drop for Wiped<T> {
    fn drop(&mut self) {
        T::wipe(&mut self.0, Permit::NEW);
    }
}
