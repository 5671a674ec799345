//! The three macros, the decoder and the schema, through the public API.

#[path = "../../examples/domain/mod.rs"]
mod domain;
mod mutation;
mod support;
mod table;
mod twin;
mod zoo;

mod cases;
mod closed_enums;
mod constants;
mod containers;
mod defaults;
mod errors;
mod exactness;
mod flat;
mod growth;
mod hooks;
mod law;
mod laws;
mod limits;
mod literals;
mod lookaheads;
mod lost;
mod model;
mod modes;
mod newtypes;
mod output;
mod own_wording;
mod patches;
mod patterns;
mod reader;
mod rules;
mod schemas;
mod secrets;
mod sensitive;
mod sources;
mod storage;
mod structs;
mod translation;
mod trees;
mod unions;
mod untagged;
