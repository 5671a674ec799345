//! The other spellings of keys and values. Senders may use them, but a type never writes them.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::{Comparison, ValueStep};
use crate::compat::branch::{Branch, forbids_all};
use crate::compat::canonical::quote;
use crate::compat::context::{Dependent, FactSource};
use crate::compat::{Side, annotation};

impl<'a> Comparison<'a> {
    /// Compares the aliases of fields. Returns the wide key of each narrow key that is its alias.
    pub(super) fn keys(
        &mut self,
        narrow: &Branch<'a>,
        wide: &Branch<'a>,
    ) -> HashMap<&'a str, &'a str> {
        let aliases = key_aliases(narrow);
        let wide_aliases = key_aliases(wide);
        let owners: HashMap<_, _> = wide_aliases.iter().copied().collect();
        let owner = |key| {
            wide.declares(key)
                .then_some(key)
                .or_else(|| owners.get(key).copied())
        };
        // What was ignored, or was an entry of a map, would now be read as a field.
        let others: Vec<_> = narrow.all("additionalProperties").collect();
        let is_sent =
            !forbids_all(&others) && (self.side == Side::Senders || !narrow.ignores_extra());
        let known: HashSet<_> = aliases.iter().map(|(alias, _)| *alias).collect();
        let mut renamed = HashMap::new();
        let mut taken = HashSet::new();
        for key in narrow.declared().filter(|key| !wide.declares(key)) {
            let Some(target) = owner(key) else { continue };
            if renamed.insert(key, target).is_some() {
                continue;
            }
            // Two fields that become one are a repeated key.
            let is_merged = narrow.declares(target) || !taken.insert(target);
            let message = self
                .side
                .describe_change("key", Some(&quote(key)), Some(&quote(target)));
            let is_new = !known.contains(target);
            // The key may name a variant, which may now be one with another.
            let is_merged = is_merged || self.dependent != Dependent::Nothing;
            self.report(ValueStep::Key(key), message, is_merged || is_new && is_sent);
        }
        if self.source != FactSource::Annotations {
            return renamed;
        }
        for &(alias, key) in &aliases {
            if self.side == Side::Senders && owner(alias) != owner(key) {
                self.alias(ValueStep::Key(key), Some(alias), None, true);
            }
        }
        for (alias, key) in wide_aliases {
            if !narrow.declares(alias) && !known.contains(alias) {
                self.alias(ValueStep::Key(key), None, Some(alias), is_sent);
            }
        }
        renamed
    }

    /// Compares the spellings of one value of an enum.
    pub(super) fn spellings(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        let Some(name) = narrow.value.and_then(Value::as_str) else {
            return;
        };
        let wide_name = wide.value.and_then(Value::as_str);
        if let Some(wide_name) = wide_name.filter(|&wide_name| wide_name != name) {
            let change =
                self.side
                    .describe_change("value", Some(&quote(name)), Some(&quote(wide_name)));
            // It may now be one with another value.
            match self.dependent.reason() {
                Some(_) => self.report_if_depended_on(ValueStep::Here, self.dependent, &change),
                None => self.report(ValueStep::Here, change, false),
            }
        }
        if self.side != Side::Senders || self.source != FactSource::Annotations {
            return;
        }
        let has_length = wide
            .all("minLength")
            .chain(wide.all("maxLength"))
            .next()
            .is_some();
        if wide_name.is_none() && !has_length && wide.conditions().is_empty() {
            return;
        }
        let aliases = narrow.aliases(name);
        let wide_aliases = wide_name.map(|name| wide.aliases(name)).unwrap_or_default();
        let read: HashSet<_> = wide_aliases.iter().copied().chain(wide_name).collect();
        for alias in aliases.iter().filter(|&alias| !read.contains(alias)) {
            self.alias(ValueStep::Here, Some(alias), None, true);
        }
        let known: HashSet<_> = aliases.into_iter().chain([name]).collect();
        for alias in wide_aliases
            .into_iter()
            .filter(|alias| !known.contains(alias))
        {
            self.alias(ValueStep::Here, None, Some(alias), false);
        }
        match [narrow, wide].map(|branch| branch.has_fact(annotation::IGNORE_CASE)) {
            [true, false] => self.report(ValueStep::Here, "case is no longer ignored".into(), true),
            [false, true] => self.report(ValueStep::Here, "case is now ignored".into(), false),
            _ => {}
        }
    }

    fn alias(
        &mut self,
        step: ValueStep<'a>,
        narrow: Option<&str>,
        wide: Option<&str>,
        breaks: bool,
    ) {
        let narrow = narrow.map(quote);
        let wide = wide.map(quote);
        let message = self
            .side
            .describe_change("alias", narrow.as_deref(), wide.as_deref());
        self.report(step, message, breaks);
    }
}

/// Each alias, and the key that it stands for.
fn key_aliases<'a>(branch: &Branch<'a>) -> Vec<(&'a str, &'a str)> {
    let all = branch
        .facts(annotation::ALIASES)
        .filter_map(Value::as_object);
    let pairs = |(key, list): (&'a String, _)| {
        annotation::strings(list).map(move |alias| (alias, key.as_str()))
    };
    all.flatten().flat_map(pairs).collect()
}
