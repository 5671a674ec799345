//! Formats, and the reasons why text is not in one.

use typefence_engine::model::{Format, Grammar};
use typefence_engine::problem::Reason;

pub(super) fn expected(grammar: &Grammar) -> String {
    format!("{} (such as \"{}\")", noun(grammar.format), grammar.example)
}

pub(super) fn noun(format: Format) -> &'static str {
    match format {
        Format::Base64 => "base64 with padding",
        Format::Base64Url => "URL-safe base64",
        Format::Character => "a single character",
        Format::Date => "a date",
        Format::DateTime => "a date and time with no offset",
        Format::Decimal => "a decimal number",
        Format::Duration | Format::HumanDuration => "a duration",
        Format::Hex => "pairs of hexadecimal digits",
        Format::Email | Format::IdnEmail => "an e-mail address",
        Format::FileUrl => "a file URL",
        Format::HttpUrl => "an http or https URL",
        Format::Ip => "an IP address",
        Format::Ipv4 => "an IPv4 address",
        Format::Ipv6 => "an IPv6 address",
        Format::Regex => "a regular expression",
        Format::Socket => "an IP address and a port",
        Format::SocketV4 => "an IPv4 address and a port",
        Format::SocketV6 => "an IPv6 address and a port",
        Format::Time => "a time with no offset",
        Format::Timestamp => "a date and time with an offset",
        Format::Url => "an absolute URL",
        Format::Uuid => "a UUID",
        // The enum is open to users, and so to this crate too.
        other => other.as_str(),
    }
}

/// The end of a message: `: it is negative`, or nothing.
pub(super) fn reason(reason: Reason) -> String {
    let words = match reason {
        Reason::UnlikeExample => return String::new(),
        Reason::TooLong => "it is too long",
        Reason::Negative => "it is negative",
        Reason::MonthsOrYears => "months and years have no fixed length",
        Reason::Fraction => "only its seconds can have a fraction",
        Reason::NoUnit => "it needs a unit",
        Reason::TooManyDigits => "it has more digits than a decimal holds",
        Reason::NoSuchDay => "the calendar has no such day",
        Reason::NoSuchTime => "the clock has no such time",
        Reason::YearRange => "the year must be from 0000 to 9999",
        Reason::LeapSecond => "a leap second comes only at 23:59:60 UTC",
        Reason::TooLate => "it is after 9999-12-30T22:00:00Z",
        Reason::OffsetSeconds => "its offset is not a whole number of minutes",
        Reason::InvalidIpv4 => "IPv4 is four numbers from 0 to 255, with no leading zeros",
        Reason::InvalidIpv6 => "IPv6 is eight groups of hexadecimal digits, or fewer with one ::",
        Reason::OtherIpVersion => "it is of the other IP version",
        Reason::HostName => "a host's name is not looked up",
        Reason::Network => "it cannot have a prefix length",
        Reason::Zone => "it cannot name a zone",
        Reason::HasPort => "it cannot have a port",
        Reason::NoPort => "it has no port",
        Reason::Brackets => "an IPv6 address, and no other, stands in brackets before its port",
        Reason::NoScheme => "it does not start with a scheme",
        Reason::OtherScheme => "it has another scheme",
        Reason::UnicodeHost => "its host must be written in Punycode",
        Reason::NoAtSign => "it has no @",
        Reason::InvalidLocalPart => "what comes before the @ is not a valid name",
        Reason::InvalidDomain => "what comes after the @ is not a valid domain",
        Reason::NoHost => "its scheme must be followed by :// and a host",
        Reason::InvalidHost => "its host is not valid",
        Reason::InvalidIpv4Host => {
            "an IPv4 host must be four decimal numbers with no leading zeros"
        }
        Reason::InvalidPort => "its port must be a number of at most 65535",
        Reason::RelativePath => "its path must start with /",
        Reason::Unencoded => "it has a character that must be percent-encoded",
        Reason::ChangesWhenNormalized => "it changes when it is normalized",
        Reason::ReadsAsAnother => "it would be read as another URL",
        Reason::LongAddress => "it is longer than 254 characters",
        Reason::LongLocalPart => "more than 64 characters come before the @",
        Reason::LongInUtf8 => "in UTF-8 it has more than 254 bytes, or more than 64 before the @",
        Reason::NotAscii => "it must be printable ASCII",
        Reason::DisplayName => "it cannot have a display name",
        Reason::UntaggedIpv6 => "an IPv6 domain is written as in [IPv6:2001:db8::1]",
        Reason::LongRegex => "it is longer than 4096 characters",
        Reason::LargeRegex => "it is too large to compile",
        Reason::DeepRegex => "it nests too deeply",
        Reason::InlineFlags => "inline flags are not ECMA-262",
        Reason::UnknownEscape => "it has an escape that ECMA-262 lacks",
        Reason::ClassOperator => "escape [, &&, -- and ~~ inside a class",
        Reason::Lookaround => "lookaround is not supported",
        Reason::Backreference => "backreferences are not supported",
        Reason::UnpairedParenthesis => "its parentheses do not pair up",
        Reason::UnclosedClass => "a [ is never closed",
        Reason::LoneBracket => "a lone ] or } needs a backslash",
        Reason::SpacedCount => "a count in braces cannot hold spaces",
        Reason::NothingToRepeat => "a quantifier has nothing to repeat",
        Reason::GroupName => "a group is named as in (?<name_1>a)",
        Reason::Property => r"a property must be a general category, as in \p{Lu}",
    };
    format!(": {words}")
}
