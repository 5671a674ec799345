//! The `tool` boundary.
