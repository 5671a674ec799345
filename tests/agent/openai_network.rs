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
use crate::server::{answer, read_call, serve};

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
    let client = OpenAi::new(url, "small");
    println!("{:?}", Agent::<Rating>::new(client).run_sync(""));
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
    let (trusting, wary) = (call(&variables), call(&[]));
    assert!(trusting.contains("Parsed"), "{trusting}");
    assert!(wary.contains("UnknownIssuer"), "{wary}");
}

#[test]
#[cfg(unix)]
fn a_proxy_serves_only_its_own_scheme() {
    if is_child() {
        return;
    }
    // This spelling of the loopback address is one that the client does not exempt from proxies.
    let url = serve(|_| answer(GOOD)).replace("127.0.0.1", "127.1");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let proxy = format!("http://{}", listener.local_addr().unwrap());
    // The proxy hangs up on everyone, so a call that succeeds did not use it.
    thread::spawn(move || listener.incoming().for_each(drop));

    for (variables, is_direct) in [
        (&[("HTTPS_PROXY", &*proxy)][..], true),
        (&[("HTTP_PROXY", &proxy), ("NO_PROXY", "127.1")], true),
        (&[("http_proxy", &proxy)], false),
        (&[("ALL_PROXY", &proxy)], false),
    ] {
        let output = call_from_child("a_proxy_serves_only_its_own_scheme", &url, variables);
        let expected = if is_direct {
            "Parsed"
        } else {
            "the call to the model failed"
        };
        assert!(output.contains(expected), "{variables:?}: {output}");
    }
}
