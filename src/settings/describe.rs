//! A `.env` example and a Markdown reference, written from the declaration.

use std::iter;

use serde_json::Value;
use typefence_runtime::__private::{Constraints, Kind, Type, echo};

use super::report::mask_urls;
use super::variables::{Role, Variable, Variables};
use super::{dotenv, shape};
use crate::Boundary;

/// A `.env` file that documents every variable. Required ones are left to fill in, and the
/// others are commented out with their defaults. A secret's default is not shown.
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
    let variables = Variables::of(T::WIRE_TYPE);
    let comment = |text: &str| -> String {
        let line = |line| format!("# {}", echo::escape(line)).trim_end().to_owned() + "\n";
        text.lines().map(line).collect()
    };
    let setting = |row: Row<'_>| {
        let (name, default) = (row.variable.name(), row.default().unwrap_or_default());
        let (need, assignment) = match row.variable.is_required {
            true => (" Required.", format!("{name}=\n")),
            false => ("", comment(&format!("{name}={default}"))),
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
    let variables = Variables::of(T::WIRE_TYPE);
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
            Role::Removed(advice) => {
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

struct Row<'a> {
    variable: &'a Variable,
    description: String,
    /// What may be set, in words.
    values: String,
}

fn rows(variables: &Variables) -> impl Iterator<Item = Row<'_>> {
    variables.all.iter().filter_map(|variable| {
        let (description, values) = match variable.role {
            Role::Field(field) => {
                let of_type = variable.ty.named.map_or("", |named| named.description);
                let own = Some(field.description).filter(|own| !own.is_empty());
                let others = field.env.iter().skip(1).map(|name| code(name));
                let others = echo::series(&others.collect::<Vec<_>>(), "or");
                let others = (!others.is_empty()).then(|| format!("\nAlso read as {others}."));
                let description = own.unwrap_or(of_type).to_owned() + &others.unwrap_or_default();
                (description.trim().to_owned(), values(field.constraints))
            }
            Role::Tag(union) => (
                String::new(),
                Type::of(Kind::Choices(&union.tags)).expectation(),
            ),
            Role::Section | Role::MapEntry | Role::Removed(_) => return None,
        };
        let values = sentence_case(&values);
        Some(Row {
            variable,
            description,
            values,
        })
    })
}

impl Row<'_> {
    fn has_default(&self) -> bool {
        match (&self.variable.default, self.variable.role) {
            (Some(default), _) => !default.is_null(),
            (None, role) => {
                matches!(role, Role::Field(field) if field.constraints.default.is_some())
            }
        }
    }

    /// The default as a `.env` file spells it, if it may be shown.
    fn default(&self) -> Option<String> {
        let default = self.variable.default.as_ref()?;
        if default.is_null()
            || self.variable.ty.holds_secret()
            || mask_urls(default.clone()) != *default
        {
            return None;
        }
        dotenv::spell(&text(default))
    }
}

/// The value as a variable holds it.
fn text(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn values(constraints: &'static Constraints) -> String {
    let ty = constraints.ty;
    let mut words = vec![match ty.kind {
        _ if ty.secret => "a secret".to_owned(),
        Kind::List { item, .. } if item().is_scalar() => {
            "a list, with commas or as JSON".to_owned()
        }
        Kind::List { .. } | Kind::Tuple(_) => "a JSON array".to_owned(),
        _ if shape::is_table(ty) => "a JSON object".to_owned(),
        Kind::Any | Kind::Foreign(_) => "any value".to_owned(),
        _ => ty.expectation(),
    }];
    for layer in iter::successors(Some(constraints), |outer| outer.ty.seal()) {
        let bounds = [layer.lower, layer.upper].into_iter().flatten();
        words.extend(bounds.map(|bound| bound.to_string()));
        words.extend(
            layer
                .multiple_of
                .map(|step| format!("a multiple of {step}")),
        );
        words.extend(match layer.min_length {
            0 => None,
            1 => Some("not empty".to_owned()),
            min => Some(format!("of length at least {min}")),
        });
        if layer.max_length < usize::MAX {
            words.push(format!("of length at most {}", layer.max_length));
        }
        words.extend(
            layer
                .pattern
                .map(|pattern| format!("matching {}", code(pattern.source))),
        );
        let example = layer
            .examples
            .iter()
            .find_map(|example| example.shown(layer));
        words
            .extend(example.map(|example| format!("such as {}", code(&text(&mask_urls(example))))));
    }
    words.join(", ")
}

fn rules(variables: &Variables, style: &dyn Fn(&str) -> String) -> Vec<String> {
    let of_records = variables.records.iter().flat_map(|(path, record)| {
        let name_of = move |key: &str| {
            let variable = variables.at(&[&path[..], &[key.to_owned()]].concat());
            style(variable.map_or(key, Variable::name))
        };
        (record.rules.iter()).map(move |rule| rule.statement(record, &name_of))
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
