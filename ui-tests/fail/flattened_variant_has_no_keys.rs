use typefence::prelude::*;

#[boundary(untagged)]
enum Socket {
    Tcp { port: u16 },
    Unix { path: String },
}

#[boundary]
struct Server {
    #[field(flatten)]
    socket: Socket,
}

fn main() {}
