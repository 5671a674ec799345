use std::any::Any;
use std::fmt;

use serde_json::Value;

use crate::Boundary;
use crate::tree::Tree;

/// Lets a call go ahead, or says why not.
pub(crate) type Hook<'a> = dyn Fn(&ValidCall<'_>) -> Result<(), String> + Send + Sync + 'a;

/// A call whose arguments have passed their checks, and whose handler has not yet run.
///
/// The arguments are those that the handler will get, so they are normalized and have their defaults.
pub struct ValidCall<'a> {
    name: &'a str,
    arguments: &'a dyn Any,
    write: fn(&dyn Any) -> Option<Tree>,
}

impl<'a> ValidCall<'a> {
    pub(super) fn new<T: Boundary>(name: &'a str, arguments: &'a T) -> Self {
        Self {
            name,
            arguments,
            write: |arguments| Tree::of::<T>(arguments.downcast_ref()?).ok(),
        }
    }

    /// The name of the tool.
    #[must_use]
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The arguments, if the tool takes a `T`.
    #[must_use]
    pub fn arguments<T: Boundary>(&self) -> Option<&'a T> {
        self.arguments.downcast_ref()
    }

    /// The arguments as their type writes them, so with secrets masked.
    #[must_use]
    pub fn to_value(&self) -> Value {
        (self.write)(self.arguments).map_or(Value::Null, Tree::into_json)
    }
}

impl fmt::Debug for ValidCall<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ValidCall")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
