//! Merges each layer into those that came before it.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::assignment::{Assignment, AssignmentForm, UnknownVariable};
use super::fault::fault;
use super::merged::{MergedTree, MergedValue, PathStep};
use super::origin::{FileLocation, Masking, SettingOrigin};
use super::variables::{Variable, VariableRole, Variables};
use super::{run_on, service_link, shape};
use crate::model::Type;
use crate::{Code, Error, Errors, echo};

/// The merged values of the layers so far, with their problems and warnings.
pub struct Gathered {
    pub ty: Type,
    pub variables: Variables,
    pub tree: MergedTree,
    pub problems: Vec<Error>,
    pub warnings: Vec<String>,
    pub unknown_variables: Vec<UnknownVariable>,
    /// For each secret's variable, the line whose value seems to run on into it.
    pub run_ons: HashMap<String, String>,
    /// Whether any layer is one of variables.
    pub reads_variables: bool,
    /// The flag that could set each setting.
    pub flags: HashMap<Vec<PathStep>, String>,
}

/// The order in which the variables of one layer are set.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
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
            tree: MergedTree::empty(SettingOrigin::Implied),
            problems: Vec::new(),
            warnings: Vec::new(),
            unknown_variables: Vec::new(),
            run_ons: HashMap::new(),
            reads_variables: false,
            flags: HashMap::new(),
        }
    }

    pub fn add(&mut self, layer: MergedTree) {
        self.tree.merge(layer, self.ty);
        self.variables.clear_key_cache();
    }

    pub fn warn(&mut self, subject: &str, complaint: &str) {
        self.warnings
            .push(echo::escape(&format!("{subject} {complaint}")));
    }

    /// The variable with this name, in any case.
    pub fn resolve(&mut self, name: &str) -> Option<Variable> {
        let name = name.to_uppercase();
        self.variables.learn_entries(&name, &self.tree);
        self.variables.named(&name).cloned()
    }

    pub fn is_secret(&mut self, name: &str) -> bool {
        self.resolve(name)
            .is_some_and(|variable| variable.holds_secret())
    }

    pub fn assignment(
        &mut self,
        name: String,
        place: Option<FileLocation>,
        value: String,
    ) -> Assignment {
        self.variables
            .learn_entries(&name.to_uppercase(), &self.tree);
        Assignment {
            shown: self.variables.masked(&name).unwrap_or_else(|| name.clone()),
            name,
            place,
            value,
            form: AssignmentForm::Plain,
            masking: None,
        }
    }

    pub fn has_prefix(&self, name: &str) -> bool {
        let prefix = &self.variables.prefix;
        !prefix.is_empty() && name.to_uppercase().starts_with(prefix)
    }

    pub fn add_unknown(&mut self, assignment: Assignment) {
        // A suggestion is costly, and so is sought only for as many as an error can show.
        let meant = (self.unknown_variables.len() < Errors::KEPT)
            .then(|| self.variables.nearest(&assignment.name.to_uppercase()))
            .flatten()
            .map(|name| {
                self.variables
                    .masked(name)
                    .unwrap_or_else(|| name.to_owned())
            })
            .filter(|name| *name != assignment.shown);
        self.unknown_variables
            .push(UnknownVariable { assignment, meant });
    }

    /// Adds a layer of variables. An unknown name is reported if it has the prefix, or if `is_ours`
    /// says so.
    pub fn assign(&mut self, assignments: Vec<Assignment>, is_ours: impl Fn(&Assignment) -> bool) {
        self.reads_variables = true;
        // Of two lines with the very same name, the later one counts.
        let by_name = assignments
            .into_iter()
            .map(|one| ((one.name.clone(), one.form), one));
        let mut by_setting = IndexMap::<_, (Variable, Vec<Assignment>)>::new();
        for mut assignment in by_name.collect::<IndexMap<_, _>>().into_values() {
            let target = self.target(&mut assignment);
            if target.is_some() || assignment.place.is_some() {
                self.warn_of_slips(&mut assignment, target.as_ref());
            }
            let Some(variable) = target else {
                if self.has_prefix(&assignment.name) || is_ours(&assignment) {
                    self.add_unknown(assignment);
                }
                continue;
            };
            if let VariableRole::Removed(advice) = variable.role {
                let error = fault(Code::Removed, "removed", format!("was removed; {advice}"));
                self.problems
                    .push(assignment.problem(error.with_param("advice", advice)));
            } else if self.sets(&assignment, &variable) {
                let spellings = by_setting.entry(variable.path.clone());
                spellings
                    .or_insert((variable, Vec::new()))
                    .1
                    .push(assignment);
            }
        }
        let winners = by_setting.into_values().map(|(variable, spellings)| {
            let winner = self.choose_spelling(spellings, &variable);
            (winner.into_tree(&variable), variable)
        });
        // The file that a variable names may be empty too.
        let winners = winners
            .filter(|(tree, variable)| variable.takes_empty_text() || !tree.is_empty_text())
            .collect();
        self.add_variables(winners);
    }

    pub fn add_variables(&mut self, mut winners: Vec<(MergedTree, Variable)>) {
        // A field's own variable beats its table's JSON, but must not hide that it is malformed.
        let precedence = |(tree, variable): &(MergedTree, Variable)| match &tree.value {
            MergedValue::Leaf(_) if shape::is_table(variable.ty) && !tree.is_empty_text() => {
                (Precedence::Malformed, 0)
            }
            _ if variable.is_in_list() => (Precedence::Item, variable.path.len()),
            _ if shape::is_table(variable.ty) => (Precedence::Table, variable.path.len()),
            _ => (Precedence::Field, 0),
        };
        winners.sort_by_key(precedence);
        let later =
            winners.split_off(winners.partition_point(|one| precedence(one).0 < Precedence::Item));
        // These are merged with no type, so that a tag does not drop the keys that the same layer
        // sets.
        let mut layer = MergedTree::empty(SettingOrigin::Implied);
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

    /// The variable that an assignment sets, directly or through `NAME_FILE`.
    fn target(&mut self, assignment: &mut Assignment) -> Option<Variable> {
        self.resolve(&assignment.name).or_else(|| {
            let variable = self.secret_in_file(&assignment.name)?;
            assignment.form = AssignmentForm::Path;
            Some(variable)
        })
    }

    /// Warns of a value that was probably not meant, and masks one that may hold a secret. These
    /// are guesses, so the value is read as it stands.
    fn warn_of_slips(&mut self, assignment: &mut Assignment, variable: Option<&Variable>) {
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
            "" if assignment.form == AssignmentForm::Path => false,
            "" => variable.takes_empty_text(),
            // With no prefix, a section named `user` or `mail` meets the system's own variable.
            text if matches!(variable.role, VariableRole::Section)
                && self.variables.prefix.is_empty() =>
            {
                text.trim_start().starts_with('{')
            }
            _ => true,
        }
    }

    /// Picks one of the names by which a layer sets a setting. It prefers one with a value, then
    /// the first that is declared, then one in capitals.
    fn choose_spelling(
        &mut self,
        mut spellings: Vec<Assignment>,
        variable: &Variable,
    ) -> Assignment {
        spellings.sort_by_cached_key(|one| {
            let name = one.name.to_uppercase();
            let rank = variable.names.iter().position(|known| *known == name);
            (one.value.is_empty(), one.form, rank, one.name.clone())
        });
        let winner = spellings.remove(0);
        for loser in spellings {
            if !loser.value.is_empty() && loser.value != winner.value {
                let loser = loser.label();
                let winner = winner.label();
                self.warnings
                    .push(format!("{loser} is ignored, because {winner} is set"));
            }
        }
        winner
    }
}
