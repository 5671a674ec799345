//! The variables that a type reads.

use std::any::TypeId;
use std::collections::HashMap;

use serde_json::Value;

use super::fault::fault;
use super::merged::{MergedTree, PathStep};
use super::shape;
use crate::model::{self, Field, Kind, Tagging, Type, Variant};
use crate::{Code, Error, echo};

/// A name cannot lead deeper into maps and lists than this.
const MAX_DEPTH: usize = 16;

/// Map entries add variables without end, so a suggestion looks only at this many.
const MAX_CANDIDATES: usize = 1000;

/// A suggestion skips names that are longer than this.
const MAX_CANDIDATE_LENGTH: usize = 128;

/// What comes before the key or the index of an entry.
const SEPARATOR: &str = "__";

#[derive(Clone)]
pub struct Variable {
    /// Every spelling, in capitals. The first wins over the others, and is the one that messages
    /// use.
    pub names: Vec<String>,
    pub path: Vec<PathStep>,
    pub ty: Type,
    pub role: VariableRole,
    /// Whether loading fails without it, whatever else is set.
    pub is_required: bool,
    /// Whether it is sensitive, or inside a value that is.
    pub is_sensitive: bool,
    /// Its value when nothing sets it, with secrets exposed.
    pub default: Option<Value>,
}

#[derive(Clone, Copy)]
pub enum VariableRole {
    Field(Field),
    /// A whole struct as JSON. Its fields have variables too.
    Section,
    Tag(Type),
    /// An entry of a map, an item of a list, or the payload of a flattened enum.
    Entry,
    /// A setting that was removed, with the advice to show.
    Removed(&'static str),
}

pub struct Variables {
    pub prefix: String,
    pub all: Vec<Variable>,
    /// Each struct, with the keys that lead to it.
    pub records: Vec<(Vec<PathStep>, Type)>,
    pub collisions: Vec<Error>,
    /// Every spelling of each declared variable that holds a secret.
    pub secret_names: Vec<String>,
    by_name: HashMap<String, usize>,
    by_path: HashMap<Vec<PathStep>, usize>,
    /// For each map, the keys in the layers beneath by their spelling in capitals.
    given_keys: HashMap<Vec<PathStep>, HashMap<String, String>>,
}

/// What the fields of a struct inherit.
#[derive(Clone)]
struct FieldScope {
    /// Each prefix that their names may have.
    prefixes: Vec<String>,
    separators: &'static [&'static str],
    path: Vec<PathStep>,
    is_required: bool,
    is_sensitive: bool,
    default: Option<Value>,
    enclosing: Vec<Option<TypeId>>,
}

impl Variable {
    pub fn name(&self) -> &str {
        &self.names[0]
    }

    pub fn holds_secret(&self) -> bool {
        self.is_sensitive || self.ty.holds_secret()
    }

    /// Whether it is one setting, and neither a section nor a removed name.
    pub fn is_value(&self) -> bool {
        !matches!(self.role, VariableRole::Section | VariableRole::Removed(_))
    }

    /// Whether empty text is a value for it, rather than a way to leave it unset.
    pub fn takes_empty_text(&self) -> bool {
        // An empty secret is one that nobody has filled in.
        let is_secret = self.holds_secret() && self.ty.item().unwrap_or(self.ty).is_scalar();
        let is_tag = matches!(self.role, VariableRole::Tag(_));
        !is_secret && (self.ty.is_nullable() || self.ty.has_empty_value() && !is_tag)
    }

    /// Whether it would take this text as a list, and seems to split it inside a URL's password.
    pub fn splits_password(&self, text: &str) -> bool {
        self.ty.splits() && !text.trim_start().starts_with('[') && echo::has_comma_in_password(text)
    }

    /// Whether it sets a part of a list.
    pub fn is_in_list(&self) -> bool {
        self.path
            .iter()
            .any(|step| matches!(step, PathStep::Index(_)))
    }

    fn dotted_path(&self) -> String {
        self.path
            .iter()
            .map(PathStep::to_string)
            .collect::<Vec<_>>()
            .join(".")
    }
}

impl Variables {
    pub fn of(ty: Type) -> Self {
        let prefix = ty.env_prefix().to_uppercase();
        let scope = FieldScope {
            prefixes: vec![prefix.clone()],
            separators: &["_", "__"],
            path: Vec::new(),
            is_required: true,
            is_sensitive: ty.is_sensitive(),
            default: None,
            enclosing: Vec::new(),
        };
        let mut variables = Self {
            prefix,
            all: Vec::new(),
            records: Vec::new(),
            collisions: Vec::new(),
            by_name: HashMap::new(),
            by_path: HashMap::new(),
            secret_names: Vec::new(),
            given_keys: HashMap::new(),
        };
        variables.add_section(ty, &scope);
        let secrets = variables.all.iter().filter(|one| one.holds_secret());
        variables.secret_names = secrets.flat_map(|one| one.names.clone()).collect();
        variables
    }

    pub fn at(&self, path: &[PathStep]) -> Option<&Variable> {
        self.by_path.get(path).map(|&index| &self.all[index])
    }

    /// The variable with a name in capitals.
    pub fn named(&self, name: &str) -> Option<&Variable> {
        self.by_name.get(name).map(|&index| &self.all[index])
    }

    /// Adds the variables of each entry that a name such as `HOSTS__MAIN__PORT` leads through.
    pub fn learn_entries(&mut self, name: &str, beneath: &MergedTree) {
        for (at, _) in name.match_indices(SEPARATOR).take(MAX_DEPTH) {
            let outer = &name[..at];
            let rest = &name[at + SEPARATOR.len()..];
            let spelled = rest.split(SEPARATOR).next().unwrap_or_default();
            let entry = format!("{outer}{SEPARATOR}{spelled}");
            if !(spelled.is_empty() || self.by_name.contains_key(&entry))
                && let Some(outer) = self.named(outer)
                && let Some(item) = outer.ty.item()
            {
                let key = outer.ty.key();
                let scope = FieldScope {
                    prefixes: Vec::new(),
                    separators: &[SEPARATOR],
                    path: outer.path.clone(),
                    is_required: false,
                    is_sensitive: outer.is_sensitive,
                    default: None,
                    enclosing: Vec::new(),
                };
                let step = match key {
                    Some(key) => Some(PathStep::Key(self.map_key(
                        spelled,
                        key,
                        &scope.path,
                        beneath,
                    ))),
                    None => spelled.parse().ok().map(PathStep::Index),
                };
                if let Some(step) = step {
                    let entry = scope.variable_at(step, vec![entry], item, VariableRole::Entry);
                    self.add_with_fields(entry, &scope);
                }
            }
        }
    }

    /// Forgets which keys the layers gave, since another layer has been added.
    pub fn clear_key_cache(&mut self) {
        self.given_keys = HashMap::new();
    }

    /// The choice, or the key in the map so far, that the capitals stand for. A new key is lower case.
    fn map_key(
        &mut self,
        spelled: &str,
        ty: Type,
        map: &[PathStep],
        beneath: &MergedTree,
    ) -> String {
        let spell = |key: &str| key.replace('-', "_").to_ascii_uppercase();
        let known = if ty.kind() == Kind::Enum {
            let mut names = ty.variants().map(Variant::name);
            names.find(|name| spell(name) == spelled)
        } else {
            let keys = self.given_keys.entry(map.to_vec()).or_insert_with(|| {
                let given = map.iter().try_fold(beneath, |tree, step| tree.at(step));
                let mut keys = HashMap::new();
                for (key, _) in given.into_iter().flat_map(MergedTree::entries) {
                    keys.entry(spell(key)).or_insert_with(|| key.clone());
                }
                keys
            });
            keys.get(spelled).map(String::as_str)
        };
        known.map_or_else(|| spelled.to_lowercase(), str::to_owned)
    }

    /// If the name leads through a sensitive map, the name with that key and all after it masked.
    pub fn masked(&self, name: &str) -> Option<String> {
        let name = name.to_uppercase();
        let mut outers = name
            .match_indices(SEPARATOR)
            .take(MAX_DEPTH)
            .map(|(at, _)| &name[..at]);
        let is_private = |map: &Variable| {
            map.ty.kind() == Kind::Map && shape::hides_keys(map.ty, map.is_sensitive)
        };
        let map = outers.find(|outer| self.named(outer).is_some_and(is_private))?;
        Some(format!("{map}{SEPARATOR}{}", echo::MASK))
    }

    /// The setting that an unknown name in capitals is clearly nearest to.
    pub fn nearest(&self, name: &str) -> Option<&str> {
        // The prefix would make any two short names look alike.
        let is_setting = |variable: &&Variable| !matches!(variable.role, VariableRole::Removed(_));
        let settings = self.all.iter().take(MAX_CANDIDATES).filter(is_setting);
        let mut names = settings
            .map(Variable::name)
            .filter(|name| name.len() <= MAX_CANDIDATE_LENGTH);
        let bare = names.clone().map(|name| self.without_prefix(name));
        let nearest = echo::nearest(self.without_prefix(name), bare)?;
        names.find(|name| self.without_prefix(name) == nearest)
    }

    fn without_prefix<'a>(&self, name: &'a str) -> &'a str {
        name.strip_prefix(&self.prefix).unwrap_or(name)
    }

    fn add_section(&mut self, ty: Type, scope: &FieldScope) {
        let mut scope = scope.clone();
        if let Some(tag) = shape::tag_key(ty) {
            let default = ty.variant_for(&Value::Null);
            scope.is_required &= default.is_none();
            let mut variable = scope.variable(
                tag,
                scope.names([tag]),
                model::of::<String>(),
                VariableRole::Tag(ty),
            );
            variable.default = variable.default.or(default.map(Variant::value));
            self.add(variable);
        }
        scope.is_required &= ty.kind() != Kind::Union;
        scope.enclosing.push(shape::id(ty));
        for record in shape::records(ty) {
            self.add_record(record, &scope);
        }
    }

    fn add_flattened(&mut self, ty: Type, scope: &FieldScope) {
        if ty.kind() == Kind::Union {
            self.add_section(ty, scope);
            self.add_payloads(ty, scope);
        } else {
            self.add_record(ty, scope);
        }
    }

    /// Adds the keys of a flattened enum's payloads, unless they stand beside an internal tag.
    fn add_payloads(&mut self, ty: Type, scope: &FieldScope) {
        let scope = FieldScope {
            is_required: false,
            ..scope.clone()
        };
        for variant in ty.variants().filter(|variant| !variant.is_other()) {
            let (key, payload) = match (ty.tagging(), variant.payload()) {
                (Some(Tagging::Adjacent { content, .. }), Some(payload)) => (content, payload),
                (Some(Tagging::External), Some(payload)) => (variant.name(), payload),
                (Some(Tagging::Untagged), Some(payload)) => {
                    self.add_flattened(payload, &scope);
                    continue;
                }
                _ => continue,
            };
            self.add_with_fields(
                scope.variable(key, scope.names([key]), payload, VariableRole::Entry),
                &scope,
            );
        }
    }

    fn add_record(&mut self, record: Type, scope: &FieldScope) {
        self.records.push((scope.path.clone(), record));
        // The keys of `rest` have no names that a variable could spell.
        for field in record.fields().filter(|field| !field.is_rest()) {
            if field.is_flattened() {
                let mut scope = scope.clone();
                scope.is_required &= !field.ty().is_nullable();
                scope.is_sensitive |= field.ty().is_sensitive();
                self.add_flattened(field.ty(), &scope);
            } else {
                self.add_with_fields(scope.field(field), scope);
            }
        }
        for (key, advice) in record.removed() {
            self.add(scope.variable(
                key,
                scope.names([key]),
                shape::any(),
                VariableRole::Removed(advice),
            ));
        }
    }

    fn add_with_fields(&mut self, mut variable: Variable, outer: &FieldScope) {
        let ty = variable.ty;
        // A type that holds itself has no end of fields, so the inner one is set whole.
        if !shape::is_section(ty) || outer.enclosing.contains(&shape::id(ty)) {
            return self.add(variable);
        }
        let prefixes = variable.names.iter().flat_map(|name| {
            outer
                .separators
                .iter()
                .map(move |separator| format!("{name}{separator}"))
        });
        let scope = FieldScope {
            prefixes: prefixes.collect(),
            path: variable.path.clone(),
            is_required: variable.is_required && !ty.is_nullable(),
            is_sensitive: variable.is_sensitive,
            default: variable.default.take(),
            ..outer.clone()
        };
        variable.role = VariableRole::Section;
        self.add(variable);
        self.add_section(ty, &scope);
    }

    fn add(&mut self, variable: Variable) {
        let taken = variable.names.iter().find_map(|name| {
            let other = self
                .named(name)
                .filter(|other| other.path != variable.path)?;
            let first = other.dotted_path();
            let second = variable.dotted_path();
            let message = format!(
                "is the variable of both `{first}` and `{second}`; give one an `env` of its own"
            );
            let error = fault(Code::DuplicateKey, "shared_variable", message);
            Some(error.with_param("fields", vec![first, second]).at(name))
        });
        self.collisions.extend(taken);
        // Variants of an enum that share a key share its variable.
        let next = self.all.len();
        let index = *self.by_path.entry(variable.path.clone()).or_insert(next);
        for name in &variable.names {
            self.by_name.entry(name.clone()).or_insert(index);
        }
        match self.all.get_mut(index) {
            Some(shared) => {
                shared.is_sensitive |= variable.holds_secret() && !shared.holds_secret()
            }
            None => self.all.push(variable),
        }
    }
}

impl FieldScope {
    fn names<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let spell = |word: String| {
            self.prefixes
                .iter()
                .map(move |prefix| format!("{prefix}{word}"))
        };
        words.into_iter().map(capitals).flat_map(spell).collect()
    }

    fn variable(&self, key: &str, names: Vec<String>, ty: Type, role: VariableRole) -> Variable {
        let default = self.default.as_ref().and_then(|outer| outer.get(key));
        Variable {
            default: default.cloned(),
            ..self.variable_at(PathStep::Key(key.to_owned()), names, ty, role)
        }
    }

    fn variable_at(
        &self,
        step: PathStep,
        names: Vec<String>,
        ty: Type,
        role: VariableRole,
    ) -> Variable {
        Variable {
            names,
            path: [&self.path[..], &[step]].concat(),
            ty,
            role,
            is_required: self.is_required,
            is_sensitive: self.is_sensitive || ty.is_sensitive(),
            default: None,
        }
    }

    fn field(&self, field: Field) -> Variable {
        let names = match field.env() {
            [] => {
                let renamed =
                    Some(field.key()).filter(|key| capitals(key) != capitals(field.name()));
                let aliases = field.aliases().iter().copied();
                self.names([field.name()].into_iter().chain(renamed).chain(aliases))
            }
            own => own.iter().map(|name| name.to_uppercase()).collect(),
        };
        let mut variable =
            self.variable(field.key(), names, field.ty(), VariableRole::Field(field));
        variable.is_required &= field.is_required();
        variable.default = variable.default.or_else(|| field.default()?.expose());
        variable
    }
}

/// `MAX_CONNS` for `max_conns`, `max-conns` or `maxConns`.
fn capitals(word: &str) -> String {
    let mut name = String::new();
    let mut follows_lowercase = false;
    for c in word.chars() {
        if c.is_uppercase() && follows_lowercase {
            name.push('_');
        }
        name.push(if c.is_alphanumeric() { c } else { '_' });
        follows_lowercase = c.is_lowercase();
    }
    name.to_uppercase()
}
