//! Valid settings, with their origins and the warnings.

use std::fmt;
use std::ops::Deref;

use super::merged::MergedTree;
use super::report::{Report, ReportLine};
use crate::{Boundary, Errors, model};

/// Valid settings, which it derefs to, with their origins and the warnings.
///
/// ```
/// use typefence::prelude::*;
/// use typefence::settings::Loader;
///
/// #[boundary(env_prefix = "APP_")]
/// pub struct Settings {
///     #[field(default = 8080)]
///     pub port: u16,
///     pub token: Secret,
/// }
///
/// let vars = [("APP_TOKEN", "t0ps3cret"), ("APP_PROT", "80")];
/// let loaded = Loader::<Settings>::new().vars(vars).load()?;
/// assert_eq!(loaded.report(), "- port = 8080 (default)\n- token = ********** (APP_TOKEN)");
/// assert_eq!(loaded.warnings(), ["APP_PROT is not a setting; did you mean APP_PORT?"]);
/// assert_eq!(loaded.origin("token"), Some("APP_TOKEN"));
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone)]
pub struct Loaded<T> {
    settings: T,
    report: Report,
    warnings: Vec<String>,
}

impl<T: Boundary> Loaded<T> {
    pub(super) fn new(
        settings: T,
        tree: &MergedTree,
        warnings: Vec<String>,
    ) -> Result<Self, Errors> {
        let value = crate::tree::Tree::redacted(&settings)?.into_json();
        Ok(Self {
            settings,
            report: Report::new(value, model::of::<T>(), tree),
            warnings,
        })
    }
}

impl<T> Loaded<T> {
    /// The settings alone.
    pub fn into_inner(self) -> T {
        self.settings
    }

    /// One line a setting, sorted, as `- name = value (origin)`. Secrets, sensitive values and
    /// the passwords in URLs are masked.
    #[must_use]
    pub fn report(&self) -> String {
        let lines = self.report.lines().into_iter();
        let lines = lines
            .map(|(name, ReportLine { value, origin })| format!("- {name} = {value} ({origin})"));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// What deserves a look but stops nothing, such as a misspelt variable. Each is one line.
    #[must_use]
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Where a value came from: a variable, a file or `default`. The `name` is one in the
    /// [`report`](Self::report), such as `db.port`.
    #[must_use]
    pub fn origin(&self, name: &str) -> Option<&str> {
        self.report.get(name).map(|line| &*line.origin)
    }
}

impl<T> Deref for Loaded<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.settings
    }
}

/// Shows the values as the report does, masked.
impl<T> fmt::Debug for Loaded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loaded")
            .field("settings", &self.report)
            .field("warnings", &self.warnings)
            .finish()
    }
}
