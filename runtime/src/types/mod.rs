//! Field types that the standard library lacks.

mod bytes;
#[cfg(feature = "email")]
mod email;
#[cfg(feature = "idn-email")]
mod idn_email;
mod patch;
#[cfg(feature = "regex")]
mod regex;
mod secret;
#[cfg(any(feature = "email", feature = "regex", feature = "url"))]
mod text;
#[cfg(feature = "url")]
mod url;

pub use typefence_engine::declared::Change;

pub use self::bytes::Bytes;
#[cfg(feature = "email")]
pub use self::email::Email;
#[cfg(feature = "idn-email")]
pub use self::idn_email::IdnEmail;
pub use self::patch::Patch;
#[cfg(feature = "regex")]
pub use self::regex::Regex;
pub use self::secret::{Secret, SecretValue};
#[cfg(feature = "url")]
pub use self::url::{FileUrl, HttpUrl};
