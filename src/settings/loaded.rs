//! Valid settings, and the report of where each came from.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;

use serde_json::Value;
use typefence_runtime::__private::{Secrets, Type, echo, encode};

use super::origin::Origin;
use super::shape;
use super::tree::{self, Tree};
use crate::{Boundary, Errors};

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
    lines: BTreeMap<String, Line>,
    warnings: Vec<String>,
}

#[derive(Clone)]
struct Line {
    value: String,
    origin: String,
}

impl<T: Boundary> Loaded<T> {
    pub(super) fn new(settings: T, tree: &Tree, warnings: Vec<String>) -> Result<Self, Errors> {
        let value = encode::to_value(&settings, Secrets::Masked)?;
        let mut lines = BTreeMap::new();
        add_lines(&mut lines, String::new(), value, T::WIRE_TYPE, Some(tree));
        Ok(Self {
            settings,
            lines,
            warnings,
        })
    }
}

impl<T> Loaded<T> {
    /// The settings alone.
    pub fn into_inner(self) -> T {
        self.settings
    }

    /// One line a setting, sorted, as `- name = value (origin)`. Secrets and the passwords in
    /// URLs are masked.
    #[must_use]
    pub fn report(&self) -> String {
        let lines = self.lines.iter();
        let lines =
            lines.map(|(name, Line { value, origin })| format!("- {name} = {value} ({origin})"));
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
        self.lines.get(name).map(|line| &*line.origin)
    }
}

fn add_lines(
    lines: &mut BTreeMap<String, Line>,
    name: String,
    value: Value,
    ty: &Type,
    tree: Option<&Tree>,
) {
    match value {
        Value::Object(entries)
            if shape::is_table(ty) && (name.is_empty() || !entries.is_empty()) =>
        {
            for (key, value) in entries {
                let inner = tree.and_then(|tree| match tree.value {
                    tree::Value::Leaf(_) => Some(tree),
                    // A map's key may have been normalized since.
                    _ if shape::is_section(ty) => tree.get(&key),
                    _ => tree.get(&key).or(Some(tree)),
                });
                let dot = if name.is_empty() { "" } else { "." };
                let name = format!("{name}{dot}{}", show_key(&key));
                add_lines(lines, name, value, shape::member(ty, &key), inner);
            }
        }
        value => {
            let origin = tree.map_or(&Origin::Default, Tree::source).to_string();
            let value = show(mask_urls(value));
            lines.insert(name, Line { value, origin });
        }
    }
}

/// Masks the password of each URL in the value.
pub(super) fn mask_urls(value: Value) -> Value {
    let mask = |text: &str| echo::mask_url_passwords(text).into_owned();
    match value {
        Value::String(text) => mask(&text).into(),
        Value::Array(items) => items.into_iter().map(mask_urls).collect(),
        Value::Object(entries) => (entries.into_iter())
            .map(|(key, value)| (mask(&key), mask_urls(value)))
            .collect(),
        other => other,
    }
}

fn show_key(key: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-".contains(c);
    match !key.is_empty() && key.chars().all(is_plain) {
        true => key.to_owned(),
        false => echo::quote(&echo::mask_url_passwords(key)),
    }
}

/// Text is bare unless that would mislead, and all else is JSON.
fn show(value: Value) -> String {
    let Value::String(text) = value else {
        return echo::escape(&value.to_string());
    };
    let is_clear =
        !matches!(&*text, "" | "null") && text.trim() == text && echo::escape(&text) == text;
    if is_clear { text } else { echo::quote(&text) }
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
            .field("settings", &self.lines)
            .field("warnings", &self.warnings)
            .finish()
    }
}

impl fmt::Debug for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.value, self.origin)
    }
}
