//! The `compat` boundary.
