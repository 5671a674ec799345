use typefence::types::{FileUrl, HttpUrl};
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
        "absolute URL",
        &[
            "",
            "/docs",
            "//example.com",
            "example.com",
            "http://example.com/%zz",
        ],
    );
}

#[test]
fn nothing_is_mended() {
    refuses::<Url>(
        "percent-encoded",
        &[
            "http://example.com/a b",
            r"http://example.com\a",
            "http://exämple.com",
            "http://example.com/\n",
            "http://exam\tple.com",
        ],
    );
    refuses::<Url>("absolute URL", &[" http://example.com"]);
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
    refuses::<Url>("at most 65535", &["http://example.com:65536"]);
    refuses::<Url>(
        "host is not valid",
        &["http://192.0.2.256", "http://[v1.a]"],
    );
    refuses::<Url>("start with /", &["file:data.db"]);
    refuses::<Url>("when it is normalized", &["http://a%7Bb.example"]);
}

#[test]
fn a_url_that_is_no_uri_is_not_written() {
    let url = Url::parse("https://example.com/?a|b").unwrap();
    assert!(HttpUrl::try_from(url.clone()).is_err());
    cannot_write("percent-encoded", url);
}

#[test]
fn narrower_types_hold_to_their_scheme() {
    keeps::<HttpUrl>(&["https://example.com/v1"]);
    rewrites::<HttpUrl>(&[("HTTP://example.com", "http://example.com/")]);
    refuses::<HttpUrl>(
        "http or https",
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
