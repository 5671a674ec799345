//! Whether commas separate the items of a list that comes as one text.

use crate::check::Context;
use crate::model::{Choices, Constraints, Format, Kind, Pattern, Type};

/// Whether to split the text for a list or a tuple.
///
/// A variable or a cell has no other way to spell a list. A query can repeat its key, and what is
/// typed into a form may have commas of its own, so there the items must be unable to hold one.
pub(super) fn separate(list: &Type, cx: &Context) -> bool {
    match (cx.split, list.kind) {
        (Some(declared), _) => declared,
        (None, Kind::List { item, .. }) if cx.format.capabilities().is_form => !may_be_in(item()),
        (None, _) => true,
    }
}

/// The items between commas. A comma at the end closes the last item, and starts no other.
pub(super) fn items(text: &str) -> impl Iterator<Item = &str> {
    text.trim().split_terminator(',').map(str::trim)
}

/// Whether the text of some value of this type has a comma.
pub(super) fn may_be_in(ty: &Type) -> bool {
    match ty.kind {
        Kind::Boolean | Kind::Integer { .. } | Kind::Float { .. } => false,
        Kind::Choices(choices) => may_be_in_choice(choices),
        Kind::Union(union) if union().has_only_names() => may_be_in_choice(&union().tags),
        Kind::Format(grammar) => matches!(
            grammar.format,
            Format::Character
                | Format::Email
                | Format::FileUrl
                | Format::HttpUrl
                | Format::HumanDuration
                | Format::IdnEmail
                | Format::Regex
                | Format::Url
        ),
        Kind::Text => !ty.seal().is_some_and(refuses_commas),
        _ => true,
    }
}

fn may_be_in_choice(choices: &Choices) -> bool {
    let mut spellings = choices.all.iter().flat_map(|choice| choice.spellings());
    choices.is_text() && (choices.other.is_some() || spellings.any(|name| name.contains(',')))
}

/// A normalizer of the user's may take commas out before the pattern sees them.
fn refuses_commas(newtype: &Constraints) -> bool {
    let mut patterns = newtype.layers().filter_map(|layer| layer.pattern);
    patterns.any(fails_at_any_comma) && newtype.layers().all(|layer| layer.normalize.is_none())
}

/// Whether a comma leads from every state of the automaton to state 0, which is the dead one.
fn fails_at_any_comma(pattern: &Pattern) -> bool {
    let class = usize::from(pattern.ascii_classes[usize::from(b',')]);
    let states = pattern.accepting.len();
    let next_states = &pattern.transitions.as_chunks().0[class * states..][..states];
    (next_states.iter()).all(|&next| u16::from_le_bytes(next) == 0)
}
