//! The tests that need Node and npm are ignored unless asked for, with `--include-ignored`.

mod browser;
mod edits;
mod files;
mod law;
mod names;
mod node;
mod text;
mod zoo;
