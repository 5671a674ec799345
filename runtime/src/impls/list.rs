//! Lists, arrays and sets. All are read as a `Vec`, and then take their own shape.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;

use serde::ser::{Error as _, Serializer};

use crate::Segment;
use crate::check::{self, unique};
use crate::declared::Member;
use crate::decode::{Context, Decoded, Input, Items, Reader, Unvetted};
use crate::encode::{self, Encoded, Secrets};
use crate::error::Unit;
use crate::model::{Constraints, Kind, Type, type_of};
use crate::wire::{Listed, Wire, own_leaf};

trait List: Wire + Listed<Item: Wire> + IntoIterator<Item = <Self as Listed>::Item> {
    /// Takes items that have passed their checks, among them an array's length.
    fn gather(items: Vec<<Self as Listed>::Item>, cx: &mut Context) -> Option<Self>;
}

const fn list_type<T: Wire>(length: Option<usize>, unique: bool) -> Type {
    let item = type_of::<T>;
    Type::of(Kind::List {
        item,
        length,
        unique,
    })
}

#[inline]
fn lengths<L: List>(constraints: &Constraints) -> (usize, usize) {
    match L::WIRE_TYPE.kind {
        Kind::List {
            length: Some(length),
            ..
        } => (length, length),
        _ => (constraints.min_length, constraints.max_length),
    }
}

/// Checks the list as a whole. `items` holds the valid ones among `count`.
#[inline]
fn finish<L: List>(
    items: Vec<<L as Listed>::Item>,
    count: usize,
    constraints: &Constraints,
    cx: &mut Context,
) -> Option<L> {
    let is_set = matches!(L::WIRE_TYPE.kind, Kind::List { unique: true, .. });
    let fits = check::length(count, lengths::<L>(constraints), Unit::Item, cx);
    let differ = is_set || !constraints.unique || unique::passes(&items, items.len() < count, cx);
    let is_valid = fits && differ && items.len() == count;
    // A set finds its repeats as it is filled.
    (is_valid || is_set)
        .then(|| L::gather(items, cx))?
        .filter(|_| is_valid)
}

/// Starts at a cache line, which spares a list of numbers its first few moves.
#[inline]
fn push<T>(items: &mut Vec<T>, item: T) {
    if matches!(size_of::<T>(), 1..=8) && items.len() == items.capacity() {
        items.reserve(64 / size_of::<T>());
    }
    items.push(item);
}

struct ListReader<L>(&'static Constraints, PhantomData<L>);

impl<L: List> Reader for ListReader<L> {
    type Value = L;

    fn expected(&self) -> &'static Type {
        L::WIRE_TYPE
    }

    #[inline]
    fn array<A: Items>(self, mut source: A, cx: &mut Context) -> Decoded<L, A::Error> {
        let (each, (_, max)) = (self.0.for_items(), lengths::<L>(self.0));
        let (mut items, mut count, mut mark) = (Vec::new(), 0, cx.mark());
        while let Some(item) = source.next(Unvetted::<<L as Listed>::Item>::new(each), cx)? {
            match <_ as Member>::vet(item, each, cx) {
                Some(item) if count < max => push(&mut items, item),
                Some(_) => {}
                None => {
                    cx.locate(mark, Segment::Index(count));
                    mark = cx.mark();
                }
            }
            count += 1;
        }
        Ok(finish(items, count, self.0, cx))
    }
}

/// Whether the item is valid. Its problems are located at `index`.
fn admit_item<T: Wire>(index: usize, item: &mut T, list: &Constraints, cx: &mut Context) -> bool {
    <T as Member>::admit_at(item, Segment::Index(index), list.for_items(), cx)
}

fn admit_slice<L: List>(
    items: &mut [<L as Listed>::Item],
    list: &Constraints,
    cx: &mut Context,
) -> bool {
    let mark = cx.mark();
    for (index, item) in items.iter_mut().enumerate() {
        admit_item(index, item, list, cx);
    }
    check::length(items.len(), lengths::<L>(list), Unit::Item, cx);
    if list.unique {
        unique::passes(items, false, cx);
    }
    cx.mark() == mark
}

/// A set is filled anew, as a normalizer may change its order or make two items one.
fn admit_set<L: List + Default>(set: &mut L, list: &Constraints, cx: &mut Context) -> bool {
    let mut items: Vec<_> = std::mem::take(set).into_iter().collect();
    let mut count = 0;
    items.retain_mut(|item| {
        count += 1;
        admit_item(count - 1, item, list, cx)
    });
    finish(items, count, list, cx)
        .map(|valid| *set = valid)
        .is_some()
}

fn fill_set<T: Wire, S: Default>(
    items: Vec<T>,
    replace: fn(&mut S, T) -> Option<T>,
    cx: &mut Context,
) -> Option<S> {
    let mut set = S::default();
    match items.into_iter().find_map(|item| replace(&mut set, item)) {
        Some(repeat) => {
            unique::report(&repeat, None, cx);
            None
        }
        None => Some(set),
    }
}

fn write_in_order<'a, T: Wire, S: Serializer>(
    items: impl IntoIterator<Item = &'a T>,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    out.collect_seq(items.into_iter().map(|item| Encoded::new(item, secrets)))
}

/// Sorts the items by their JSON, so that equal sets give equal bytes.
fn write_sorted<'a, T: Wire, S: Serializer>(
    items: impl IntoIterator<Item = &'a T>,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let keyed = items.into_iter().map(|item| {
        let json = encode::to_json(item, secrets).map_err(S::Error::custom)?;
        Ok((json.parse::<i128>().ok(), json, item))
    });
    let mut keyed = keyed.collect::<Result<Vec<_>, S::Error>>()?;
    keyed.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
    write_in_order(keyed.iter().map(|(.., item)| *item), out, secrets)
}

macro_rules! list {
    ($(
        impl[$($params:tt)*] $ty:ty: $length:expr, unique = $unique:literal {
            gather: $gather:expr,
            admit: $admit:expr,
            write: $write:expr $(,)?
        }
    )*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($params)*> Listed for $ty {
            type Item = T;
        }

        impl<$($params)*> List for $ty {
            #[inline]
            fn gather(items: Vec<T>, cx: &mut Context) -> Option<Self> {
                let gather: fn(Vec<T>, &mut Context) -> Option<Self> = $gather;
                gather(items, cx)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($params)*> Wire for $ty {
            const WIRE_TYPE: &'static Type = &list_type::<T>($length, $unique);
            const WIRE_ITEMS: Option<&'static Constraints> =
                Some(&Constraints::of(T::WIRE_TYPE).listing(T::WIRE_ITEMS));
            own_leaf!();

            #[inline]
            fn read_wire<I: Input>(
                input: I,
                constraints: &'static Constraints,
                cx: &mut Context,
            ) -> Decoded<Self, I::Error> {
                input.read(ListReader(constraints, PhantomData), cx)
            }

            fn admit_wire(this: &mut Self, rules: &'static Constraints, cx: &mut Context) -> bool {
                let admit: fn(&mut Self, &Constraints, &mut Context) -> bool = $admit;
                admit(this, rules, cx)
            }

            fn write_wire<S: Serializer>(
                this: &Self,
                out: S,
                secrets: Secrets,
            ) -> Result<S::Ok, S::Error> {
                $write(this, out, secrets)
            }

            fn wire_is_set(this: &Self) -> bool {
                !this.is_empty()
            }
        }
    )*};
}

list! {
    impl[T: Wire] Vec<T>: None, unique = false {
        gather: |items, _| Some(items),
        admit: |list, rules, cx| admit_slice::<Self>(list, rules, cx),
        write: write_in_order,
    }
    impl[T: Wire] VecDeque<T>: None, unique = false {
        gather: |items, _| Some(items.into()),
        admit: |list, rules, cx| admit_slice::<Self>(list.make_contiguous(), rules, cx),
        write: write_in_order,
    }
    impl[T: Wire, const N: usize] [T; N]: Some(N), unique = false {
        gather: |items, _| items.try_into().ok(),
        admit: |list, rules, cx| admit_slice::<Self>(list, rules, cx),
        write: write_in_order,
    }
    impl[T: Wire + Ord] BTreeSet<T>: None, unique = true {
        gather: |items, cx| fill_set(items, Self::replace, cx),
        admit: admit_set,
        write: write_in_order,
    }
    impl[T: Wire + Eq + Hash, H: BuildHasher + Default + Clone + 'static] HashSet<T, H>:
        None, unique = true {
        gather: |items, cx| fill_set(items, Self::replace, cx),
        admit: admit_set,
        write: write_sorted,
    }
}
