//! The fields of an object and the items of an array.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{Comparison, ValueStep};
use crate::compat::branch::{Branch, Schemas, forbids_all};
use crate::compat::context::{Dependent, FactSource};
use crate::compat::{annotation, part, words};

static KEY: LazyLock<Value> = LazyLock::new(|| json!({ "type": "string" }));

/// What one branch says of one key.
struct KeySchema<'a> {
    schemas: Schemas<'a>,
    is_declared: bool,
    is_required: bool,
}

impl<'a> Comparison<'a> {
    pub(super) fn object(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        let branches = [narrow, wide];
        let required = branches.map(|branch| branch.required().collect::<HashSet<_>>());
        let renamed = self.keys(narrow, wide);
        let read: HashSet<_> = wide
            .facts(annotation::READS)
            .flat_map(annotation::strings)
            .collect();
        let has_function = wide
            .conditions()
            .iter()
            .any(|one| one.rule.as_ref().is_some_and(|rule| rule["with"] == true));
        // A renamed field is compared once, under its narrow key.
        let mut seen: HashSet<_> = renamed.values().copied().collect();
        seen.retain(|key| !narrow.declares(key));
        let keys = narrow
            .declared()
            .chain(wide.declared())
            .chain(wide.required());
        for key in keys.filter(|&key| seen.insert(key)) {
            let keys = [key, renamed.get(key).copied().unwrap_or(key)];
            let [field, wide_field] = [0, 1].map(|side| KeySchema {
                schemas: branches[side].property(keys[side]),
                is_declared: branches[side].declares(keys[side]),
                is_required: required[side].contains(keys[side]),
            });
            let dependent = if read.contains(keys[1]) {
                Dependent::Rule
            } else {
                self.dependent
            };
            let step = ValueStep::Key(key);
            if field.is_declared && !wide_field.is_declared && wide.ignores_extra() {
                let (verb, _) = self.side.orient("removed", "added");
                self.report_if_depended_on(step, dependent, &format!("field was {verb}"));
            }
            if field.is_declared
                && wide_field.is_declared
                && !field.is_required
                && !wide_field.is_required
            {
                let is_read = has_function || dependent != Dependent::Nothing;
                self.defaults(step, is_read, &field.schemas, &wide_field.schemas);
            }
            self.field(step, dependent, field, wide_field);
        }

        let [others, wide_others] =
            branches.map(|branch| branch.all("additionalProperties").collect::<Schemas<'a>>());
        if forbids_all(&wide_others) && !forbids_all(&others) {
            let (verb, _) = self.side.orient("refused", "allowed");
            self.report(
                ValueStep::Here,
                format!("unknown fields are now {verb}"),
                true,
            );
        } else {
            if wide.ignores_extra() && !narrow.ignores_extra() && !forbids_all(&others) {
                let (verb, _) = self.side.orient("ignored", "kept");
                self.report_if_depended_on(
                    ValueStep::Here,
                    self.dependent,
                    &format!("unknown fields are now {verb}"),
                );
            }
            self.descend(ValueStep::Each, self.dependent, others, wide_others);
        }

        let has_facts = |names: &Value| names.get(annotation::KEYWORD).is_some();
        if wide.all("propertyNames").next().is_some() || narrow.all("propertyNames").any(has_facts)
        {
            let [narrow, wide] =
                branches.map(|branch| branch.all("propertyNames").chain([&*KEY]).collect());
            self.descend(
                ValueStep::Keys,
                self.dependent.max(Dependent::Uniqueness),
                narrow,
                wide,
            );
        }
    }

    fn field(
        &mut self,
        step: ValueStep<'a>,
        dependent: Dependent,
        narrow: KeySchema<'a>,
        wide: KeySchema<'a>,
    ) {
        let is_demanded = wide.is_required && !narrow.is_required;
        let (old, new) = self.side.orient(&narrow, &wide);
        if old.is_declared != new.is_declared {
            let message = match new {
                KeySchema {
                    is_declared: false, ..
                } => "field was removed",
                KeySchema {
                    is_required: true, ..
                } => "required field was added",
                KeySchema { .. } => "optional field was added",
            };
            let is_settled = forbids_all(&narrow.schemas) || self.allows_all(&wide.schemas);
            let is_refused = self.allows_all(&narrow.schemas) || forbids_all(&wide.schemas);
            let breaks = is_demanded || is_refused && !is_settled;
            self.report(step, message.into(), breaks);
            if is_settled || is_refused {
                return;
            }
        } else if is_demanded {
            let (now, _) = self.side.orient("required", "optional");
            self.report(step, format!("field is now {now}"), true);
        }
        self.descend(step, dependent, narrow.schemas, wide.schemas);
    }

    pub(super) fn array(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        let dependent = if wide.all("uniqueItems").any(|unique| unique == true) {
            self.dependent.max(Dependent::Uniqueness)
        } else {
            self.dependent
        };
        let longest = narrow.all("maxItems").filter_map(Value::as_u64).min();
        let prefix = narrow.prefix_length().max(wide.prefix_length());
        let exists = |&index: &usize| longest.is_none_or(|longest| (index as u64) < longest);
        for index in (0..=prefix).take_while(exists) {
            let step = if index < prefix {
                ValueStep::Index(index)
            } else {
                ValueStep::Each
            };
            self.descend(step, dependent, narrow.item(index), wide.item(index));
        }
    }

    fn allows_all(&self, schemas: &[&Value]) -> bool {
        schemas.iter().all(|&schema| {
            let description = schema.get("description").and_then(Value::as_str);
            let description = description.filter(|_| self.source != FactSource::Annotations);
            let (conditions, _) = words::read(description.unwrap_or_default());
            schema == true || part::has_only(&[], schema) && conditions.is_empty()
        })
    }
}
