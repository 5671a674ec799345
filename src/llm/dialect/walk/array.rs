//! Lists and tuples.

use serde_json::Value;

use super::Walker;
use super::report::SchemaStep;
use crate::dialect::limits::Measure;
use crate::dialect::node::SchemaNode;

impl Walker<'_> {
    pub(super) fn array(&mut self, node: &mut SchemaNode, adapted: &mut SchemaNode) {
        self.report
            .reach(Measure::Depth, self.report.path.len() + 1);
        let prefix = node.take_list("prefixItems").unwrap_or_default();
        let rest = node.take("items").unwrap_or(Value::Bool(true));
        let max_items = node.0.get("maxItems").and_then(Value::as_u64);
        let is_full = !prefix.is_empty() && max_items.is_some_and(|max| max <= prefix.len() as u64);
        if rest == false && !is_full {
            node.set("maxItems", prefix.len());
        }
        let rest = (!is_full && rest != false).then_some(&rest);

        let mut all = prefix.iter().chain(rest);
        let first = all.next().unwrap_or(&Value::Bool(true));
        if all.all(|item| item == first) {
            adapted.set("items", self.inside(SchemaStep::Index(0), first));
        } else if self.subset.tuples {
            let item = |(index, item)| self.inside(SchemaStep::Index(index), item);
            adapted.set(
                "prefixItems",
                Value::from_iter(prefix.iter().enumerate().map(item)),
            );
            if let Some(rest) = rest {
                adapted.set("items", self.inside(SchemaStep::Index(prefix.len()), rest));
            }
        } else {
            self.refuse("a tuple of different types", "use a struct");
        }
    }

    pub(super) fn inside(&mut self, step: SchemaStep, schema: &Value) -> Value {
        self.report.path.push(step);
        let adapted = self.schema(schema);
        self.report.path.pop();
        adapted.into()
    }
}
