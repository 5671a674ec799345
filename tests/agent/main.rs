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
