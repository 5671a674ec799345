//! The layer of a command line.

use std::ffi::OsString;
use std::fmt;

use super::assignment::{Assignment, AssignmentForm};
use super::fault::{fault, not_utf8, unknown_variable};
use super::gather::Gathered;
use super::merged::{self, MergedTree};
use super::origin::Masking;
use super::setting::Setting;
use super::variables::Variable;
use crate::Code;
use crate::model::{Kind, Type};
use crate::tree::Node;

/// A flag of a command line, and the text that was typed for it, for
/// [`Loader::flags`](super::Loader::flags).
///
/// The text is read as that of a variable. A flag with no text sets nothing, but gives its name to
/// the error of a missing setting.
///
/// ```
/// use typefence::prelude::*;
/// use typefence::settings::{self, Flag, Loader};
///
/// #[boundary]
/// pub struct Settings {
///     pub port: u16,
/// }
///
/// let port = &settings::list::<Settings>()[0];
/// let loader = Loader::<Settings>::new().flags([Flag::new("-p", port, ["http"])]);
/// assert_eq!(
///     loader.load().unwrap_err().to_string(),
///     "Settings is invalid:\n- -p: must be an integer, found \"http\"",
/// );
/// ```
#[derive(Clone)]
pub struct Flag {
    name: String,
    variable: String,
    values: Vec<OsString>,
    form: AssignmentForm,
}

impl Flag {
    /// The flag with this `name`, as errors should show it, and one value for each time that it was
    /// given. A list takes them all, and any other setting the last.
    pub fn new(
        name: impl Into<String>,
        setting: &Setting,
        values: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        Self {
            name: name.into(),
            variable: setting.variable().to_owned(),
            values: values.into_iter().map(Into::into).collect(),
            form: AssignmentForm::Plain,
        }
    }

    /// Makes the value the path of a file that holds the setting, which keeps a secret off the
    /// command line.
    #[must_use]
    pub const fn naming_a_file(mut self) -> Self {
        self.form = AssignmentForm::Path;
        self
    }

    /// The value of the setting, if the flag was given.
    fn tree(&self, variable: &Variable) -> Option<MergedTree> {
        let texts: Option<Vec<_>> = self.values.iter().map(|value| value.to_str()).collect();
        let splits_password = texts
            .iter()
            .flatten()
            .any(|text| variable.splits_password(text));
        let assignment = |text: &str| Assignment {
            name: self.variable.clone(),
            shown: self.name.clone(),
            place: None,
            value: text.to_owned(),
            form: self.form,
            masking: splits_password.then_some(Masking::SplitPassword),
        };
        let is_list = variable.ty.kind() == Kind::List && self.form == AssignmentForm::Plain;
        let node = match texts.as_deref() {
            None => not_utf8().into(),
            Some([]) => return None,
            Some(all @ [_, _, ..]) if is_list => Node::List(
                all.iter()
                    .flat_map(|text| items(text, variable.ty))
                    .collect(),
            ),
            Some([.., last]) => {
                let tree = assignment(last).into_tree(variable);
                // Unlike a variable, a flag was asked for, so it is not passed over.
                if !(tree.is_empty_text() && variable.holds_secret()) || variable.takes_empty_text()
                {
                    return Some(tree);
                }
                fault(Code::Missing, "empty_secret", "must not be empty").into()
            }
        };
        let origin = assignment("").origin(variable);
        Some(MergedTree::new(node.into(), variable.ty, &origin))
    }
}

/// Shows no value, as any may be a secret.
impl fmt::Debug for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Flag").field(&self.name).finish()
    }
}

/// The items that one use of a repeated flag adds, so that `--zone a,b --zone c` gives three.
fn items(text: &str, list: Type) -> Vec<crate::tree::Tree> {
    let whole = Node::Untyped(text.into());
    let splits = list.splits() && list.item().is_some_and(Type::is_scalar);
    match merged::split(&whole).map(|list| list.into_node()) {
        Some(Node::List(items)) if splits => items,
        _ => vec![whole.into()],
    }
}

pub fn read(gathered: &mut Gathered, flags: &[Flag]) {
    let mut given = Vec::new();
    for flag in flags {
        let Some(variable) = gathered.resolve(&flag.variable) else {
            let error = unknown_variable();
            gathered.problems.push(error.at(&flag.name));
            continue;
        };
        let name = gathered.flags.entry(variable.path.clone());
        name.or_insert_with(|| flag.name.clone());
        given.extend(flag.tree(&variable).map(|tree| (tree, variable)));
    }
    gathered.add_variables(given);
}
