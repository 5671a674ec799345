use typefence::prelude::*;

#[boundary(fields_derive(bon::Builder))]
struct Server {
    host: String,
    port: u16,
}

fn main() {
    let _ = Server::new(ServerFields::builder().port(80).build());
}
