//! Repeating a failed call. No test waits: the client is given a clock that only records.

use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, SystemTime};

use typefence::agent::{Agent, AgentError, OpenAi, OpenAiError, Usage};
use typefence::serde_json::json;

use crate::script::{BAD, GOOD, Rating};
use crate::server::{answer, head, reply, series, serve};

fn failure(status: u16, headers: &str) -> String {
    format!("HTTP/1.1 {status} X\r\n{headers}connection: close\r\n\r\n")
}

/// The waits in seconds, and the error if the call failed in the end.
fn waits(retries: u32, mut responses: Vec<String>) -> (Vec<f64>, Option<OpenAiError>) {
    responses.push(answer(GOOD));
    let (record, waits) = mpsc::channel();
    let client = series(responses).0.max_retries(retries);
    let client = client.sleep_with(move |wait| record.send(wait.as_secs_f64()).unwrap());
    let error = Agent::<Rating>::new(client).stream_sync("", |_| {}).err();
    let error = error.map(|error| match error.into_error() {
        AgentError::Transport(error) => *error.downcast().unwrap(),
        other => panic!("{other}"),
    });
    (waits.try_iter().collect(), error)
}

#[test]
fn waits_double_with_jitter_until_the_retries_are_spent() {
    let (waits, error) = waits(6, vec![failure(503, ""); 7]);
    assert_eq!((waits.len(), error.unwrap().status()), (6, Some(503)));
    let longest = [0.5, 1.0, 2.0, 4.0, 8.0, 8.0];
    for (wait, longest) in waits.iter().zip(longest) {
        assert!((longest * 0.75..=longest).contains(wait), "{waits:?}");
    }
    assert_ne!(waits, longest);
}

#[test]
fn only_a_fault_that_may_pass_is_repeated() {
    let json = |status, body: &str| head(status, "application/json") + body;
    let events = |body: &str| head(200, "text/event-stream") + body;
    let limited = json(200, r#"{"error":{"code":429,"message":"Slow down."}}"#);
    for (response, is_repeated) in [
        (failure(408, ""), true),
        (failure(409, ""), true),
        (failure(529, ""), true),
        (failure(400, "x-should-retry: true\r\n"), true),
        (limited.clone(), true),
        (String::new(), true),
        (events(""), true),
        (failure(400, ""), false),
        (failure(401, ""), false),
        (failure(500, "x-should-retry: false\r\n"), false),
        (failure(429, "retry-after: 121\r\n"), false),
        (failure(429, "retry-after: 1e400\r\n"), false),
        (
            json(429, r#"{"error":{"code":"insufficient_quota"}}"#),
            false,
        ),
        (
            events("data: {\"choices\":[{\"delta\":{\"content\":\"{\"}}]}\n\n"),
            false,
        ),
    ] {
        let (waits, error) = waits(1, vec![response.clone()]);
        assert_eq!(
            (waits.len() == 1, error.is_none()),
            (is_repeated, is_repeated),
            "{response}"
        );
    }
    assert_eq!(waits(0, vec![limited]).1.unwrap().status(), Some(429));
}

#[test]
fn a_call_is_repeated_twice_by_default() {
    for (failures, succeeds) in [(2, true), (3, false)] {
        let mut responses = vec![failure(429, "retry-after-ms: 1\r\n"); failures];
        responses.push(answer(GOOD));
        let (client, calls) = series(responses);
        assert_eq!(Agent::<Rating>::new(client).run_sync("").is_ok(), succeeds);
        assert_eq!(calls.try_iter().count(), 3);
    }
}

#[test]
fn the_server_says_how_long_to_wait() {
    let wait = |headers: &str| waits(1, vec![failure(429, headers)]).0[0];
    assert_eq!(wait("retry-after: 1.5\r\n"), 1.5);
    assert_eq!(wait("retry-after: 9\r\nretry-after-ms: 250\r\n"), 0.25);
    let date = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(110));
    assert!((9.0..=110.0).contains(&wait(&format!("retry-after: {date}\r\n"))));
    for unusable in ["-1", "NaN", "soon", "Sun, 06 Nov 1994 08:49:37 GMT"] {
        assert!(wait(&format!("retry-after: {unusable}\r\n")) <= 0.5);
    }
}

#[test]
fn a_batch_loses_no_document_to_the_server_and_counts_all_that_was_billed() {
    let billed = Arc::new(Mutex::new(Usage::default()));
    let bill = Arc::clone(&billed);
    let mut calls = 0;
    let url = serve(move |call| {
        calls += 1;
        match calls % 7 {
            0 => return failure(429, "retry-after: 2\r\n"),
            1 | 4 => return failure(503, ""),
            _ => *bill.lock().unwrap() += Usage::new(12, 5),
        }
        let messages = call.body["messages"].as_array().unwrap();
        let document: u8 = messages[1]["content"].as_str().unwrap().parse().unwrap();
        match (document % 10, messages.len()) {
            (0..=2, 2) => answer(BAD),
            (0, _) => reply(&json!({ "content": "{" }), "length"),
            _ => answer(GOOD),
        }
    });
    let agent = Agent::<Rating>::new(OpenAi::new(url, "small").sleep_with(|_| {}));
    let mut counted = Usage::default();
    let mut parsed = 0;
    for document in 0..100 {
        match agent.ask(&document.to_string()).run_sync() {
            Ok(run) => {
                counted += run.usage().unwrap();
                parsed += usize::from(run.into_outcome().into_result().is_ok());
            }
            Err(failed) => {
                assert!(
                    matches!(failed.error(), AgentError::Truncated { .. }),
                    "{failed}"
                );
                counted += failed.usage().unwrap();
            }
        }
    }
    assert_eq!((parsed, counted), (90, *billed.lock().unwrap()));
}
