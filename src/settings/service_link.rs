//! The variables that Kubernetes sets for each service, which collide with a prefix of that name.

use std::net::SocketAddr;

pub const ADVICE: &str = "Kubernetes service links are the likely cause, \
    so set `enableServiceLinks: false` in the pod or rename the service";

/// Whether this is like `APP_PORT=tcp://10.0.0.11:80`.
pub fn is_address(name: &str, value: &str) -> bool {
    let is_link = |(scheme, address): (&str, &str)| {
        matches!(scheme, "tcp" | "udp" | "sctp") && address.parse::<SocketAddr>().is_ok()
    };
    name.ends_with("_PORT") && value.split_once("://").is_some_and(is_link)
}

/// Whether the name is like `APP_SERVICE_HOST` or `APP_PORT_80_TCP_ADDR`.
pub fn is_name(name: &str) -> bool {
    let words: Vec<_> = name.split('_').collect();
    (0..words.len()).any(|at| match words[at..] {
        ["SERVICE", "HOST"] | ["SERVICE", "PORT", ..] => true,
        ["PORT", port, "TCP" | "UDP" | "SCTP", ..] => port.parse::<u16>().is_ok(),
        _ => false,
    })
}
