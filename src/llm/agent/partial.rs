//! The value that the start of a reply already holds.

use std::collections::HashMap;

use super::extract::{Extractor, ReplyReader};
use super::wrapping;
use crate::dialect::EncodedLayout;
use crate::model::{self, Kind, Type};
use crate::tree::{Node, Tree};
use crate::{Boundary, Code, Errors, Segment, echo};

/// Removing a value can make the list or struct around it invalid, which takes another round.
const MAX_ROUNDS: usize = 8;
/// Each problem is looked up in the tree, so the time stays linear only if their number is capped.
const MAX_PROBLEMS: usize = 500;

/// Reads the answer that the start of a reply holds so far.
///
/// `P` is the partial of a `#[boundary(partial)]` type, or a list. It gets only what has arrived
/// whole and passed its checks, and the start of a string that has no constraint but its length.
/// A number that may go on is not whole. The time is linear in the length of the text.
///
/// ```
/// use typefence::agent::extract_partial;
/// use typefence::prelude::*;
///
/// #[boundary(partial)]
/// pub struct Note {
///     pub stars: u8,
///     pub text: String,
/// }
///
/// let note = extract_partial::<NotePartial>(r#"{"stars": 4, "text": "Stur"#).unwrap();
/// assert_eq!((note.stars, note.text.as_deref()), (Some(4), Some("Stur")));
/// assert_eq!(extract_partial::<Vec<u16>>("[80, 44"), Some(vec![80]));
/// ```
#[must_use]
pub fn extract_partial<P: Boundary>(text_so_far: &str) -> Option<P> {
    Extractor::new().extract_partial(text_so_far)
}

impl Extractor {
    /// Does what [`extract_partial`] does, with these settings.
    #[must_use]
    pub fn extract_partial<P: Boundary>(&self, text_so_far: &str) -> Option<P> {
        let layout = EncodedLayout::default();
        let reader = ReplyReader::of::<P>(self, &layout);
        read(&reader, text_so_far, |_| Ok(())).map(|(value, _)| value)
    }
}

/// The value so far, and the tree that it was parsed from. What fails `check` is left out too.
pub(super) fn read<P: Boundary>(
    reader: &ReplyReader<'_>,
    text: &str,
    check: impl Fn(&P) -> Result<(), Errors>,
) -> Option<(P, Tree)> {
    let ty = model::of::<P>();
    let mut tree = tree_so_far(reader, ty, text)?;
    let parser = reader.extractor.parser.clone().max_problems(MAX_PROBLEMS);
    for _ in 0..MAX_ROUNDS {
        let errors = match parser
            .tree(&tree)
            .and_then(|value| check(&value).map(|()| value))
        {
            Ok(value) => return Some((value, tree)),
            Err(errors) => errors,
        };
        let mut faults = ProblemPaths::default();
        for error in errors.iter().filter(|error| error.code() != Code::Limit) {
            faults.add(error.path().segments());
        }
        remove_faults(ty, &mut tree, &faults).then_some(())?;
    }
    None
}

/// The part of the answer that has arrived, and that the rest of the reply cannot change.
fn tree_so_far(reader: &ReplyReader<'_>, ty: Type, text: &str) -> Option<Tree> {
    let said = reader.after_reasoning(text).ok()?;
    if wrapping::may_become_tag(said) && (reader.is_text || said != "[") {
        return None;
    }
    if reader.is_text {
        return Some(Node::Text(said.trim_end().into()).into());
    }
    let json = reader.start_of_json(ty, said)?;
    let (tree, open) = reader.extractor.parser.json_prefix(json)?;
    let (tree, open) = reader.layout.decode(&tree, open);
    let mut tree = tree.ok()?;
    drop_unfinished(ty, &mut tree, open).then_some(tree)
}

/// Whether a value of the type can be shown while some of its members are still missing.
fn can_lack_members(ty: Type) -> bool {
    match ty.kind() {
        _ if ty.has_codec() => false,
        Kind::Struct => ty.fields().all(|field| field.is_partial()),
        Kind::List => ty.fixed_length().is_none(),
        Kind::Map | Kind::Any => true,
        _ => false,
    }
}

fn member_type(ty: Type, step: Segment<'_>) -> Option<Type> {
    match step {
        _ if ty.kind() == Kind::Any => Some(ty),
        Segment::Key(key) => ty.member(key),
        _ => ty.item(),
    }
}

/// Drops what the rest of the reply could still change, down the last `open` levels of the tree.
/// Says whether the value itself can stay.
fn drop_unfinished(ty: Type, tree: &mut Tree, open: usize) -> bool {
    let keeps = |step: Segment<'_>, member: &mut Tree| {
        member_type(ty, step).is_some_and(|ty| drop_unfinished(ty, member, open - 1))
    };
    match tree.node_mut() {
        _ if open == 0 => true,
        Node::Text(_) => is_free_text(ty),
        _ if !can_lack_members(ty) => false,
        Node::List(items) => {
            // A set sorts its items, so one that is still growing may move.
            let is_unsettled = |last: &mut Tree| ty.is_set() || !keeps(Segment::Index(0), last);
            items.pop_if(|last| open > 1 && is_unsettled(last));
            true
        }
        Node::Object(members) => {
            members.pop_if(|(key, last)| open > 1 && !keeps(Segment::Key(key), last));
            true
        }
        _ => false,
    }
}

/// Whether an unfinished string can be shown, because no format, codec or constraint depends on all
/// of it.
fn is_free_text(ty: Type) -> bool {
    let is_harmless = |name| matches!(name, "min_length" | "max_length" | "trim");
    matches!(ty.kind(), Kind::Text | Kind::Any)
        && ty.format().is_none()
        && !ty.has_codec()
        && ty.constraints().iter().all(|it| is_harmless(it.name()))
}

/// The paths of some problems, as a tree.
#[derive(Default)]
struct ProblemPaths<'e> {
    is_here: bool,
    inside: HashMap<Segment<'e>, Self>,
}

impl<'e> ProblemPaths<'e> {
    fn add(&mut self, path: impl Iterator<Item = Segment<'e>>) {
        path.fold(self, |faults, step| faults.inside.entry(step).or_default())
            .is_here = true;
    }
}

/// For each problem, removes the innermost member around it that may be left out. Says whether the
/// value itself can stay.
fn remove_faults(ty: Type, tree: &mut Tree, faults: &ProblemPaths<'_>) -> bool {
    if faults.is_here || !can_lack_members(ty) {
        return false;
    }
    let keeps = |step: Segment<'_>, member: &mut Tree| {
        faults.inside.get(&step).is_none_or(|faults| {
            member_type(ty, step).is_some_and(|ty| remove_faults(ty, member, faults))
        })
    };
    match tree.node_mut() {
        Node::List(items) => {
            let mut indexes = (0..).map(Segment::Index);
            items.retain_mut(|item| indexes.next().is_some_and(|index| keeps(index, item)));
        }
        Node::Object(members) => members.retain_mut(|(key, member)| {
            // A path holds a key as an error may show it.
            keeps(
                Segment::Key(&echo::clip(&echo::mask_url_passwords(key))),
                member,
            )
        }),
        _ => return false,
    }
    true
}
