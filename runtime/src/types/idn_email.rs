use std::borrow::Cow;

use schemars::json_schema;
use typefence_engine::echo;
use typefence_engine::fields::formats::TextFormat;
use typefence_engine::model::{Format, Grammar};
use typefence_engine::problem::Reason;

use super::Email;
use super::email::{check_mailbox, split};
use super::text::text_type;

/// An e-mail address in any script (RFC 6531), with no display name. Every [`Email`] is one. It is
/// kept, and compared, as it was written. It needs the `idn-email` feature.
///
/// ```
/// use typefence::types::IdnEmail;
///
/// let email = IdnEmail::new("josé@bücher.example")?;
/// assert_eq!((email.local_part(), email.domain()), ("josé", "bücher.example"));
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IdnEmail(String);

impl IdnEmail {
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

impl From<Email> for IdnEmail {
    fn from(email: Email) -> Self {
        Self(email.into())
    }
}

impl TextFormat for IdnEmail {
    const GRAMMAR: &'static Grammar = &Grammar {
        format: Format::IdnEmail,
        example: "josé@example.com",
        keeps_offset: false,
        keywords: || {
            json_schema!({
                "format": "idn-email",
                "description": "At most 254 bytes of UTF-8, of which 1 to 64 come before the @.",
            })
        },
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        let (local_part, domain) = text.rsplit_once('@').ok_or(Reason::NoAtSign)?;
        if text.len() > 254 || local_part.len() > 64 {
            return Err(Reason::LongInUtf8);
        }
        // A character that cannot be seen lets one address pass for another.
        let is_odd_space = |c: char| c.is_whitespace() && c != ' ';
        if echo::escape(local_part) != local_part || local_part.contains(is_odd_space) {
            return Err(Reason::InvalidLocalPart);
        }
        let domain = in_ascii(domain).ok_or(Reason::InvalidDomain)?;
        check_mailbox(&format!("{local_part}@{domain}")).map(|()| Self(text.into()))
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(self.as_str().into())
    }
}

/// The domain as DNS has it, if it has a valid name there.
fn in_ascii(domain: &str) -> Option<Cow<'_, str>> {
    if domain.is_ascii() {
        return Some(domain.into());
    }
    let ascii = idna::domain_to_ascii_strict(domain).ok()?;
    // The library also repairs a name, as by dropping a soft hyphen. We keep the text as it came.
    let (repaired, _) = idna::domain_to_unicode(&ascii);
    (repaired == domain.to_lowercase()).then_some(ascii.into())
}

text_type!(IdnEmail);
