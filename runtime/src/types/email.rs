use std::borrow::Cow;

use email_address::{EmailAddress, Error, Options};
use schemars::json_schema;
use typefence_engine::fields::formats::TextFormat;
use typefence_engine::model::{Format, Grammar};
use typefence_engine::problem::Reason;

use super::text::text_type;

/// An e-mail address: an RFC 5321 mailbox, in ASCII and with no display name. It is kept, and
/// compared, as it was written. It needs the `email` feature.
///
/// ```
/// use typefence::types::Email;
///
/// let email = Email::new("ops@example.com")?;
/// assert_eq!((email.local_part(), email.domain()), ("ops", "example.com"));
/// assert!(Email::new("Ops <ops@example.com>").is_err());
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Email(String);

impl Email {
    /// The whole address.
    #[must_use]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What comes before the last `@`.
    #[must_use]
    pub fn local_part(&self) -> &str {
        split(&self.0).0
    }

    /// What comes after the last `@`.
    #[must_use]
    pub fn domain(&self) -> &str {
        split(&self.0).1
    }
}

pub(super) fn split(address: &str) -> (&str, &str) {
    address.rsplit_once('@').unwrap_or_default()
}

/// Checks the grammar of an address. It lets any character beyond ASCII pass.
pub(super) fn check_mailbox(text: &str) -> Result<(), Reason> {
    let options = Options::default().without_display_text();
    // It refuses an empty quoted string, which the RFC allows.
    let stand_in = (text.strip_prefix("\"\"@")).map(|domain| format!("a@{domain}"));
    EmailAddress::parse_with_options(stand_in.as_deref().unwrap_or(text), options).map_err(
        |error| match error {
            Error::LocalPartTooLong => Reason::LongLocalPart,
            Error::UnsupportedDisplayName => Reason::DisplayName,
            Error::MissingSeparator => Reason::NoAtSign,
            // The library has one error for a bad character on either side.
            _ if EmailAddress::is_valid_local_part(split(text).0) => Reason::InvalidDomain,
            _ => Reason::InvalidLocalPart,
        },
    )?;
    match split(text).1.split_once(':') {
        Some((tag, _)) if !tag.eq_ignore_ascii_case("[IPv6") => Err(Reason::UntaggedIpv6),
        _ => Ok(()),
    }
}

impl TextFormat for Email {
    const GRAMMAR: &'static Grammar = &Grammar {
        format: Format::Email,
        example: "ops@example.com",
        keeps_offset: false,
        keywords: || {
            json_schema!({
                "format": "email",
                "description": "At most 254 characters, of which 1 to 64 come before the @.",
            })
        },
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        if text.len() > 254 {
            return Err(Reason::LongAddress);
        }
        // The library also takes international addresses and quoted tabs.
        if !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return Err(Reason::NotAscii);
        }
        check_mailbox(text).map(|()| Self(text.into()))
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(self.as_str().into())
    }
}

text_type!(Email);
