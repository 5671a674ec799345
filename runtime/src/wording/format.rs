//! Formats, and the reasons why text is not in one.

use typefence_engine::model::{Format, Grammar};
use typefence_engine::problem::Reason;

pub(super) fn expected(grammar: &Grammar) -> String {
    format!("{} (such as \"{}\")", noun(grammar.format), grammar.example)
}

pub(super) fn noun(format: Format) -> &'static str {
    match format {
        Format::Base64 => "base64 with padding",
        Format::Character => "a single character",
        Format::Date => "a date",
        Format::DateTime => "a date and time with no offset",
        Format::Decimal => "a decimal number",
        Format::Duration | Format::HumanDuration => "a duration",
        Format::Hex => "pairs of hexadecimal digits",
        Format::Email => "an e-mail address",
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
        Reason::Unlike => return String::new(),
        Reason::TooLong => "it is too long",
        Reason::Negative => "it is negative",
        Reason::MonthsOrYears => "months and years have no fixed length",
        Reason::Fraction => "it cannot have a fraction",
        Reason::FractionOfSecond => "it has a fraction of a second",
        Reason::NoUnit => "it needs a unit",
        Reason::FinerThanSeconds => {
            "it has a fraction of a second, which needs a field `with = HumanDuration`"
        }
        Reason::MinutesMissing => "minutes must stand between hours and seconds",
        Reason::TooManyDigits => "it has more digits than a decimal holds",
        Reason::NoSuchDay => "the calendar has no such day",
        Reason::NoSuchTime => "the clock has no such time",
        Reason::YearRange => "the year must be from 0000 to 9999",
        Reason::LeapSecond => "a leap second comes only at 23:59:60 UTC",
        Reason::TooLate => "it is after 9999-12-30T22:00:00Z",
        Reason::OffsetSeconds => "its offset is not a whole number of minutes",
        Reason::NoHost => "its scheme must be followed by :// and a host",
        Reason::InvalidHost => "its host is not valid",
        Reason::InvalidIpv4Host => {
            "an IPv4 host must be four decimal numbers with no leading zeros"
        }
        Reason::InvalidPort => "its port must be at most 65535",
        Reason::RelativePath => "its path must start with /",
        Reason::Unencoded => "it has a character that must be percent-encoded",
        Reason::ChangesWhenNormalized => "it changes when it is normalized",
        Reason::ReadsAsAnother => "it would be read as another URL",
        Reason::LongAddress => "it is longer than 254 characters",
        Reason::LongLocalPart => "more than 64 characters come before the @",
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
