//! Why text is not in its format.

macro_rules! reasons {
    ($($reason:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum Reason {
            $($reason,)*
        }

        impl Reason {
            /// The name by which an error's parameters give the reason. It never changes.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$reason => $name,)*
                }
            }
        }
    };
}

reasons! {
    // The format's example says enough.
    UnlikeExample = "unlike_example",

    // Durations.
    TooLong = "too_long",
    Negative = "negative",
    MonthsOrYears = "months_or_years",
    Fraction = "fraction",
    NoUnit = "no_unit",

    // Decimals.
    TooManyDigits = "too_many_digits",

    // Dates and times.
    NoSuchDay = "no_such_day",
    NoSuchTime = "no_such_time",
    YearRange = "year_range",
    LeapSecond = "leap_second",
    TooLate = "too_late",
    OffsetSeconds = "offset_seconds",

    // IP and socket addresses.
    InvalidIpv4 = "invalid_ipv4",
    InvalidIpv6 = "invalid_ipv6",
    OtherIpVersion = "other_ip_version",
    HostName = "host_name",
    Network = "network",
    Zone = "zone",
    HasPort = "has_port",
    NoPort = "no_port",
    Brackets = "brackets",

    // URLs.
    NoScheme = "no_scheme",
    OtherScheme = "other_scheme",
    UnicodeHost = "unicode_host",
    NoHost = "no_host",
    InvalidHost = "invalid_host",
    InvalidIpv4Host = "invalid_ipv4_host",
    InvalidPort = "invalid_port",
    RelativePath = "relative_path",
    Unencoded = "unencoded",
    ChangesWhenNormalized = "changes_when_normalized",
    ReadsAsAnother = "reads_as_another",

    // E-mail addresses.
    NoAtSign = "no_at_sign",
    InvalidLocalPart = "invalid_local_part",
    InvalidDomain = "invalid_domain",
    LongAddress = "long_address",
    LongLocalPart = "long_local_part",
    LongInUtf8 = "long_in_utf8",
    NotAscii = "not_ascii",
    DisplayName = "display_name",
    UntaggedIpv6 = "untagged_ipv6",

    // Regular expressions.
    LongRegex = "long_regex",
    LargeRegex = "large_regex",
    DeepRegex = "deep_regex",
    InlineFlags = "inline_flags",
    UnknownEscape = "unknown_escape",
    ClassOperator = "class_operator",
    Lookaround = "lookaround",
    Backreference = "backreference",
    UnpairedParenthesis = "unpaired_parenthesis",
    UnclosedClass = "unclosed_class",
    LoneBracket = "lone_bracket",
    SpacedCount = "spaced_count",
    NothingToRepeat = "nothing_to_repeat",
    GroupName = "group_name",
    Property = "property",
}
