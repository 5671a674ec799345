//! What the macros of typefence call.
