//! The functions that generated code calls wherever [`Errors`] come in or go out. For all else it
//! calls the engine.

mod impls;

use std::any::Any;
use std::fmt::Display;

use serde::Serializer;
use serde::de::{Deserializer, Error as _};
use typefence_engine::check::{Context, Verifier};
use typefence_engine::declared::{Choice, Newtype, SealedStruct, choice, newtype, record};
use typefence_engine::decode::InputNode;
use typefence_engine::encode::Secrets;
use typefence_engine::model::{Field, Literal, Rule, Source, Type};
use typefence_engine::problem::{Cause, Problem, Problems, relay};
use typefence_engine::wire::{self, FailedCheck, Merge, PartialOf, Wire};
use typefence_engine::{Code, CompactString, schema};

use crate::error::{Error, Errors};
use crate::read::{self, ReadOptions};
use crate::write;

/// The body of every `Deserialize` impl.
#[inline]
pub fn deserialize<'de, T: Wire, D: Deserializer<'de>>(source: D) -> Result<T, D::Error> {
    let mut cx = Context::strict();
    match wire::read_for_deserialize(source, &mut cx) {
        Ok(Some(value)) if cx.mark() == 0 => Ok(value),
        Ok(_) => {
            let error = D::Error::custom(read::into_errors(cx, T::WIRE_TYPE));
            relay::note_source::<D>();
            Err(error)
        }
        Err(error) => Err(read::explained(error, &mut cx)),
    }
}

/// The body of every `Serialize` impl.
#[inline]
pub fn serialize<T: Wire, S: Serializer>(value: &T, out: S) -> Result<S::Ok, S::Error> {
    write::serialize(value, out, Secrets::Masked)
}

/// The validating constructor of a struct.
pub fn new_struct<T: SealedStruct>(fields: T::Inner) -> Result<T, Errors> {
    let mut cx = Context::strict();
    let value = record::new(fields, &mut cx);
    read::finish(cx, value)
}

/// Changes a copy, so that the value stays as it is if the change is refused.
pub fn update<T: SealedStruct<Inner: Clone>, R>(
    this: &mut T,
    change: impl FnOnce(&mut T::Inner) -> R,
) -> Result<R, Errors> {
    let mut fields = T::inner(this).clone();
    let returned = change(&mut fields);
    *this = new_struct(fields)?;
    Ok(returned)
}

/// Lays a change over a copy, so that the value stays as it is if the result is refused.
pub fn apply<T: Wire>(this: &mut T, change: PartialOf<T>) -> Result<(), Errors> {
    let mut cx = Context::strict();
    let merged = T::WireMerge::merge(Some(this.clone()), change, &mut cx);
    read::finish(cx, merged).map(|merged| *this = merged)
}

/// The compiler has checked each default, so only one that the wire cannot hold panics.
pub fn default_struct<T: SealedStruct>(fields: T::Inner) -> T {
    new_struct(fields).unwrap_or_else(|errors| panic!("{errors}"))
}

/// A field's default, for `…Fields::new`.
#[track_caller]
pub fn default_field<T>(made: Result<T, Problems>, field: &Field) -> T {
    match made {
        Ok(value) => value,
        Err(problems) => invalid_default(problems, field.name),
    }
}

/// The validating constructor of a newtype.
pub fn new_newtype<T: Newtype>(value: T::Inner) -> Result<T, Errors> {
    let mut cx = Context::strict();
    let value = newtype::new(value, &mut cx);
    read::finish(cx, value)
}

/// The declared default of a newtype, or else its inner type's own.
#[track_caller]
pub fn default_newtype<T: Newtype>(make: Option<fn() -> T::Inner>) -> T {
    sample(
        T::CONSTRAINTS
            .default
            .map_or(Source::Empty, |default| default.source),
        make,
    )
}

/// The value of a `lit!`, which the compiler has checked.
pub fn from_literal<T: Newtype>(literal: Literal) -> T {
    sample(Source::Literal(literal), None)
}

#[track_caller]
fn sample<T: Newtype>(source: Source, make: Option<fn() -> T::Inner>) -> T {
    match newtype::sample(source, make) {
        Ok(value) => value,
        Err(problems) => invalid_default(problems, &schema::title(T::WIRE_TYPE)),
    }
}

#[cold]
#[track_caller]
fn invalid_default(problems: Problems, name: &str) -> ! {
    let heading = format!("the default of `{name}` is invalid");
    panic!("{}", Errors::of(problems, Type::ANY).with_heading(heading))
}

/// The validating constructor of a type that is text.
pub fn from_text<T: Wire>(text: &str) -> Result<T, Errors> {
    ReadOptions::DEFAULT.node(&InputNode::Text(text.into()))
}

/// The body of `FromStr` for a newtype.
pub fn from_untyped<T: Wire>(text: &str) -> Result<T, Errors> {
    ReadOptions::DEFAULT.node(&InputNode::Untyped(text.into()))
}

/// The body of `FromStr` for a closed enum.
pub fn from_name<T: Choice>(text: &str) -> Result<T, Errors> {
    choice::from_str(text).map_err(|problems| Errors::of(problems, T::WIRE_TYPE))
}

/// Adapts a typed `check` to the untyped slot that the model has for it.
pub fn run_check<T: 'static, E: Display + 'static>(
    value: &dyn Any,
    check: impl FnOnce(&T) -> Result<(), E>,
) -> Result<(), Box<dyn Any>> {
    let value = value
        .downcast_ref()
        .expect("a check gets its own field's type");
    check(value)
        .map_err(|error| Box::new(FailedCheck::new(problems(&error, &error, Code::Custom))) as _)
}

/// Does what [`run_check`] does for a pattern type, whose `check` gets the `String` that its
/// declaration names.
pub fn run_text_check<E: Display + 'static>(
    value: &dyn Any,
    check: impl FnOnce(&String) -> Result<(), E>,
) -> Result<(), Box<dyn Any>> {
    run_check(value, |text: &CompactString| check(&text.to_string()))
}

/// Lets the closure of a `with` rule learn the type of its argument.
pub fn call_with<T, R>(fields: &T, function: impl FnOnce(&T) -> R) -> R {
    function(fields)
}

/// Reports what the function of a `with` rule said of `value`.
pub fn run_with<T: Wire, E: Display + 'static>(
    result: Result<(), E>,
    rule: &'static Rule,
    value: &T,
    cx: &mut Context,
) {
    if let Err(error) = result {
        wire::report_rule(problems(&error, &error, Code::Rule), rule, value, cx);
    }
}

/// Runs a context rule on the fields of `value`.
pub fn run_context<C: Any, T: SealedStruct, E: Display + 'static>(
    verifier: &mut Verifier<'_>,
    rule: &'static Rule,
    value: &T,
    function: impl FnOnce(&T::Inner, &C) -> Result<(), E>,
) {
    match verifier.contexts.iter().find_map(|it| it.downcast_ref()) {
        Some(context) => run_with(function(T::inner(value), context), rule, value, verifier.cx),
        None => verifier
            .cx
            .push(Cause::WrongContext(rule.demand.context().unwrap_or_default()).into()),
    }
}

/// What a user's function returned. Our own errors keep their paths, and any other gives its `text`.
#[cold]
fn problems(error: &dyn Any, text: &dyn Display, code: Code) -> Problems {
    match (
        error.downcast_ref::<Errors>(),
        error.downcast_ref::<Error>(),
    ) {
        (Some(errors), _) => errors.clone().into_problems(),
        (_, Some(error)) => error.problem().clone().into(),
        _ => {
            let mut problem = Problem::from(Cause::ForeignMessage(code, text.to_string().into()));
            problem.details_mut().is_constant = error.is::<&str>();
            problem.into()
        }
    }
}
