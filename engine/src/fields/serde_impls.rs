//! Where a `#[field(serde)]` gets its serde functions and its schema: from its type, or elsewhere.

use std::borrow::Borrow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// The two functions of a serde `with` module, for values of type `T`.
///
/// A module is no type, so a declared type implements this for each module that its fields name,
/// and `ID` tells them apart.
pub trait SerdeFunctions<T, const ID: u64> {
    fn serialize<S: Serializer>(value: &T, out: S) -> Result<S::Ok, S::Error>;

    fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<T, D::Error>;

    /// The value of an `Option` whose key was left out.
    fn absent() -> Option<T> {
        Self::deserialize(&Value::Null).ok()
    }
}

pub trait SchemaOf<T> {
    fn schema(generator: &mut SchemaGenerator) -> Schema;
}

/// Stands for the impls that a type has itself.
pub struct OwnImpls;

impl<T: Serialize + DeserializeOwned> SerdeFunctions<T, 0> for OwnImpls {
    fn serialize<S: Serializer>(value: &T, out: S) -> Result<S::Ok, S::Error> {
        value.serialize(out)
    }

    fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<T, D::Error> {
        T::deserialize(source)
    }
}

impl<T: JsonSchema> SchemaOf<T> for OwnImpls {
    fn schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// Stands for `schema = Like`.
pub struct SchemaAs<Like>(PhantomData<Like>);

impl<T, Like: JsonSchema> SchemaOf<T> for SchemaAs<Like> {
    fn schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<Like>()
    }
}

/// A `T`, or a reference to one, whose serde impls are the functions `F`.
pub(super) struct Through<F, const ID: u64, T, Held = T>(pub(super) Held, PhantomData<(F, T)>);

impl<'a, F, const ID: u64, T> Through<F, ID, T, &'a T> {
    pub(super) fn of(value: &'a T) -> Self {
        Self(value, PhantomData)
    }
}

impl<F: SerdeFunctions<T, ID>, const ID: u64, T, Held: Borrow<T>> Serialize
    for Through<F, ID, T, Held>
{
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        F::serialize(self.0.borrow(), out)
    }
}

impl<'de, F: SerdeFunctions<T, ID>, const ID: u64, T> Deserialize<'de> for Through<F, ID, T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        F::deserialize(source).map(|value| Self(value, PhantomData))
    }
}
