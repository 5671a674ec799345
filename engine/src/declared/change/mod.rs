//! A change to a value that may be an object, and has no partial type of its own.

mod flattened;
mod patch;

use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::ops::Deref;

use serde::Serializer;

use self::patch::Sent;
use super::keys::ValueShape;
use crate::check::{Context, Mode};
use crate::decode::{Decoded, Input, InputNode, Replay};
use crate::encode::{self, Lost, Secrets};
use crate::model::{Constraints, Kind, Type};
use crate::problem::{Cause, Found};
use crate::serde_format::SerdeFormat;
use crate::wire::{
    FieldCodec, Merge, MergeKind, Overlay, Replace, ViaWire, Wire, Written, forward,
};

/// What stands in a partial type for an enum with data, or for a struct that is not `partial`.
///
/// It is read as a whole `T`, which it derefs to, and remembers which keys were sent. `apply` changes
/// only those, and only those are written. One that is made `from` a value has every key.
///
/// ```
/// use typefence::prelude::*;
///
/// #[boundary]
/// struct Access {
///     public: bool,
///     #[field(default)]
///     locked: bool,
/// }
///
/// #[boundary(partial)]
/// struct Page {
///     access: Access,
/// }
///
/// let mut page = Page::from_json(r#"{"access": {"public": false, "locked": true}}"#)?;
/// let change = PagePartial::from_json(r#"{"access": {"public": true}}"#)?;
/// assert!(change.access.as_ref().is_some_and(|access| access.public));
///
/// page.apply(change)?;
/// assert!(page.access.public && page.access.locked);
/// # Ok::<(), typefence::Errors>(())
/// ```
pub struct Change<T, Via = ViaWire> {
    value: T,
    sent: Sent,
    via: PhantomData<fn() -> Via>,
}

impl<T, Via> Change<T, Via> {
    /// Unwraps the value, in which the fields that were not sent have their defaults.
    pub fn into_inner(self) -> T {
        self.value
    }

    const fn new(value: T, sent: Sent) -> Self {
        Self {
            value,
            sent,
            via: PhantomData,
        }
    }
}

impl<T: FieldCodec<Via>, Via> Change<T, Via> {
    const SHAPE: ValueShape = ValueShape::Type(T::TYPE);

    fn json(&self, secrets: Secrets) -> Option<String> {
        encode::to_json(&Written::<T, Via>::via(&self.value, secrets)).ok()
    }

    /// What was sent of the value's JSON, if that is an object.
    fn patch<'j>(&'j self, json: &'j str) -> Option<InputNode<'j>> {
        Some(self.sent.select(object(json)?, Self::SHAPE))
    }

    /// Whether the value alone says as much as the change does.
    fn is_whole(&self) -> bool {
        let json = self.json(Secrets::Whole).unwrap_or_default();
        let patch = |sent: &Sent| {
            serde_json::to_string(&Replay(&sent.select(object(&json)?, Self::SHAPE))).ok()
        };
        patch(&self.sent) == patch(&Sent::All)
    }

    fn lay_over(self, old: Option<T>, cx: &mut Context) -> Option<T> {
        let Some(old) = old else {
            return Some(self.value);
        };
        let old = Self::new(old, Sent::All);
        let (Some(old_json), Some(json)) = (old.json(Secrets::Whole), self.json(Secrets::Whole))
        else {
            return cx.refuse(Cause::Lossy, Found::Nothing);
        };
        if !(old_json.starts_with('{') && json.starts_with('{')) {
            return Some(self.value);
        }
        // What we wrote is JSON, so only such a key can keep it from being read.
        let (Some(old_object), Some(patch)) = (object(&old_json), self.patch(&json)) else {
            return cx.refuse(Cause::ReservedKey, Found::Nothing);
        };
        let read_again = Self::read_merged(&old_object, &mut Context::strict());
        let merged = Self::read_merged(&patch::merge(old_object, patch, Self::SHAPE), cx)?;
        // A variant that nothing is kept of may take its `skip` fields with it.
        let is_replaced = matches!(T::TYPE.kind, Kind::Union(_)) && T::equals(&merged, &self.value);
        if !is_replaced && !read_again.is_some_and(|again| T::equals(&again, &old.value)) {
            return cx.refuse(Cause::ResetsSkipped, Found::Nothing);
        }
        Some(merged)
    }

    fn read_merged(node: &InputNode<'_>, cx: &mut Context) -> Option<T> {
        let Ok(value) = cx.in_mode(Mode::Strict, |cx| {
            cx.with_temporary_buffer(|cx| T::read(node, Constraints::NONE, cx))
        });
        value
    }
}

fn object(json: &str) -> Option<InputNode<'_>> {
    let node = InputNode::of_json(json, usize::MAX).ok();
    node.filter(|node| matches!(node, InputNode::Object(_)))
}

impl<T: Wire> Merge<T> for Overlay {
    type Partial = Change<T>;
    type MergeKind = Self;

    fn merge(old: Option<T>, change: Change<T>, cx: &mut Context) -> Option<T> {
        change.lay_over(old, cx)
    }
}

impl MergeKind for Overlay {
    const MERGES: bool = true;
    type Merge<T: Wire> = Self;
    type Change<T: FieldCodec<V> + Debug + Clone + PartialEq, V: 'static> = Change<T, V>;
    type Via<V> = ViaWire;
    type OrNull<P: Debug + Clone + PartialEq + 'static> = Option<P>;

    fn merge_via<T: FieldCodec<V> + Debug + Clone + PartialEq, V: 'static>(
        old: Option<T>,
        change: Change<T, V>,
        cx: &mut Context,
    ) -> Option<T> {
        change.lay_over(old, cx)
    }
}

#[diagnostic::do_not_recommend]
impl<T: FieldCodec<Via>, Via: 'static> Wire for Change<T, Via> {
    const WIRE_TYPE: &'static Type = &Type {
        change: true,
        ..*T::TYPE
    };
    type WireLeaf = T::Leaf;
    type WireMerge = Replace;

    fn read_wire<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error> {
        // A format that names nothing cannot be buffered, and holds only whole values.
        if !cx.format.capabilities().is_self_describing {
            return Ok(T::read(input, constraints, cx)?.map(Self::from));
        }
        input.with_node(None, cx, |node, cx| {
            let mark = cx.mark();
            let mut node = node.clone();
            let sent = Sent::take_from(&mut node, Self::SHAPE, constraints, cx);
            let Ok(value) = cx.with_temporary_buffer(|cx| T::read(&node, constraints, cx));
            let change = Self::new(value?, sent);
            if let Some(written) = change.json(Secrets::Whole).as_deref().and_then(object) {
                change.sent.check_kept(&written, Self::SHAPE, cx);
            }
            (cx.mark() == mark).then_some(change)
        })
    }

    forward!(
        |this| this.value => T, Via:
        check_wire, verify_wire, wire_leaf, wire_is_set, wire_is_absent
    );

    fn write_wire<S: Serializer>(this: &Self, out: S, secrets: Secrets) -> Result<S::Ok, S::Error> {
        let names_nothing = !SerdeFormat::of_writer(&out)
            .capabilities()
            .is_self_describing;
        if names_nothing && !this.is_whole() {
            return Err(Lost::PartOfValue.error());
        }
        let json = this.json(secrets).filter(|_| !names_nothing);
        match json.as_deref().and_then(|json| this.patch(json)) {
            Some(patch) => encode::write_foreign(&Replay(&patch), out),
            None => T::write(&this.value, out, secrets),
        }
    }
}

impl<T, Via> From<T> for Change<T, Via> {
    fn from(value: T) -> Self {
        Self::new(value, Sent::All)
    }
}

impl<T, Via> Deref for Change<T, Via> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: FieldCodec<Via>, Via> Debug for Change<T, Via> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::debug(&self.value).fmt(f)
    }
}

impl<T: FieldCodec<Via>, Via> Clone for Change<T, Via> {
    fn clone(&self) -> Self {
        Self::new(T::duplicate(&self.value), self.sent.clone())
    }
}

/// Two changes are equal if they set the same keys to the same values.
impl<T: FieldCodec<Via>, Via> PartialEq for Change<T, Via> {
    fn eq(&self, other: &Self) -> bool {
        T::equals(&self.value, &other.value)
            && (self.sent == other.sent || (self.is_whole() && other.is_whole()))
    }
}
