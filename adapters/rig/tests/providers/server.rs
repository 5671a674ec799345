//! An HTTP server on a free loopback port, which gives its responses in order.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use typefence::serde_json::{self, Value};

pub enum Response {
    Json(Value),
    Events(Vec<Value>),
    Status(u16, Value),
    HangUp,
}

pub struct Server {
    pub url: String,
    calls: Receiver<(String, Value)>,
}

impl Server {
    pub fn start(responses: Vec<Response>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (record, calls) = mpsc::channel();
        thread::spawn(move || {
            for response in responses {
                let (mut socket, _) = listener.accept().unwrap();
                let mut reader = BufReader::new(&socket);
                let mut head = String::new();
                while reader.read_line(&mut head).unwrap() > "\r\n".len() {}
                let length = (head.lines()).find_map(|line| line.strip_prefix("content-length: "));
                let mut body = vec![0; length.unwrap().parse().unwrap()];
                reader.read_exact(&mut body).unwrap();
                let _ = record.send((head, serde_json::from_slice(&body).unwrap()));
                socket.write_all(response.text().as_bytes()).unwrap();
            }
        });
        Self { url, calls }
    }

    /// The head and the body of each call so far.
    pub fn calls(&self) -> Vec<(String, Value)> {
        self.calls.try_iter().collect()
    }
}

impl Response {
    fn text(&self) -> String {
        let event = |data: &Value| match data["type"].as_str() {
            Some(name) => format!("event: {name}\ndata: {data}\n\n"),
            None if data == "[DONE]" => "data: [DONE]\n\n".into(),
            None => format!("data: {data}\n\n"),
        };
        let (status, content_type, body) = match self {
            Self::HangUp => return String::new(),
            Self::Json(body) => (200, "application/json", body.to_string()),
            Self::Status(status, body) => (*status, "application/json", body.to_string()),
            Self::Events(events) => (200, "text/event-stream", events.iter().map(event).collect()),
        };
        let head = format!("HTTP/1.1 {status} X\r\ncontent-type: {content_type}\r\n");
        format!("{head}connection: close\r\n\r\n{body}")
    }
}
