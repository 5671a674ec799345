//! The macros of typefence.
