//! A value as serde sees it.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::{Member, Native, Wire};
use crate::encode::Secrets;

pub struct Written<'a, T, Via = Native>(&'a T, Secrets, PhantomData<Via>);

impl<'a, T: Member<Via>, Via> Written<'a, T, Via> {
    pub(super) fn via(value: &'a T, secrets: Secrets) -> Self {
        Self(value, secrets, PhantomData)
    }
}

impl<'a, T: Wire> Written<'a, T> {
    pub fn new(value: &'a T, secrets: Secrets) -> Self {
        Self::via(value, secrets)
    }
}

impl<T: Member<Via>, Via> Serialize for Written<'_, T, Via> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        T::write(self.0, out, self.1)
    }
}

pub fn to_json<T: Member<Via>, Via>(value: &T, secrets: Secrets) -> serde_json::Result<String> {
    serde_json::to_string(&Written::via(value, secrets))
}

/// Goes through text, so that a foreign `f32` keeps its short digits instead of being widened.
pub fn to_value<T: Member<Via>, Via>(value: &T, secrets: Secrets) -> serde_json::Result<Value> {
    parse(&to_json(value, secrets)?)
}

fn parse(text: &str) -> serde_json::Result<Value> {
    let mut json = serde_json::Deserializer::from_str(text);
    json.disable_recursion_limit();
    Value::deserialize(&mut json)
}
