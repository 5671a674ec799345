//! Text with a grammar of its own.

use schemars::Schema;

/// What a type of formatted text says about itself.
pub struct Grammar {
    pub format: Format,
    pub example: &'static str,
    /// Whether a timestamp is written with the offset that it was read with, and not in UTC.
    pub keeps_offset: bool,
    /// The keywords that go beside `"type": "string"`.
    pub keywords: fn() -> Schema,
}

macro_rules! formats {
    ($($(#[$doc:meta])* $format:ident = $name:literal,)*) => {
        /// The grammar of a type that the wire holds as text.
        ///
        /// ```
        /// use typefence::model::{self, Format};
        ///
        /// assert_eq!(model::of::<std::net::IpAddr>().format(), Some(Format::Ip));
        /// assert_eq!(Format::Ip.as_str(), "ip");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])* $format,)*
        }

        impl Format {
            /// The name by which an error's parameters give the format.
            #[must_use]
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$format => $name,)*
                }
            }
        }
    };
}

formats! {
    /// Binary data in base64.
    Base64 = "base64",
    /// Binary data in the base64 of URLs.
    Base64Url = "base64_url",
    /// One character.
    Character = "character",
    /// A date, such as `2025-01-31`.
    Date = "date",
    /// A date and a time with no offset.
    DateTime = "date_time",
    /// A decimal number, which is also read from a JSON number.
    Decimal = "decimal",
    /// A duration, such as `PT1H30M`.
    Duration = "duration",
    /// An e-mail address.
    Email = "email",
    /// A `file` URL.
    FileUrl = "file_url",
    /// Binary data in hexadecimal.
    Hex = "hex",
    /// An `http` or `https` URL.
    HttpUrl = "http_url",
    /// A duration with units, such as `1m 30s`.
    HumanDuration = "human_duration",
    /// An e-mail address in any script.
    IdnEmail = "idn_email",
    /// An IP address of either version.
    Ip = "ip",
    /// An IPv4 address.
    Ipv4 = "ipv4",
    /// An IPv6 address.
    Ipv6 = "ipv6",
    /// A regular expression.
    Regex = "regex",
    /// An IP address and a port.
    Socket = "socket",
    /// An IPv4 address and a port.
    SocketV4 = "socket_v4",
    /// An IPv6 address and a port.
    SocketV6 = "socket_v6",
    /// A time of day with no offset.
    Time = "time",
    /// A date and a time with an offset.
    Timestamp = "timestamp",
    /// An absolute URL.
    Url = "url",
    /// A UUID with hyphens.
    Uuid = "uuid",
}
