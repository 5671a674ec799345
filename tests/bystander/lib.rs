//! A crate that asks for no feature of typefence, and must compile whichever are turned on.
//!
//! `.ci/checks/bystander.sh` builds it both ways, and compares what its declarations generate.

pub mod declarations;
pub mod inference;
pub mod names;
pub mod own_impls;
