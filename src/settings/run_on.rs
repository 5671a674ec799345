//! Finds a value that runs on into the next line's secret, after a lost line break or a misplaced
//! quote. Messages would otherwise show that secret.

use super::variables::Variables;

/// The end of a map entry's name is sought only this far, which keeps the search linear.
const MAX_NAME: usize = 256;

/// The variable of a secret that the value seems to go on to assign.
///
/// The value may be meant so. It is therefore masked and warned of, but still read.
pub fn find(name: &str, value: &str, variables: &Variables) -> Option<String> {
    let secrets = &variables.secret_names;
    let mut words = value
        .rsplit('=')
        .skip(1)
        .filter_map(|left| Some(left.trim_end().rsplit_once(char::is_whitespace)?.1));
    if let Some(word) = words.find(|word| secrets.contains(&word.to_uppercase())) {
        return Some(word.to_uppercase());
    }
    let capitals = value.to_ascii_uppercase();
    let is_assigned = |secret: &&String| {
        // With no prefix, a name is a common word, so it must be in the case of its neighbour.
        let has_prefix = !variables.prefix.is_empty() && secret.starts_with(&variables.prefix);
        let is_any_case = has_prefix || !name.contains(char::is_uppercase);
        let text = if is_any_case { &capitals } else { value };
        text.match_indices(secret.as_str())
            .filter(|&(at, _)| has_prefix || !is_parameter(&text[..at]))
            .any(|(at, _)| is_followed_by_assignment(&text[at + secret.len()..]))
    };
    secrets
        .iter()
        .filter(is_assigned)
        .max_by_key(|secret| secret.len())
        .cloned()
}

/// Whether what comes next is a parameter of a URL, which is masked as such.
fn is_parameter(before: &str) -> bool {
    before.ends_with(['?', '&'])
}

/// Whether `=` or `:` follows a name, or one of its entries such as `__EU`.
fn is_followed_by_assignment(rest: &str) -> bool {
    let is_entry = rest.starts_with("__");
    let is_in_name = |c: char| is_entry && (c.is_alphanumeric() || "_-.".contains(c));
    let mut chars = rest.chars().take(MAX_NAME).skip_while(|&c| is_in_name(c));
    matches!(chars.find(|&c| c != ' '), Some('=' | ':'))
}
