//! Each contender as a function from JSON text to the number of faults that it found.

use std::hint::black_box;

use serde::de::DeserializeOwned;
use typefence::Boundary;

use crate::inputs::Shape;
use crate::{newtypes, ours, plain};

pub type Parse = fn(&str) -> usize;

pub const NAMES: [&str; 6] = [
    "serde_json",
    "typefence",
    "via serde",
    "garde",
    "validator",
    "nutype",
];

macro_rules! by_shape {
    ($shape:expr, $parse:ident, $models:ident) => {
        by_shape!(
            $shape,
            $parse,
            $models,
            Some($parse::<Vec<$models::Action>>)
        )
    };
    ($shape:expr, $parse:ident, $models:ident, $actions:expr) => {
        match $shape {
            Shape::Lookup => Some($parse::<$models::Lookup> as Parse),
            Shape::Incident => Some($parse::<$models::Incident> as Parse),
            Shape::Report => Some($parse::<$models::Report> as Parse),
            Shape::Incidents => Some($parse::<Vec<$models::Incident>> as Parse),
            Shape::Reading => Some($parse::<$models::Reading> as Parse),
            Shape::Actions => $actions.map(|parse| parse as Parse),
        }
    };
}

/// `None` where the contender cannot express the shape.
pub fn contender(name: &str, shape: Shape) -> Option<Parse> {
    match name {
        "serde_json" => by_shape!(shape, serde_alone, plain),
        "typefence" => by_shape!(shape, from_json, ours),
        "via serde" => by_shape!(shape, serde_alone, ours),
        "garde" => by_shape!(shape, with_garde, plain),
        "validator" => by_shape!(shape, with_validator, plain, None::<Parse>),
        "nutype" => by_shape!(shape, serde_alone, newtypes),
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
