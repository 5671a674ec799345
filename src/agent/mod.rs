//! The `agent` boundary.
