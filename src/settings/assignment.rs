//! One variable and its text, from the environment, a file or a flag.

use std::path::Path;
use std::rc::Rc;

use super::fault::{fault, hint, unknown_variable};
use super::merged::MergedTree;
use super::origin::{FileLocation, Masking, SettingOrigin, VariableOrigin, locate, shorten};
use super::variables::Variable;
use super::{service_link, shape, source};
use crate::model::Kind;
use crate::tree::{self, Node};
use crate::{Error, Parser, echo};

pub struct Assignment {
    pub name: String,
    /// The name as messages give it, without the key of a sensitive map.
    pub shown: String,
    pub place: Option<FileLocation>,
    pub value: String,
    pub form: AssignmentForm,
    pub masking: Option<Masking>,
}

/// How a setting is given. Within a layer, an earlier form wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AssignmentForm {
    Plain,
    /// A file in a secrets directory, named without the prefix.
    Unprefixed,
    /// `NAME_FILE`, whose value is the path of the file that holds the secret.
    Path,
}

impl Assignment {
    pub fn problem(&self, error: Error) -> Error {
        let error = error.at(&self.shown);
        self.place
            .iter()
            .fold(error, |error, place| place.attach(error))
    }

    pub fn label(&self) -> String {
        echo::escape(&locate(&echo::clip(&self.shown), self.place.as_ref()))
    }

    pub fn origin(&self, variable: &Variable) -> SettingOrigin {
        SettingOrigin::Variable(Rc::new(VariableOrigin {
            name: shorten(&self.shown),
            place: self.place.clone(),
            depth: variable.path.len(),
            masking: self.masking.clone(),
        }))
    }

    pub fn into_tree(self, variable: &Variable) -> MergedTree {
        let origin = self.origin(variable);
        let text = match self.form {
            AssignmentForm::Path => read_secret(&self.value),
            _ => Ok(self.value),
        };
        let tree = match text {
            Ok(text) if text.trim().is_empty() && variable.ty.constraint("trim").is_some() => {
                Node::Untyped(String::new()).into()
            }
            Ok(text) => json(&text, variable).unwrap_or(Node::Untyped(text).into()),
            Err(error) => Node::from(error).into(),
        };
        MergedTree::new(tree, variable.ty, &origin)
    }
}

/// Malformed JSON stays text, for the decoder to explain.
fn json(text: &str, variable: &Variable) -> Option<tree::Tree> {
    let takes_json = shape::is_table(variable.ty) || variable.ty.kind() == Kind::Any;
    let is_json = match text.trim_start().chars().next()? {
        '{' => takes_json || shape::is_tagged(variable.ty),
        '[' => takes_json,
        _ => false,
    };
    is_json.then(|| Parser::new().json_tree(text).ok())?
}

/// No error shows the path, since someone may have put the secret itself there.
fn read_secret(path: &str) -> Result<String, Error> {
    source::read_value(Path::new(path)).map_err(|error| {
        let message = format!("names a file that cannot be used: {}", error.message());
        // The cause is the kind that the file's own error has, and its facts come with it.
        let facts = error
            .params()
            .into_iter()
            .filter(|(key, _)| key != "message");
        facts.fold(
            fault(error.code(), "secret_file", message),
            |error, (key, value)| {
                error.with_param(if key == "kind" { "cause" } else { &key }, value)
            },
        )
    })
}

/// A variable that looks like ours but is no setting.
pub struct UnknownVariable {
    pub assignment: Assignment,
    /// The name of the most similar setting, to suggest in its place.
    pub meant: Option<String>,
}

impl UnknownVariable {
    pub fn warning(&self) -> String {
        format!("{} {}", self.assignment.label(), self.complaint().message())
    }

    pub fn problem(&self) -> Error {
        self.assignment.problem(self.complaint())
    }

    fn complaint(&self) -> Error {
        let error = unknown_variable();
        let Assignment {
            name, place, value, ..
        } = &self.assignment;
        let is_link = service_link::is_name(name) || service_link::is_address(name, value);
        match &self.meant {
            Some(name) => error
                .with_note(&format!("; did you mean {name}?"))
                .with_param("suggestion", &**name),
            None if is_link && place.is_none() => hint(error, "service_link", service_link::ADVICE),
            None => error,
        }
    }
}
