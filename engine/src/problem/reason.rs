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
    Unlike = "unlike_example",

    // Durations.
    TooLong = "too_long",
    Negative = "negative",
    MonthsOrYears = "months_or_years",
    Fraction = "fraction",
    FractionOfSecond = "fraction_of_second",
    NoUnit = "no_unit",
    FinerThanSeconds = "finer_than_seconds",
    MinutesMissing = "minutes_missing",

    // Decimals.
    TooManyDigits = "too_many_digits",

    // Dates and times.
    NoSuchDay = "no_such_day",
    NoSuchTime = "no_such_time",
    YearRange = "year_range",
    LeapSecond = "leap_second",
    TooLate = "too_late",
    OffsetSeconds = "offset_seconds",

    // URLs.
    NoHost = "no_host",
    InvalidHost = "invalid_host",
    InvalidIpv4Host = "invalid_ipv4_host",
    InvalidPort = "invalid_port",
    RelativePath = "relative_path",
    Unencoded = "unencoded",
    ChangesWhenNormalized = "changes_when_normalized",
    ReadsAsAnother = "reads_as_another",

    // E-mail addresses.
    LongAddress = "long_address",
    LongLocalPart = "long_local_part",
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
