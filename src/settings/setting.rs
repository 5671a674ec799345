//! Each setting of a type, for code that presents them.

use super::describe::{self, DocumentedVariable};
use super::merged::PathStep;
use super::variables::{VariableRole, Variables};
use crate::Boundary;
use crate::model::{self, Kind, Type};

/// One value that a variable or a flag can set.
#[derive(Clone, Debug)]
pub struct Setting {
    keys: Vec<String>,
    variable: String,
    ty: Type,
    description: String,
    values: String,
    choices: Vec<String>,
    default: Option<String>,
    is_required: bool,
    holds_secret: bool,
}

/// Every setting of `T` in the order of its declaration, as [`reference`](super::reference) has them.
///
/// ```
/// use typefence::prelude::*;
///
/// #[boundary(env_prefix = "APP_")]
/// pub struct Settings {
///     #[field(default = 8080, ge = 1)]
///     pub port: u16,
/// }
///
/// let port = &typefence::settings::list::<Settings>()[0];
/// assert_eq!((port.variable(), port.default()), ("APP_PORT", Some("8080")));
/// assert_eq!(port.values(), "An integer, at least 1");
/// ```
#[must_use]
pub fn list<T: Boundary>() -> Vec<Setting> {
    let variables = Variables::of(model::of::<T>());
    describe::rows(&variables).map(Setting::new).collect()
}

impl Setting {
    fn new(row: DocumentedVariable<'_>) -> Self {
        let variable = row.variable;
        let choices = match variable.role {
            VariableRole::Tag(union) => choices(union),
            _ if variable.ty.kind() == Kind::Enum => choices(variable.ty),
            _ => Vec::new(),
        };
        Self {
            keys: variable.path.iter().map(PathStep::to_string).collect(),
            variable: variable.name().to_owned(),
            ty: variable.ty,
            choices,
            default: row.default_text(),
            is_required: variable.is_required,
            holds_secret: variable.holds_secret(),
            description: row.description,
            values: row.values,
        }
    }

    /// The keys that lead to it in a file, such as `db` and `port`.
    #[must_use]
    pub fn keys(&self) -> &[String] {
        &self.keys
    }

    /// The name of its variable.
    #[must_use]
    pub fn variable(&self) -> &str {
        &self.variable
    }

    /// Its type, with the options of its field.
    #[must_use]
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The doc comment of its field or else of its type, which may be empty.
    #[must_use]
    pub fn description(&self) -> &str {
        &self.description
    }

    /// What it may be set to, as a sentence with no full stop.
    #[must_use]
    pub fn values(&self) -> &str {
        &self.values
    }

    /// The text of each variant, if it is a closed enum or a tag.
    #[must_use]
    pub fn choices(&self) -> &[String] {
        &self.choices
    }

    /// Its default as it would be typed. There is none if that would show a secret.
    #[must_use]
    pub fn default(&self) -> Option<&str> {
        self.default.as_deref()
    }

    /// Whether loading fails without it, whatever else is set.
    #[must_use]
    pub fn is_required(&self) -> bool {
        self.is_required
    }

    /// Whether it is secret or sensitive, or has such a value inside.
    #[must_use]
    pub fn holds_secret(&self) -> bool {
        self.holds_secret
    }
}

fn choices(ty: Type) -> Vec<String> {
    let values = ty
        .variants()
        .filter(|variant| !variant.is_other())
        .map(|variant| variant.value());
    values.map(|value| describe::text(&value)).collect()
}
