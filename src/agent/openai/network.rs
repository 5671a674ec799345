//! The proxy and the certificates that the environment gives a client.

use std::env;
use std::sync::LazyLock;

use ureq::Proxy;
use ureq::http::Uri;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use super::endpoint::Endpoint;

pub(super) fn client(endpoint: &Endpoint) -> ureq::Agent {
    let uri = endpoint.uri();
    let proxy = uri
        .as_ref()
        .filter(|_| !endpoint.is_loopback())
        .and_then(proxy);
    let mut config = ureq::Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        .proxy(proxy);
    if uri.is_some_and(|uri| uri.scheme_str() == Some("https")) {
        config = config.tls_config(TlsConfig::builder().root_certs(ROOTS.clone()).build());
    }
    config.build().new_agent()
}

/// The proxy for this URL's scheme. ureq would take that of any scheme.
fn proxy(uri: &Uri) -> Option<Proxy> {
    if Proxy::try_from_env()?.is_no_proxy(uri) {
        return None;
    }
    let own = format!("{}_proxy", uri.scheme_str()?);
    let names = [&own, &own.to_uppercase(), "all_proxy", "ALL_PROXY"];
    (names.into_iter()).find_map(|name| Proxy::new(&env::var(name).ok()?).ok())
}

/// The system's roots, and Mozilla's too, since a container may have none of its own.
static ROOTS: LazyLock<RootCerts> = LazyLock::new(|| {
    let system = rustls_native_certs::load_native_certs().certs;
    let all = system
        .iter()
        .chain(webpki_root_certs::TLS_SERVER_ROOT_CERTS);
    all.map(|root| Certificate::from_der(root).to_owned())
        .into()
});
