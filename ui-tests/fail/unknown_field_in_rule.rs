use typefence::prelude::*;

#[boundary]
#[rule(when = tsl, requires(certificate))]
#[rule(when = tls, requires(certficate))]
#[rule(holds = port > 0, message = "{prot} is zero")]
#[rule(holds = self.port > 0)]
struct Listener {
    port: u16,
    tls: bool,
    certificate: Option<String>,
}

fn main() {}
