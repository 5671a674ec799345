//! The values that handlers ask for by their type.

use std::any::{Any, TypeId, type_name};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(super) struct States(BTreeMap<TypeId, Arc<dyn Any + Send + Sync>>);

impl States {
    pub fn set<State: Any + Send + Sync>(&mut self, state: Arc<State>) {
        self.0.insert(TypeId::of::<State>(), state);
    }

    pub fn get<State: Any + Send + Sync>(&self) -> Option<Arc<State>> {
        let state = self.0.get(&TypeId::of::<State>())?;
        Arc::clone(state).downcast().ok()
    }

    pub fn has(&self, state: StateType) -> bool {
        self.0.contains_key(&state.id)
    }
}

#[derive(Clone, Copy)]
pub(super) struct StateType {
    id: TypeId,
    name: &'static str,
}

impl StateType {
    pub fn of<State: Any>() -> Self {
        Self {
            id: TypeId::of::<State>(),
            name: type_name::<State>(),
        }
    }

    pub fn complaint(self) -> String {
        format!(
            "needs a state of type `{}`; give one with `state`",
            self.name
        )
    }
}
