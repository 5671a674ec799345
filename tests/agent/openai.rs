use std::io::{Read, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use typefence::agent::{Agent, AgentError, Event, OpenAi, OpenAiError, Outcome, Run, Usage};
use typefence::dialect::Dialect;
use typefence::serde_json::{Value, json};

use crate::script::{GOOD, Rating, rating};
use crate::server::{Server, head, read_call};

const JSON: &str = "application/json";
const EVENTS: &str = "text/event-stream; charset=utf-8";
const KEY: &str = "sk-test-0123456789";

fn completion(message: &Value, finish_reason: &str) -> String {
    let choice = json!({ "message": message, "finish_reason": finish_reason });
    let usage = json!({ "prompt_tokens": 12, "completion_tokens": 5 });
    json!({ "choices": [choice], "usage": usage }).to_string()
}

fn good_server() -> Server {
    let message = json!({ "content": GOOD, "refusal": null });
    Server::answering(200, JSON, &completion(&message, "stop"))
}

fn chunk(delta: &Value, finish_reason: Option<&str>) -> String {
    let choice = json!({ "delta": delta, "finish_reason": finish_reason });
    format!("data: {}\n\n", json!({ "choices": [choice] }))
}

fn piece(text: &str) -> String {
    chunk(&json!({ "content": text }), None)
}

fn run(client: OpenAi) -> Result<Run<Rating>, AgentError> {
    Ok(Agent::new(client).run_sync("Sturdy.")?)
}

fn stream(client: OpenAi) -> (Result<Run<Rating>, AgentError>, Vec<String>) {
    let mut pieces = Vec::new();
    let run = Agent::new(client).stream_sync("Sturdy.", |event| {
        if let Event::Text(text) = event {
            pieces.push(text.to_owned());
        }
    });
    (run.map_err(AgentError::from), pieces)
}

fn transport(result: Result<Run<Rating>, AgentError>) -> OpenAiError {
    match result {
        Err(AgentError::Transport(error)) => *error.downcast().unwrap(),
        other => panic!("{other:?}"),
    }
}

/// The message, after the URL that it starts with.
fn cause(error: &OpenAiError) -> String {
    let message = error.to_string();
    let (_, cause) = message.split_once("/v1/chat/completions: ").unwrap();
    cause.into()
}

#[test]
fn a_call_needs_no_async_runtime() {
    let server = good_server();
    let client = server.client().api_key(format!("{KEY}\n")).max_tokens(50);
    let client = client.parameter("seed", 7).parameter("model", "other");
    let run = run(client.timeout(Duration::MAX).max_reply_bytes(usize::MAX)).unwrap();
    assert_eq!(run.usage(), Some(Usage::new(12, 5)));
    assert_eq!(run.into_outcome(), Outcome::Parsed(rating()));

    let call = server.call();
    assert!(call.head.starts_with("POST /v1/chat/completions HTTP/1.1"));
    assert!(
        call.head
            .contains(&format!("authorization: Bearer {KEY}\r\n"))
    );
    let schema = Dialect::OpenAi.schema::<Rating>().unwrap().into_value();
    let expected = json!({
        "model": "small",
        "seed": 7,
        "max_tokens": 50,
        "stream": false,
        "messages": [
            { "role": "system", "content": call.body["messages"][0]["content"] },
            { "role": "user", "content": "Sturdy." },
        ],
        "response_format": {
            "type": "json_schema",
            "json_schema": { "name": "answer", "schema": schema, "strict": true },
        },
    });
    assert_eq!(call.body, expected);
}

#[tokio::test]
async fn a_call_leaves_the_runtime_free() {
    let (arrive, arrived) = tokio::sync::oneshot::channel();
    let (release, released) = mpsc::channel();
    let server = Server::start(move |socket| {
        arrive.send(()).unwrap();
        released.recv().unwrap();
        let body = completion(&json!({ "content": GOOD }), "stop");
        write!(socket, "{}{body}", head(200, JSON)).unwrap();
    });
    let agent = Agent::<Rating>::new(server.client());
    let task = tokio::spawn(async move { agent.run("Sturdy.").await });
    arrived.await.unwrap();
    release.send(()).unwrap();
    let outcome = task.await.unwrap().unwrap().into_outcome();
    assert_eq!(outcome, Outcome::Parsed(rating()));
}

#[test]
fn the_key_and_the_schema_are_optional() {
    let server = good_server();
    let client = OpenAi::new(format!(" {}/?version=1\n", server.url), "small");
    let client = client.schema_dialect(Dialect::LlamaCpp).max_tokens(50);
    assert!(run(client.send_schema(false)).is_ok());
    let call = server.call();
    assert!(
        call.head
            .starts_with("POST /v1/chat/completions?version=1 ")
    );
    assert!(!call.head.contains("authorization"));
    assert_eq!(call.body.get("response_format"), None);
    assert_eq!(call.body["max_tokens"], 50);
}

#[test]
fn each_piece_of_a_stream_arrives_before_the_next_is_sent() {
    let (saw, seen) = mpsc::channel();
    let server = Server::start(move |socket| {
        write!(socket, "{}", head(200, EVENTS)).unwrap();
        for text in ["<think>Voilà</think>", "{\"sta", "rs\":4}"] {
            write!(socket, "{}", piece(text)).unwrap();
            assert_eq!(seen.recv().as_deref(), Ok(text));
        }
        let usage = r#"{"choices":[],"usage":{"prompt_tokens":12,"completion_tokens":5}}"#;
        let last = chunk(&json!({}), Some("stop"));
        write!(socket, "{last}data: {usage}\n\ndata: [DONE]\n\n").unwrap();
    });
    let run = Agent::new(server.client()).stream_sync("Sturdy.", |event| match event {
        Event::Text(text) => saw.send(text.to_owned()).unwrap(),
        other => panic!("{other:?}"),
    });
    let run = run.unwrap();
    assert_eq!(run.usage(), Some(Usage::new(12, 5)));
    assert_eq!(run.into_outcome(), Outcome::Parsed(rating()));
    let body = server.call().body;
    assert_eq!(body["stream"], true);
    assert_eq!(body["stream_options"]["include_usage"], true);
}

#[test]
fn streams_are_read_as_servers_write_them() {
    let text = piece(GOOD);
    let stop = chunk(&json!({}), Some("stop"));
    for body in [
        format!("{text}{stop}"),
        format!("{text}data: [DONE]"),
        format!(": ping\n\ndata:\n\nevent: message\n{text}{stop}").replace('\n', "\r\n"),
        text.replace("data: {", "data:{\ndata:") + &stop,
        chunk(&json!({ "reasoning_content": "{\"stars\":1}" }), None) + &text + &stop,
    ] {
        let (run, pieces) = stream(Server::answering(200, EVENTS, &body).client());
        assert_eq!(run.unwrap().into_outcome(), Outcome::Parsed(rating()));
        assert_eq!(pieces, [GOOD]);
    }
    assert_eq!(stream(good_server().client()).1, [GOOD]);
}

#[test]
fn truncation_and_refusal_are_told_apart_whole_or_streamed() {
    let content = json!({ "content": GOOD });
    let refusal = json!({ "refusal": "No." });
    for (message, reason, expected) in [
        (
            &content,
            "length",
            "cut short after 11 bytes; raise its token limit",
        ),
        (&content, "content_filter", "the model refused to answer"),
        (&refusal, "stop", "the model refused to answer"),
        (
            &content,
            "model_length",
            "cut short after 11 bytes; raise its token limit",
        ),
        (&content, "error", "stopped for an unknown reason, `error`"),
    ] {
        let whole = Server::answering(200, JSON, &completion(message, reason));
        let error = run(whole.client()).unwrap_err().to_string();
        assert!(error.ends_with(expected), "{error}");
        let body = chunk(message, None) + &chunk(&json!({}), Some(reason));
        let (run, _) = stream(Server::answering(200, EVENTS, &body).client());
        let error = run.unwrap_err().to_string();
        assert!(error.ends_with(expected), "{error}");
    }
}

#[test]
fn a_response_that_is_no_reply_says_why() {
    let cut = piece(GOOD);
    let failure = r#"data: {"error":"out of memory"}"#;
    let parts = completion(&json!({ "content": 7 }), "stop");
    for (content_type, body, expected) in [
        (
            JSON,
            "<html>",
            "the response is not JSON: expected value at line 1 column 1",
        ),
        (
            JSON,
            "[]",
            "the response is no chat completion: it has no message",
        ),
        (JSON, &parts, "the response's `content` is not text"),
        (EVENTS, &cut, "the stream ended before the reply did"),
        (EVENTS, failure, "the server failed: out of memory"),
    ] {
        let error = transport(run(Server::answering(200, content_type, body).client()));
        assert_eq!((cause(&error).as_str(), error.status()), (expected, None));
    }
    let hangs_up = transport(run(Server::start(|_| {}).client()));
    assert!(!hangs_up.is_timeout() && !cause(&hangs_up).is_empty());
    let not_http = Server::start(|socket| socket.write_all(b"hello\r\n\r\n").unwrap());
    assert!(cause(&transport(run(not_http.client()))).starts_with("invalid HTTP"));
}

#[test]
fn a_failed_status_comes_with_the_servers_message() {
    for (status, body, expected) in [
        (
            429,
            r#"{"error":{"message":"Slow down."}}"#,
            "HTTP 429: Slow down.",
        ),
        (404, r#"{"detail": "No."}"#, r#"HTTP 404: {"detail":"No."}"#),
        (502, "Bad\u{1b}\ngateway\n", r"HTTP 502: Bad\u{1b}\ngateway"),
        (307, "", "HTTP 307"),
    ] {
        let error = transport(run(Server::answering(status, JSON, body).client()));
        assert_eq!(cause(&error), expected);
        assert_eq!(error.status(), Some(status));
    }
}

#[test]
fn a_server_that_stalls_times_out() {
    for start in [
        String::new(),
        head(200, JSON),
        head(200, EVENTS) + &piece("{"),
    ] {
        let server = Server::start(move |socket| {
            let _ = socket.write_all(start.as_bytes());
            let _ = socket.read(&mut [0]);
        });
        let error = transport(stream(server.client().timeout(Duration::from_millis(100))).0);
        assert!(error.is_timeout());
        assert_eq!(cause(&error), "timed out after 100ms of silence");
    }
}

fn endless(content_type: &'static str, unit: String) -> Server {
    Server::start(move |socket| {
        write!(socket, "{}", head(200, content_type)).unwrap();
        while socket.write_all(unit.as_bytes()).is_ok() {}
    })
}

#[test]
fn an_endless_reply_is_refused_at_the_limit() {
    for (content_type, unit) in [
        (JSON, " ".into()),
        (EVENTS, "é".into()),
        (EVENTS, piece("a")),
    ] {
        let server = endless(content_type, unit);
        let error = transport(stream(server.client().max_reply_bytes(1000)).0);
        assert_eq!(cause(&error), "the reply is over 1000 bytes");
        server.call();
    }
    let body = completion(&json!({ "content": GOOD }), "stop");
    let server = Server::answering(200, JSON, &body);
    assert!(run(server.client().max_reply_bytes(body.len())).is_ok());
}

#[tokio::test]
async fn dropping_a_stream_hangs_up() {
    let (release, released) = mpsc::channel();
    let server = Server::start(move |socket| {
        write!(socket, "{}{}", head(200, EVENTS), piece("a")).unwrap();
        released.recv().unwrap();
        while socket.write_all(piece("a").as_bytes()).is_ok() {}
    });
    let client = server.client().max_reply_bytes(usize::MAX);
    let agent = Agent::<Rating>::new(client.timeout(Duration::MAX));
    let (saw, mut seen) = tokio::sync::watch::channel(());
    let on_event = move |_: Event<'_>| saw.send_replace(());
    let task = tokio::spawn(async move { agent.stream("Sturdy.", on_event).await });
    seen.changed().await.unwrap();
    task.abort();
    assert!(task.await.unwrap_err().is_cancelled());
    release.send(()).unwrap();
    assert_eq!(server.call().body["stream"], true);
}

#[tokio::test]
async fn dropping_a_call_hangs_up_on_a_silent_server() {
    let (arrive, arrived) = tokio::sync::oneshot::channel();
    let server = Server::start(move |socket| {
        arrive.send(()).unwrap();
        socket
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        assert_eq!(socket.read(&mut [0]).unwrap(), 0);
    });
    let agent = Agent::<Rating>::new(server.client().timeout(Duration::MAX));
    let task = tokio::spawn(async move { agent.run("Sturdy.").await });
    arrived.await.unwrap();
    task.abort();
    assert!(task.await.unwrap_err().is_cancelled());
    server.call();
}

#[test]
fn a_stream_that_keeps_coming_outlasts_the_timeout() {
    let timeout = Duration::from_secs(2);
    let server = Server::start(move |socket| {
        write!(socket, "{}", head(200, EVENTS)).unwrap();
        for _ in 0..25 {
            thread::sleep(timeout / 20);
            write!(socket, "{}", piece(" ")).unwrap();
        }
        write!(socket, "{}data: [DONE]\n\n", piece(GOOD)).unwrap();
    });
    let (run, _) = stream(server.client().timeout(timeout));
    assert_eq!(run.unwrap().into_outcome(), Outcome::Parsed(rating()));
}

#[test]
fn a_stream_may_be_cut_at_any_byte() {
    let body = (piece("é") + &chunk(&json!({}), Some("length"))).replace('\n', "\r\n");
    let server = Server::start(move |socket| {
        let head =
            "HTTP/1.1 200 X\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked";
        let chunks = body
            .bytes()
            .flat_map(|byte| [b'1', b'\r', b'\n', byte, b'\r', b'\n']);
        write!(socket, "{head}\r\n\r\n").unwrap();
        socket.write_all(&Vec::from_iter(chunks)).unwrap();
        socket.write_all(b"0\r\n\r\n").unwrap();
    });
    assert_eq!(stream(server.client()).1, ["é"]);
}

#[test]
fn calls_share_a_connection() {
    let server = Server::start(|socket| {
        let body = completion(&json!({ "content": GOOD }), "stop");
        let response = format!(
            "HTTP/1.1 200 X\r\ncontent-length: {}\r\n\r\n{body}",
            body.len()
        );
        socket.write_all(response.as_bytes()).unwrap();
        read_call(&*socket);
        socket.write_all(response.as_bytes()).unwrap();
    });
    let client = server.client();
    assert!(run(client.clone()).is_ok() && run(client).is_ok());
}

#[tokio::test]
async fn a_blocking_run_works_inside_a_runtime() {
    assert!(run(good_server().client()).is_ok());
}

#[test]
fn the_key_shows_nowhere() {
    // The second is clipped in the middle of the key.
    for before in ["Wrong key ".to_owned(), "x".repeat(480)] {
        let body = json!({ "error": { "message": format!("{before}{KEY}.") } });
        let server = Server::answering(401, JSON, &body.to_string());
        let url = server.url.replace("//", "//me:sk-password@") + "?key=sk-query";
        let client = OpenAi::new(url, "small").api_key(KEY);
        let printed = format!("{client:?} {0} {0:?}", transport(run(client.clone())));
        assert!(
            printed.contains(&format!("{before}**********")),
            "{printed}"
        );
        assert!(!printed.contains("sk-"), "{printed}");
    }
    let unescaped = OpenAi::new("https://me:sk-a?sk-b@example.invalid/v1", "small");
    assert!(!format!("{unescaped:?}").contains("sk-"));
}

#[test]
fn a_bad_url_or_key_is_refused_without_being_shown() {
    for url in ["", KEY, "no url/v1"] {
        assert_eq!(
            transport(run(OpenAi::new(url, "small"))).to_string(),
            "the base URL: must be a URL such as https://api.openai.com/v1",
        );
    }
    let error = transport(run(good_server().client().api_key("sk-1\r\nx: y")));
    let expected = "the API key must be ASCII, with no space or control character";
    assert_eq!(cause(&error), expected);
}

#[test]
fn debug_shows_the_names_of_parameters_but_no_value() {
    let model = OpenAi::new("http://127.0.0.1/v1", "m").parameter("api_key", "sk-123");
    let shown = format!("{model:?}");
    assert!(
        shown.contains("api_key") && !shown.contains("sk-123"),
        "{shown}"
    );
}
