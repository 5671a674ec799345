use typefence::prelude::*;

#[boundary(ge = 1)]
struct Port(u16);

#[boundary]
struct Limits {
    #[field(le = 10)]
    tries: u8,
}

#[boundary(unsealed)]
struct Server {
    port: Port,
    #[field(flatten)]
    limits: Limits,
}

fn change(server: &mut Server) {
    *server.port = 0;
    server.limits.tries = 11;
}

fn main() {}
