//! IP and socket addresses. The standard library already refuses leading zeros and zone ids.

use std::borrow::Cow;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};

use schemars::json_schema;

use super::{TextFormat, wire_format};
use crate::model::{Format, Grammar};
use crate::problem::Reason;

macro_rules! address {
    ($($ty:ty: $format:ident, $example:literal, $fault:expr, $keywords:tt;)*) => {$(
        impl TextFormat for $ty {
            const GRAMMAR: &'static Grammar = &Grammar {
                format: Format::$format,
                example: $example,
                keeps_offset: false,
                keywords: || json_schema!($keywords),
            };

            fn parse(text: &str) -> Result<Self, Reason> {
                text.parse().map_err(|_| $fault(text))
            }

            fn render(&self) -> Result<Cow<'_, str>, Reason> {
                Ok(self.to_string().into())
            }
        }

        wire_format!($ty);
    )*};
}

address! {
    Ipv4Addr: Ipv4, "192.0.2.1", ip_fault, { "format": "ipv4" };
    Ipv6Addr: Ipv6, "2001:db8::1", ip_fault, { "format": "ipv6" };
    IpAddr: Ip, "192.0.2.1", ip_fault, { "anyOf": [{ "format": "ipv4" }, { "format": "ipv6" }] };
    SocketAddr: Socket, "192.0.2.1:80", socket_fault,
        { "description": "An IP address and a port, as in 192.0.2.1:80 or [2001:db8::1]:80." };
    SocketAddrV4: SocketV4, "192.0.2.1:80", socket_fault,
        { "description": "An IPv4 address and a port, as in 192.0.2.1:80." };
    SocketAddrV6: SocketV6, "[2001:db8::1]:80", socket_fault,
        { "description": "An IPv6 address and a port, as in [2001:db8::1]:80." };
}

/// Why an IP address was refused. The standard library does not say.
fn ip_fault(text: &str) -> Reason {
    let starts_with_address = |separator: char| {
        let before = text.split_once(separator).map(|(before, _)| before);
        before.is_some_and(|before| before.parse::<IpAddr>().is_ok())
    };
    if text.parse::<IpAddr>().is_ok() {
        Reason::OtherIpVersion
    } else if text.parse::<SocketAddr>().is_ok() {
        Reason::HasPort
    } else if starts_with_address('/') {
        Reason::Network
    } else if starts_with_address('%') {
        Reason::Zone
    } else if text.matches(':').count() > 1 && !text.contains('/') {
        Reason::InvalidIpv6
    } else if text.starts_with(char::is_alphabetic) {
        Reason::HostName
    } else {
        Reason::InvalidIpv4
    }
}

fn socket_fault(text: &str) -> Reason {
    let is_address = |text: &str| text.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    let Some((host, _)) = text.rsplit_once(':').filter(|_| !text.ends_with(']')) else {
        return Reason::NoPort;
    };
    if text.parse::<SocketAddr>().is_ok() {
        Reason::OtherIpVersion
    } else if format!("{host}:0").parse::<SocketAddr>().is_ok() {
        Reason::InvalidPort
    } else if is_address(text) || is_address(host) {
        Reason::Brackets
    } else {
        ip_fault(host.trim_matches(['[', ']']))
    }
}
