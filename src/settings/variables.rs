//! The variables that a type reads.

use std::any::TypeId;
use std::collections::HashMap;

use serde_json::Value;

use super::shape;
use super::tree::Tree;
use crate::model::{self, Field, Kind, Type, Variant};
use crate::{Code, Error, echo};

/// A name cannot lead deeper into maps than this.
const MAX_DEPTH: usize = 16;

/// Map entries add variables without end, so a suggestion looks only at this many.
const MAX_CANDIDATES: usize = 1000;

#[derive(Clone)]
pub struct Variable {
    /// Every spelling in capitals, from the one that messages use and that wins.
    pub names: Vec<String>,
    pub path: Vec<String>,
    pub ty: Type,
    pub role: Role,
    /// Whether loading fails without it, whatever else is set.
    pub is_required: bool,
    /// Its value when nothing sets it, with secrets exposed.
    pub default: Option<Value>,
}

#[derive(Clone, Copy)]
pub enum Role {
    Field(Field),
    /// A whole struct as JSON. Its fields have variables too.
    Section,
    Tag(Type),
    MapEntry,
    /// With what to do now.
    Removed(&'static str),
}

pub struct Variables {
    pub prefix: String,
    pub all: Vec<Variable>,
    /// Each struct, with the keys that lead to it.
    pub records: Vec<(Vec<String>, Type)>,
    pub collisions: Vec<Error>,
    by_name: HashMap<String, usize>,
    by_path: HashMap<Vec<String>, usize>,
}

/// What the fields of a struct inherit.
#[derive(Clone)]
struct Scope {
    /// Each way that their names may start.
    stems: Vec<String>,
    joints: &'static [&'static str],
    path: Vec<String>,
    is_required: bool,
    default: Option<Value>,
    enclosing: Vec<Option<TypeId>>,
}

impl Variable {
    pub fn name(&self) -> &str {
        &self.names[0]
    }
}

impl Variables {
    pub fn of(ty: Type) -> Self {
        let prefix = ty.env_prefix().to_uppercase();
        let scope = Scope {
            stems: vec![prefix.clone()],
            joints: &["_", "__"],
            path: Vec::new(),
            is_required: true,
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
        };
        variables.add_section(ty, &scope);
        variables
    }

    pub fn at(&self, path: &[String]) -> Option<&Variable> {
        self.by_path.get(path).map(|&index| &self.all[index])
    }

    /// The variable with a name in capitals.
    pub fn named(&self, name: &str) -> Option<&Variable> {
        self.by_name.get(name).map(|&index| &self.all[index])
    }

    /// Adds the variables of each map entry that a name such as `HOSTS__MAIN__PORT` leads through.
    pub fn learn_map_keys(&mut self, name: &str, beneath: &Tree) {
        for (at, joint) in name.match_indices("__").take(MAX_DEPTH) {
            let (map, rest) = (&name[..at], &name[at + joint.len()..]);
            let spelled = rest.split(joint).next().unwrap_or_default();
            let entry = format!("{map}{joint}{spelled}");
            if let Some(map) = self.named(map)
                && let (Some(key), Some(value)) = (map.ty.key(), map.ty.item())
                && !(spelled.is_empty() || self.by_name.contains_key(&entry))
            {
                let scope = Scope {
                    stems: Vec::new(),
                    joints: &["__"],
                    path: map.path.clone(),
                    is_required: false,
                    default: None,
                    enclosing: Vec::new(),
                };
                let given = (map.path.iter()).try_fold(beneath, |tree, key| tree.get(key));
                let key = map_key(spelled, key, given);
                let entry = scope.variable(&key, vec![entry], value, Role::MapEntry);
                self.add_with_fields(entry, &scope);
            }
        }
    }

    /// The setting that an unknown name in capitals is clearly nearest to.
    pub fn nearest(&self, name: &str) -> Option<&str> {
        // The prefix would make any two short names look alike.
        let bare = |name| self.without_prefix(name);
        let is_setting = |variable: &&Variable| !matches!(variable.role, Role::Removed(_));
        let settings = self.all.iter().take(MAX_CANDIDATES).filter(is_setting);
        let mut names = settings.map(Variable::name);
        let nearest = echo::nearest(bare(name), names.clone().map(bare))?;
        names.find(|name| bare(name) == nearest)
    }

    fn without_prefix<'a>(&self, name: &'a str) -> &'a str {
        name.strip_prefix(&self.prefix).unwrap_or(name)
    }

    fn add_section(&mut self, ty: Type, scope: &Scope) {
        let mut scope = scope.clone();
        if let Some(tag) = shape::tag(ty) {
            let names = scope.names([tag]);
            self.add(scope.variable(tag, names, model::of::<String>(), Role::Tag(ty)));
            scope.is_required = false;
        }
        scope.enclosing.push(shape::id(ty));
        for record in shape::records(ty) {
            self.add_record(record, &scope);
        }
    }

    fn add_record(&mut self, record: Type, scope: &Scope) {
        self.records.push((scope.path.clone(), record));
        for field in record.fields() {
            if field.is_flattened() {
                let mut scope = scope.clone();
                scope.is_required &= !field.ty().is_nullable();
                self.add_record(field.ty(), &scope);
            } else {
                self.add_with_fields(scope.field(field), scope);
            }
        }
        for (key, advice) in record.removed() {
            self.add(scope.variable(key, scope.names([key]), shape::any(), Role::Removed(advice)));
        }
    }

    fn add_with_fields(&mut self, mut variable: Variable, outer: &Scope) {
        let ty = variable.ty;
        // A type that holds itself has no end of fields, so the inner one is set whole.
        if !shape::is_section(ty) || outer.enclosing.contains(&shape::id(ty)) {
            return self.add(variable);
        }
        let stems = (variable.names.iter()).flat_map(|name| {
            outer
                .joints
                .iter()
                .map(move |joint| format!("{name}{joint}"))
        });
        let scope = Scope {
            stems: stems.collect(),
            path: variable.path.clone(),
            is_required: variable.is_required && !ty.is_nullable(),
            default: variable.default.take(),
            ..outer.clone()
        };
        variable.role = Role::Section;
        self.add(variable);
        self.add_section(ty, &scope);
    }

    fn add(&mut self, variable: Variable) {
        let taken = variable.names.iter().find_map(|name| {
            let other = self
                .named(name)
                .filter(|other| other.path != variable.path)?;
            let (first, second) = (other.path.join("."), variable.path.join("."));
            let message = format!(
                "is the variable of both `{first}` and `{second}`; give one an `env` of its own"
            );
            Some(Error::new(Code::DuplicateKey, message).at(name))
        });
        self.collisions.extend(taken);
        // Variants of an enum that share a key share its variable.
        let next = self.all.len();
        let index = *self.by_path.entry(variable.path.clone()).or_insert(next);
        for name in &variable.names {
            self.by_name.entry(name.clone()).or_insert(index);
        }
        if index == next {
            self.all.push(variable);
        }
    }
}

impl Scope {
    fn names<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let spell = |word: String| self.stems.iter().map(move |stem| format!("{stem}{word}"));
        words.into_iter().map(capitals).flat_map(spell).collect()
    }

    fn variable(&self, key: &str, names: Vec<String>, ty: Type, role: Role) -> Variable {
        let default = self.default.as_ref().and_then(|outer| outer.get(key));
        Variable {
            names,
            path: [&self.path[..], &[key.to_owned()]].concat(),
            ty,
            role,
            is_required: self.is_required,
            default: default.cloned(),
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
        let mut variable = self.variable(field.key(), names, field.ty(), Role::Field(field));
        variable.is_required &= field.is_required();
        variable.default = (variable.default).or_else(|| {
            field
                .default()
                .filter(|default| default.is_stable())?
                .expose()
        });
        variable
    }
}

/// `MAX_CONNS` for `max_conns`, `max-conns` or `maxConns`.
fn capitals(word: &str) -> String {
    let (mut name, mut follows_lowercase) = (String::new(), false);
    for c in word.chars() {
        if c.is_uppercase() && follows_lowercase {
            name.push('_');
        }
        name.push(if c.is_alphanumeric() { c } else { '_' });
        follows_lowercase = c.is_lowercase();
    }
    name.to_uppercase()
}

/// The choice, or the key in the map so far, that the capitals stand for. A new key is lower case.
fn map_key(spelled: &str, ty: Type, given: Option<&Tree>) -> String {
    let is_spelled = |key: &&str| {
        let capital = |c: char| {
            if c == '-' {
                '_'
            } else {
                c.to_ascii_uppercase()
            }
        };
        key.chars().map(capital).eq(spelled.chars())
    };
    let known = match ty.kind() {
        Kind::Enum => ty.variants().map(Variant::name).find(is_spelled),
        _ => given.and_then(|map| map.keys().find(is_spelled)),
    };
    known.map_or_else(|| spelled.to_lowercase(), str::to_owned)
}
