//! A lost line break or a misplaced quote, which puts a secret where messages would show it.

use super::fault::fault;
use super::variables::Variables;
use crate::{Code, Error};

/// The end of a map entry's name is sought only this far, which keeps the search linear.
const MAX_NAME: usize = 256;

/// The secret's variable that a value goes on to assign.
pub struct RunOn {
    pub variable: String,
    /// Whether the value can hardly have been meant so.
    pub is_certain: bool,
}

pub fn find(name: &str, value: &str, variables: &Variables) -> Option<RunOn> {
    let secrets = &variables.secret_names;
    let mut words = (value.rsplit('=').skip(1))
        .filter_map(|left| Some(left.trim_end().rsplit_once(char::is_whitespace)?.1));
    if let Some(word) = words.find(|word| secrets.contains(&word.to_uppercase())) {
        let (variable, is_certain) = (word.to_owned(), true);
        return Some(RunOn {
            variable,
            is_certain,
        });
    }
    let capitals = value.to_ascii_uppercase();
    let found = secrets.iter().filter_map(|secret| {
        // With no prefix, a name is a common word, so it must be in the case of its neighbour.
        let has_prefix = !variables.prefix.is_empty() && secret.starts_with(&variables.prefix);
        let is_any_case = has_prefix || !name.contains(char::is_uppercase);
        let text = if is_any_case { &capitals } else { value };
        let sign = (text.match_indices(secret.as_str()))
            .filter(|&(at, _)| has_prefix || !is_parameter(&text[..at]))
            .find_map(|(at, _)| sign_after(&text[at + secret.len()..]))?;
        Some(RunOn {
            variable: secret.clone(),
            is_certain: has_prefix && sign == '=',
        })
    });
    found.max_by_key(|found| (found.is_certain, found.variable.len()))
}

/// Whether what comes next is a parameter of a URL, which is masked as such.
fn is_parameter(before: &str) -> bool {
    before.ends_with(['?', '&'])
}

/// The `=` or `:` that follows a name, or one of its entries such as `__EU`.
fn sign_after(rest: &str) -> Option<char> {
    let is_entry = rest.starts_with("__");
    let is_in_name = |c: char| is_entry && (c.is_alphanumeric() || "_-.".contains(c));
    let mut chars = rest.chars().take(MAX_NAME).skip_while(|&c| is_in_name(c));
    chars.find(|&c| c != ' ').filter(|c| matches!(c, '=' | ':'))
}

pub fn complaint(variable: &str) -> String {
    format!("has a value that runs on into {variable}; close its quote, or start a new line")
}

pub fn problem(variable: &str) -> Error {
    fault(Code::Syntax, "run_on", complaint(variable)).with_param("variable", variable)
}
