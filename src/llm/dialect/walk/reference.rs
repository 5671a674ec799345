//! A definition is written in place, unless it is recursive.

use serde_json::{Value, json};

use super::Walker;
use crate::dialect::limits::Measure;
use crate::dialect::node::SchemaNode;
use crate::dialect::references::{Through, is_recursive};
use crate::dialect::subset::Recursion;

impl Walker<'_> {
    /// `site` holds the keywords that stood beside the `$ref`.
    pub(super) fn reference(&mut self, reference: &str, mut site: SchemaNode) -> SchemaNode {
        let target = self.source.pointer(reference);
        let Some(target) = target.filter(|_| reference.starts_with('#')) else {
            self.refuse(
                "a reference to another document",
                "write the schema in place",
            );
            return SchemaNode::default();
        };
        // A root must show its shape, and serde puts a variant's tag beside the reference.
        let must_unfold = self.report.path.is_empty() || site.has("properties");
        if must_unfold || !is_recursive(self.source, reference, Through::AnyProperty) {
            return self.node(site.and(SchemaNode::of(target)));
        }
        match self.subset.recursion {
            Recursion::Inexpressible => {
                self.refuse(
                    "a recursive type",
                    "use a list whose items refer to each other by id",
                );
                return SchemaNode::default();
            }
            Recursion::ThroughOptionalProperties
                if is_recursive(self.source, reference, Through::RequiredProperties) =>
            {
                let fix = "make the field that recurs an `Option`, or give it a default";
                self.refuse("recursion through required fields", fix);
                return SchemaNode::default();
            }
            _ => {}
        }
        let name = self.define(reference, target);
        let mut adapted = SchemaNode::of(&json!({ "$ref": format!("#/$defs/{name}") }));
        let annotations = site.take_annotations();
        self.relax_all(site, &mut adapted);
        self.annotate(adapted, annotations)
    }

    fn define(&mut self, reference: &str, target: &Value) -> String {
        if let Some(name) = self.names.get(reference) {
            return name.clone();
        }
        // llama.cpp cannot follow a bare `#`, nor a name with escapes.
        let name = reference.rsplit_once('/').map_or("Root", |(_, name)| name);
        let mut name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        while self.definitions.contains_key(&name) {
            name.push('2');
        }
        self.report.add(Measure::Characters, name.len());
        self.names.insert(reference.into(), name.clone());
        self.definitions.insert(name.clone(), Value::Null);
        self.definitions[&name] = self.schema(target).into();
        name
    }
}
