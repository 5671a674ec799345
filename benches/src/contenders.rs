//! Each contender as a function from JSON text to the number of faults that it found.

use std::cell::RefCell;
use std::hint::black_box;

use serde::de::DeserializeOwned;
use typefence::{Boundary, Mode, Parser};

use crate::inputs::Shape;
use crate::{newtypes, ours, plain};

pub type Parse = fn(&str) -> usize;

pub const NAMES: [&str; 9] = [
    "serde_json",
    "typefence",
    "Lenient",
    "via serde",
    "sonic-rs",
    "simd-json",
    "garde",
    "validator",
    "nutype",
];

macro_rules! by_shape {
    ($shape:expr, $parse:ident, $models:ident) => {
        by_shape!($shape, $parse, $models, Actions => Vec<$models::Action>, Threads => Vec<$models::Thread>)
    };
    ($shape:expr, $parse:ident, $models:ident, $($more:ident => $ty:ty),*) => {
        match $shape {
            Shape::Lookup => Some($parse::<$models::Lookup> as _),
            Shape::Incident => Some($parse::<$models::Incident> as _),
            Shape::Report => Some($parse::<$models::Report> as _),
            Shape::Incidents => Some($parse::<Vec<$models::Incident>> as _),
            Shape::Reading => Some($parse::<$models::Reading> as _),
            $(Shape::$more => Some($parse::<$ty> as _),)*
            #[allow(unreachable_patterns, reason = "most contenders have every shape")]
            _ => None,
        }
    };
}
pub(crate) use by_shape;

/// `None` where the contender has no model of the shape.
pub fn contender(name: &str, shape: Shape) -> Option<Parse> {
    match name {
        "serde_json" => by_shape!(shape, serde_alone, plain),
        "typefence" => by_shape!(shape, from_json, ours),
        "Lenient" => by_shape!(shape, leniently, ours),
        "via serde" => by_shape!(shape, serde_alone, ours),
        "sonic-rs" => by_shape!(shape, with_sonic, plain),
        "simd-json" => by_shape!(shape, with_simd, plain),
        "garde" => by_shape!(shape, with_garde, plain),
        "validator" => by_shape!(shape, with_validator, plain,),
        "nutype" => by_shape!(shape, serde_alone, newtypes, Actions => Vec<newtypes::Action>),
        _ => None,
    }
}

/// Keeps the result alive without copying it, so that its cost is the parse and the drop.
fn faults<T, E>(result: &Result<T, E>, count: impl FnOnce(&E) -> usize) -> usize {
    black_box(result).as_ref().err().map_or(0, count)
}

fn from_json<T: Boundary>(json: &str) -> usize {
    faults(&T::from_json(json), typefence::Errors::len)
}

fn leniently<T: Boundary>(json: &str) -> usize {
    faults(
        &Parser::new().mode(Mode::Lenient).json::<T>(json),
        typefence::Errors::len,
    )
}

fn with_sonic<T: DeserializeOwned>(json: &str) -> usize {
    faults(&sonic_rs::from_str::<T>(json), |_| 1)
}

/// It writes over its input, so it needs a copy. Its buffers are kept from one call to the next.
fn with_simd<T: DeserializeOwned>(json: &str) -> usize {
    thread_local!(static KEPT: RefCell<(Vec<u8>, simd_json::Buffers)> = RefCell::default());
    KEPT.with_borrow_mut(|(copy, buffers)| {
        json.as_bytes().clone_into(copy);
        faults(
            &simd_json::serde::from_slice_with_buffers::<T>(copy, buffers),
            |_| 1,
        )
    })
}

fn serde_alone<T: DeserializeOwned>(json: &str) -> usize {
    faults(&serde_json::from_str::<T>(json), |_| 1)
}

fn with_garde<T: DeserializeOwned + garde::Validate<Context = ()>>(json: &str) -> usize {
    let check = |value: &T| faults(&value.validate(), |report| report.iter().count());
    black_box(&serde_json::from_str(json))
        .as_ref()
        .map_or(1, check)
}

fn with_validator<T: DeserializeOwned + validator::Validate>(json: &str) -> usize {
    let check = |value: &T| faults(&value.validate(), |errors| errors.errors().len());
    black_box(&serde_json::from_str(json))
        .as_ref()
        .map_or(1, check)
}
