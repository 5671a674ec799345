//! An HTTP server on a free loopback port, which takes one call.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread::{self, JoinHandle};

use typefence::agent::OpenAi;
use typefence::prelude::*;
use typefence::serde_json::Value;

pub struct Server {
    pub url: String,
    thread: JoinHandle<Call>,
}

pub struct Call {
    /// The request line and the headers.
    pub head: String,
    pub body: Value,
}

impl Server {
    pub fn start(respond: impl FnOnce(&mut TcpStream) + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let thread = thread::spawn(move || {
            let (mut socket, _) = listener.accept().unwrap();
            let call = read_call(&socket);
            respond(&mut socket);
            call
        });
        Self { url, thread }
    }

    pub fn answering(status: u16, content_type: &str, body: &str) -> Self {
        let response = head(status, content_type) + body;
        Self::start(move |socket| socket.write_all(response.as_bytes()).unwrap())
    }

    pub fn client(&self) -> OpenAi {
        OpenAi::new(&self.url, "small")
    }

    pub fn call(self) -> Call {
        self.thread.join().unwrap()
    }
}

/// The start of a response whose body ends when the connection does.
pub fn head(status: u16, content_type: &str) -> String {
    format!("HTTP/1.1 {status} X\r\ncontent-type: {content_type}\r\nconnection: close\r\n\r\n")
}

fn read_call(socket: &TcpStream) -> Call {
    let (mut reader, mut head) = (BufReader::new(socket), String::new());
    while reader.read_line(&mut head).unwrap() > "\r\n".len() {}
    let length = (head.lines()).find_map(|line| line.strip_prefix("content-length: "));
    let mut body = vec![0; length.unwrap().parse().unwrap()];
    reader.read_exact(&mut body).unwrap();
    let body = Value::from_json_bytes(&body).unwrap();
    Call { head, body }
}
