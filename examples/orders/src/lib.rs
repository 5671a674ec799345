//! A small service that takes orders. `types` declares each type once, and the other modules use
//! it for requests, responses, rows and the OpenAPI document.

pub mod api;
pub mod store;
pub mod types;
