//! The three macros, the decoder and the schema, through the public API.

#[path = "../../examples/domain/mod.rs"]
mod domain;
mod support;
mod zoo;

mod cases;
mod closed_enums;
mod constants;
mod containers;
mod errors;
mod law;
mod limits;
mod modes;
mod newtypes;
mod patterns;
mod rules;
mod schemas;
mod secrets;
mod sources;
mod structs;
mod unions;
