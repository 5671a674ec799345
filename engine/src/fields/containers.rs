//! Containers whose keys or items have a `Via` of their own, as under `each(with = ..)`.
//!
//! Each item is wrapped in an [`Item`], which applies that `Via`. A container of those is an
//! ordinary one, so no list or map has a second reader.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::fmt::{self, Debug};
use std::hash::{BuildHasher, Hash, Hasher};
use std::marker::PhantomData;
use std::sync::Arc;

#[cfg(feature = "indexmap")]
use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use crate::check::Context;
use crate::decode::{Decoded, Input};
use crate::model::{Constraints, Type};
use crate::wire::{
    FieldCodec, HasItems, HasKeys, MergeAs, MergeKindOf, ViaWire, Wire, forward, standard_traits,
};

/// Reads and writes a container whose keys have the `Via` `K`, and whose items have `V`.
pub struct ViaEach<K, V>(PhantomData<(K, V)>);

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list, a set or a map whose items can be read in this way",
    label = "check the options in `each(..)` against the type of the items"
)]
pub trait Container<K, V>: Debug + Clone + PartialEq + 'static {
    type Wrapped: Wire;
    type Leaf: 'static;

    fn wrap(self) -> Self::Wrapped;

    fn unwrap(wrapped: Self::Wrapped) -> Self;

    fn leaf(&self) -> Option<&Self::Leaf>;

    fn is_absent(&self) -> bool {
        false
    }
}

impl<T: Container<K, V>, K, V> FieldCodec<ViaEach<K, V>> for T {
    const TYPE: &'static Type = T::Wrapped::WIRE_TYPE;
    const ITEMS: Option<&'static Constraints> = T::Wrapped::WIRE_ITEMS;
    type Leaf = <T as Container<K, V>>::Leaf;
    type MergeKind = MergeKindOf<T::Wrapped>;
    standard_traits!();

    fn read<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<T, I::Error> {
        Ok(T::Wrapped::read_wire(input, constraints, cx)?.map(T::unwrap))
    }

    fn check(this: &mut T, constraints: &'static Constraints, cx: &mut Context) -> bool {
        let mut wrapped = this.clone().wrap();
        let is_valid = T::Wrapped::check_wire(&mut wrapped, constraints, cx);
        *this = T::unwrap(wrapped);
        is_valid
    }

    forward!(|this| this.clone().wrap() => T::Wrapped, ViaWire: write, verify, is_set);

    fn leaf(this: &T) -> Option<&<T as Container<K, V>>::Leaf> {
        Container::leaf(this)
    }

    fn absent() -> Option<T> {
        T::Wrapped::wire_absent().map(T::unwrap)
    }

    fn is_absent(this: &T) -> bool {
        Container::is_absent(this)
    }
}

/// Gives a `T` a `Wire` impl that calls its `FieldCodec<V>`.
pub struct Item<T, V>(pub T, PhantomData<fn() -> V>);

impl<T, V> Item<T, V> {
    pub fn new(value: T) -> Self {
        Self(value, PhantomData)
    }
}

impl<T: FieldCodec<V>, V: 'static> Wire for Item<T, V> {
    const WIRE_TYPE: &'static Type = T::TYPE;
    const WIRE_ITEMS: Option<&'static Constraints> = T::ITEMS;
    type WireLeaf = T::Leaf;
    type WireMerge = MergeAs<T::MergeKind, Self>;

    fn read_wire<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error> {
        Ok(T::read(input, constraints, cx)?.map(Self::new))
    }

    forward!(|this| this.0 => T, V: check_wire, write_wire, verify_wire, wire_leaf, wire_is_set);
}

impl<T: FieldCodec<V>, V> Debug for Item<T, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::debug(&self.0).fmt(f)
    }
}

impl<T: FieldCodec<V>, V> Clone for Item<T, V> {
    fn clone(&self) -> Self {
        Self::new(T::duplicate(&self.0))
    }
}

impl<T: FieldCodec<V>, V> PartialEq for Item<T, V> {
    fn eq(&self, other: &Self) -> bool {
        T::equals(&self.0, &other.0)
    }
}

impl<T: FieldCodec<V> + Eq, V> Eq for Item<T, V> {}

impl<T: FieldCodec<V> + Ord, V> PartialOrd for Item<T, V> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: FieldCodec<V> + Ord, V> Ord for Item<T, V> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T: Hash, V> Hash for Item<T, V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

/// What a container needs of its items, whatever their `Via`.
pub trait ValueTraits: Debug + Clone + PartialEq {}

impl<T: Debug + Clone + PartialEq> ValueTraits for T {}

impl<T: FieldCodec<V> + ValueTraits, K, V: 'static> Container<K, V> for Option<T> {
    type Wrapped = Option<Item<T, V>>;
    type Leaf = T::Leaf;

    fn wrap(self) -> Self::Wrapped {
        self.map(Item::new)
    }

    fn unwrap(wrapped: Self::Wrapped) -> Self {
        wrapped.map(|item| item.0)
    }

    fn leaf(&self) -> Option<&T::Leaf> {
        self.as_ref().and_then(T::leaf)
    }
}

macro_rules! containers {
    ($(
        impl[$($free:tt)*] $ty:ty as $wrapped:ty where [$($bounds:tt)*] {
            |$value:ident| $wrap:expr, $unwrap:expr $(,)?
        }
    )*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T, $($free)*> HasItems for $ty {
            type Item = T;
        }

        impl<T: FieldCodec<V> + ValueTraits, K: 'static, V: 'static, $($free)*> Container<K, V> for $ty
        where
            $($bounds)*
        {
            type Wrapped = $wrapped;
            type Leaf = Self;

            fn wrap(self) -> $wrapped {
                let $value = self;
                $wrap
            }

            fn unwrap($value: $wrapped) -> Self {
                $unwrap
            }

            fn leaf(&self) -> Option<&Self> {
                Some(self)
            }
        }
    )*};
}

fn wrap_all<T, V, C: FromIterator<Item<T, V>>>(items: impl IntoIterator<Item = T>) -> C {
    items.into_iter().map(Item::new).collect()
}

fn unwrap_all<T, V, C: FromIterator<T>>(items: impl IntoIterator<Item = Item<T, V>>) -> C {
    items.into_iter().map(|item| item.0).collect()
}

containers! {
    impl[] Vec<T> as Vec<Item<T, V>> where [] { |list| wrap_all(list), unwrap_all(list) }
    impl[] VecDeque<T> as VecDeque<Item<T, V>> where [] { |list| wrap_all(list), unwrap_all(list) }
    impl[] Box<[T]> as Vec<Item<T, V>> where [] { |list| wrap_all(list), unwrap_all(list) }
    impl[] Arc<[T]> as Vec<Item<T, V>> where [] { |list| wrap_all(list.iter().cloned()), unwrap_all(list) }
    impl[const N: usize] [T; N] as [Item<T, V>; N] where [] {
        |list| list.map(Item::new), list.map(|item| item.0)
    }
    impl[] BTreeSet<T> as BTreeSet<Item<T, V>> where [T: Ord] { |set| wrap_all(set), unwrap_all(set) }
    impl[H] HashSet<T, H> as HashSet<Item<T, V>, H>
    where [T: Eq + Hash, H: BuildHasher + Default + Clone + 'static] {
        |set| wrap_all(set), unwrap_all(set)
    }
    impl[A] BTreeMap<A, T> as BTreeMap<Item<A, K>, Item<T, V>> where [A: FieldCodec<K> + ValueTraits + Ord] {
        |map| map.into_iter().map(|(key, value)| (Item::new(key), Item::new(value))).collect(),
        map.into_iter().map(|(key, value)| (key.0, value.0)).collect(),
    }
    impl[A, H] HashMap<A, T, H> as HashMap<Item<A, K>, Item<T, V>, H>
    where [A: FieldCodec<K> + ValueTraits + Eq + Hash, H: BuildHasher + Default + Clone + 'static] {
        |map| map.into_iter().map(|(key, value)| (Item::new(key), Item::new(value))).collect(),
        map.into_iter().map(|(key, value)| (key.0, value.0)).collect(),
    }
}

#[cfg(feature = "indexmap")]
containers! {
    impl[H] IndexSet<T, H> as IndexSet<Item<T, V>, H>
    where [T: Eq + Hash, H: BuildHasher + Default + Clone + 'static] {
        |set| wrap_all(set), unwrap_all(set)
    }
    impl[A, H] IndexMap<A, T, H> as IndexMap<Item<A, K>, Item<T, V>, H>
    where [A: FieldCodec<K> + ValueTraits + Eq + Hash, H: BuildHasher + Default + Clone + 'static] {
        |map| map.into_iter().map(|(key, value)| (Item::new(key), Item::new(value))).collect(),
        map.into_iter().map(|(key, value)| (key.0, value.0)).collect(),
    }
}

#[cfg(feature = "indexmap")]
#[diagnostic::do_not_recommend]
impl<A, T, H> HasKeys for IndexMap<A, T, H> {
    type Key = A;
}

#[diagnostic::do_not_recommend]
impl<A, T> HasKeys for BTreeMap<A, T> {
    type Key = A;
}

#[diagnostic::do_not_recommend]
impl<A, T, H> HasKeys for HashMap<A, T, H> {
    type Key = A;
}

#[diagnostic::do_not_recommend]
impl HasKeys for serde_json::Map<String, Value> {
    type Key = String;
}

#[diagnostic::do_not_recommend]
impl HasItems for serde_json::Map<String, Value> {
    type Item = Value;
}
