use std::error::Error;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use typefence::agent::{
    Agent, AgentError, Event, Finish, Outcome, Reply, Role, Run, TypedAgent, Usage,
};
use typefence::prelude::*;
use typefence::{Code, Mode};

use crate::script::{BAD, GOOD, REVIEW, Rating, Review, Script, rating, review};

fn failure(reply: Reply) -> AgentError {
    let script = Script::new([reply, Reply::new(GOOD)], None);
    let error = script.rater().run_typed_sync(&review()).unwrap_err();
    assert_eq!(script.requests().len(), 1, "it is not retried");
    assert_eq!(error.transcript().messages()[0].text(), REVIEW);
    error.into_error()
}

#[test]
fn a_valid_reply_takes_one_call() {
    let run = Script::saying(&[GOOD]).rater().run_json_sync(REVIEW);
    let run = run.unwrap();
    assert_eq!(run.outcome(), &Outcome::Parsed(rating()));
    assert_eq!((run.attempts(), run.usage()), (1, None));
}

#[test]
fn one_retry_carries_the_reply_and_its_errors() {
    let script = Script::saying(&[BAD, GOOD]);
    let run = script.rater().run_typed_sync(&review()).unwrap();
    assert_eq!(run.attempts(), 2);
    assert_eq!(run.into_outcome(), Outcome::Parsed(rating()));

    let [first, second] = &script.requests()[..] else {
        panic!("two calls");
    };
    let (start, added) = second.messages().split_at(2);
    assert_eq!(start, first.messages());
    let added: Vec<_> = added.iter().map(|m| (m.role(), m.text())).collect();
    let correction = "Rating is invalid:\n- stars: must be at least 1 and at most 5, found 9\n\n\
        Reply again with the whole JSON value, corrected, and nothing else.";
    assert_eq!(added, [(Role::Assistant, BAD), (Role::User, correction)]);
}

#[test]
fn a_second_failure_degrades_to_prose() {
    let script = Script::saying(&["No idea.", BAD, GOOD]);
    let run = script.rater().run_typed_sync(&review()).unwrap();
    let text = BAD.into();
    let errors = Rating::from_json(BAD).unwrap_err();
    assert_eq!(run.into_outcome(), Outcome::Prose { text, errors });
    assert_eq!(script.requests().len(), 2);
}

#[test]
fn retries_are_as_many_as_asked_for() {
    for (retries, attempts) in [(0, 1), (2, 3), (usize::MAX, 5)] {
        let agent = Script::saying(&[BAD, BAD, BAD, BAD, GOOD]).rater();
        let run = agent.retries(retries).run_typed_sync(&review()).unwrap();
        assert_eq!(run.attempts(), attempts);
    }
}

#[test]
fn usage_is_summed_only_if_every_attempt_has_it() {
    let usage = |replies| {
        let run = Script::new(replies, None).rater().run_json_sync(REVIEW);
        run.unwrap().usage()
    };
    let counted = |text| Reply::new(text).with_usage(Usage::new(10, 3));
    let sum = usage([counted(BAD), counted(GOOD)]).unwrap();
    assert_eq!((sum.input_tokens(), sum.output_tokens()), (20, 6));
    assert_eq!(usage([Reply::new(BAD), counted(GOOD)]), None);
}

#[test]
fn a_reply_that_ran_out_of_tokens_is_an_error_even_if_it_would_parse() {
    let error = failure(Reply::new(GOOD).with_finish(Finish::Truncated));
    assert!(matches!(&error, AgentError::Truncated { text, .. } if text == GOOD));
    assert_eq!(
        format!("{error:?}"),
        "the model's reply was cut short after 11 bytes; raise its token limit",
    );
    assert!(error.source().is_none());
}

#[test]
fn json_left_open_in_a_complete_reply_is_invalid_and_not_repaired() {
    let agent = Script::saying(&[r#"{"stars":4"#]).rater().retries(0);
    let outcome = agent.run_json_sync(REVIEW).unwrap().into_outcome();
    let Outcome::Prose { errors, .. } = outcome else {
        panic!("{outcome:?}");
    };
    assert!(errors.iter().all(|error| error.code() == Code::Truncated));
}

#[test]
fn a_refusal_is_an_error_of_its_own() {
    let error = failure(Reply::new("No.\u{1b}[2J").with_finish(Finish::Refused));
    assert!(matches!(&error, AgentError::Refused { text, .. } if text.starts_with("No.")));
    assert_eq!(error.to_string(), "the model refused to answer");
}

#[test]
fn a_transport_failure_is_an_error_of_its_own_even_on_a_retry() {
    let error = Script::saying(&[BAD]).rater().run_json_sync(REVIEW);
    let error = error.unwrap_err().into_error();
    assert!(matches!(error, AgentError::Transport(_)));
    let expected = "the call to the model failed: the script has ended";
    assert_eq!(error.to_string(), expected);
    assert!(error.source().is_none());
}

#[test]
fn the_mode_is_strict_unless_it_is_set() {
    let agent = Script::saying(&[r#"{"stars":"4"}"#; 2]).rater().retries(0);
    let strict = agent.run_json_sync(REVIEW).unwrap();
    assert!(matches!(strict.outcome(), Outcome::Prose { .. }));
    let lenient = agent.mode(Mode::Lenient).run_json_sync(REVIEW).unwrap();
    assert_eq!(lenient.into_outcome(), Outcome::Parsed(rating()));
}

#[test]
fn a_stream_tells_of_each_reply_and_each_retry() {
    let mut events = Vec::new();
    let agent = Script::saying(&[BAD, "Pass."]).rater();
    let run = agent.stream_typed_sync(&review(), |event| {
        events.push(match event {
            Event::Text(text) => text.to_owned(),
            Event::Retry(errors) => format!("{} problem", errors.len()),
            _ => unreachable!(),
        });
    });
    assert_eq!(run.unwrap().attempts(), 2);
    assert_eq!(events, [BAD, "1 problem", "Pass."]);
}

#[tokio::test]
async fn every_form_behaves_alike() {
    let cut = Reply::new(GOOD).with_finish(Finish::Truncated);
    let refusal = Reply::new("No.").with_finish(Finish::Refused);
    let good = Reply::new(GOOD);
    let bad = Reply::new(BAD);
    for replies in [
        vec![good.clone()],
        vec![bad.clone(), good],
        vec![bad.clone(), bad.clone()],
        vec![bad, cut],
        vec![refusal],
        vec![],
    ] {
        let mut results = Vec::new();
        for form in 0..10 {
            let script = Script::new(replies.clone(), None);
            let typed = script.rater();
            let text = Agent::new(Arc::clone(&script));
            let result = match form {
                0 => typed.run_typed(&review()).await,
                1 => typed.run_json(REVIEW).await,
                2 => typed.stream_typed(&review(), |_| {}).await,
                3 => typed.run_typed_sync(&review()),
                4 => typed.run_json_sync(REVIEW),
                5 => typed.stream_typed_sync(&review(), |_| {}),
                6 => text.run(REVIEW).await,
                7 => text.stream(REVIEW, |_| {}).await,
                8 => text.run_sync(REVIEW),
                _ => text.stream_sync(REVIEW, |_| {}),
            };
            // Only the system message differs, by the request's schema.
            let said: Vec<_> = (script.requests().iter())
                .map(|request| request.messages()[1..].to_vec())
                .collect();
            let result = result.map_err(|failed| (failed.to_string(), failed.transcript().clone()));
            results.push((result, said));
        }
        assert!(results.iter().all(|r| *r == results[0]), "{results:#?}");
    }
}

#[tokio::test]
async fn runs_can_be_spawned() {
    let model = |_| async { Ok(Reply::new(GOOD)) };
    let typed = TypedAgent::<Review, Rating>::new(model);
    let text = Agent::<Rating>::new(model);
    let clone = typed.clone();
    for task in [
        tokio::spawn(async move { text.stream("Sturdy.", |_| {}).await }),
        tokio::spawn(async move { typed.run_json(REVIEW).await }),
        tokio::spawn(async move { clone.stream_typed(&review(), |_| {}).await }),
    ] {
        let outcome = task.await.unwrap().map(Run::into_outcome).unwrap();
        assert_eq!(outcome, Outcome::Parsed(rating()));
    }
}

#[test]
fn an_agent_prints_its_settings() {
    assert_eq!(
        format!("{:?}", Script::saying(&[]).rater()),
        r#"TypedAgent(Agent { name: "Rating", retries: 1, mode: Strict, .. })"#,
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_reply_is_parsed_exactly_when_its_json_is_valid(
        json in r#"\{"(stars|stars|star)":(-?[0-9]|[1-5]|"4"|null|\{"stars":4\})(,"stars":2|,"x":1|||)(\}|\}|\}|)"#,
        before in "(|```json\n|<think>\\{\"stars\":1\\}</think>)",
    ) {
        let agent = Script::saying(&[&format!("{before}{json}")]).rater().retries(0);
        let answer = match agent.run_json_sync(REVIEW).unwrap().into_outcome() {
            Outcome::Parsed(answer) => Ok(answer),
            Outcome::Prose { errors, .. } => Err(errors),
        };
        prop_assert_eq!(answer, Rating::from_json(&json));
    }
}
