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
    let text = match found {
        Found::Text(text) => Some(text.as_str().to_lowercase()),
        _ => None,
    };
    all.sort_by_cached_key(|choice| match (&text, found) {
        (Some(text), _) => echo::edit_distance(text, &choice.name.to_lowercase()) as u128,
        (_, Found::Integer(int)) => choice.discriminant.abs_diff((*int).into()),
        _ => 0,
    });
    all.truncate(SOME);
    all
}
