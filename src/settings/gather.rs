//! Reading each layer into the one tree.

use std::ffi::OsString;
use std::path::Path;

use indexmap::IndexMap;

use super::assignment::{Assignment, Stray};
use super::origin::Origin;
use super::tree::{Tree, Value};
use super::variables::{Role, Variable, Variables};
use super::{document, dotenv, shape, source};
use crate::model::Type;
use crate::tree::Node;
use crate::{Code, Error, Errors, echo};

/// All that the layers so far have said.
pub struct Gathered {
    pub ty: Type,
    pub variables: Variables,
    pub tree: Tree,
    pub problems: Vec<Error>,
    pub warnings: Vec<String>,
    pub strays: Vec<Stray>,
    /// Whether any layer is one of variables.
    pub reads_variables: bool,
}

impl Gathered {
    pub fn new(ty: Type) -> Self {
        Self {
            ty,
            variables: Variables::of(ty),
            tree: Tree::empty(Origin::Implied),
            problems: Vec::new(),
            warnings: Vec::new(),
            strays: Vec::new(),
            reads_variables: false,
        }
    }

    pub fn file(&mut self, path: &Path, is_required: bool) -> Result<(), Errors> {
        match document::read(path, self.ty)? {
            Some(node) => {
                let origin = Origin::File(path.to_string_lossy().into());
                self.tree.merge(Tree::new(node, self.ty, &origin), self.ty);
            }
            None if is_required => Err(source::fault(path, Code::Missing, "does not exist"))?,
            None => {}
        }
        Ok(())
    }

    pub fn environment(&mut self, pairs: impl Iterator<Item = (OsString, OsString)>) {
        let mut assignments = Vec::new();
        for (name, value) in pairs {
            let assignment = Assignment {
                name: name.to_string_lossy().into_owned(),
                place: None,
                value: value.to_string_lossy().into_owned(),
            };
            if value.to_str().is_none() && self.resolve(&assignment.name).is_some() {
                (self.problems).push(assignment.problem(Code::Syntax, "must be UTF-8 text"));
            } else {
                assignments.push(assignment);
            }
        }
        self.assign(assignments, |_| false);
    }

    pub fn dotenv(&mut self, path: &Path) -> Result<(), Errors> {
        let mut assignments = Vec::new();
        for line in dotenv::parse(&source::read(path)?.unwrap_or_default()) {
            let place = format!("{}, line {}", path.display(), line.number);
            let assignment = (line.assignment.map_err(str::to_owned)).and_then(|(name, value)| {
                self.swallows_no_secret(&name, &value)
                    .map(|()| (name, value))
            });
            match assignment {
                Ok((name, value)) => {
                    let place = Some(place);
                    assignments.push(Assignment { name, place, value });
                }
                Err(cause) => {
                    (self.problems).push(Error::new(Code::Syntax, cause).with_origin(&place))
                }
            }
        }
        // With no prefix to tell, the whole file is taken to be ours. A line with no value is
        // passed over, as it may be the end of a secret in base64.
        let has_no_prefix = self.variables.prefix.is_empty();
        self.assign(assignments, |line| {
            has_no_prefix && !line.value.trim_matches('=').is_empty()
        });
        Ok(())
    }

    pub fn secrets(&mut self, directory: &Path) -> Result<(), Errors> {
        let files = source::list(directory)?.unwrap_or_else(|| {
            let warning = format!(
                "the secrets directory {} does not exist",
                directory.display()
            );
            self.warnings.push(echo::escape(&warning));
            Vec::new()
        });
        let mut assignments = Vec::new();
        for path in files {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let mut assignment = Assignment {
                name: name.replace('-', "_").to_uppercase(),
                place: Some(path.to_string_lossy().into_owned()),
                value: String::new(),
            };
            let prefixed = format!("{}{}", self.variables.prefix, assignment.name);
            if self.resolve(&assignment.name).is_some() {
                let text = source::read(&path)?;
                let text =
                    text.ok_or_else(|| source::fault(&path, Code::Missing, "does not exist"))?;
                assignment.value = text.trim_end_matches(['\r', '\n']).to_owned();
            } else if self.variables.named(&prefixed).is_some() {
                self.add_stray(assignment);
                continue;
            }
            assignments.push(assignment);
        }
        self.assign(assignments, |_| false);
        Ok(())
    }

    fn add_stray(&mut self, assignment: Assignment) {
        // A suggestion is costly, and so is sought only for as many as an error can show.
        let meant = (self.strays.len() < Errors::KEPT)
            .then(|| self.variables.nearest(&assignment.name.to_uppercase()))
            .flatten()
            .map(str::to_owned);
        self.strays.push(Stray { assignment, meant });
    }

    fn resolve(&mut self, name: &str) -> Option<Variable> {
        let name = name.to_uppercase();
        self.variables.learn_map_keys(&name, &self.tree);
        self.variables.named(&name).cloned()
    }

    /// A misplaced quote or a lost line break would put a secret where messages show it.
    fn swallows_no_secret(&self, name: &str, value: &str) -> Result<(), String> {
        let holds_secret = |name: &str| {
            let variable = self.variables.named(&name.to_uppercase());
            variable.is_some_and(|variable| variable.ty.holds_secret())
        };
        let lefts = value.rsplit('=').skip(1);
        let mut assigned =
            lefts.filter_map(|left| left.trim_end().rsplit_once(char::is_whitespace));
        match assigned.find(|(_, inner)| holds_secret(inner)) {
            Some((_, inner)) if !holds_secret(name) => Err(format!(
                "has a value that runs on into {inner}; close its quote, or start a new line"
            )),
            _ => Ok(()),
        }
    }

    /// Adds one layer. An unknown name is a stray if it has the prefix, or if it `is_ours`.
    fn assign(&mut self, assignments: Vec<Assignment>, is_ours: impl Fn(&Assignment) -> bool) {
        self.reads_variables = true;
        // Of two lines with the very same name, the later one counts.
        let by_name = assignments.into_iter().map(|one| (one.name.clone(), one));
        let mut by_setting = IndexMap::<_, (Variable, Vec<Assignment>)>::new();
        for (name, assignment) in by_name.collect::<IndexMap<_, _>>() {
            let Some(variable) = self.resolve(&name) else {
                let prefix = &self.variables.prefix;
                let has_prefix = !prefix.is_empty() && name.to_uppercase().starts_with(prefix);
                if has_prefix || is_ours(&assignment) {
                    self.add_stray(assignment);
                }
                continue;
            };
            if let Role::Removed(advice) = variable.role {
                let message = format!("was removed; {advice}");
                self.problems
                    .push(assignment.problem(Code::Removed, message));
            } else if self.sets(&assignment, &variable) {
                let rivals = by_setting.entry(variable.path.clone());
                rivals.or_insert((variable, Vec::new())).1.push(assignment);
            }
        }
        let mut winners: Vec<_> = (by_setting.into_values())
            .map(|(variable, rivals)| {
                (
                    self.choose(rivals, &variable).into_tree(&variable),
                    variable,
                )
            })
            .collect();
        // A field's own variable beats its table's JSON, but must not hide that it is malformed.
        winners.sort_by_key(|(tree, variable)| match &tree.value {
            _ if !shape::is_table(variable.ty) => (1, 0),
            Value::Leaf(node) if *node != Node::Untyped("".into()) => (2, 0),
            _ => (0, variable.path.len()),
        });
        let mut layer = Tree::empty(Origin::Implied);
        for (tree, variable) in winners {
            layer.merge(tree.nest(&variable.path), shape::any());
        }
        self.tree.merge(layer, self.ty);
    }

    fn sets(&self, assignment: &Assignment, variable: &Variable) -> bool {
        match assignment.value.as_str() {
            "" => variable.ty.has_empty_value() && !matches!(variable.role, Role::Tag(_)),
            // With no prefix, a section named `user` or `mail` meets the system's own variable.
            text if matches!(variable.role, Role::Section) && self.variables.prefix.is_empty() => {
                text.trim_start().starts_with('{')
            }
            _ => true,
        }
    }

    /// Picks among a setting's spellings: one with a value, the first declared, in capitals.
    fn choose(&mut self, mut rivals: Vec<Assignment>, variable: &Variable) -> Assignment {
        rivals.sort_by_cached_key(|one| {
            let name = one.name.to_uppercase();
            let rank = variable.names.iter().position(|known| *known == name);
            (one.value.is_empty(), rank, one.name.clone())
        });
        let winner = rivals.remove(0);
        for loser in rivals {
            if !loser.value.is_empty() && loser.value != winner.value {
                let (loser, winner) = (loser.label(), winner.label());
                (self.warnings).push(format!("{loser} is ignored, because {winner} is set"));
            }
        }
        winner
    }
}
