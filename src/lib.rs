#![doc = include_str!("manual_links.md")]
#![doc = include_str!("../README.md")]

#[cfg(feature = "axum")]
pub mod axum;
#[cfg(feature = "compat")]
pub mod compat;
#[cfg(feature = "database")]
pub mod database;
pub mod safe;
#[cfg(feature = "settings")]
pub mod settings;
#[cfg(feature = "sqlite")]
pub mod sqlite;

// These three serve language models, so their files share a folder.
#[cfg(feature = "agent")]
#[path = "llm/agent/mod.rs"]
pub mod agent;
#[cfg(feature = "dialect")]
#[path = "llm/dialect/mod.rs"]
pub mod dialect;
#[cfg(feature = "tool")]
#[path = "llm/tool/mod.rs"]
pub mod tool;

#[cfg(any(doc, doctest))]
pub mod manual;

pub use typefence_runtime::{
    Boundary, Code, Error, Errors, Exposed, FromText, Lenient, Mode, Parser, Path, Segment,
    SerdeFormat, Verified, codec, echo, model, output_schema, schema, tree, types, verify,
    verify_all,
};
pub use {schemars, serde_json};

/// Declares a struct, a newtype, or an enum with data. The first two are sealed, unless they say
/// `unsealed`.
///
/// ```
/// use typefence::prelude::*;
///
/// #[boundary(ge = 1)]
/// pub struct Port(u16);
///
/// #[boundary]
/// #[rule(when = tls, requires(certificate))]
/// pub struct Listener {
///     #[field(trim, min_length = 1)]
///     pub host: String,
///     #[field(default = 8080)]
///     pub port: Port,
///     #[field(default)]
///     pub tls: bool,
///     pub certificate: Option<String>,
/// }
///
/// #[boundary(tag = "kind", rename_all = "snake_case")]
/// pub enum Command {
///     Listen(Listener),
///     Close { port: Port },
/// }
///
/// let listener = Listener::new(ListenerFields::new(" localhost ".into()))?;
/// assert_eq!((listener.host.as_str(), *listener.port), ("localhost", 8080));
///
/// let errors = Command::from_json(r#"{"kind": "listen", "port": 0, "tls": true}"#).unwrap_err();
/// assert_eq!(
///     errors.to_string(),
///     "Command is invalid:\n\
///      - port: must be at least 1, found 0\n\
///      - host: is required\n\
///      - certificate: is required when tls is true",
/// );
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// The manual lists the [options](manual::options), the [rules](manual::rules) and the
/// [field types](manual::types). It also says [what "sealed" means](manual::guide#terms).
pub use typefence_macros::boundary;

/// Declares a string type whose every value matches a regex.
///
/// ```
/// use typefence::prelude::*;
///
/// #[pattern(r"^INC-\d+$", trim, uppercase, example = "INC-002")]
/// pub struct IncidentId(String);
///
/// assert_eq!(IncidentId::new(" inc-002 ")?.as_str(), "INC-002");
/// assert_eq!(IncidentId::normalize("../../etc/passwd"), None);
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// The regex matches the whole string, means what it means in JSON Schema, and is compiled with
/// your code. The manual has its [options, syntax and limits](manual::patterns).
///
/// `safe_as(..)` and `subset_of = regex` have the compiler [prove a claim](safe) of every value.
pub use typefence_macros::pattern;

/// Declares an enum of plain names.
///
/// ```
/// use typefence::prelude::*;
///
/// #[closed_enum(rename_all = "UPPERCASE")]
/// pub enum Severity {
///     Sev1,
///     Sev2,
///     #[variant(alias = "minor")]
///     Sev3,
/// }
///
/// assert_eq!(Severity::ALL.len(), 3);
/// assert_eq!(Severity::Sev1.as_str(), "SEV1");
/// assert_eq!("minor".parse(), Ok(Severity::Sev3));
/// assert_eq!(Severity::normalize(" sev2 "), Some(Severity::Sev2));
/// ```
///
/// `rename_all`, `ignore_case` and `integer` say what the wire holds. A variant takes `rename`,
/// `alias` and `other` in `#[variant(..)]`. The manual lists all the [options](manual::options).
///
/// `safe_as(..)` and `subset_of = regex` have the compiler [prove a claim](safe) of every name.
pub use typefence_macros::closed_enum;

/// Makes a pattern type or a newtype from a literal, which is checked at compile time.
///
/// ```
/// use typefence::prelude::*;
///
/// #[pattern(r"^INC-\d+$", trim, uppercase)]
/// pub struct IncidentId(String);
///
/// #[boundary(ge = 1)]
/// pub struct Port(u16);
///
/// const FIRST: IncidentId = lit!(IncidentId, "INC-001");
/// const HTTP: Port = lit!(Port, 80);
/// assert_eq!((FIRST.as_str(), *HTTP), ("INC-001", 80));
/// ```
///
/// Text must be normalized already. A type with a `check` or `normalize` function needs `new`. A
/// newtype of a `String` or a list allocates, so its `lit!` is checked but is not a constant.
#[macro_export]
macro_rules! lit {
    ($ty:ty, $literal:expr $(,)?) => {
        $crate::__private::lit!($crate, $ty, $literal)
    };
}

/// The macros, [`Boundary`] and [`Secret`](types::Secret). No release adds to it.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::types::Secret;
    #[doc(no_inline)]
    pub use crate::{Boundary, boundary, closed_enum, lit, pattern};
}

#[doc(hidden)]
pub mod __private {
    pub use crate::__sql_impls as sql_impls;
    pub use crate::safe;
    pub use crate::safe::sealed::{Proof, claim};
    pub use typefence_macros::{ReadsSerdeAttributes, lit};
    pub use typefence_runtime::__private::*;
}

/// Without the feature, a scalar type gets no rusqlite impls.
#[cfg(not(feature = "sqlite"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __sql_impls {
    ($($ignored:tt)*) => {};
}
