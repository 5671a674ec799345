//! `serde_json::Number`, which holds what a `Value` would and takes the options of a float.

use serde::Serializer;
use serde_json::Number;

use crate::check::{Context, number};
use crate::decode::{Decoded, Input, InputNode, JsonTypes, Reader, value};
use crate::encode::{self, Secrets};
use crate::model::{Constraints, Kind, Type};
use crate::wire::{Wire, own_leaf};

struct NumberReader(&'static Constraints);

impl NumberReader {
    fn node(self, node: &InputNode<'_>, cx: &mut Context) -> Option<Number> {
        let mut number = value::from_node(node, cx)?.as_number()?.clone();
        Number::check_wire(&mut number, self.0, cx).then_some(number)
    }
}

impl Reader for NumberReader {
    type Value = Number;
    const TAKES: JsonTypes = JsonTypes::DIGITS;

    fn expected(&self) -> &'static Type {
        Number::WIRE_TYPE
    }

    fn integer(self, int: i128, cx: &mut Context) -> Option<Number> {
        self.node(&InputNode::Integer(int), cx)
    }

    fn float(self, float: f64, cx: &mut Context) -> Option<Number> {
        self.node(&InputNode::Float(float), cx)
    }

    fn digits(self, digits: &str, cx: &mut Context) -> Option<Number> {
        self.node(&InputNode::Digits(digits.into()), cx)
    }
}

#[diagnostic::do_not_recommend]
impl Wire for Number {
    const WIRE_TYPE: &'static Type = &Type::of(Kind::Float {
        max: f64::MAX,
        keeps_integers: true,
    });
    own_leaf!();

    fn read_wire<I: Input>(
        input: I,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Decoded<Self, I::Error> {
        input.read(NumberReader(constraints), cx)
    }

    fn check_wire(this: &mut Self, constraints: &'static Constraints, cx: &mut Context) -> bool {
        if let Some(int) = this.as_i128() {
            return number::check_unrounded(int, constraints, cx);
        }
        // With `arbitrary_precision`, a number may be too large for a float.
        let float = this.as_f64().unwrap_or(f64::INFINITY);
        number::check_float(float, Self::WIRE_TYPE, constraints, cx)
    }

    fn write_wire<S: Serializer>(this: &Self, out: S, _: Secrets) -> Result<S::Ok, S::Error> {
        encode::write_foreign(this, out)
    }
}
