use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};

use typefence::types::{Bytes, Email};
use uuid::Uuid;

use crate::{keeps, refuses, rewrites};

#[test]
fn ip_addresses() {
    keeps::<Ipv4Addr>(&["192.0.2.1", "0.0.0.0"]);
    refuses::<Ipv4Addr>(
        "IPv4",
        &[
            "192.0.2.01",
            "192.0.2",
            "192.0.2.256",
            "0xc0.0.2.1",
            "192.0.2.١",
            "192.0.2.1/24",
            "::1",
        ],
    );
    rewrites::<Ipv6Addr>(&[
        ("2001:0DB8:0:0:0:0:0:1", "2001:db8::1"),
        ("::ffff:c000:201", "::ffff:192.0.2.1"),
    ]);
    refuses::<Ipv6Addr>(
        "IPv6",
        &[
            "fe80::1%eth0",
            "[::1]",
            "1::2::3",
            "12345::",
            "::ffff:192.0.2.01",
            "192.0.2.1",
        ],
    );
    keeps::<IpAddr>(&["192.0.2.1", "2001:db8::1"]);
    refuses::<IpAddr>("IP address", &["localhost", ""]);
}

#[test]
fn socket_addresses() {
    keeps::<SocketAddr>(&["192.0.2.1:80", "[2001:db8::1]:0"]);
    refuses::<SocketAddr>(
        "and a port",
        &[
            "192.0.2.1",
            "192.0.2.1:65536",
            "192.0.2.1:+80",
            "192.0.2.1:٨٠",
            "example.com:80",
            "2001:db8::1:80",
        ],
    );
    keeps::<SocketAddrV4>(&["192.0.2.1:65535"]);
    refuses::<SocketAddrV4>("IPv4", &["[2001:db8::1]:80"]);
    keeps::<SocketAddrV6>(&["[2001:db8::1]:80", "[fe80::1%2]:80"]);
    refuses::<SocketAddrV6>("IPv6", &["192.0.2.1:80"]);
}

#[test]
fn email_addresses() {
    keeps::<Email>(&[
        "Ops+tag@Example.com",
        "a@localhost",
        r#"""@example.com"#,
        r#""a b@c"@example.com"#,
        "a@[192.0.2.1]",
        "a@[IPv6:2001:db8::1]",
    ]);
    refuses::<Email>(
        "e-mail address",
        &[
            "",
            "ops",
            "@example.com",
            "ops@",
            ".a@example.com",
            "a..b@example.com",
            "a b@example.com",
            "a@-example.com",
            "a@exa_mple.com",
            "a@example.com.",
            "a@[192.0.2.300]",
            "a@example.com, b@example.com",
        ],
    );
    refuses::<Email>(
        "ASCII",
        &[
            "é@example.com",
            "a@exämple.com",
            "\"a\tb\"@example.com",
            "a@example.com\n",
        ],
    );
    refuses::<Email>("display name", &["Ops <ops@example.com>"]);
    refuses::<Email>("IPv6 domain", &["a@[2001:db8::1]"]);
    let local = "a".repeat(64);
    keeps::<Email>(&[&format!("{local}@example.com")]);
    refuses::<Email>("more than 64", &[&format!("a{local}@example.com")]);
    refuses::<Email>("254", &[&format!("{local}@{}com", "example.".repeat(24))]);

    let quoted = Email::new(r#""a@b"@example.com"#).unwrap();
    assert_eq!(
        (quoted.local_part(), quoted.domain()),
        (r#""a@b""#, "example.com")
    );
}

#[test]
fn a_refused_address_gets_its_reason() {
    refuses::<IpAddr>(
        "from 0 to 255",
        &["192.0.2.01", "192.0.2", "192.0.2.256", ""],
    );
    refuses::<IpAddr>("eight groups", &["1::2::3", "[::1]", "fe80:::1"]);
    refuses::<IpAddr>("not looked up", &["localhost"]);
    refuses::<IpAddr>("prefix length", &["192.0.2.0/24", "2001:db8::/32"]);
    refuses::<IpAddr>("a zone", &["fe80::1%eth0"]);
    refuses::<IpAddr>("cannot have a port", &["192.0.2.1:80", "[::1]:80"]);
    refuses::<Ipv4Addr>("other IP version", &["::1"]);

    refuses::<SocketAddr>("has no port", &["192.0.2.1", "[::1]"]);
    refuses::<SocketAddr>("at most 65535", &["192.0.2.1:65536", "[::1]:http"]);
    refuses::<SocketAddr>("in brackets", &["2001:db8::1:80", "[192.0.2.1]:80"]);
    refuses::<SocketAddr>("not looked up", &["localhost:80"]);
    refuses::<SocketAddr>("from 0 to 255", &["192.0.2:80", ":80"]);
    refuses::<SocketAddrV6>("other IP version", &["192.0.2.1:80"]);

    refuses::<Email>("has no @", &["", "ops"]);
    refuses::<Email>(
        "before the @",
        &["@example.com", "a..b@example.com", "a b@example.com"],
    );
    refuses::<Email>("after the @", &["ops@", "a@exa_mple.com", "a@example.com."]);
}

#[test]
fn uuids() {
    let id = "3f2b8c1e-7a4d-4e9b-b6c0-5d1a2e8f9c47";
    keeps::<Uuid>(&[id, "00000000-0000-0000-0000-000000000000"]);
    rewrites::<Uuid>(&[(&id.to_uppercase(), id)]);
    refuses::<Uuid>(
        "UUID",
        &[
            &id.replace('-', ""),
            &format!("{{{id}}}"),
            &format!("urn:uuid:{id}"),
            &id.replace('f', "g"),
            &id.replace("e-7", "-e7"),
            &id.replace("47", "٤"),
        ],
    );
}

#[test]
fn characters() {
    keeps::<char>(&["x", "💩", "\n"]);
    refuses::<char>("single character", &["", "ab", "e\u{301}"]);
}

#[test]
fn base64() {
    keeps::<Bytes>(&["", "aA==", "aGk=", "+/+/"]);
    refuses::<Bytes>(
        "base64",
        &["aGk", "aGl=", "-_-_", "aG k=", "aGk=\n", "aA==aA==", "===="],
    );
}
