use std::io;
use std::sync::{Arc, LazyLock, Mutex};

use metrics_util::debugging::{DebugValue, DebuggingRecorder};
use typefence::agent::{Finish, Reply, ScriptedModel, ToolCall, TypedAgent};
use typefence::tool::Toolbox;

use crate::approvals::{Bank, refund_tool, refunds};
use crate::script::{BAD, GOOD, REVIEW, Rating, Review};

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

/// All that has been logged since the first call of this.
pub fn log() -> String {
    LOG.0.lock().unwrap().clone()
}

/// The counters and the log events of one run.
fn observe(name: &str, request: &str, replies: Vec<Reply>) -> (Vec<String>, Vec<String>) {
    LazyLock::force(&LOG);
    let recorder = DebuggingRecorder::new();
    let tools = Toolbox::new().with(refund_tool()).unwrap();
    let agent = TypedAgent::<Review, Rating>::new(ScriptedModel::new(replies)).name(name);
    let agent = agent.tools(tools.state(Arc::<Bank>::default()));
    let _ = metrics::with_local_recorder(&recorder, || agent.run_json_sync(request));
    let counters = recorder.snapshotter().snapshot().into_vec().into_iter();
    let counters = counters.map(|(key, _, _, value)| {
        let DebugValue::Counter(count) = value else {
            panic!("{value:?}");
        };
        let labels: Vec<_> = key.key().labels().map(|label| label.value()).collect();
        format!("{} {} {count}", key.key().name(), labels.join(" "))
    });
    let log = log();
    let label = format!("agent={name:?}");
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
        r#" INFO run{agent="prose"}: typefence::agent: the reply is invalid; asking again agent="prose" attempt=1 problems="stars: range""#,
        r#" WARN run{agent="prose"}: typefence::agent: no reply was valid; returning prose agent="prose" attempts=2 problems="syntax""#,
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

#[test]
fn each_call_that_falls_short_is_logged_in_its_span_and_counted() {
    let turn = refunds(&[1, 9999, 500])
        .with_tool_call(ToolCall::new("a", "refund", r#"{"amount": -1}"#))
        .with_tool_call(ToolCall::new("b", "made_up", "{}"));
    let (counters, events) = observe("calls", REVIEW, vec![turn]);
    let expected = [
        "typefence_tool_failures_total calls refund refused 1",
        "typefence_tool_failures_total calls refund invalid 1",
        "typefence_tool_failures_total calls  unknown 1",
        "typefence_agent_pauses_total calls 1",
    ];
    assert_eq!(counters, expected);
    assert_eq!(events.len(), 4);
    assert!(events[1].starts_with(r#" WARN run{agent="calls"}:tool_call{tool="refund" id=""#));
    assert!(events[1].ends_with(r#"kind="invalid" problems="amount: range""#));
}
