use std::any::Any;
use std::fmt;

use serde_json::Value;

use crate::echo::MASK;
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

    /// The arguments as their type writes them: normalized, with defaults, and with secrets and
    /// `write_only` fields masked.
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
        let json = |tree: Result<Tree, Errors>| tree.map_or(Value::Null, Tree::into_json);
        let mut written = json(Tree::of(self));
        mask_write_only(
            &mut written,
            &json(Tree::whole(self)),
            &json(Tree::redacted(self)),
        );
        written
    }

    fn mask_in(&self, text: String) -> String {
        if !model::of::<T>().holds_secret() {
            return text;
        }
        let masked = Errors::custom(text).without_secrets_of(self);
        masked.iter().map(Error::message).collect()
    }
}

/// Puts a mask for each `write_only` field, so that whoever approves a call sees that it has one.
/// Those are the keys of the `whole` value that the `redacted` one lacks.
fn mask_write_only(written: &mut Value, whole: &Value, redacted: &Value) {
    match (written, whole, redacted) {
        (Value::Object(written), Value::Object(whole), Value::Object(redacted)) => {
            for (key, whole) in whole {
                match (written.get_mut(key), redacted.get(key)) {
                    (Some(written), Some(redacted)) => mask_write_only(written, whole, redacted),
                    (None, None) if !whole.is_null() => {
                        _ = written.insert(key.clone(), MASK.into())
                    }
                    _ => {}
                }
            }
        }
        (Value::Array(written), Value::Array(whole), Value::Array(redacted)) => {
            for (written, (whole, redacted)) in written.iter_mut().zip(whole.iter().zip(redacted)) {
                mask_write_only(written, whole, redacted);
            }
        }
        _ => {}
    }
}
