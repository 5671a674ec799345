//! Why the scanner refused a text. serde_json reads it again, in a pass that builds nothing and is
//! the same for every type.

use serde::de::Error as _;
use serde_json::{Deserializer, Error};

use super::{Input, Stream};
use crate::check::{Context, Limits};
use crate::problem::Problem;

pub(crate) enum Diagnosis {
    /// It is JSON that we do not take, such as JSON that nests too deep.
    Refused(Problem),
    /// The value is malformed.
    Inside(Error),
    /// More text follows the value.
    After(Error),
}

#[cold]
pub(crate) fn diagnose(text: &str, max_depth: usize) -> Diagnosis {
    let mut json = Deserializer::from_str(text);
    let mut cx = Context::new(Limits {
        max_depth,
        ..Limits::DEFAULT
    });
    // The context counts depth instead, against a limit that can be changed.
    json.disable_recursion_limit();
    match Stream::new(&mut json).skip(&mut cx) {
        Err(error) => cx
            .take_fatal()
            .map_or(Diagnosis::Inside(error), Diagnosis::Refused),
        Ok(_) => json.end().err().map_or_else(
            || Diagnosis::Inside(Error::custom("unreadable text")),
            Diagnosis::After,
        ),
    }
}
