//! The `settings` boundary.
