//! The Zod schemas, which describe what the server reads.

mod checks;
mod formats;
mod helpers;
mod measures;
mod notes;
mod rules;
mod writer;

pub use writer::SchemaWriter;
