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

/// Zeroes its value on drop. That may break the value's constraints, but no one can see it any
/// more.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Wiped<T: Wipe>(pub T);

impl<T: Wipe> Drop for Wiped<T> {
    fn drop(&mut self) {
        T::wipe(&mut self.0, Permit::NEW);
    }
}
