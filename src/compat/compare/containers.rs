//! The fields of an object and the items of an array.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{Comparison, Inner, Step};
use crate::compat::branch::{Branch, Schemas, forbids_all};
use crate::compat::{Side, canonical, part, words};

static KEY: LazyLock<Value> = LazyLock::new(|| json!({ "type": "string" }));

/// What one branch says of one key.
struct Field<'a> {
    schemas: Schemas<'a>,
    is_declared: bool,
    is_required: bool,
}

impl Field<'_> {
    fn default(&self) -> Option<String> {
        let default = self.schemas.iter().find_map(|schema| schema.get("default"));
        default.map(canonical::text)
    }
}

impl<'a> Comparison<'a> {
    pub(super) fn object(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        let branches = [narrow, wide];
        let required = branches.map(|branch| branch.required().collect::<HashSet<_>>());
        let mut seen = HashSet::new();
        let keys = narrow
            .declared()
            .chain(wide.declared())
            .chain(wide.required());
        for key in keys.filter(|&key| seen.insert(key)) {
            let [narrow, wide] = [0, 1].map(|side| Field {
                schemas: branches[side].property(key),
                is_declared: branches[side].declares(key),
                is_required: required[side].contains(key),
            });
            self.field(Step::Key(key), narrow, wide);
        }

        let [others, wide_others] =
            branches.map(|branch| branch.all("additionalProperties").collect::<Schemas<'a>>());
        if forbids_all(&wide_others) && !forbids_all(&others) {
            let (verb, _) = self.side.orient("refused", "allowed");
            self.report(Step::Here, format!("unknown fields are now {verb}"), true);
        } else {
            self.descend(Step::Each, others, wide_others);
        }

        if wide.all("propertyNames").next().is_some() {
            let [narrow, wide] =
                branches.map(|branch| branch.all("propertyNames").chain([&*KEY]).collect());
            self.descend(Step::Keys, narrow, wide);
        }
    }

    fn field(&mut self, step: Step<'a>, narrow: Field<'a>, wide: Field<'a>) {
        let is_demanded = wide.is_required && !narrow.is_required;
        let (old, new) = self.side.orient(&narrow, &wide);
        if old.is_declared != new.is_declared {
            let message = match new {
                Field {
                    is_declared: false, ..
                } => "field was removed",
                Field {
                    is_required: true, ..
                } => "required field was added",
                Field { .. } => "optional field was added",
            };
            let is_settled = forbids_all(&narrow.schemas) || allows_all(&wide.schemas);
            let is_refused = allows_all(&narrow.schemas) || forbids_all(&wide.schemas);
            let breaks = is_demanded || is_refused && !is_settled;
            self.report(step, message.into(), breaks);
            if is_settled || is_refused {
                return;
            }
        } else if is_demanded {
            let (now, _) = self.side.orient("required", "optional");
            self.report(step, format!("field is now {now}"), true);
        } else if self.side == Side::Senders && !narrow.is_required {
            // A sender that leaves the field out would come to mean something else.
            let (old, new) = (old.default(), new.default());
            if old != new {
                let message = self.side.altered("default", old.as_deref(), new.as_deref());
                self.report(step, message, true);
            }
        }
        self.descend(step, narrow.schemas, wide.schemas);
    }

    pub(super) fn array(&mut self, narrow: &Branch<'a>, wide: &Branch<'a>) {
        let longest = narrow.all("maxItems").filter_map(Value::as_u64).min();
        let prefix = narrow.prefix_length().max(wide.prefix_length());
        let exists = |&index: &usize| longest.is_none_or(|longest| (index as u64) < longest);
        for index in (0..=prefix).take_while(exists) {
            let step = match index < prefix {
                true => Step::Index(index),
                false => Step::Each,
            };
            self.descend(step, narrow.item(index), wide.item(index));
        }
    }

    fn descend(&mut self, step: Step<'a>, narrow: Schemas<'a>, wide: Schemas<'a>) {
        if !wide.is_empty() && !forbids_all(&narrow) {
            self.inner.push(Inner { step, narrow, wide });
        }
    }
}

fn allows_all(schemas: &[&Value]) -> bool {
    schemas.iter().all(|&schema| {
        let description = schema.get("description").and_then(Value::as_str);
        let (conditions, _) = words::read(description.unwrap_or_default());
        schema == true || part::has_only(&[], schema) && conditions.is_empty()
    })
}
