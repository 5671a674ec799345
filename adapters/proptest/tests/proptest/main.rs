//! The strategies, run as proptest runs them but with a fixed seed.

mod invalid;
mod shrinking;
mod strategies;
mod types;
mod valid;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestCaseError, TestError, TestRng, TestRunner};

/// It allows no rejection at all.
fn runner() -> TestRunner {
    let config = Config {
        max_local_rejects: 0,
        max_global_rejects: 0,
        failure_persistence: None,
        ..Config::default()
    };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

fn samples<S: Strategy>(strategy: S) -> Vec<S::Value> {
    let mut runner = runner();
    let sample = |_| strategy.new_tree(&mut runner).unwrap().current();
    (0..300).map(sample).collect()
}

/// What proptest reports for a test that fails where `fails` is true.
fn smallest<S: Strategy>(strategy: S, fails: impl Fn(&S::Value) -> bool) -> S::Value {
    let test = |value| {
        if fails(&value) {
            Err(TestCaseError::fail("as planned"))
        } else {
            Ok(())
        }
    };
    match runner().run(&strategy, test) {
        Err(TestError::Fail(_, value)) => value,
        other => panic!("{other:?}"),
    }
}

fn abort<S: Strategy>(strategy: S) -> String {
    match runner().run(&strategy, |_| Ok(())) {
        Err(TestError::Abort(why)) => why.to_string(),
        other => panic!("{other:?}"),
    }
}
