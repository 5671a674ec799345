use std::any::Any;
use std::fmt;

use serde_json::Value;

use crate::tree::Tree;
use crate::{Boundary, Error, Errors, model};

/// Lets a call go ahead, or says why not.
pub(crate) type Hook<'a> = dyn Fn(&ValidCall<'_>) -> Result<(), String> + Send + Sync + 'a;

/// A call whose arguments have passed their checks, and whose handler has not yet run.
///
/// To decide on the arguments of one tool, use a [guard](super::Tool::guard), which is typed.
pub struct ValidCall<'a> {
    pub(super) name: &'a str,
    pub(super) arguments: &'a dyn ValidArguments,
}

impl<'a> ValidCall<'a> {
    /// The name of the tool.
    #[must_use]
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The arguments as their type writes them: normalized, with defaults, and with secrets masked.
    #[must_use]
    pub fn to_value(&self) -> Value {
        self.arguments.written()
    }
}

impl fmt::Debug for ValidCall<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ValidCall")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// The arguments of any tool, once they have passed their checks.
pub(super) trait ValidArguments: Any + Send + Sync {
    fn written(&self) -> Value;

    /// Takes their secrets out of what a hook, a guard or a handler said.
    fn mask_in(&self, text: String) -> String;
}

impl<T: Boundary + Send + Sync> ValidArguments for T {
    fn written(&self) -> Value {
        Tree::of(self).map_or(Value::Null, Tree::into_json)
    }

    fn mask_in(&self, text: String) -> String {
        if !model::of::<T>().holds_secret() {
            return text;
        }
        let masked = Errors::custom(text).without_secrets_of(self);
        masked.iter().map(Error::message).collect()
    }
}
