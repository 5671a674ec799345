use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};

use regex::RegexBuilder;
use schemars::json_schema;
use typefence_engine::fields::formats::{TextFormat, ecma};
use typefence_engine::model::{Format, Grammar};
use typefence_engine::problem::Reason;

use super::text::text_type;

const MAX_LENGTH: usize = 4096;
const MAX_COMPILED_BYTES: usize = 1 << 20;

/// A regular expression that arrives as data. It means what it means in JSON Schema (ECMA-262
/// with the `u` flag) and matches in linear time. It needs the `regex` feature.
///
/// Two are equal when their text is.
///
/// ```
/// use typefence::types::Regex;
///
/// let regex = Regex::new(r"INC-\d+")?;
/// assert!(regex.is_match("see INC-002"));
/// assert!(!regex.is_match("INC-٣"));
/// assert!(Regex::new("(?i)inc").is_err());
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone)]
pub struct Regex {
    source: Box<str>,
    compiled: regex::Regex,
}

impl Regex {
    /// The regex as it was written.
    #[must_use]
    pub fn as_str(&self) -> &str {
        &self.source
    }

    /// Whether it matches anywhere in the text.
    #[must_use]
    pub fn is_match(&self, text: &str) -> bool {
        self.compiled.is_match(text)
    }

    /// The compiled regex, for captures and replacement. Its own text has `\d` and the like
    /// spelled out.
    #[must_use]
    pub fn as_regex(&self) -> &regex::Regex {
        &self.compiled
    }
}

impl fmt::Debug for Regex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Regex").field(&self.source).finish()
    }
}

impl PartialEq for Regex {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Eq for Regex {}

impl Hash for Regex {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.source.hash(state);
    }
}

impl TextFormat for Regex {
    const GRAMMAR: &'static Grammar = &Grammar {
        format: Format::Regex,
        example: "^[a-z]+$",
        keeps_offset: false,
        keywords: || {
            json_schema!({
                "format": "regex",
                "description": "At most 4096 characters, with no lookaround, backreferences, \
                    inline flags, very large counts, or properties other than general categories.",
            })
        },
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        if text.chars().nth(MAX_LENGTH).is_some() {
            return Err(Reason::LongRegex);
        }
        let compiled = RegexBuilder::new(&ecma::translate(text)?)
            .size_limit(MAX_COMPILED_BYTES)
            .build()
            .map_err(|_| Reason::LargeRegex)?;
        let source = text.into();
        Ok(Self { source, compiled })
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(self.as_str().into())
    }
}

text_type!(Regex);
