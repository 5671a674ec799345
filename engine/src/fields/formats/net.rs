//! IP and socket addresses. The standard library already refuses leading zeros and zone ids.

use std::borrow::Cow;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};

use schemars::json_schema;

use super::{TextFormat, wire_format};
use crate::model::{Format, Grammar};
use crate::problem::Reason;

macro_rules! address {
    ($($ty:ty: $format:ident, $example:literal, $keywords:tt;)*) => {$(
        impl TextFormat for $ty {
            const GRAMMAR: &'static Grammar = &Grammar {
                format: Format::$format,
                example: $example,
                keywords: || json_schema!($keywords),
            };

            fn parse(text: &str) -> Result<Self, Reason> {
                text.parse().map_err(|_| Reason::Unlike)
            }

            fn render(&self) -> Result<Cow<'_, str>, Reason> {
                Ok(self.to_string().into())
            }
        }

        wire_format!($ty);
    )*};
}

address! {
    Ipv4Addr: Ipv4, "192.0.2.1", { "format": "ipv4" };
    Ipv6Addr: Ipv6, "2001:db8::1", { "format": "ipv6" };
    IpAddr: Ip, "192.0.2.1", { "anyOf": [{ "format": "ipv4" }, { "format": "ipv6" }] };
    SocketAddr: Socket, "192.0.2.1:80",
        { "description": "An IP address and a port, as in 192.0.2.1:80 or [2001:db8::1]:80." };
    SocketAddrV4: SocketV4, "192.0.2.1:80",
        { "description": "An IPv4 address and a port, as in 192.0.2.1:80." };
    SocketAddrV6: SocketV6, "[2001:db8::1]:80",
        { "description": "An IPv6 address and a port, as in [2001:db8::1]:80." };
}
