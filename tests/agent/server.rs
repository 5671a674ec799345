//! An HTTP server on a free loopback port, which takes one call or a series.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use typefence::agent::OpenAi;
use typefence::prelude::*;
use typefence::serde_json::{Value, json};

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
        // This server is gone after one call.
        OpenAi::new(&self.url, "small").max_retries(0)
    }

    pub fn call(self) -> Call {
        self.thread.join().unwrap()
    }
}

/// The start of a response whose body ends when the connection does.
pub fn head(status: u16, content_type: &str) -> String {
    format!("HTTP/1.1 {status} X\r\ncontent-type: {content_type}\r\nconnection: close\r\n\r\n")
}

/// Answers each call with the whole response that `respond` gives, for as long as the test runs.
pub fn serve(mut respond: impl FnMut(Call) -> String + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/v1", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut socket in listener.incoming().flatten() {
            let response = respond(read_call(&socket));
            socket.write_all(response.as_bytes()).unwrap();
        }
    });
    url
}

/// A client whose calls get these responses in order, and the calls that it has made.
pub fn series(responses: Vec<String>) -> (OpenAi, Receiver<Call>) {
    let (record, calls) = mpsc::channel();
    let mut responses = responses.into_iter();
    let url = serve(move |call| {
        let _ = record.send(call);
        responses.next().unwrap_or_default()
    });
    (OpenAi::new(url, "small"), calls)
}

/// A whole response with one message, which is billed as 12 tokens in and 5 out.
pub fn reply(message: &Value, finish_reason: &str) -> String {
    let choice = json!({ "message": message, "finish_reason": finish_reason });
    let usage = json!({ "prompt_tokens": 12, "completion_tokens": 5 });
    head(200, "application/json") + &json!({ "choices": [choice], "usage": usage }).to_string()
}

pub fn answer(text: &str) -> String {
    reply(&json!({ "content": text }), "stop")
}

pub fn read_call(socket: impl Read) -> Call {
    let mut reader = BufReader::new(socket);
    let mut head = String::new();
    while reader.read_line(&mut head).unwrap() > "\r\n".len() {}
    let length = (head.lines()).find_map(|line| line.strip_prefix("content-length: "));
    let mut body = vec![0; length.unwrap().parse().unwrap()];
    reader.read_exact(&mut body).unwrap();
    let body = Value::from_json_bytes(&body).unwrap();
    Call { head, body }
}
