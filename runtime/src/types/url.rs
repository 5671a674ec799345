use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use typefence_engine::echo::{MASK, passwords};
use typefence_engine::fields::formats::TextFormat;
use typefence_engine::model::{Format, Grammar};
use typefence_engine::problem::Reason;
use url::Url;

use super::text::text_type;
use crate::error::Errors;

/// An `http` or `https` URL. It derefs to [`Url`], and needs the `url` feature.
///
/// `Debug` masks a password. `Display`, `as_str` and JSON give the whole URL.
///
/// ```
/// use typefence::types::HttpUrl;
///
/// let url = HttpUrl::new("https://app:hunter2@example.com/v1")?;
/// assert_eq!(url.host_str(), Some("example.com"));
/// assert_eq!(format!("{url:?}"), r#"HttpUrl("https://app:**********@example.com/v1")"#);
/// assert!(HttpUrl::new("localhost:8080").is_err());
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HttpUrl(Url);

/// A `file` URL. It derefs to [`Url`], and needs the `url` feature.
///
/// ```
/// use typefence::types::FileUrl;
///
/// assert_eq!(FileUrl::new("file:///srv/data.db")?.path(), "/srv/data.db");
/// assert!(FileUrl::new("/srv/data.db").is_err());
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileUrl(Url);

macro_rules! url_type {
    ($ty:ident, $schemes:pat, $format:ident, $example:literal, $pattern:literal) => {
        impl $ty {
            /// The URL as text, normalized.
            #[must_use]
            pub fn as_str(&self) -> &str {
                self.0.as_str()
            }

            /// Unwraps the URL.
            #[must_use]
            pub fn into_url(self) -> Url {
                self.0
            }
        }

        impl Deref for $ty {
            type Target = Url;

            fn deref(&self) -> &Url {
                &self.0
            }
        }

        impl From<$ty> for Url {
            fn from(url: $ty) -> Self {
                url.0
            }
        }

        impl TryFrom<Url> for $ty {
            type Error = Errors;

            fn try_from(url: Url) -> Result<Self, Errors> {
                Self::new(url)
            }
        }

        impl fmt::Debug for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($ty)).field(&masked(self)).finish()
            }
        }

        impl TextFormat for $ty {
            const GRAMMAR: &'static Grammar = &Grammar {
                format: Format::$format,
                example: $example,
                keeps_offset: false,
                keywords: || {
                    let mut schema = (Url::GRAMMAR.keywords)();
                    schema.insert("pattern".into(), $pattern.into());
                    schema
                },
            };

            fn parse(text: &str) -> Result<Self, Reason> {
                let url = <Url as TextFormat>::parse(text)?;
                matches!(url.scheme(), $schemes)
                    .then_some(Self(url))
                    .ok_or(Reason::OtherScheme)
            }

            fn render(&self) -> Result<Cow<'_, str>, Reason> {
                Ok(self.as_str().into())
            }

            fn shown(text: &str) -> Cow<'_, str> {
                Url::shown(text)
            }
        }

        text_type!($ty);
    };
}

url_type!(
    HttpUrl,
    "http" | "https",
    HttpUrl,
    "https://example.com/docs",
    "^[Hh][Tt][Tt][Pp][Ss]?://.+$"
);
url_type!(
    FileUrl,
    "file",
    FileUrl,
    "file:///srv/data.db",
    "^[Ff][Ii][Ll][Ee]:/.*$"
);

/// A parsed URL knows where its password ends, so the `@` of a path is not mistaken for that.
fn masked(url: &Url) -> String {
    match url.password() {
        Some(password) => passwords::mask_parameters(url.as_str()).replacen(
            &format!(":{password}@"),
            &format!(":{MASK}@"),
            1,
        ),
        None => passwords::mask_url_passwords(url.as_str()).into(),
    }
}
