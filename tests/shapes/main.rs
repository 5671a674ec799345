//! One declaration for every shape on the wire, and in every serde format.
#![cfg(feature = "full")]

#[path = "../core/support.rs"]
#[allow(dead_code, reason = "it serves two suites")]
mod support;
#[path = "../core/table.rs"]
mod table;
#[path = "../core/zoo.rs"]
#[allow(dead_code, reason = "it serves two suites")]
mod zoo;

mod among_serde;
mod bounds;
mod builder;
mod codecs;
mod constants;
mod context;
mod contracts;
mod field_types;
mod flattened;
mod forwarded;
mod matrix;
mod numbers;
mod open;
mod ordered;
mod partial;
mod rows;
mod serde_formats;
mod settings;
mod times;
mod twins;
mod variants;
