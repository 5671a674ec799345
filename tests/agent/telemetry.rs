use std::io;
use std::sync::{Arc, LazyLock, Mutex};

use metrics_util::debugging::{DebugValue, DebuggingRecorder};
use typefence::agent::{Finish, Reply};

use crate::script::{BAD, GOOD, REVIEW, Script};

/// The log of every test. A subscriber for one thread would race with the others' first events.
static LOG: LazyLock<Log> = LazyLock::new(|| {
    let log = Log::default();
    let writer = log.clone();
    let subscriber = tracing_subscriber::fmt().without_time().with_ansi(false);
    subscriber.with_writer(move || writer.clone()).init();
    log
});

#[derive(Clone, Default)]
struct Log(Arc<Mutex<String>>);

impl io::Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        *self.0.lock().unwrap() += str::from_utf8(bytes).unwrap();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The counters and the first lines of the log events of one run.
fn observe(name: &str, request: &str, replies: Vec<Reply>) -> (Vec<String>, Vec<String>) {
    let (log, recorder) = (LazyLock::force(&LOG), DebuggingRecorder::new());
    let agent = Script::new(replies, None).rater().name(name);
    let _ = metrics::with_local_recorder(&recorder, || agent.run_json_sync(request));
    let counters = recorder.snapshotter().snapshot().into_vec().into_iter();
    let counters = counters.map(|(key, _, _, value)| {
        let DebugValue::Counter(count) = value else {
            panic!("{value:?}");
        };
        let labels: Vec<_> = key.key().labels().map(|label| label.value()).collect();
        format!("{} {} {count}", key.key().name(), labels.join(" "))
    });
    let (log, label) = (log.0.lock().unwrap(), format!("agent={name:?}"));
    let events = log.lines().filter(|line| line.contains(&label));
    (counters.collect(), events.map(String::from).collect())
}

#[test]
fn a_clean_run_is_silent() {
    let (counters, events) = observe("clean", REVIEW, vec![Reply::new(GOOD)]);
    assert_eq!((counters, events), (vec![], vec![]));
}

#[test]
fn a_retry_and_a_degradation_are_logged_and_counted() {
    let replies = vec![Reply::new(BAD), Reply::new("Pass.")];
    let (counters, events) = observe("prose", REVIEW, replies);
    let expected = [
        "typefence_agent_retries_total prose 1",
        "typefence_agent_degraded_total prose 1",
    ];
    assert_eq!(counters, expected);
    let expected = [
        r#" INFO typefence::agent: the reply is invalid; asking again agent="prose" attempt=1 errors=Rating is invalid:"#,
        r#" WARN typefence::agent: no reply was valid; returning prose agent="prose" attempts=2 errors=Rating is invalid:"#,
    ];
    assert_eq!(events, expected);
}

#[test]
fn each_failure_is_logged_and_counted_by_its_kind() {
    let stopped = |finish| vec![Reply::new(GOOD).with_finish(finish)];
    for (kind, request, replies) in [
        ("request", "{}", vec![]),
        ("truncated", REVIEW, stopped(Finish::Truncated)),
        ("refused", REVIEW, stopped(Finish::Refused)),
        ("transport", REVIEW, vec![]),
    ] {
        let (counters, events) = observe(kind, request, replies);
        let counter = format!("typefence_agent_failures_total {kind} {kind} 1");
        assert_eq!(counters, [counter]);
        assert!(matches!(&events[..], [event] if event.starts_with(" WARN")));
    }
}
