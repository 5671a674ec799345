//! The values that handlers and rules ask for by their type.

use std::any::{Any, TypeId, type_name};
use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use crate::model::{self, Field, Type, Variant};
use crate::{Boundary, Code, Error, Errors, verify_all};

/// States and contexts. If two have the same type, the later one is used.
#[derive(Clone)]
pub(crate) struct Contexts<'a>(Vec<ContextValue<'a>>);

#[derive(Clone)]
enum ContextValue<'a> {
    /// Handlers can keep it, and rules can read it.
    State(Arc<dyn Any + Send + Sync>),
    /// Only rules can read it.
    #[cfg_attr(not(feature = "agent"), expect(dead_code, reason = "for agents"))]
    Borrowed(&'a (dyn Any + Sync)),
}

impl ContextValue<'_> {
    fn as_any(&self) -> &dyn Any {
        match self {
            Self::State(state) => state.as_ref(),
            Self::Borrowed(context) => *context,
        }
    }
}

/// A handler that takes no state is given `()`, so that one is always there.
impl Default for Contexts<'_> {
    fn default() -> Self {
        Self(vec![ContextValue::State(Arc::new(()))])
    }
}

impl<'a> Contexts<'a> {
    pub fn add_state<State: Any + Send + Sync>(&mut self, state: Arc<State>) {
        self.0.retain(|given| !given.as_any().is::<State>());
        self.0.push(ContextValue::State(state));
    }

    #[cfg(feature = "agent")]
    pub fn add_borrowed(&mut self, context: &'a (dyn Any + Sync)) {
        self.0.push(ContextValue::Borrowed(context));
    }

    #[cfg(feature = "agent")]
    pub fn and(mut self, later: &Contexts<'a>) -> Self {
        self.0.extend_from_slice(&later.0);
        self
    }

    pub fn state<State: Any + Send + Sync>(&self) -> Option<Arc<State>> {
        self.0.iter().rev().find_map(|given| match given {
            ContextValue::State(state) => Arc::clone(state).downcast().ok(),
            ContextValue::Borrowed(_) => None,
        })
    }

    /// Runs the context rules in the value.
    pub fn verify<T: Boundary>(&self, value: &T) -> Result<(), Errors> {
        let latest_first = Vec::from_iter(self.0.iter().rev().map(ContextValue::as_any));
        verify_all(value.clone(), &latest_first).map(drop)
    }

    pub fn meets(&self, need: &Need) -> bool {
        self.0.iter().any(|given| {
            let is_usable = !need.is_state || matches!(given, ContextValue::State(_));
            is_usable && given.as_any().type_id() == need.id
        })
    }

    /// An error for each need that is not met.
    pub fn missing(&self, needs: &[Need]) -> Vec<Error> {
        let unmet = needs.iter().filter(|need| !self.meets(need));
        unmet.map(Need::error).collect()
    }
}

impl fmt::Debug for Contexts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contexts").finish_non_exhaustive()
    }
}

/// A type of which a handler, a guard or a rule needs a value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Need {
    id: TypeId,
    name: &'static str,
    is_state: bool,
}

impl Need {
    pub fn state<State: Any>() -> Self {
        Self {
            id: TypeId::of::<State>(),
            name: type_name::<State>(),
            is_state: true,
        }
    }

    /// The contexts of all rules in a `T`, at any depth.
    pub fn of_rules<T: Boundary>() -> Vec<Self> {
        let mut needs = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = vec![model::of::<T>()];
        while let Some(ty) = pending.pop() {
            if ty.id().is_some_and(|id| !seen.insert(id)) {
                continue;
            }
            for rule in ty.context_rules() {
                if let (Some(id), Some(name)) = (rule.context_id(), rule.context())
                    && needs.iter().all(|need: &Self| need.id != id)
                {
                    let is_state = false;
                    needs.push(Self { id, name, is_state });
                }
            }
            pending.extend(types_inside(ty));
        }
        needs
    }

    fn error(&self) -> Error {
        let name = self.name;
        let message = if self.is_state {
            format!("needs a state of type `{name}`; give one with `state`")
        } else {
            format!("has a rule that needs a `{name}`; give one as a `state` or a `context`")
        };
        Error::new(Code::Missing, message)
    }
}

fn types_inside(ty: Type) -> impl Iterator<Item = Type> {
    ty.fields()
        .map(Field::ty)
        .chain(ty.variants().filter_map(Variant::payload))
        .chain(ty.positions())
        .chain(ty.item())
}
