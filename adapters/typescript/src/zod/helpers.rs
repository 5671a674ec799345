//! Picks the functions of `helpers.ts` that a module needs.

use std::collections::BTreeSet;

const SOURCE: &str = include_str!("helpers.ts");
const HEADING: &str = "// The server's own rules, where Zod has none or its rules differ.";

/// The source of these functions, and of those that they call.
pub fn source(used: &BTreeSet<&str>) -> Vec<String> {
    let source = SOURCE.replace("\r\n", "\n");
    let all = Vec::from_iter(source.trim_end().split("\n\n").filter_map(Helper::parse));
    let mut needed = BTreeSet::new();
    let mut pending = Vec::from_iter(all.iter().filter(|helper| used.contains(helper.name)));
    while let Some(helper) = pending.pop() {
        if needed.insert(helper.name) {
            pending.extend(all.iter().filter(|other| helper.calls(other.name)));
        }
    }
    let heading = (!needed.is_empty()).then_some(HEADING);
    let needed = all.iter().filter(|helper| needed.contains(helper.name));
    let blocks = heading.into_iter().chain(needed.map(|helper| helper.text));
    blocks.map(str::to_owned).collect()
}

struct Helper<'a> {
    name: &'a str,
    text: &'a str,
}

impl<'a> Helper<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let signature = text
            .lines()
            .find_map(|line| line.strip_prefix("function "))?;
        let name = signature.split(['(', '<']).next()?;
        Some(Self { name, text })
    }

    fn calls(&self, name: &str) -> bool {
        self.text.match_indices(name).any(|(at, _)| {
            let before = self.text[..at].trim_end_matches("...");
            let is_whole_name = !before.ends_with(|c: char| c.is_alphanumeric() || c == '.');
            is_whole_name && self.text[at + name.len()..].starts_with(['(', '<'])
        })
    }
}
