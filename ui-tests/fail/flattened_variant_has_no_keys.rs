use typefence::prelude::*;

#[boundary(untagged)]
enum Socket {
    Tcp { port: u16 },
    Unix(String),
}

#[boundary]
struct Server {
    #[field(flatten)]
    socket: Socket,
}

fn main() {}
