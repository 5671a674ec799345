//! `#[field(serde)]`: a type that is read through its own serde and schemars impls.

use std::fmt::Debug;
use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::probe::{Stop, probe};
use super::serde_impls::{OwnImpls, SchemaOf, SerdeFunctions, Through};
use super::{json, key_order};
use crate::check::{Context, Mode};
use crate::decode::{Decoded, Input, InputNode, Replay, value};
use crate::echo;
use crate::encode::{self, Lost, Secrets};
use crate::model::{Code, Constraints, Kind, Type};
use crate::problem::{Cause, Found, Problem, Problems, Segment, relay};
use crate::wire::{FieldCodec, Overlay, Suits, Wire, standard_traits};

/// Reads and writes a field through serde. `OPTIONAL` is whether its type is spelled `Option`.
pub struct ViaSerde<
    const OPTIONAL: bool,
    Schema = OwnImpls,
    Functions = OwnImpls,
    const ID: u64 = 0,
>(PhantomData<(Schema, Functions)>);

impl<T, const OPTIONAL: bool, Schema, F, const ID: u64> Suits<T>
    for ViaSerde<OPTIONAL, Schema, F, ID>
where
    T: Debug + Clone + PartialEq,
    F: SerdeFunctions<T, ID>,
    Schema: SchemaOf<T>,
{
    type Via = Self;
}

impl<T, const OPTIONAL: bool, Schema, F, const ID: u64>
    FieldCodec<ViaSerde<OPTIONAL, Schema, F, ID>> for T
where
    T: Debug + Clone + PartialEq + 'static,
    F: SerdeFunctions<T, ID>,
    Schema: SchemaOf<T>,
{
    const TYPE: &'static Type = &Type {
        nullable: OPTIONAL,
        optional: OPTIONAL,
        ..Type::of(Kind::Foreign(Schema::schema))
    };
    type Leaf = T;
    type MergeKind = Overlay;
    standard_traits!();

    fn read<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<T, I::Error> {
        let read = input.read_foreign(cx, |node, cx| {
            // Only the type can tell whether null is a value of its own, or stands for the default.
            let is_blank = cx.mode == Mode::Lenient
                && matches!(node, InputNode::Null)
                && F::deserialize(&Value::Null).is_err();
            let default = constraints.default.filter(|_| is_blank);
            let default = default.and_then(|default| (default.make)(default.source, constraints));
            let default = default.and_then(|default| serde_json::from_value(default).ok());
            default.or_else(|| from_node::<Through<F, ID, T>>(node, OPTIONAL, cx))
        });
        Ok(read?.map(|through| through.0))
    }

    /// The type is opaque, but a NaN anywhere in it makes it differ from itself.
    fn check(this: &mut T, _: &Constraints, cx: &mut Context) -> bool {
        let holds_nan = T::ne(this, this);
        if holds_nan {
            cx.report(Cause::HoldsNan, Found::Nothing);
        }
        !holds_nan && json::check_reads_back(&Through::<F, ID, T, _>::of(this), cx)
    }

    fn leaf(this: &T) -> Option<&T> {
        Some(this)
    }

    fn write<S: Serializer>(this: &T, out: S, secrets: Secrets) -> Result<S::Ok, S::Error> {
        let value = Through::<F, ID, T, _>::of(this);
        if secrets == Secrets::Exposed && masks_a_secret::<Through<F, ID, T>>(&value) {
            return Err(Lost::MaskedSecret.error());
        }
        encode::write_foreign(&value, out)
    }

    fn is_set(this: &T) -> bool {
        F::serialize(this, serde_json::value::Serializer)
            .map_or(true, |value| Value::wire_is_set(&value))
    }

    fn absent() -> Option<T> {
        OPTIONAL.then(F::absent).flatten()
    }

    fn is_absent(_: &T) -> bool {
        false
    }
}

/// A `Secret` refuses its mask as input, where other text that looks like it is read.
fn masks_a_secret<T: DeserializeOwned>(value: &impl Serialize) -> bool {
    serde_json::to_string(value)
        .is_ok_and(|json| json.contains(echo::MASK) && serde_json::from_str::<T>(&json).is_err())
}

fn from_node<T: Serialize + DeserializeOwned>(
    node: &InputNode<'_>,
    is_optional: bool,
    cx: &mut Context,
) -> Option<T> {
    // A type may write itself another way for a binary format, as an address does.
    let compact = || T::deserialize(Replay(node)).ok();
    let read = cx.format.capabilities().is_binary.then(compact).flatten();
    let read = read.or_else(|| from_json(node, is_optional, cx))?;
    // serde makes an infinity of a number that is too large for its float.
    if probe(&read, usize::MAX, usize::MAX) == Err(Stop::NotFinite) {
        return cx.refuse(Cause::NotFinite, Found::Nothing);
    }
    Some(read)
}

fn from_json<T: DeserializeOwned>(
    node: &InputNode<'_>,
    is_optional: bool,
    cx: &mut Context,
) -> Option<T> {
    let is_loose =
        matches!(node, InputNode::Untyped(_)) || matches!(cx.mode, Mode::Lenient | Mode::Text);
    let value = value::from_node(node, cx)?;
    // Where all is text, empty text is how null is spelled.
    let is_null = is_optional && node.untyped(cx) == Some("");
    let value = if is_null { Value::Null } else { value };
    // The type is opaque, so text that it refuses is offered again as the JSON that it spells.
    let unpacked = || match value.as_str().filter(|_| is_loose)? {
        "" if is_optional => T::deserialize(&Value::Null).ok(),
        text => serde_json::from_str(text).ok(),
    };
    let read = relay::listen(|| deserialize(node, &value));
    let read = read.or_else(|error| {
        let problems = relay::take(&error.inner().to_string(), cx.conceals);
        unpacked().ok_or((error, problems))
    });
    read.map_err(|(error, problems)| report(&error, problems, cx))
        .ok()
}

type PathError = serde_path_to_error::Error<serde_json::Error>;

/// Gives the type its keys in the order of the input, which `value` may have sorted.
fn deserialize<T: DeserializeOwned>(node: &InputNode<'_>, value: &Value) -> Result<T, PathError> {
    if let Some(text) = key_order::restored(node, value) {
        let mut source = serde_json::Deserializer::from_str(&text);
        source.disable_recursion_limit();
        match serde_path_to_error::deserialize(&mut source) {
            // The text is JSON, so this is a wrong type, which a `Value` puts in better words.
            Err(error) if error.inner().is_syntax() => {}
            read => return read,
        }
    }
    serde_path_to_error::deserialize(value)
}

#[cold]
fn report(error: &PathError, problems: Option<Problems>, cx: &mut Context) {
    use serde_path_to_error::Segment::{Enum, Map, Seq, Unknown};

    let mark = cx.mark();
    let problems = problems.unwrap_or_else(|| {
        let mut message = echo::without_position(error.inner());
        if cx.conceals {
            message = echo::without_quotations(&message);
        }
        Problem::from(Cause::ForeignMessage(Code::Custom, message.into())).into()
    });
    cx.absorb(problems);
    for step in error.path().iter().rev() {
        match step {
            Seq { index } => cx.locate(mark, Segment::Index(*index)),
            Map { key } | Enum { variant: key } => cx.locate(mark, Segment::Key(key)),
            Unknown => {}
        }
    }
}
