//! Maps, whose keys are text on the wire.

use std::any::Any;
use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;
use std::fmt::{self, Write};
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;

#[cfg(feature = "indexmap")]
use indexmap::{IndexMap, IndexSet};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use crate::check::{self, Context, Verifier};
use crate::decode::{Decoded, Entries, Input, InputNode, JsonTypes, Reader};
use crate::echo::MASK;
use crate::encode::{self, Secrets};
use crate::model::{Constraints, Kind, Type};
use crate::problem::{Cause, Found, Segment, Subject};
use crate::wire::{
    FieldCodec, HasItems, HasKeys, Merge, Overlay, OwnPartial, PartialOf, ValueSeed, Wire, Written,
    own_leaf, type_of,
};

pub trait Map: Wire + Default + HasKeys<Key: Wire> + HasItems<Item: Wire> {
    /// Whether its own order differs from one run to the next.
    const NEEDS_SORTING: bool;

    fn has(&self, key: &Self::Key) -> bool;

    /// Says whether the key is new.
    fn add(&mut self, key: Self::Key, value: Self::Item) -> bool;

    fn pairs(&self) -> impl ExactSizeIterator<Item = (&Self::Key, &Self::Item)>;

    /// Reads the value of `name`, and says whether the entry is valid.
    fn read_entry<E: Entries>(
        &mut self,
        name: &str,
        entries: &mut E,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Result<bool, E::Error> {
        let mark = cx.mark();
        let key = read_key(name, constraints.for_keys(), cx);
        let value = entries.value(ValueSeed::<Self::Item>::new(constraints.for_items()), cx)?;
        let value = <_ as FieldCodec>::check_function(value, constraints.for_items(), cx);
        Ok(self.add_entry(key, value, name, mark, cx))
    }

    /// Gives `put` each entry in the order of writing, with its key as it is written.
    #[inline]
    fn for_each_written<E>(
        &self,
        secrets: Secrets,
        mut put: impl FnMut(&str, &Self::Item) -> Result<(), E>,
    ) -> Result<(), E> {
        // Most `rest` maps are empty, and an iterator takes time to find that out.
        if self.pairs().len() == 0 {
            return Ok(());
        }
        let mut entries = (self.pairs()).map(|(key, value)| (key_text(key, secrets), value));
        if !Self::NEEDS_SORTING {
            return entries.try_for_each(|(key, value)| put(&key, value));
        }
        let is_integer = Self::Key::WIRE_TYPE.is_integer();
        let number = |key: &str| is_integer.then(|| key.parse::<i128>().ok());
        let mut sorted = Vec::from_iter(entries);
        sorted.sort_by(|(a, _), (b, _)| (number(a), a).cmp(&(number(b), b)));
        sorted.iter().try_for_each(|(key, value)| put(key, value))
    }

    /// Adds what is valid of an entry, and locates its problems since `mark` at `name`.
    fn add_entry(
        &mut self,
        key: Option<Self::Key>,
        value: Option<Self::Item>,
        name: &str,
        mark: usize,
        cx: &mut Context,
    ) -> bool {
        let is_repeated = match (key, value) {
            (Some(key), Some(value)) => {
                if self.add(key, value) {
                    return true;
                }
                true
            }
            (Some(key), None) => self.has(&key),
            (None, _) => false,
        };
        if is_repeated {
            cx.report(Cause::DuplicateKey, Found::Nothing);
        }
        let is_sensitive = Self::Key::WIRE_TYPE.sensitive;
        cx.locate(mark, Segment::Key(if is_sensitive { MASK } else { name }));
        false
    }
}

#[inline]
fn read_key<K: Wire>(text: &str, constraints: &'static Constraints, cx: &mut Context) -> Option<K> {
    // Only one spelling of each integer, so that `01` cannot overwrite `1`.
    let is_spelled = |int: String| int == text;
    let node = match K::WIRE_TYPE.is_integer().then(|| text.parse::<i128>()) {
        Some(Ok(int)) if is_spelled(int.to_string()) => InputNode::Integer(int),
        Some(Err(_))
            if text
                .parse()
                .is_ok_and(|int: u128| is_spelled(int.to_string())) =>
        {
            InputNode::Digits(text.into())
        }
        _ => InputNode::Text(text.into()),
    };
    let Ok(key) = cx.about(Subject::Key, |cx| {
        <K as FieldCodec>::read_value(&node, constraints, cx)
    });
    key
}

/// Empty for a key that cannot be written, which `can_write_keys` finds.
#[inline]
fn key_text<K: Wire>(key: &K, secrets: Secrets) -> Cow<'_, str> {
    if let Some(text) = (key as &dyn Any).downcast_ref::<String>() {
        return text.into();
    }
    let mut text = String::new();
    match write!(text, "{}", AsText(Written::new(key, secrets))) {
        Ok(()) => text.into(),
        Err(fmt::Error) => "".into(),
    }
}

/// A `Formatter` is a serializer, which writes text and integers as they are.
struct AsText<T>(T);

impl<T: Serialize> fmt::Display for AsText<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.serialize(f)
    }
}

fn can_write_keys<M: Map>(map: &M) -> bool {
    let can_write =
        |key| serde_json::to_writer(std::io::sink(), &Written::new(key, Secrets::Whole)).is_ok();
    map.pairs().all(|(key, _)| can_write(key))
}

struct MapReader<M>(&'static Constraints, PhantomData<M>);

impl<M: Map> Reader for MapReader<M> {
    type Value = M;
    const TAKES: JsonTypes = JsonTypes::OBJECT;

    fn expected(&self) -> &'static Type {
        M::WIRE_TYPE
    }

    fn object<E: Entries>(
        self,
        mut next: Option<E::Key>,
        mut entries: E,
        cx: &mut Context,
    ) -> Decoded<M, E::Error> {
        let mut map = M::default();
        let mut count = 0;
        let mut is_valid = true;
        while let Some(name) = next {
            is_valid &= map.read_entry(&name, &mut entries, self.0, cx)?;
            count += 1;
            next = entries.next_key()?;
        }
        Ok((check::length(count, self.0, cx) && is_valid).then_some(map))
    }
}

/// The map is filled anew, as a normalizer may make two keys one.
fn check_map<M>(map: &mut M, constraints: &'static Constraints, cx: &mut Context) -> bool
where
    M: Map + IntoIterator<Item = (M::Key, <M as HasItems>::Item)>,
{
    let mut count = 0;
    let mut is_valid = true;
    for (key, value) in std::mem::take(map) {
        let mark = cx.mark();
        let name = key_text(&key, Secrets::Masked).into_owned();
        let key = cx.about(Subject::Key, |cx| {
            <M::Key as FieldCodec>::checked(key, constraints.for_keys(), cx)
        });
        let value = cx.inside(|cx| {
            <<M as HasItems>::Item as FieldCodec>::checked(value, constraints.for_items(), cx)
        });
        is_valid &= map.add_entry(key, value, &name, mark, cx);
        count += 1;
    }
    check::length(count, constraints, cx) && is_valid
}

fn write<M: Map, S: Serializer>(map: &M, out: S, secrets: Secrets) -> Result<S::Ok, S::Error> {
    if M::Item::WIRE_TYPE.optional
        && map
            .pairs()
            .any(|(_, value)| M::Item::wire_leaf(value).is_none())
    {
        encode::keep_null(&out)?;
    }
    let mut object = out.serialize_map(Some(map.pairs().len()))?;
    map.for_each_written(secrets, |key, value| {
        if key.is_empty() && !can_write_keys(map) {
            return Err(encode::unwritable(&Cause::NotUtf8));
        }
        object.serialize_entry(key, &Written::new(value, secrets))
    })?;
    object.end()
}

/// Lays each entry of a change over the map. Null takes its key out.
fn merge<M, K: Wire, V: Wire>(
    old: Option<M>,
    change: impl IntoIterator<Item = (K, Option<PartialOf<V>>)>,
    remove: fn(&mut M, &K) -> Option<V>,
    cx: &mut Context,
) -> Option<M>
where
    M: Map<Key = K, Item = V>,
{
    let mut map = old.unwrap_or_default();
    let start = cx.mark();
    for (key, change) in change {
        let old = remove(&mut map, &key);
        let mark = cx.mark();
        match change.map(|change| V::WireMerge::merge(old, change, cx)) {
            Some(Some(value)) => _ = map.add(key, value),
            Some(None) => cx.locate(mark, Segment::Key(&key_text(&key, Secrets::Redacted))),
            None => {}
        }
    }
    (cx.mark() == start).then_some(map)
}

macro_rules! map {
    ($(impl[$($params:tt)*] $ty:ty: $key:ty => $value:ty, sorts = $sorts:literal;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($params)*> Map for $ty {
            const NEEDS_SORTING: bool = $sorts;

            fn has(&self, key: &$key) -> bool {
                self.contains_key(key)
            }

            fn add(&mut self, key: $key, value: $value) -> bool {
                self.insert(key, value).is_none()
            }

            fn pairs(&self) -> impl ExactSizeIterator<Item = (&$key, &$value)> {
                self.iter()
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($params)*> Wire for $ty {
            const WIRE_TYPE: &'static Type = &Type::of(Kind::Map {
                key: type_of::<$key>,
                value: type_of::<$value>,
                has_wire_keys: <$key>::WIRE_TYPE.is_key(),
            });
            own_leaf!(OwnPartial);

            fn read_wire<I: Input>(
                input: I,
                constraints: &'static Constraints,
                cx: &mut Context,
            ) -> Decoded<Self, I::Error> {
                // A declaration checks its fields; this reaches a map that is nested or stands alone.
                const { Constraints::of(Self::WIRE_TYPE) };
                input.read(MapReader(constraints, PhantomData), cx)
            }

            fn check_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
                check_map(this, constraints, cx)
            }

            fn write_wire<S: Serializer>(
                this: &Self,
                out: S,
                secrets: Secrets,
            ) -> Result<S::Ok, S::Error> {
                write(this, out, secrets)
            }

            fn wire_is_set(this: &Self) -> bool {
                !this.is_empty()
            }

            fn verify_wire(this: &Self, verifier: &mut Verifier<'_>) {
                let Ok(()) = this.for_each_written(Secrets::Redacted, |key, value| {
                    verifier.at_entry(key, |verifier| <$value>::verify_wire(value, verifier));
                    Ok::<_, Infallible>(())
                });
            }
        }
    )*};
}

map! {
    impl[K: Wire + Ord, V: Wire] BTreeMap<K, V>: K => V, sorts = false;
    impl[K: Wire + Eq + Hash, V: Wire, H: BuildHasher + Default + Clone + 'static] HashMap<K, V, H>:
        K => V, sorts = true;
    impl[] serde_json::Map<String, Value>: String => Value, sorts = false;
}

#[cfg(feature = "indexmap")]
map! {
    impl[K: Wire + Eq + Hash, V: Wire, H: BuildHasher + Default + Clone + 'static] IndexMap<K, V, H>:
        K => V, sorts = false;
}

impl<K: Wire + Ord, V: Wire> Merge<BTreeMap<K, V>> for OwnPartial {
    type Partial = BTreeMap<K, Option<PartialOf<V>>>;
    type MergeKind = Overlay;

    fn merge(
        old: Option<BTreeMap<K, V>>,
        change: Self::Partial,
        cx: &mut Context,
    ) -> Option<BTreeMap<K, V>> {
        merge(old, change, BTreeMap::remove, cx)
    }
}

impl<K, V: Wire, H> Merge<HashMap<K, V, H>> for OwnPartial
where
    K: Wire + Eq + Hash,
    H: BuildHasher + Default + Clone + 'static,
{
    type Partial = HashMap<K, Option<PartialOf<V>>, H>;
    type MergeKind = Overlay;

    fn merge(
        old: Option<HashMap<K, V, H>>,
        change: Self::Partial,
        cx: &mut Context,
    ) -> Option<HashMap<K, V, H>> {
        merge(old, change, HashMap::remove, cx)
    }
}

/// A key that is changed keeps its place, and new keys come last.
#[cfg(feature = "indexmap")]
impl<K, V: Wire, H> Merge<IndexMap<K, V, H>> for OwnPartial
where
    K: Wire + Eq + Hash,
    H: BuildHasher + Default + Clone + 'static,
{
    type Partial = IndexMap<K, Option<PartialOf<V>>, H>;
    type MergeKind = Overlay;

    fn merge(
        old: Option<IndexMap<K, V, H>>,
        change: Self::Partial,
        cx: &mut Context,
    ) -> Option<IndexMap<K, V, H>> {
        let old_keys = old.iter().flat_map(IndexMap::keys);
        let order: IndexSet<K> = old_keys.chain(change.keys()).cloned().collect();
        // Keeping the order at each step would move all later entries each time.
        let mut map = merge(old, change, IndexMap::swap_remove, cx)?;
        map.sort_by_cached_key(|key, _| order.get_index_of(key));
        Some(map)
    }
}
