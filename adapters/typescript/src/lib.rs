#![doc = include_str!("../README.md")]

mod code;
mod comment;
mod file;
mod foreign;
mod literal;
mod module;
mod names;
mod numbers;
mod shape;
mod types;
mod walk;
mod zod;

pub use module::Module;
