//! Takes secrets out of the errors of checks that run outside a declaration.

use typefence_engine::check::Context;
use typefence_engine::wire;

use crate::boundary::Boundary;
use crate::error::Errors;
use crate::read;

impl Errors {
    /// The errors as a declared `check` of `value` would give them: about its type, and with none
    /// of its secret or sensitive parts in their messages.
    ///
    /// ```
    /// use typefence::{Errors, prelude::*};
    ///
    /// let key = Secret::from("sk-live-12345678");
    /// let errors = Errors::custom(format!("{} is revoked", key.expose()));
    /// assert!(!errors.without_secrets_of(&key).to_string().contains("12345678"));
    /// ```
    #[must_use]
    pub fn without_secrets_of<T: Boundary>(self, value: &T) -> Self {
        let mut cx = Context::strict();
        wire::report_check(self.into_problems(), value, &mut cx);
        read::into_errors(cx, T::WIRE_TYPE)
    }
}
