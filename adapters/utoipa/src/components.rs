//! A type's schema, and the components that it refers to.

use std::collections::{BTreeMap, BTreeSet};

use typefence::Boundary;
use typefence::model::{self, Type};
use typefence::schemars::generate::SchemaSettings;
use typefence::serde_json::Value;
use utoipa::openapi::{RefOr, Schema};

use crate::{convert, discriminator, keywords, names};

/// A type in one direction, as JSON Schema with the references of OpenAPI.
pub struct Description {
    root: Value,
    components: BTreeMap<String, Value>,
}

impl Description {
    /// Describes what the parser takes.
    pub fn of_input<T: Boundary>() -> Self {
        Self::new(model::of::<T>(), keywords::settings()).with_discriminators()
    }

    /// Describes what is written. A component that says the same of input keeps its name.
    pub fn of_output<T: Boundary>() -> Self {
        let input = Self::new(model::of::<T>(), keywords::settings());
        let output = Self::new(model::of::<T>(), keywords::settings().for_serialize());
        let is_shared = |name: &str| {
            let all = output.reachable(vec![name.into()]);
            all.iter()
                .all(|name| input.components.get(name) == output.components.get(name))
        };
        let rename = |name: &str| {
            if is_shared(name) {
                name.to_owned()
            } else {
                names::of_output(name)
            }
        };
        output.renamed(&rename).with_discriminators()
    }

    fn new(ty: Type, settings: SchemaSettings) -> Self {
        let mut generator = settings.into_generator();
        let mut root = ty.schema(&mut generator).to_value();
        let names = names::of_definitions(ty, &mut generator);
        let mut components = BTreeMap::from_iter(generator.take_definitions(true));
        components
            .values_mut()
            .chain([&mut root])
            .for_each(keywords::state_integer_ranges);
        // The definitions of a `serde` field keep the names that schemars gave them.
        let rename = |key: &str| names.get(key).cloned().unwrap_or_else(|| names::legal(key));
        Self { root, components }.renamed(&rename)
    }

    fn renamed(&self, rename: &dyn Fn(&str) -> String) -> Self {
        let renamed = |schema: &Value| {
            let mut schema = schema.clone();
            keywords::rename_targets(&mut schema, rename);
            schema
        };
        let components = self.components.iter();
        Self {
            root: renamed(&self.root),
            components: components
                .map(|(name, one)| (rename(name), renamed(one)))
                .collect(),
        }
    }

    fn with_discriminators(mut self) -> Self {
        let all = self.components.iter_mut();
        let variants = all.flat_map(|(name, schema)| discriminator::add(name, schema));
        let variants: Vec<_> = variants.collect();
        self.components.extend(variants);
        self
    }

    /// These components, and all that they lead to.
    fn reachable(&self, mut pending: Vec<String>) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        while let Some(name) = pending.pop() {
            let schema = self.components.get(&name).filter(|_| found.insert(name));
            pending.extend(schema.into_iter().flat_map(keywords::targets));
        }
        found
    }

    /// utoipa makes a component of the root itself, so it needs more than a reference to that.
    fn definition(&self) -> &Value {
        let own = keywords::target(&self.root).and_then(|name| self.components.get(&name));
        own.unwrap_or(&self.root)
    }

    /// The schema of the type itself.
    pub fn schema(&self) -> RefOr<Schema> {
        RefOr::T(convert::schema(self.definition().clone()))
    }

    /// The components that the type's schema leads to.
    pub fn components(&self) -> Vec<(String, RefOr<Schema>)> {
        let needed = self.reachable(keywords::targets(self.definition()));
        let all = self.components.iter();
        let convert = |schema: &Value| RefOr::T(convert::schema(schema.clone()));
        all.filter(|(name, _)| needed.contains(*name))
            .map(|(name, schema)| (name.clone(), convert(schema)))
            .collect()
    }
}
