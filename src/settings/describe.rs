//! A `.env` example and a Markdown reference, written from the declaration.

use serde_json::Value;

use super::merged::PathStep;
use super::report::mask_urls;
use super::variables::{Variable, VariableRole, Variables};
use super::{dotenv, shape};
use crate::model::{self, Constraint, Kind, Sample, Type};
use crate::{Boundary, echo};

/// A `.env` file that documents every variable. Required ones are left to fill in, and the
/// others are commented out with their defaults. A secret or sensitive default is not shown.
///
/// ```
/// use typefence::prelude::*;
///
/// #[boundary(env_prefix = "APP_")]
/// pub struct Settings {
///     /// Where to listen.
///     #[field(default = 8080, ge = 1)]
///     pub port: u16,
/// }
///
/// assert_eq!(
///     typefence::settings::env_example::<Settings>(),
///     "# Where to listen.\n# An integer, at least 1.\n# APP_PORT=8080\n",
/// );
/// ```
#[must_use]
pub fn env_example<T: Boundary>() -> String {
    let variables = Variables::of(model::of::<T>());
    let comment = |text: &str| -> String {
        let line = |line| format!("# {}", echo::escape(line)).trim_end().to_owned() + "\n";
        text.lines().map(line).collect()
    };
    let setting = |row: DocumentedVariable<'_>| {
        let name = row.variable.name();
        let default = row.default().unwrap_or_default();
        let (need, assignment) = if row.variable.is_required {
            (" Required.", format!("{name}=\n"))
        } else {
            ("", comment(&format!("{name}={default}")))
        };
        comment(&row.description) + &comment(&format!("{}.{need}", row.values)) + &assignment
    };
    let rules = Some(comment(&rules(&variables, &str::to_owned).join("\n")));
    let blocks = rows(&variables)
        .map(setting)
        .chain(rules.filter(|rules| !rules.is_empty()));
    blocks.collect::<Vec<_>>().join("\n")
}

/// A Markdown table of every variable, then the rules across them and the removed ones.
///
/// ```
/// use typefence::prelude::*;
///
/// #[boundary(env_prefix = "APP_")]
/// pub struct Settings {
///     /// Where to listen.
///     #[field(default = 8080, ge = 1)]
///     pub port: u16,
/// }
///
/// let reference = typefence::settings::reference::<Settings>();
/// assert!(reference.contains("| `APP_PORT` | An integer, at least 1 | `8080` | Where to listen. |"));
/// ```
#[must_use]
pub fn reference<T: Boundary>() -> String {
    let variables = Variables::of(model::of::<T>());
    let mut page = "| Variable | Value | Default | Description |\n|---|---|---|---|\n".to_owned();
    for row in rows(&variables) {
        let default = match row.default() {
            _ if row.variable.is_required => "required".to_owned(),
            Some(default) => code(if default.is_empty() { "''" } else { &default }),
            None if row.has_default() => "not shown".to_owned(),
            None => "none".to_owned(),
        };
        let cells = [
            code(row.variable.name()),
            row.values,
            default,
            row.description,
        ];
        let cells = cells.map(|cell| cell.replace('\n', " ").replace('|', r"\|"));
        page += &format!("| {} |\n", cells.join(" | "));
    }
    let removed = variables
        .all
        .iter()
        .filter_map(|variable| match variable.role {
            VariableRole::Removed(advice) => {
                Some(format!("{} was removed; {advice}", code(variable.name())))
            }
            _ => None,
        });
    let notes = rules(&variables, &code).into_iter().chain(removed);
    let notes: String = notes.map(|note| format!("- {note}\n")).collect();
    if notes.is_empty() {
        page
    } else {
        page + "\n" + &notes
    }
}

pub struct DocumentedVariable<'a> {
    pub variable: &'a Variable,
    pub description: String,
    /// What may be set, in words.
    pub values: String,
}

pub fn rows(variables: &Variables) -> impl Iterator<Item = DocumentedVariable<'_>> {
    variables.all.iter().filter_map(|variable| {
        let (description, values) = match variable.role {
            VariableRole::Field(field) => {
                let of_type = variable.ty.description();
                let own = Some(field.description()).filter(|own| !own.is_empty());
                let others = field.env().iter().skip(1).map(|name| code(name));
                let others = echo::series(&others.collect::<Vec<_>>(), "or");
                let others = (!others.is_empty()).then(|| format!("\nAlso read as {others}."));
                let description = own.unwrap_or(of_type).to_owned() + &others.unwrap_or_default();
                (description.trim().to_owned(), values(variable, field.ty()))
            }
            VariableRole::Tag(union) => (String::new(), tags(union)),
            VariableRole::Section | VariableRole::Entry | VariableRole::Removed(_) => return None,
        };
        let values = sentence_case(&values);
        Some(DocumentedVariable {
            variable,
            description,
            values,
        })
    })
}

impl DocumentedVariable<'_> {
    fn has_default(&self) -> bool {
        match (&self.variable.default, self.variable.role) {
            (Some(default), _) => !default.is_null(),
            (None, role) => {
                matches!(role, VariableRole::Field(field) if field.default().is_some())
            }
        }
    }

    /// The default as a `.env` file spells it, if it may be shown.
    fn default(&self) -> Option<String> {
        dotenv::spell(&self.default_text()?)
    }

    /// The default as a variable holds it, if it may be shown.
    pub fn default_text(&self) -> Option<String> {
        let default = self.variable.default.as_ref()?;
        if default.is_null()
            || self.variable.holds_secret()
            || mask_urls(default.clone()) != *default
        {
            return None;
        }
        Some(text(default))
    }
}

/// The value as a variable holds it.
pub fn text(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn values(variable: &Variable, ty: Type) -> String {
    let noun = match ty.kind() {
        _ if ty.is_secret() => "a secret".to_owned(),
        Kind::List if ty.item().is_some_and(Type::is_scalar) => {
            "a list, with commas or as JSON".to_owned()
        }
        Kind::List | Kind::Tuple => "a JSON array".to_owned(),
        _ if shape::is_table(ty) => "a JSON object".to_owned(),
        Kind::Any | Kind::Serde => "any value".to_owned(),
        _ => echo::expected(ty),
    };
    let limits = ty.constraints().into_iter().filter_map(limit);
    let example = ty.examples().into_iter().find_map(Sample::value);
    let example = example.filter(|_| !variable.is_sensitive);
    let example = example.map(|example| format!("such as {}", code(&text(&mask_urls(example)))));
    let words: Vec<_> = [noun].into_iter().chain(limits).chain(example).collect();
    words.join(", ")
}

fn limit(constraint: Constraint) -> Option<String> {
    let value = text(&constraint.value());
    Some(match constraint.name() {
        "ge" => format!("at least {value}"),
        "gt" => format!("greater than {value}"),
        "le" => format!("at most {value}"),
        "lt" => format!("less than {value}"),
        "multiple_of" => format!("a multiple of {value}"),
        "min_length" if value == "1" => "not empty".to_owned(),
        "min_length" => format!("of length at least {value}"),
        "max_length" => format!("of length at most {value}"),
        "min_bytes" => format!("of at least {value} bytes"),
        "max_bytes" => format!("of at most {value} bytes"),
        "pattern" => format!("matching {}", code(&value)),
        _ => return None,
    })
}

fn tags(union: Type) -> String {
    let names: Vec<_> = union
        .variants()
        .filter(|variant| !variant.is_other())
        .map(|variant| {
            variant
                .value()
                .as_str()
                .map_or_else(|| variant.value().to_string(), echo::quote)
        })
        .collect();
    let lead = if names.len() > 1 { "one of " } else { "" };
    format!("{lead}{}", names.join(", "))
}

fn rules(variables: &Variables, style: &dyn Fn(&str) -> String) -> Vec<String> {
    let of_records = variables.records.iter().flat_map(|(path, record)| {
        let name_of = move |key: &str| {
            let variable = variables.at(&[&path[..], &[PathStep::Key(key.to_owned())]].concat());
            style(variable.map_or(key, Variable::name))
        };
        record.rules().map(move |rule| rule.statement(name_of))
    });
    of_records
        .map(|rule| sentence_case(rule.trim_end_matches('.')) + ".")
        .collect()
}

fn sentence_case(text: &str) -> String {
    let mut chars = text.chars();
    let first = chars.next().into_iter().flat_map(char::to_uppercase);
    first.chain(chars).collect()
}

/// A Markdown code span, fenced by more backticks than the text has.
fn code(text: &str) -> String {
    match text.matches('`').count() {
        0 => format!("`{text}`"),
        inner => format!("{0} {text} {0}", "`".repeat(inner + 1)),
    }
}
