//! The `dialect` boundary.
