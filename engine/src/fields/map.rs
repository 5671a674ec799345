use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;

use serde::ser::{Error as _, Serializer};
use serde_json::Value;

use crate::check::{self, Context};
use crate::decode::{Decoded, Entries, Input, Node, Reader};
use crate::echo::MASK;
use crate::encode::{self, Secrets};
use crate::model::{Constraints, Kind, Type};
use crate::problem::{Cause, Found, Segment, Subject};
use crate::wire::{Keyed, Listed, Member, ValueSeed, Wire, Written, own_leaf, type_of};

trait Map: Wire + Default + Keyed<Key: Wire> + Listed<Item: Wire> {
    fn has(&self, key: &Self::Key) -> bool;

    fn add(&mut self, key: Self::Key, value: Self::Item);

    /// Adds what is valid of an entry, and locates its problems since `mark` at `name`.
    fn add_entry(
        &mut self,
        (key, value): (Option<Self::Key>, Option<Self::Item>),
        (mark, name): (usize, &str),
        cx: &mut Context,
    ) -> bool {
        match (key, value) {
            (Some(key), _) if self.has(&key) => cx.report(Cause::DuplicateKey, Found::Nothing),
            (Some(key), Some(value)) => {
                self.add(key, value);
                return true;
            }
            _ => {}
        }
        let is_sensitive = Self::Key::WIRE_TYPE.sensitive;
        cx.locate(mark, Segment::Key(if is_sensitive { MASK } else { name }));
        false
    }
}

fn read_key<K: Wire>(text: &str, constraints: &'static Constraints, cx: &mut Context) -> Option<K> {
    // Only one spelling of each integer, so that `01` cannot overwrite `1`.
    let integer = (K::WIRE_TYPE
        .is_integer()
        .then(|| text.parse::<i128>().ok())
        .flatten())
    .filter(|int| int.to_string() == text);
    let node = integer.map_or(Node::Text(text.into()), Node::Integer);
    let Ok(key) = cx.about(Subject::Key, |cx| {
        <K as Member>::read_value(&node, constraints, cx)
    });
    key
}

fn key_text<K: Wire>(key: &K, secrets: Secrets) -> serde_json::Result<String> {
    Ok(match encode::to_value(&Written::new(key, secrets))? {
        Value::String(text) => text,
        integer => integer.to_string(),
    })
}

struct MapReader<M>(&'static Constraints, PhantomData<M>);

impl<M: Map> Reader for MapReader<M> {
    type Value = M;

    fn expected(&self) -> &'static Type {
        M::WIRE_TYPE
    }

    fn object<E: Entries>(
        self,
        mut next: Option<E::Key>,
        mut entries: E,
        cx: &mut Context,
    ) -> Decoded<M, E::Error> {
        let (mut map, mut count, mut is_valid) = (M::default(), 0, true);
        while let Some(name) = next {
            let mark = cx.mark();
            let key = read_key(&name, self.0.for_keys(), cx);
            let value = entries.value(ValueSeed::<M::Item>::new(self.0.for_items()), cx)?;
            let value = <_ as Member>::check_function(value, self.0.for_items(), cx);
            is_valid &= map.add_entry((key, value), (mark, &name), cx);
            count += 1;
            next = entries.next_key()?;
        }
        Ok((check::length(count, self.0, cx) && is_valid).then_some(map))
    }
}

/// The map is filled anew, as a normalizer may make two keys one.
fn check_map<M>(map: &mut M, constraints: &'static Constraints, cx: &mut Context) -> bool
where
    M: Map + IntoIterator<Item = (M::Key, <M as Listed>::Item)>,
{
    let (mut count, mut is_valid) = (0, true);
    for (key, value) in std::mem::take(map) {
        let (mark, name) = (
            cx.mark(),
            key_text(&key, Secrets::Masked).unwrap_or_default(),
        );
        let key = cx.about(Subject::Key, |cx| {
            <M::Key as Member>::checked(key, constraints.for_keys(), cx)
        });
        let value = cx.inside(|cx| {
            <<M as Listed>::Item as Member>::checked(value, constraints.for_items(), cx)
        });
        is_valid &= map.add_entry((key, value), (mark, &name), cx);
        count += 1;
    }
    check::length(count, constraints, cx) && is_valid
}

fn write<'a, K: Wire, V: Wire, S: Serializer>(
    map: impl IntoIterator<Item = (&'a K, &'a V)>,
    sorts: bool,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let entry = |(key, value)| Ok((key_text(key, secrets)?, Written::new(value, secrets)));
    let entries: serde_json::Result<Vec<_>> = map.into_iter().map(entry).collect();
    let mut entries = entries.map_err(S::Error::custom)?;
    if sorts {
        let number = |key: &str| {
            key.parse::<i128>()
                .ok()
                .filter(|_| K::WIRE_TYPE.is_integer())
        };
        entries.sort_by(|(a, _), (b, _)| (number(a), a).cmp(&(number(b), b)));
    }
    out.collect_map(entries)
}

macro_rules! map {
    ($(impl[$($params:tt)*] $ty:ty, sorts = $sorts:literal;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($params)*> Keyed for $ty {
            type Key = K;
        }

        #[diagnostic::do_not_recommend]
        impl<$($params)*> Listed for $ty {
            type Item = V;
        }

        impl<$($params)*> Map for $ty {
            fn has(&self, key: &K) -> bool {
                self.contains_key(key)
            }

            fn add(&mut self, key: K, value: V) {
                self.insert(key, value);
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($params)*> Wire for $ty {
            const WIRE_TYPE: &'static Type = &Type::of(Kind::Map {
                key: type_of::<K>,
                value: type_of::<V>,
                has_wire_keys: K::WIRE_TYPE.is_key(),
            });
            own_leaf!();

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
                write(this, $sorts, out, secrets)
            }

            fn wire_is_set(this: &Self) -> bool {
                !this.is_empty()
            }
        }
    )*};
}

map! {
    impl[K: Wire + Ord, V: Wire] BTreeMap<K, V>, sorts = false;
    impl[K: Wire + Eq + Hash, V: Wire, H: BuildHasher + Default + Clone + 'static] HashMap<K, V, H>,
        sorts = true;
}
