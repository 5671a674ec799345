//! The one walker, which rewrites a schema into a subset.
//!
//! It writes a plain form that every provider reads: a node is one type with its constraints, an
//! `anyOf`, or a lone `$ref` to a recursive definition.

mod array;
mod constraints;
mod encode;
mod object;
mod reference;
mod report;

use std::collections::BTreeMap;

use schemars::Schema;
use serde_json::{Map, Value, json};

use self::report::WalkReport;
use super::limits::Measure;
use super::node::SchemaNode;
use super::offered::offered;
use super::subset::{AnyValue, Root, Subset};
use super::{Adapted, Dialect, layout};
use crate::{Code, Errors};

/// Writing definitions in place can double a schema with each level, so the walk is capped.
const MAX_NODES: usize = 50_000;
const MAX_NESTED_NODES: usize = 128;

struct Walker<'a> {
    source: &'a Schema,
    dialect: Dialect,
    subset: &'static Subset,
    /// The name in `definitions` of each reference that is kept.
    names: BTreeMap<String, String>,
    definitions: Map<String, Value>,
    nodes: usize,
    nested_nodes: usize,
    summed_items: u64,
    /// Whether a shape that the provider lacks is written as another, rather than refused.
    encodes: bool,
    report: WalkReport,
}

/// The choices that the caller of a walk makes.
#[derive(Clone, Copy)]
pub(crate) struct WalkOptions {
    /// Whether a shape that the provider lacks is written as another, rather than refused.
    pub encodes: bool,
    /// Whether the root has to be an object even if the dialect takes others, as for a tool.
    pub needs_object: bool,
    /// Whether the provider will enforce the schema. Its limits hold only then.
    pub is_strict: bool,
}

/// The schema in the dialect. If the goal is to encode, it holds the marks of a
/// [`EncodedLayout`](super::layout::EncodedLayout).
pub(super) fn adapt(
    source: &Schema,
    dialect: Dialect,
    options: WalkOptions,
) -> Result<Adapted, Errors> {
    let source = &offered(source);
    let Some(subset) = dialect.subset() else {
        return WalkReport::new(dialect, &[]).finish(source.as_value().clone());
    };
    let start = || {
        let mut report = WalkReport::new(
            dialect,
            if options.is_strict {
                subset.limits
            } else {
                &[]
            },
        );
        report.add(Measure::Schemas, 1);
        Walker {
            source,
            dialect,
            subset,
            names: BTreeMap::new(),
            definitions: Map::new(),
            nodes: 0,
            nested_nodes: 0,
            summed_items: 0,
            encodes: options.encodes,
            report,
        }
    };
    let mut walker = start();
    let mut root = walker.schema(source.as_value());
    match unfit_root(
        &root,
        if options.needs_object {
            &Root::Object
        } else {
            &subset.root
        },
    ) {
        // A second walk, since every path and every count changes.
        Some(_) if options.encodes => {
            walker = start();
            root = walker.wrapped_root();
        }
        Some(shape) => {
            let what = format!("{shape} at the root");
            walker.refuse(&what, "make it a field of a struct");
        }
        None => {}
    }
    if !walker.definitions.is_empty() {
        root.set("$defs", walker.definitions);
    }
    walker.report.finish(root.into())
}

fn unfit_root(root: &SchemaNode, wanted: &Root) -> Option<&'static str> {
    match wanted {
        Root::Object | Root::NoUnion if root.has("anyOf") => Some("a union"),
        Root::Object if root.0.get("type").is_some_and(|ty| ty != "object") => {
            Some("anything but an object")
        }
        _ => None,
    }
}

impl Walker<'_> {
    fn schema(&mut self, schema: &Value) -> SchemaNode {
        match schema {
            Value::Bool(false) => self.union(Vec::new()),
            _ => self.node(SchemaNode::of(schema)),
        }
    }

    fn node(&mut self, node: SchemaNode) -> SchemaNode {
        if self.nodes > MAX_NODES {
            return SchemaNode::default();
        }
        self.nodes += 1;
        if self.nodes > MAX_NODES || self.nested_nodes == MAX_NESTED_NODES {
            self.nodes = usize::MAX;
            let message = "makes the schema too large to write out";
            self.report.fail(Code::Limit, message.into());
            return SchemaNode::default();
        }
        self.nested_nodes += 1;
        let adapted = self.shape(node);
        self.nested_nodes -= 1;
        adapted
    }

    fn shape(&mut self, mut node: SchemaNode) -> SchemaNode {
        // Variants exclude each other by their tags, so `anyOf` says as much as `oneOf`.
        if let Some(branches) = node.take_list("oneOf").or_else(|| node.take_list("anyOf")) {
            let annotations = node.take_annotations();
            let is_offered = |branch: &&Value| **branch != false && !self.can_do_without(branch);
            let branches = Vec::from_iter(branches.iter().filter(is_offered)).into_iter();
            let branch = |branch| self.node(SchemaNode::of(branch).and(node.clone()));
            let branches = branches.map(branch).collect();
            let union = self.union(branches);
            return self.annotate(union, annotations);
        }
        if let Some(Value::String(reference)) = node.take("$ref") {
            return self.reference(&reference, node);
        }
        if let Some(part) = node.take_part() {
            return self.node(node.and(part));
        }
        let annotations = node.take_annotations();
        let adapted = match node.by_type() {
            Some(types) => {
                let typed = |(ty, node): (String, SchemaNode)| self.typed(&ty, node);
                let branches = types.into_iter().map(typed).collect();
                self.union(branches)
            }
            None => self.any_value(node),
        };
        self.annotate(adapted, annotations)
    }

    fn typed(&mut self, ty: &str, mut node: SchemaNode) -> SchemaNode {
        if let Some(encoded) = self.encoded(ty, &mut node) {
            return encoded;
        }
        let mut adapted = SchemaNode::default();
        adapted.set("type", ty);
        match ty {
            "object" => self.object(&mut node, &mut adapted),
            "array" => self.array(&mut node, &mut adapted),
            _ => {}
        }
        self.constrain(ty, node, &mut adapted);
        adapted
    }

    fn union(&mut self, mut branches: Vec<SchemaNode>) -> SchemaNode {
        let null = json!({ "type": "null" });
        let is_null = |node: &SchemaNode| Some(&node.0) == null.as_object();
        match &mut branches[..] {
            [] => self.refuse("a type with no values", "remove it"),
            [only] => return std::mem::take(only),
            // An optional union is one union, not two.
            [inner, last] if is_null(last) => {
                if let Some(Value::Array(variants)) = inner.0.get_mut("anyOf") {
                    if !variants.contains(&null) {
                        variants.push(null);
                    }
                    return std::mem::take(inner);
                }
            }
            _ => {}
        }
        self.report.add(Measure::Unions, 1);
        SchemaNode::of(&json!({ "anyOf": Value::from_iter(branches) }))
    }

    fn any_value(&mut self, node: SchemaNode) -> SchemaNode {
        let mut adapted = match self.subset.any_value {
            AnyValue::Inexpressible => {
                self.refuse("a value of any type", "give it a type");
                SchemaNode::default()
            }
            AnyValue::EmptySchema => SchemaNode::default(),
            AnyValue::EveryType => {
                let types = ["object", "array", "string", "number", "boolean", "null"];
                SchemaNode::of(&json!({ "anyOf": types.map(|ty| json!({ "type": ty })) }))
            }
        };
        self.relax_all(node, &mut adapted);
        adapted
    }

    /// Puts the source's own words before those that adapting added.
    fn annotate(&self, mut adapted: SchemaNode, mut annotations: SchemaNode) -> SchemaNode {
        if !self.subset.titles {
            annotations.take("title");
        }
        // They show the shape before it was encoded, and so would mislead.
        if self.encodes && layout::has_marks(&adapted.0) {
            annotations.take("default");
            annotations.take("examples");
        }
        let mut words = SchemaNode::default();
        for keyword in ["title", "description"] {
            if let Some(text) = annotations.take(keyword) {
                words.set(keyword, text);
            }
        }
        if let Some(Value::String(added)) = adapted.take("description") {
            words.describe(&added);
        }
        if let Some(examples) = annotations.take_list("examples") {
            let examples: Vec<_> = examples.iter().map(Value::to_string).collect();
            words.describe(&format!("For example: {}.", examples.join(", ")));
        }
        match annotations.take("default") {
            Some(Value::Null) | None => {}
            Some(default) if self.takes("default") && !adapted.has("anyOf") => {
                adapted.set("default", default);
            }
            Some(default) => words.describe(&format!("Default: {default}.")),
        }
        // Providers refuse or ignore whatever stands beside a `$ref`.
        if adapted.has("$ref") && !words.0.is_empty() {
            adapted = SchemaNode::of(&json!({ "anyOf": [Value::from(adapted)] }));
        }
        adapted.0.extend(words.0);
        adapted
    }

    fn takes(&self, keyword: &str) -> bool {
        self.subset.keywords.contains(&keyword)
    }

    fn refuse(&mut self, what: &str, fix: &str) {
        let message = format!("{} cannot express {what}; {fix}", self.dialect);
        self.report.fail(Code::Type, message);
    }
}
