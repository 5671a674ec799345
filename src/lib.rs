//! Parse at the boundary, then trust.
