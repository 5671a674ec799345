//! Sends the constraints that a provider enforces, and puts the others into words.

use serde_json::{Number, Value};

use super::Walker;
use crate::dialect::limits::{LONG_ENUM, Measure};
use crate::dialect::node::SchemaNode;
use crate::dialect::{bounds, words};

impl Walker<'_> {
    pub(super) fn constrain(&mut self, ty: &str, mut node: SchemaNode, adapted: &mut SchemaNode) {
        if let Some(values) = node.take_list("enum") {
            self.choices(ty, values, adapted);
        }
        self.exclusive_bounds(ty, &mut node, adapted);
        // Some providers take only one constraint on text, so the most precise ones come first.
        let first = ["pattern", "format"].map(|keyword| node.0.shift_remove_entry(keyword));
        for (keyword, value) in first.into_iter().flatten().chain(node.0) {
            match self.enforced(ty, &keyword, &value, adapted) {
                // In words it would only be noise, since no model writes such a number by mistake.
                sent if bounds::is_end_of_type(&keyword, &value) => {
                    self.report.relax(&keyword, &value, sent.is_some());
                }
                Some(value) if !bounds::is_too_large(&keyword, &value) => {
                    if keyword == "maxItems" {
                        let items = value.as_u64().unwrap_or(0);
                        self.summed_items = self.summed_items.saturating_add(items);
                    }
                    adapted.set(&keyword, value);
                }
                _ => self.relax(&keyword, value, adapted),
            }
        }
    }

    /// The value to send for a keyword, if the provider enforces it.
    fn enforced(
        &self,
        ty: &str,
        keyword: &str,
        value: &Value,
        adapted: &SchemaNode,
    ) -> Option<Value> {
        let subset = self.subset;
        let is_overridden =
            subset.one_text_constraint && (adapted.has("pattern") || adapted.has("format"));
        let is_enforced = match keyword {
            _ if is_overridden => false,
            "pattern" => return Some(subset.patterns.as_ref()?.rewrite(value.as_str()?)?.into()),
            "format" => subset.formats.contains(&value.as_str()?),
            _ if !self.takes(keyword) => false,
            "maxItems" if value.as_u64()? > subset.max_summed_items - self.summed_items => false,
            "minLength" | "maxLength" | "minItems" | "maxItems" => {
                value.as_u64()? <= subset.max_count
            }
            // llama.cpp reads the ends of the range as no bound at all.
            "minimum" | "maximum" if subset.integer_bounds_only => {
                ty == "integer" && (i64::MIN + 1..i64::MAX).contains(&value.as_i64()?)
            }
            _ => true,
        };
        is_enforced.then(|| value.clone())
    }

    fn choices(&mut self, ty: &str, values: Vec<Value>, adapted: &mut SchemaNode) {
        match ty {
            "null" => {}
            "boolean" if self.subset.boolean_enums => adapted.set("enum", values),
            "string" | "integer" | "number" => {
                let length = |value: &Value| match value {
                    Value::String(text) => text.chars().count(),
                    number => number.to_string().len(),
                };
                let characters = values.iter().map(length).sum();
                self.report.add(Measure::EnumValues, values.len());
                self.report.add(Measure::Characters, characters);
                if values.len() > LONG_ENUM {
                    self.report.reach(Measure::LongEnumCharacters, characters);
                }
                adapted.set("enum", values);
            }
            _ => self.relax("enum", values.into(), adapted),
        }
    }

    /// Where only inclusive bounds are taken, "above 0" is "at least 1" for an integer.
    fn exclusive_bounds(&self, ty: &str, node: &mut SchemaNode, adapted: &SchemaNode) {
        let sides = [
            ("exclusiveMinimum", "minimum", 1),
            ("exclusiveMaximum", "maximum", -1),
        ];
        for (exclusive, inclusive, step) in sides {
            let bound = node.0.get(exclusive).and_then(Value::as_number);
            let next = bound.and_then(|bound| Number::from_i128(bound.as_i128()? + step));
            let next = next.filter(|_| ty == "integer" && !self.takes(exclusive));
            let next = next.and_then(|next| self.enforced(ty, inclusive, &next.into(), adapted));
            if let Some(next) = next {
                let mut bound = SchemaNode::default();
                bound.set(inclusive, next);
                node.take(exclusive);
                *node = std::mem::take(node).and(bound);
            }
        }
    }

    pub(super) fn relax_all(&mut self, node: SchemaNode, adapted: &mut SchemaNode) {
        for (keyword, value) in node.0 {
            self.relax(&keyword, value, adapted);
        }
    }

    pub(super) fn relax(&mut self, keyword: &str, value: Value, adapted: &mut SchemaNode) {
        let values = match (keyword, value) {
            ("allOf", Value::Array(conditions)) => conditions,
            ("contentEncoding" | "contentMediaType", Value::String(encoding)) => {
                return adapted.describe(&format!("Encoded as {encoding}."));
            }
            (_, value) if asks_nothing(keyword, &value) => return,
            (_, value) => vec![value],
        };
        for value in values {
            adapted.describe(&words::sentence(keyword, &value));
            self.report.relax(keyword, &value, false);
        }
    }
}

fn asks_nothing(keyword: &str, value: &Value) -> bool {
    match keyword {
        "format" => value == "password",
        "uniqueItems" => *value == false,
        "minLength" | "minItems" | "minProperties" => *value == 0,
        _ => false,
    }
}
