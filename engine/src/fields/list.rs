//! Lists, arrays and sets. All but short arrays are read as a `Vec`, and then take their own shape.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::sync::Arc;

use serde::ser::{Error as _, Serializer};

use super::unique;
use crate::check::{self, Context, Verifier};
use crate::decode::{Decoded, Input, Items, JsonTypes, Reader};
use crate::encode::Secrets;
use crate::model::{Constraints, Kind, Type};
use crate::problem::Segment;
use crate::wire::{FieldCodec, HasItems, ValueSeed, Wire, Written, own_leaf, type_of};

trait List: Wire + HasItems<Item: Wire> {
    /// Takes valid items, as many as an array needs.
    fn gather(items: Vec<<Self as HasItems>::Item>, cx: &mut Context) -> Option<Self>;

    #[inline]
    fn read_from<A: Items>(
        source: A,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, A::Error> {
        read_list(source, constraints, cx)
    }
}

const fn list_type<T: Wire>(length: Option<usize>, unique: bool) -> Type {
    let item = type_of::<T>;
    Type::of(Kind::List {
        item,
        length,
        unique,
    })
}

/// The length that an array's type fixes.
const fn fixed_length<L: List>() -> Option<usize> {
    match L::WIRE_TYPE.kind {
        Kind::List { length, .. } => length,
        _ => None,
    }
}

#[inline]
fn check_length<L: List>(
    count: usize,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> bool {
    match const { fixed_length::<L>() } {
        Some(length) => check::count(count, length, cx),
        None => check::length(count, constraints, cx),
    }
}

/// Checks the list as a whole. `items` holds the valid ones among `count`.
#[inline]
fn finish<L: List>(
    items: Vec<<L as HasItems>::Item>,
    count: usize,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> Option<L> {
    let is_set = matches!(L::WIRE_TYPE.kind, Kind::List { unique: true, .. });
    let fits = check_length::<L>(count, constraints, cx);
    let differ = is_set || !constraints.unique || unique::check(&items, items.len() < count, cx);
    let is_valid = fits && differ && items.len() == count;
    // A set finds its repeats as it is filled.
    (is_valid || is_set)
        .then(|| L::gather(items, cx))?
        .filter(|_| is_valid)
}

/// `left` counts this item and those after it, if the source knows that.
#[inline]
fn push<T>(items: &mut Vec<T>, item: T, left: Option<usize>) {
    if items.len() == items.capacity() {
        match left {
            // It still grows by steps, since the other items may be invalid and take no memory.
            Some(left) => items.reserve_exact(left.min(items.len().max(16))),
            // Starting at a cache line spares a list of numbers its first few moves.
            None if matches!(size_of::<T>(), 1..=8) => items.reserve(64 / size_of::<T>()),
            None => {}
        }
    }
    items.push(item);
}

/// Gives `keep` each valid item with its index, and counts them all.
#[inline(always)]
fn read_items<T: Wire, A: Items>(
    mut source: A,
    each: &'static Constraints,
    cx: &mut Context,
    mut keep: impl FnMut(usize, T),
) -> Result<usize, A::Error> {
    let mut count = 0;
    let mut mark = cx.mark();
    while let Some(item) = source.next(ValueSeed::<T>::new(each), cx)? {
        match <T as FieldCodec>::check_function(item, each, cx) {
            Some(item) => keep(count, item),
            None => {
                cx.locate(mark, Segment::Index(count));
                mark = cx.mark();
            }
        }
        count += 1;
    }
    Ok(count)
}

#[inline]
fn read_list<L: List, A: Items>(
    source: A,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> Decoded<L, A::Error> {
    // Items past the limit are checked, but take no memory.
    let max = const { fixed_length::<L>() }.unwrap_or(constraints.max_length);
    let total = source.left();
    let mut items = Vec::new();
    let count = read_items(source, constraints.for_items(), cx, |index, item| {
        if index < max {
            push(&mut items, item, total.map(|total| total - index));
        }
    })?;
    Ok(finish(items, count, constraints, cx))
}

/// Reads a short array, such as a point, with no allocation.
#[inline]
fn read_short_array<T: Wire, const N: usize, A: Items>(
    source: A,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> Decoded<[T; N], A::Error> {
    let mut slots = [const { None }; N];
    let count = read_items(source, constraints.for_items(), cx, |index, item| {
        if let Some(slot) = slots.get_mut(index) {
            *slot = Some(item);
        }
    })?;
    let is_whole = check::count(count, N, cx) && slots.iter().all(Option::is_some);
    Ok(is_whole.then(|| slots.map(|slot| slot.expect("every slot is filled"))))
}

struct ListReader<L>(&'static Constraints, PhantomData<L>);

impl<L: List> Reader for ListReader<L> {
    type Value = L;
    const TAKES: JsonTypes = JsonTypes::ARRAY;

    fn expected(&self) -> &'static Type {
        L::WIRE_TYPE
    }

    #[inline]
    fn array<A: Items>(self, source: A, cx: &mut Context) -> Decoded<L, A::Error> {
        L::read_from(source, self.0, cx)
    }
}

/// Whether the item is valid. Its problems are located at `index`.
fn check_item<T: Wire>(
    index: usize,
    item: &mut T,
    list: &'static Constraints,
    cx: &mut Context,
) -> bool {
    <T as FieldCodec>::check_at(item, Segment::Index(index), list.for_items(), cx)
}

fn check_slice<L: List>(
    items: &mut [<L as HasItems>::Item],
    list: &'static Constraints,
    cx: &mut Context,
) -> bool {
    let mark = cx.mark();
    for (index, item) in items.iter_mut().enumerate() {
        check_item(index, item, list, cx);
    }
    check_length::<L>(items.len(), list, cx);
    if list.unique {
        unique::check(items, false, cx);
    }
    cx.mark() == mark
}

/// A set is filled anew, as a normalizer may change its order or make two items one.
fn check_set<L>(set: &mut L, list: &'static Constraints, cx: &mut Context) -> bool
where
    L: List + Default + IntoIterator<Item = <L as HasItems>::Item>,
{
    let mut items: Vec<_> = std::mem::take(set).into_iter().collect();
    let mut count = 0;
    items.retain_mut(|item| {
        count += 1;
        check_item(count - 1, item, list, cx)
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

#[inline]
fn write_in_order<'a, T: Wire, S: Serializer>(
    items: impl IntoIterator<Item = &'a T>,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    out.collect_seq(items.into_iter().map(|item| Written::new(item, secrets)))
}

/// Sorts the items by their JSON, so that equal sets give equal bytes.
fn write_sorted<'a, T: Wire, S: Serializer>(
    items: impl IntoIterator<Item = &'a T>,
    out: S,
    secrets: Secrets,
) -> Result<S::Ok, S::Error> {
    let keyed = items.into_iter().map(|item| {
        let json = serde_json::to_string(&Written::new(item, secrets)).map_err(S::Error::custom)?;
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
            check: $check:expr,
            write: $write:expr,
            $(read: $read:expr,)?
        }
    )*) => {$(
        impl<$($params)*> List for $ty {
            #[inline]
            fn gather(items: Vec<T>, cx: &mut Context) -> Option<Self> {
                let gather: fn(Vec<T>, &mut Context) -> Option<Self> = $gather;
                gather(items, cx)
            }

            $(
                #[inline]
                fn read_from<A: Items>(
                    source: A,
                    constraints: &'static Constraints,
                    cx: &mut Context,
                ) -> Decoded<Self, A::Error> {
                    let read: fn(A, &'static Constraints, &mut Context) -> _ = $read;
                    read(source, constraints, cx)
                }
            )?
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

            fn check_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
                let check: fn(&mut Self, &'static Constraints, &mut Context) -> bool = $check;
                check(this, constraints, cx)
            }

            fn write_wire<S: Serializer>(
                this: &Self,
                out: S,
                secrets: Secrets,
            ) -> Result<S::Ok, S::Error> {
                $write(this.iter(), out, secrets)
            }

            fn wire_is_set(this: &Self) -> bool {
                !this.is_empty()
            }

            fn verify_wire(this: &Self, verifier: &mut Verifier<'_>) {
                for (index, item) in this.iter().enumerate() {
                    verifier.at(Segment::Index(index), |verifier| T::verify_wire(item, verifier));
                }
            }
        }
    )*};
}

list! {
    impl[T: Wire] Vec<T>: None, unique = false {
        gather: |items, _| Some(items),
        check: |list, constraints, cx| check_slice::<Self>(list, constraints, cx),
        write: write_in_order,
    }
    impl[T: Wire] VecDeque<T>: None, unique = false {
        gather: |items, _| Some(items.into()),
        check: |list, constraints, cx| check_slice::<Self>(list.make_contiguous(), constraints, cx),
        write: write_in_order,
    }
    impl[T: Wire] Box<[T]>: None, unique = false {
        gather: |items, _| Some(items.into()),
        check: |list, constraints, cx| check_slice::<Self>(list, constraints, cx),
        write: write_in_order,
    }
    impl[T: Wire] Arc<[T]>: None, unique = false {
        gather: |items, _| Some(items.into()),
        check: |list, constraints, cx| check_slice::<Self>(Arc::make_mut(list), constraints, cx),
        write: write_in_order,
    }
    impl[T: Wire, const N: usize] [T; N]: Some(N), unique = false {
        gather: |items, _| items.try_into().ok(),
        check: |list, constraints, cx| check_slice::<Self>(list, constraints, cx),
        write: write_in_order,
        read: |source, constraints, cx| {
            if const { N <= 16 } && !constraints.unique {
                read_short_array(source, constraints, cx)
            } else {
                read_list(source, constraints, cx)
            }
        },
    }
    impl[T: Wire + Ord] BTreeSet<T>: None, unique = true {
        gather: |items, cx| fill_set(items, Self::replace, cx),
        check: check_set,
        write: write_in_order,
    }
    impl[T: Wire + Eq + Hash, H: BuildHasher + Default + Clone + 'static] HashSet<T, H>:
        None, unique = true {
        gather: |items, cx| fill_set(items, Self::replace, cx),
        check: check_set,
        write: write_sorted,
    }
}

#[cfg(feature = "indexmap")]
list! {
    impl[T: Wire + Eq + Hash, H: BuildHasher + Default + Clone + 'static] indexmap::IndexSet<T, H>:
        None, unique = true {
        gather: |items, cx| fill_set(items, Self::replace, cx),
        check: check_set,
        write: write_in_order,
    }
}
