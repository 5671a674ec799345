//! The `axum` boundary.
