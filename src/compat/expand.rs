//! Splits a schema into branches, which together accept exactly what it does.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::{ptr, slice};

use serde_json::{Value, json};

use super::branch::Branch;
use super::budget::{self, WorkBudget};
use super::context::FactSource;
use super::document::SchemaDocument;
use super::kind::Kind;
use super::part::SchemaPart;
use super::{Incomparable, canonical, label};

const MAX_DEPTH: usize = 64;

type Branches<'a> = Vec<Branch<'a>>;

pub(super) struct BranchSplitter<'a, 'b> {
    pub(super) document: &'a SchemaDocument<'a>,
    parts: HashMap<*const Value, Rc<SchemaPart<'a>>>,
    /// The unions that stay whole, by the address of their arms.
    rules: HashMap<*const Value, Rc<SchemaPart<'a>>>,
    budget: &'b WorkBudget,
}

/// Where a schema stands in the one that is being split.
#[derive(Clone, Copy, Default)]
struct Position {
    depth: usize,
    /// Rules stand in `allOf`. Splitting their unions would multiply the branches.
    is_rule: bool,
}

impl<'a, 'b> BranchSplitter<'a, 'b> {
    pub(super) fn new(document: &'a SchemaDocument<'a>, budget: &'b WorkBudget) -> Self {
        Self {
            document,
            parts: HashMap::new(),
            rules: HashMap::new(),
            budget,
        }
    }

    pub(super) fn expand(&mut self, schemas: &[&'a Value]) -> Result<Branches<'a>, Incomparable> {
        let everything = Kind::ALL.map(Branch::any).into();
        schemas.iter().try_fold(everything, |branches, schema| {
            self.apply(branches, schema, Position::default())
        })
    }

    pub(super) fn part(&mut self, schema: &'a Value) -> Rc<SchemaPart<'a>> {
        let entry = self.parts.entry(ptr::from_ref(schema));
        Rc::clone(entry.or_insert_with(|| SchemaPart::read(schema, self.document).into()))
    }

    fn rule(&mut self, keyword: &str, arms: &'a Value) -> Rc<SchemaPart<'a>> {
        let read = || SchemaPart::opaque("rule", &json!({ keyword: arms }), self.document).into();
        Rc::clone(self.rules.entry(ptr::from_ref(arms)).or_insert_with(read))
    }

    fn apply(
        &mut self,
        mut branches: Branches<'a>,
        schema: &'a Value,
        position: Position,
    ) -> Result<Branches<'a>, Incomparable> {
        if position.depth > MAX_DEPTH {
            return Err(Incomparable("one nests unions and references too deeply"));
        }
        let size = branches.iter().map(|branch| 1 + branch.parts.len());
        self.budget.spend(1 + size.sum::<usize>())?;
        match schema {
            Value::Bool(true) => return Ok(branches),
            Value::Bool(false) => return Ok(Vec::new()),
            _ => {}
        }
        let part = self.part(schema);
        if let Some(names) = part.get("type") {
            keep_types(&mut branches, names);
        }
        attach(&mut branches, &part);
        let list = |keyword| part.get(keyword).and_then(Value::as_array);
        let constant = part.get("const").map(slice::from_ref);
        for values in [list("enum").map(Vec::as_slice), constant].iter().flatten() {
            branches = self.keep_values(branches, values)?;
        }
        let inner = |is_rule| Position {
            depth: position.depth + 1,
            is_rule,
        };
        if let Some(target) = part.get("$ref").and_then(|to| self.document.resolve(to)) {
            branches = self.apply(branches, target, inner(false))?;
        }
        for schema in list("allOf").into_iter().flatten() {
            branches = self.apply(branches, schema, inner(true))?;
        }
        for keyword in ["anyOf", "oneOf"] {
            let Some(union @ Value::Array(arms)) = part.get(keyword) else {
                continue;
            };
            let mut is_captured = false;
            if !position.is_rule {
                let split = |arm| self.apply(branches.clone(), arm, inner(false));
                let arms = arms.iter().map(split).collect::<Result<Vec<_>, _>>()?;
                // Where arms may overlap, `oneOf` also refuses what two of them accept. Those of a
                // type's own schema are the variants of an enum, which never do.
                is_captured = keyword == "anyOf"
                    || self.document.source != FactSource::Sentences
                    || label::are_disjoint(&arms, self.budget)?;
                branches = arms.into_iter().flatten().collect();
            }
            if !is_captured {
                attach(&mut branches, &self.rule(keyword, union));
            }
        }
        Ok(branches)
    }

    fn keep_values(
        &mut self,
        branches: Branches<'a>,
        values: &'a [Value],
    ) -> Result<Branches<'a>, Incomparable> {
        self.budget.spend(values.iter().map(budget::size).sum())?;
        let listed: HashSet<_> = values.iter().map(canonical::text).collect();
        let mut kept = Vec::new();
        for branch in branches {
            if let Some(value) = branch.value {
                self.budget.spend(budget::size(value))?;
                kept.extend(listed.contains(&canonical::text(value)).then_some(branch));
                continue;
            }
            self.budget.spend(values.len() * branch.parts.len())?;
            let of_kind = values.iter().filter(|value| Kind::of(value) == branch.kind);
            kept.extend(of_kind.map(|value| Branch {
                value: Some(value).filter(|value| !value.is_null()),
                ..branch.clone()
            }));
        }
        Ok(kept)
    }
}

fn attach<'a>(branches: &mut Branches<'a>, part: &Rc<SchemaPart<'a>>) {
    for branch in branches {
        branch.parts.push(Rc::clone(part));
    }
}

fn keep_types(branches: &mut Branches<'_>, names: &Value) {
    let names = names
        .as_array()
        .map_or(slice::from_ref(names), Vec::as_slice);
    let has = |name: &str| names.iter().any(|listed| listed == name);
    branches.retain_mut(|branch| {
        let is_whole = branch.kind == Kind::Number && !has("number") && has("integer");
        branch.is_integer |= is_whole;
        is_whole || has(branch.kind.name())
    });
}
