//! Which values of an enum a problem lists.

use typefence_engine::echo;
use typefence_engine::model::{ChoiceName, Choices};
use typefence_engine::problem::Found;

/// An enum of up to this many values is listed whole.
pub(crate) const MANY: usize = 50;
/// Of a larger one, this many are.
pub(crate) const SOME: usize = 10;

/// All of a small enum, and of a large one the values that are nearest to what was sent.
pub(crate) fn listed(choices: &Choices, found: &Found) -> Vec<&'static ChoiceName> {
    let mut all: Vec<_> = choices.known().collect();
    if all.len() <= MANY {
        return all;
    }
    match found {
        Found::Text(text) => {
            let text = text.to_lowercase();
            all.sort_by_cached_key(|choice| {
                echo::edit_distance(&text, &choice.name.to_lowercase())
            });
        }
        Found::Integer(int) => {
            all.sort_by_key(|choice| choice.discriminant.abs_diff((*int).into()))
        }
        _ => {}
    }
    all.truncate(SOME);
    all
}
