//! Extraction, typed agents and the bundled client.
#![cfg(feature = "agent")]

mod approvals;
mod ask;
mod calls;
mod contexts;
mod definition;
mod delegation;
mod extract;
#[cfg(feature = "openai")]
mod openai;
#[cfg(feature = "openai")]
mod openai_network;
#[cfg(feature = "openai")]
mod openai_retries;
#[cfg(feature = "openai")]
mod openai_tools;
mod partial;
mod requests;
mod rounds;
mod runs;
mod script;
mod search;
mod secrets;
#[cfg(feature = "openai")]
mod server;
mod telemetry;
mod text;
mod tools;
