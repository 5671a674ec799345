//! The three macros, the decoder and the schema, through the public API.

#[path = "../../examples/domain/mod.rs"]
mod domain;
mod mutation;
mod support;
mod table;
mod twin;
mod zoo;

mod closed_enums;
mod constants;
mod containers;
mod defaults;
mod errors;
mod flat;
mod flattened;
mod growth;
mod hooks;
mod laws;
mod limits;
mod literals;
mod lookaheads;
mod model;
mod modes;
mod newtypes;
mod numbers;
mod output;
mod own_wording;
mod patches;
mod patterns;
mod prefixes;
mod reader;
mod relayed;
mod rules;
mod schema_agreement;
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
mod urls;
mod values;
