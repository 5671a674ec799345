//! Traits for text that is proved safe in a path, a URL, a command or a header.
//!
//! `safe_as(..)` on a [`pattern`](crate::pattern) or a [`closed_enum`](crate::closed_enum) has the
//! compiler prove a claim of every value, and then implements its trait. Nothing else does.
//!
//! ```
//! use std::path::{Path, PathBuf};
//! use typefence::prelude::*;
//! use typefence::safe::PathSegment;
//!
//! #[pattern(r"[a-z0-9]+(?:-[a-z0-9]+)*", safe_as(path_segment))]
//! pub struct Slug(String);
//!
//! fn runbook(name: &impl PathSegment) -> PathBuf {
//!     Path::new("runbooks").join(name.as_str())
//! }
//!
//! assert_eq!(runbook(&Slug::new("disk-full")?), Path::new("runbooks/disk-full"));
//! # Ok::<(), typefence::Errors>(())
//! ```
//!
//! The manual says [what each claim covers](crate::manual::patterns#what-each-claim-covers).

use sealed::{Proof, claim};

/// What the other traits of this module share.
pub trait Text: Proof<claim::Text> {
    /// The text that was proved safe. A type's own `as_str` or `Display` may give another.
    fn as_str(&self) -> &str;
}

/// Names one entry of the directory that it is joined to, on Unix and on Windows.
///
/// It may still be a link, or a device of Windows such as `con`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not proved safe as a path segment",
    note = "use a `#[pattern]` or a `#[closed_enum]` that has `safe_as(path_segment)`"
)]
pub trait PathSegment: Text + Proof<claim::PathSegment> {}

/// Needs no escape in a URL's path or query, and is not empty, `.` or `..`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not proved safe as a URL segment",
    note = "use a `#[pattern]` or a `#[closed_enum]` that has `safe_as(url_segment)`"
)]
pub trait UrlSegment: Text + Proof<claim::UrlSegment> {}

/// Is one literal argument to a POSIX shell, and does not start with `-`.
///
/// The program that gets it may still take it for a path, such as `/etc/passwd`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not proved safe as a shell word",
    note = "use a `#[pattern]` or a `#[closed_enum]` that has `safe_as(shell_word)`"
)]
pub trait ShellWord: Text + Proof<claim::ShellWord> {}

/// Is a valid HTTP field value in ASCII, so it cannot end its header or start another.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not proved safe as a header value",
    note = "use a `#[pattern]` or a `#[closed_enum]` that has `safe_as(header_value)`"
)]
pub trait HeaderValue: Text + Proof<claim::HeaderValue> {}

/// Only generated code names these, by a hidden path.
pub(crate) mod sealed {
    /// The macro has proved `Claim` of this type. Each claim needs its own, or one proof would let
    /// a user implement the other traits.
    #[diagnostic::on_unimplemented(
        message = "only a proof implements the traits of `typefence::safe`",
        label = "remove this impl",
        note = "add `safe_as(..)` to a `#[pattern]` or a `#[closed_enum]`"
    )]
    pub trait Proof<Claim> {}

    /// One marker for each trait.
    #[allow(missing_docs)]
    pub mod claim {
        pub enum Text {}
        pub enum PathSegment {}
        pub enum UrlSegment {}
        pub enum ShellWord {}
        pub enum HeaderValue {}
    }
}
