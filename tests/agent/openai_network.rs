//! Certificates and proxies. They come from the environment, so the client runs in a child process.

use std::io::Write;
use std::net::TcpListener;
use std::process::Command;
use std::sync::Arc;
use std::{env, fs, thread};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use typefence::agent::{Agent, OpenAi};

use crate::script::{GOOD, Rating};
use crate::server::{answer, read_call};

const URL: &str = "TYPEFENCE_TEST_URL";

/// Runs `test` again with only these variables, and gives what [`is_child`] printed there.
fn call_from_child(test: &str, url: &str, variables: &[(&str, &str)]) -> String {
    let mut child = Command::new(env::current_exe().unwrap());
    child.args(["--exact", &format!("openai_network::{test}"), "--nocapture"]);
    for (name, _) in env::vars_os() {
        let lower = name.to_string_lossy().to_lowercase();
        if lower.ends_with("_proxy") || lower.starts_with("ssl_cert_") {
            child.env_remove(name);
        }
    }
    let output = child.env(URL, url).envs(variables.iter().copied()).output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

/// In the child, makes the call and prints how it went.
fn is_child() -> bool {
    let Ok(url) = env::var(URL) else {
        return false;
    };
    let client = OpenAi::new(url, "small").sleep_with(|_| println!("repeated"));
    match Agent::<Rating>::new(client).run_sync("") {
        Ok(run) => println!("{:?}", run.outcome()),
        Err(error) => println!("{error}"),
    }
    true
}

/// The URL of an HTTPS server, and the certificate of its own authority.
fn https_server() -> (String, String) {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    (authority.distinguished_name).push(DnType::CommonName, "Test authority");
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
    let key = KeyPair::generate().unwrap();
    let leaf = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    let leaf = leaf.signed_by(&key, &authority).unwrap();
    let key = PrivateKeyDer::Pkcs8(key.serialize_der().into());
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let config =
        ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config = config.unwrap().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![leaf.into()], key).unwrap());

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/v1", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut socket in listener.incoming().flatten() {
            let mut tls = ServerConnection::new(Arc::clone(&config)).unwrap();
            if tls.complete_io(&mut socket).is_ok() {
                let mut stream = StreamOwned::new(tls, socket);
                read_call(&mut stream);
                stream.write_all(answer(GOOD).as_bytes()).unwrap();
                stream.conn.send_close_notify();
                stream.flush().unwrap();
            }
        }
    });
    (url, authority.pem())
}

#[test]
fn https_trusts_the_systems_certificates() {
    if is_child() {
        return;
    }
    let (url, authority) = https_server();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, authority).unwrap();
    let call =
        |variables| call_from_child("https_trusts_the_systems_certificates", &url, variables);

    let variables = [("SSL_CERT_FILE", file.path().to_str().unwrap())];
    let trusting = call(&variables);
    let wary = call(&[]);
    assert!(trusting.contains("Parsed"), "{trusting}");
    assert!(wary.contains("UnknownIssuer"), "{wary}");
    assert!(!wary.contains("repeated"), "{wary}");
}

#[cfg(target_os = "linux")]
mod proxies {
    use std::io::Read;

    use super::*;
    use crate::server::{head, serve};

    /// A proxy's own response, which shows that a call went through it.
    fn proxied() -> String {
        head(418, "text/plain") + "through the proxy"
    }

    fn socks_proxy() -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("socks5://{}", listener.local_addr().unwrap());
        thread::spawn(move || {
            for mut socket in listener.incoming().flatten() {
                // The greeting offers one method, and the request names an IPv4 address and a port.
                socket.read_exact(&mut [0; 3]).unwrap();
                socket.write_all(&[5, 0]).unwrap();
                socket.read_exact(&mut [0; 10]).unwrap();
                socket.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
                read_call(&socket);
                socket.write_all(proxied().as_bytes()).unwrap();
            }
        });
        url
    }

    #[test]
    fn a_proxy_serves_its_own_scheme_and_never_loopback() {
        if is_child() {
            return;
        }
        let loopback = serve(|_| answer(GOOD));
        // Linux takes this address for the same server, but it is not exempt from proxies.
        let remote = loopback.replace("127.0.0.1", "0.0.0.0");
        let proxy = serve(|_| proxied()).replace("/v1", "");
        let socks = socks_proxy();

        for (url, variables, is_direct) in [
            (&remote, &[("HTTPS_PROXY", &*proxy)][..], true),
            (
                &remote,
                &[("HTTP_PROXY", &proxy), ("NO_PROXY", "0.0.0.0")],
                true,
            ),
            (&remote, &[("http_proxy", &proxy)], false),
            (&remote, &[("ALL_PROXY", &proxy)], false),
            (&remote, &[("all_proxy", &socks)], false),
            (&loopback, &[("ALL_PROXY", &proxy)], true),
        ] {
            let test = "proxies::a_proxy_serves_its_own_scheme_and_never_loopback";
            let output = call_from_child(test, url, variables);
            let expected = if is_direct {
                "Parsed"
            } else {
                "HTTP 418: through the proxy"
            };
            assert!(output.contains(expected), "{variables:?}: {output}");
        }
    }
}
