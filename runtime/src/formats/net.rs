//! IP and socket addresses. The standard library already refuses leading zeros and zone ids.

use std::borrow::Cow;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};

use schemars::json_schema;

use super::{Reason, TextFormat, wire_format};
use crate::model::Format;

macro_rules! address {
    ($($ty:ty: $noun:literal, $example:literal, $keywords:tt;)*) => {$(
        impl TextFormat for $ty {
            const FORMAT: &'static Format = &Format {
                noun: $noun,
                example: $example,
                keywords: || json_schema!($keywords),
            };

            fn parse(text: &str) -> Result<Self, Reason> {
                text.parse().map_err(|_| "")
            }

            fn render(&self) -> Result<Cow<'_, str>, Reason> {
                Ok(self.to_string().into())
            }
        }

        wire_format!($ty);
    )*};
}

address! {
    Ipv4Addr: "an IPv4 address", "192.0.2.1", { "format": "ipv4" };
    Ipv6Addr: "an IPv6 address", "2001:db8::1", { "format": "ipv6" };
    IpAddr: "an IP address", "192.0.2.1", { "anyOf": [{ "format": "ipv4" }, { "format": "ipv6" }] };
    SocketAddr: "an IP address and a port", "192.0.2.1:80",
        { "description": "An IP address and a port, as in 192.0.2.1:80 or [2001:db8::1]:80." };
    SocketAddrV4: "an IPv4 address and a port", "192.0.2.1:80",
        { "description": "An IPv4 address and a port, as in 192.0.2.1:80." };
    SocketAddrV6: "an IPv6 address and a port", "[2001:db8::1]:80",
        { "description": "An IPv6 address and a port, as in [2001:db8::1]:80." };
}
