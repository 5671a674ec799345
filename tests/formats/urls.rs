use typefence::types::{FileUrl, HttpUrl};
use typefence::{Mode, Parser, boundary};
use url::Url;

use crate::{cannot_write, keeps, parse, refuses, rewrites};

#[test]
fn any_scheme() {
    keeps::<Url>(&[
        "mailto:ops@example.com",
        "urn:isbn:0451450523",
        "postgres://db.example:5432/app",
        "http://[2001:db8::1]/a%20b?q#f",
        "http://192.0.2.1/",
    ]);
    rewrites::<Url>(&[("HTTP://Example.COM:80/a/../b", "http://example.com/b")]);
    refuses::<Url>(
        "does not start with a scheme",
        &[
            "",
            "/docs",
            "//example.com",
            "example.com",
            "192.0.2.1:80",
            "/a:b",
        ],
    );
}

#[test]
fn what_can_mean_only_itself_is_percent_encoded() {
    for (sent, encoded) in [
        ("file:///app/[id]/page.tsx", "file:///app/%5Bid%5D/page.tsx"),
        ("file:///home/josé/a.rs", "file:///home/jos%C3%A9/a.rs"),
        (
            "https://x.example/a?size[w]=1",
            "https://x.example/a?size%5Bw%5D=1",
        ),
        (
            r"http://[::1]:81/100%?a\b|%20#c#d",
            "http://[::1]:81/100%25?a%5Cb%7C%20#c%23d",
        ),
        (
            "postgres://u:p^w@db.example/app",
            "postgres://u:p%5Ew@db.example/app",
        ),
        ("data:,{}", "data:,%7B%7D"),
    ] {
        assert_eq!(parse::<Url>(sent).unwrap().as_str(), encoded);
        assert!(
            Parser::new()
                .mode(Mode::Exact)
                .value::<Url>(&sent.into())
                .is_err()
        );
        keeps::<Url>(&[encoded]);
    }
}

#[test]
fn nothing_is_mended() {
    refuses::<Url>(
        "percent-encoded",
        &[
            "http://example.com/a b",
            r"http://example.com\a",
            r"C:\Users\ann",
            "note: no URL",
            "http://example.com/a\u{a0}b",
            "http://example.com/\n",
            "http://exam\tple.com",
        ],
    );
    refuses::<Url>("Punycode", &["http://exämple.com"]);
    refuses::<Url>("start with a scheme", &[" http://example.com"]);
    refuses::<Url>(
        ":// and a host",
        &[
            "http:example.com",
            "https:/example.com",
            "wss:///example.com",
            "http://",
        ],
    );
    refuses::<Url>(
        "four decimal numbers",
        &[
            "http://0300.0.2.1",
            "http://192.0.513",
            "http://3221225985",
            "http://0xc0.0.2.1",
            "http://192.0.2.1.",
            "http://%31%39%32.0.2.1",
        ],
    );
    refuses::<Url>(
        "at most 65535",
        &["http://example.com:65536", "http://example.com:http"],
    );
    refuses::<Url>(
        "host is not valid",
        &[
            "http://192.0.2.256",
            "http://[v1.a]",
            "http://[::1",
            "http://{host}/",
        ],
    );
    refuses::<Url>("start with /", &["file:data.db"]);
    refuses::<Url>("when it is normalized", &["http://a%7Bb.example"]);
}

#[test]
fn a_url_that_is_no_uri_is_encoded_by_new_and_never_written_bare() {
    #[boundary]
    struct Link(Url);

    let url = Url::parse("https://example.com/?a|b").unwrap();
    let encoded = "https://example.com/?a%7Cb";
    assert_eq!(HttpUrl::try_from(url.clone()).unwrap().as_str(), encoded);
    assert_eq!(Link::new(url.clone()).unwrap().as_str(), encoded);
    cannot_write("percent-encoded", url);
}

#[test]
fn narrower_types_hold_to_their_scheme() {
    keeps::<HttpUrl>(&["https://example.com/v1"]);
    rewrites::<HttpUrl>(&[("HTTP://example.com", "http://example.com/")]);
    refuses::<HttpUrl>(
        "it has another scheme",
        &["ftp://example.com", "localhost:8080", "httpx://example.com"],
    );
    keeps::<FileUrl>(&["file:///srv/data.db", "file://host.example/share"]);
    rewrites::<FileUrl>(&[("file:/srv", "file:///srv")]);
    refuses::<FileUrl>("file URL", &["/srv", "https://example.com/"]);
}

#[test]
fn a_password_is_kept_but_not_shown() {
    let text = "https://app:hunter2@example.com:8443/a@b";
    let url: HttpUrl = text.parse().unwrap();
    assert_eq!(
        format!("{url:?}"),
        r#"HttpUrl("https://app:**********@example.com:8443/a@b")"#
    );
    assert_eq!(
        (url.to_string().as_str(), url.password()),
        (text, Some("hunter2"))
    );
    assert_eq!(
        format!("{:?}", HttpUrl::new("https://h/?password=hunter2").unwrap()),
        r#"HttpUrl("https://h/?password=**********")"#
    );
    for bad in [
        "ftp://app:hunter2@example.com",
        "https:/app:hunter2@example.com",
        "https//app:hunter2@example.com",
        "app:hunter2@example.com",
        "https://app:hunter2 @example.com",
    ] {
        assert!(
            !parse::<HttpUrl>(bad)
                .unwrap_err()
                .to_string()
                .contains("hunter2")
        );
    }
}

#[test]
fn conversions() {
    let text = "file:///srv/a@b";
    let url = FileUrl::try_from(text).unwrap();
    assert_eq!(format!("{url:?}"), r#"FileUrl("file:///srv/a@b")"#);
    assert_eq!(url.as_ref(), text);
    assert_eq!(String::from(url.clone()), text);
    assert_eq!(FileUrl::try_from(url.clone().into_url()).as_ref(), Ok(&url));
    assert_eq!(Url::from(url).as_str(), text);
}
