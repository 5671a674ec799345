//! Extraction, typed agents and the bundled client.
#![cfg(feature = "agent")]

mod ask;
mod calls;
mod definition;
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
mod runs;
mod script;
#[cfg(feature = "openai")]
mod server;
mod telemetry;
mod tools;
