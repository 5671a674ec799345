//! One variable and its text, from whichever layer.

use std::rc::Rc;

use super::origin::{Origin, Sender, locate};
use super::tree::Tree;
use super::variables::Variable;
use super::{document, shape};
use crate::model::Kind;
use crate::tree::Node;
use crate::{Code, Error, echo};

pub struct Assignment {
    pub name: String,
    pub place: Option<String>,
    pub value: String,
}

impl Assignment {
    pub fn problem(&self, code: Code, message: impl Into<String>) -> Error {
        let error = Error::new(code, message).at(&self.name);
        match &self.place {
            Some(place) => error.with_origin(place),
            None => error,
        }
    }

    pub fn label(&self) -> String {
        echo::escape(&locate(&echo::clip(&self.name), self.place.as_deref()))
    }

    pub fn into_tree(self, variable: &Variable) -> Tree {
        let takes_json = shape::is_table(variable.ty) || variable.ty.kind() == Kind::Any;
        let is_json = takes_json && self.value.trim_start().starts_with(['{', '[']);
        // Malformed JSON stays text, for the decoder to explain.
        let json = is_json.then(|| document::json(&self.value).ok()).flatten();
        let origin = Origin::Variable(Rc::new(Sender {
            name: self.name,
            place: self.place,
            depth: variable.path.len(),
        }));
        let node = json.unwrap_or(Node::Untyped(self.value));
        Tree::new(node, variable.ty, &origin)
    }
}

/// A variable that looks like ours but is no setting.
pub struct Stray {
    pub assignment: Assignment,
    /// The setting that it is nearest to.
    pub meant: Option<String>,
}

impl Stray {
    pub fn warning(&self) -> String {
        format!("{} {}", self.assignment.label(), self.complaint())
    }

    pub fn problem(&self) -> Error {
        self.assignment
            .problem(Code::UnknownField, self.complaint())
    }

    fn complaint(&self) -> String {
        match &self.meant {
            Some(name) => format!("is not a setting; did you mean {}?", echo::escape(name)),
            None => "is not a setting".to_owned(),
        }
    }
}
