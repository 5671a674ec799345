//! Laying each layer over those beneath it.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::assignment::{Assignment, Form, Stray};
use super::fault::fault;
use super::origin::{Masking, Origin, Place};
use super::tree::{Step, Tree, Value};
use super::variables::{Role, Variable, Variables};
use super::{run_on, service_link, shape};
use crate::model::Type;
use crate::{Code, Error, Errors, echo};

/// All that the layers so far have said.
pub struct Gathered {
    pub ty: Type,
    pub variables: Variables,
    pub tree: Tree,
    pub problems: Vec<Error>,
    pub warnings: Vec<String>,
    pub strays: Vec<Stray>,
    /// For a secret's variable, the assignment that seems to have swallowed it.
    pub run_ons: HashMap<String, String>,
    /// Whether any layer is one of variables.
    pub reads_variables: bool,
    /// The flag that could set each setting.
    pub flags: HashMap<Vec<Step>, String>,
}

/// The order in which the variables of one layer are set.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Table,
    Field,
    Item,
    Malformed,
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
            run_ons: HashMap::new(),
            reads_variables: false,
            flags: HashMap::new(),
        }
    }

    pub fn add(&mut self, layer: Tree) {
        self.tree.merge(layer, self.ty);
        self.variables.forget_keys();
    }

    pub fn warn(&mut self, subject: &str, complaint: &str) {
        (self.warnings).push(echo::escape(&format!("{subject} {complaint}")));
    }

    /// The variable with this name, in any case.
    pub fn resolve(&mut self, name: &str) -> Option<Variable> {
        let name = name.to_uppercase();
        self.variables.learn_entries(&name, &self.tree);
        self.variables.named(&name).cloned()
    }

    pub fn is_secret(&mut self, name: &str) -> bool {
        (self.resolve(name)).is_some_and(|variable| variable.holds_secret())
    }

    pub fn assignment(&mut self, name: String, place: Option<Place>, value: String) -> Assignment {
        (self.variables).learn_entries(&name.to_uppercase(), &self.tree);
        Assignment {
            shown: (self.variables.masked(&name)).unwrap_or_else(|| name.clone()),
            name,
            place,
            value,
            form: Form::Plain,
            masking: None,
        }
    }

    pub fn has_prefix(&self, name: &str) -> bool {
        let prefix = &self.variables.prefix;
        !prefix.is_empty() && name.to_uppercase().starts_with(prefix)
    }

    pub fn add_stray(&mut self, assignment: Assignment) {
        // A suggestion is costly, and so is sought only for as many as an error can show.
        let meant = (self.strays.len() < Errors::KEPT)
            .then(|| self.variables.nearest(&assignment.name.to_uppercase()))
            .flatten()
            .map(|name| (self.variables.masked(name)).unwrap_or_else(|| name.to_owned()))
            .filter(|name| *name != assignment.shown);
        self.strays.push(Stray { assignment, meant });
    }

    /// Adds a layer of variables. An unknown name is a stray if it has the prefix, or if it `is_ours`.
    pub fn assign(&mut self, assignments: Vec<Assignment>, is_ours: impl Fn(&Assignment) -> bool) {
        self.reads_variables = true;
        // Of two lines with the very same name, the later one counts.
        let by_name = (assignments.into_iter()).map(|one| ((one.name.clone(), one.form), one));
        let mut by_setting = IndexMap::<_, (Variable, Vec<Assignment>)>::new();
        for mut assignment in by_name.collect::<IndexMap<_, _>>().into_values() {
            let target = self.target(&mut assignment);
            if target.is_some() || assignment.place.is_some() {
                self.examine(&mut assignment, target.as_ref());
            }
            let Some(variable) = target else {
                if self.has_prefix(&assignment.name) || is_ours(&assignment) {
                    self.add_stray(assignment);
                }
                continue;
            };
            if let Role::Removed(advice) = variable.role {
                let error = fault(Code::Removed, "removed", format!("was removed; {advice}"));
                (self.problems).push(assignment.problem(error.with_param("advice", advice)));
            } else if self.sets(&assignment, &variable) {
                let rivals = by_setting.entry(variable.path.clone());
                rivals.or_insert((variable, Vec::new())).1.push(assignment);
            }
        }
        let winners = by_setting.into_values().map(|(variable, rivals)| {
            let winner = self.choose(rivals, &variable);
            (winner.into_tree(&variable), variable)
        });
        // The file that a variable names may be empty too.
        let winners = winners
            .filter(|(tree, variable)| variable.takes_empty_text() || !tree.is_empty_text())
            .collect();
        self.add_variables(winners);
    }

    pub fn add_variables(&mut self, mut winners: Vec<(Tree, Variable)>) {
        // A field's own variable beats its table's JSON, but must not hide that it is malformed.
        let turn = |(tree, variable): &(Tree, Variable)| match &tree.value {
            Value::Leaf(_) if shape::is_table(variable.ty) && !tree.is_empty_text() => {
                (Turn::Malformed, 0)
            }
            _ if variable.is_in_list() => (Turn::Item, variable.path.len()),
            _ if shape::is_table(variable.ty) => (Turn::Table, variable.path.len()),
            _ => (Turn::Field, 0),
        };
        winners.sort_by_key(turn);
        let later = winners.split_off(winners.partition_point(|one| turn(one).0 < Turn::Item));
        // These are one layer, so a tag among them drops nothing that the others set.
        let mut layer = Tree::empty(Origin::Implied);
        for (tree, variable) in winners {
            layer.merge(tree.nest(&variable.path), shape::any());
        }
        self.add(layer);
        for (tree, variable) in later {
            self.add(tree.nest(&variable.path));
        }
    }

    /// Whether a variable of this name sets anything.
    pub fn is_read(&mut self, name: &str) -> bool {
        self.resolve(name).is_some() || self.secret_in_file(name).is_some()
    }

    /// The secret whose variable has this name without its `_FILE`.
    fn secret_in_file(&mut self, name: &str) -> Option<Variable> {
        let variable = self.resolve(name.to_uppercase().strip_suffix("_FILE")?)?;
        (variable.holds_secret() && variable.is_value()).then_some(variable)
    }

    /// The variable that is set.
    fn target(&mut self, assignment: &mut Assignment) -> Option<Variable> {
        self.resolve(&assignment.name).or_else(|| {
            let variable = self.secret_in_file(&assignment.name)?;
            assignment.form = Form::Path;
            Some(variable)
        })
    }

    /// Warns of a value that was probably not meant, and masks one that may hold a secret. These
    /// are guesses, so the value is read as it stands.
    fn examine(&mut self, assignment: &mut Assignment, variable: Option<&Variable>) {
        let Assignment { name, value, .. } = &*assignment;
        if assignment.place.is_none() && service_link::is_address(name, value) {
            let complaint = format!("is the address of a service; {}", service_link::ADVICE);
            self.warn(&assignment.label(), &complaint);
        }
        if variable.is_some_and(Variable::holds_secret) {
            return;
        }
        let masking = if let Some(secret) = run_on::find(name, value, &self.variables) {
            self.run_ons.insert(secret.clone(), assignment.label());
            Masking::RunOn(secret)
        } else if variable.is_some_and(|variable| variable.splits_password(value)) {
            Masking::SplitPassword
        } else {
            return;
        };
        self.warn(&assignment.label(), masking.error(Code::Syntax).message());
        assignment.masking = Some(masking);
    }

    fn sets(&self, assignment: &Assignment, variable: &Variable) -> bool {
        match assignment.value.as_str() {
            "" if assignment.form == Form::Path => false,
            "" => variable.takes_empty_text(),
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
            (one.value.is_empty(), one.form, rank, one.name.clone())
        });
        let winner = rivals.remove(0);
        for loser in rivals {
            if !loser.value.is_empty() && loser.value != winner.value {
                let loser = loser.label();
                let winner = winner.label();
                (self.warnings).push(format!("{loser} is ignored, because {winner} is set"));
            }
        }
        winner
    }
}
