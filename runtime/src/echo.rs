//! Showing input in a message of your own, as typefence does in its errors.
//!
//! Input may be long, may hold a password, and may hold characters that forge a line of a log.
//!
//! ```
//! use typefence::echo;
//!
//! let sent = "post\ngres://app:hunter2@db/main";
//! let shown = echo::quote(&echo::clip(&echo::mask_url_passwords(sent)));
//! assert_eq!(shown, r#""post\ngres://app:**********@db/main""#);
//! ```

use std::borrow::Cow;

use typefence_engine::{echo, view};

use crate::wording;

/// What stands for a secret wherever one is printed.
pub const MASK: &str = echo::MASK;

/// The first 64 characters, with `…` if there were more.
#[must_use]
pub fn clip(text: &str) -> String {
    echo::clip(text).into()
}

/// The text on one line, with control and bidirectional characters spelled out.
#[must_use]
pub fn escape(text: &str) -> String {
    echo::escape(text)
}

/// The text escaped and in double quotes.
#[must_use]
pub fn quote(text: &str) -> String {
    echo::quote(text)
}

/// The text with the credentials in its URLs masked.
#[must_use]
pub fn mask_url_passwords(text: &str) -> Cow<'_, str> {
    echo::mask_url_passwords(text)
}

/// Whether a URL in the text seems to have a comma in its password. Items that are split from such
/// text must not be shown, since neither half of the password would be masked.
#[must_use]
pub fn has_comma_in_password(text: &str) -> bool {
    echo::passwords::has_comma_in_password(text)
}

/// Another library's message, which may quote input: masked, clipped to 500 characters and escaped.
#[must_use]
pub fn message(text: &str) -> String {
    echo::message(text)
}

/// The one candidate that is near `name` and nearer than all others, for "did you mean". Case is
/// ignored, and only the first 64 characters of `name` count.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    echo::nearest(&echo::clip(name), candidates)
}

/// `a`, `a or b`, or `a, b or c`, with the given conjunction.
#[must_use]
pub fn series(items: &[String], conjunction: &str) -> String {
    echo::series(items, conjunction)
}

/// What completes "must be" for a type, such as `an integer` or `one of "a", "b"`.
#[must_use]
pub fn expected(ty: view::Type) -> String {
    wording::expected(view::model_of(ty))
}
