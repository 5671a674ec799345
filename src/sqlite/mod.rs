//! The `sqlite` boundary.

#[doc(hidden)]
#[macro_export]
macro_rules! __sql_impls {
    ($($ignored:tt)*) => {};
}
