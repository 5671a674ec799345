//! Changes after which a value is still accepted, but is read as something else.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::{Comparison, ValueStep};
use crate::compat::annotation::{self, strings};
use crate::compat::branch::Branch;
use crate::compat::context::{Dependent, FactSource};
use crate::compat::kind::Kind;
use crate::compat::number::{Number, number};
use crate::schema::{OPTIONAL_GROUP_COMMENT, PATCH_COMMENT};

impl<'a> Comparison<'a> {
    pub(super) fn meaning(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        for mark in [PATCH_COMMENT, OPTIONAL_GROUP_COMMENT] {
            let has = |branch: &Branch<'_>| branch.all("$comment").any(|comment| comment == mark);
            if self.loses_distinction(has(narrow), has(wide)) {
                self.report_if_depended_on(
                    ValueStep::Here,
                    self.dependent,
                    "the meaning of a missing key changed",
                );
            }
        }
        if narrow.kind == Kind::Number && self.source != FactSource::Sentences {
            self.rounding(narrow, wide);
        }
        if self.source != FactSource::Annotations {
            return;
        }
        let [is_list, stays_list] = [narrow, wide].map(|branch| !branch.has_fact(annotation::SET));
        if self.loses_distinction(is_list, stays_list) {
            let change = self.changed("type", stays_list, ["set", "list"]);
            self.report_if_depended_on(ValueStep::Here, self.dependent, &change);
        }
        self.codecs(narrow, wide);
        self.integer_keys(narrow, wide);
        self.variants(narrow, wide);
        self.open_names(narrow, wide);
        if !self.formats_differ {
            self.moved_fields(narrow, wide);
        }
        self.orders(narrow, wide);
    }

    /// Whether only one side tells two values apart, in a place where that matters.
    fn loses_distinction(&self, narrow_keeps: bool, wide_keeps: bool) -> bool {
        narrow_keeps != wide_keeps && (narrow_keeps || self.dependent == Dependent::Rule)
    }

    /// Words a change from the first of the two to the second, or back.
    fn changed(&self, name: &str, is_forward: bool, [first, second]: [&str; 2]) -> String {
        if is_forward {
            self.side.describe_change(name, Some(first), Some(second))
        } else {
            self.side.describe_change(name, Some(second), Some(first))
        }
    }

    fn rounding(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        let [was_single, is_single] =
            [narrow, wide].map(|branch| branch.has_fact(annotation::SINGLE_PRECISION));
        if narrow.is_integer && !wide.is_integer {
            let digits = if is_single {
                f32::MANTISSA_DIGITS
            } else {
                f64::MANTISSA_DIGITS
            };
            let is_exact = fits(narrow, digits);
            let change = self.changed(
                "type",
                true,
                ["integer", if is_single { "f32" } else { "number" }],
            );
            if is_single && !is_exact {
                self.report(ValueStep::Here, change, true);
            } else if !is_exact || self.dependent == Dependent::Rule {
                self.report_if_depended_on(ValueStep::Here, self.dependent, &change);
            }
        } else if self.source == FactSource::Annotations
            && !wide.is_integer
            && was_single != is_single
        {
            // Rounding can land on an excluded bound, leave a step, or make two numbers one.
            let change = self.changed("precision", is_single, ["f64", "f32"]);
            self.report(
                ValueStep::Here,
                change,
                is_single || self.dependent == Dependent::Rule,
            );
        }
    }

    /// The same number may be seconds to one codec, and milliseconds to another.
    fn codecs(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        let codec = |branch: &Branch<'a>| branch.facts(annotation::CODEC).find_map(Value::as_str);
        if let (Some(codec), Some(wide_codec)) = (codec(narrow), codec(wide))
            && codec != wide_codec
        {
            self.report_break("codec", Some(codec), Some(wide_codec));
        }
    }

    fn integer_keys(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        // The pattern of a key keeps out all that is no integer.
        if narrow.kind == Kind::String {
            let [narrow, wide] = [narrow, wide].map(|key| key.facts(annotation::INTEGER).collect());
            self.descend(ValueStep::Here, self.dependent, narrow, wide);
        }
    }

    fn variants(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        let [tried, now_tried] = [narrow, wide]
            .map(|branch| Vec::from_iter(branch.facts(annotation::UNTAGGED).flat_map(strings)));
        if !now_tried.starts_with(&tried) && !tried.starts_with(&now_tried) {
            self.report_if_depended_on(
                ValueStep::Here,
                self.dependent,
                "the order of variants changed",
            );
        }
    }

    /// An enum with an `other` variant lists no values, so pairing does not see one that moved.
    fn open_names(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        if wide.value.is_some() {
            return;
        }
        let wide_keys: HashMap<_, _> = wide.names().map(|(key, name)| (name, key)).collect();
        let names = match narrow.value.map(annotation::key_of) {
            Some(key) => Vec::from_iter(narrow.variants().into_iter().map(|it| (key.clone(), it))),
            None => Vec::from_iter(narrow.names().map(|(key, name)| (key.to_owned(), name))),
        };
        for (key, name) in names {
            if let Some(&wide_key) = wide_keys.get(name)
                && wide_key != key
                && !wide.aliases(wide_key).contains(&key.as_str())
            {
                self.report_break(&format!("the value of {name}"), Some(&key), Some(wide_key));
            }
        }
    }

    /// Finds each key that now fills another field, while the one that it filled is still there.
    fn moved_fields(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        let name = |branch: &Branch<'a>, key: &'a str| {
            let mut renamed = branch.facts(annotation::FIELDS);
            renamed
                .find_map(|all| all.get(key)?.as_str())
                .unwrap_or(key)
        };
        let wide_names: HashSet<_> = wide.declared().map(|key| name(wide, key)).collect();
        for key in narrow.declared().filter(|key| wide.declares(key)) {
            let [was, is] = [narrow, wide].map(|branch| name(branch, key));
            if was != is && wide_names.contains(was) {
                let message = self.side.describe_change("field", Some(was), Some(is));
                self.report(ValueStep::Key(key), message, true);
            }
        }
    }

    /// What both sides have must keep its order, for each key that a wide rule compares.
    fn orders(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        if narrow.kind != Kind::Object || !wide.has_fact(annotation::ORDER) {
            return;
        }
        // A rule that is new or changed is reported as that.
        let former = narrow.conditions();
        let has_same_rules = wide
            .conditions()
            .iter()
            .any(|one| one.rule.is_some() && former.iter().any(|other| one.is_same(other)));
        let all = narrow.facts(annotation::ORDER).filter_map(Value::as_object);
        for (key, orders) in all.flatten() {
            let Some(wide_orders) = wide.facts(annotation::ORDER).find_map(|all| all.get(key))
            else {
                continue;
            };
            let is_kept = |(path, names): (&String, &Value)| {
                let wide_names = wide_orders.get(path);
                wide_names.is_some_and(|others| shared(names, others) == shared(others, names))
            };
            if has_same_rules && !orders.as_object().into_iter().flatten().all(is_kept) {
                self.report_if_depended_on(ValueStep::Key(key), Dependent::Rule, "order changed");
            }
        }
    }
}

/// The names that `others` has too.
fn shared<'a>(names: &'a Value, others: &Value) -> Vec<&'a str> {
    let others: HashSet<_> = strings(others).collect();
    strings(names)
        .filter(|name| others.contains(name))
        .collect()
}

/// Whether a float with so many binary digits holds each integer of the branch.
fn fits(branch: &Branch<'_>, digits: u32) -> bool {
    let is_small = |value| matches!(number(value), Some(Number::Int(int)) if int.unsigned_abs() <= 1 << digits);
    let is_bounded = |keywords: [&str; 2]| {
        keywords
            .iter()
            .any(|keyword| branch.all(keyword).any(is_small))
    };
    branch.value.is_some_and(is_small)
        || is_bounded(["minimum", "exclusiveMinimum"])
            && is_bounded(["maximum", "exclusiveMaximum"])
}
