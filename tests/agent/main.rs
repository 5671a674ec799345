//! Extraction, typed agents and the bundled client.
#![cfg(feature = "agent")]

mod definition;
mod extract;
#[cfg(feature = "openai")]
mod openai;
mod requests;
mod runs;
mod script;
#[cfg(feature = "openai")]
mod server;
mod telemetry;
mod tools;

#[test]
fn misuse_does_not_compile() {
    trybuild::TestCases::new().compile_fail("ui-tests/agent/*.rs");
}
