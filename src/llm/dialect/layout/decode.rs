//! Turns wrappers, lists of entries and objects of positions back into what they stand for.

use super::cursor::{KEY, Mark, SchemaCursor, VALUE};
use crate::tree::{Node, Tree};
use crate::{Code, Error, Errors, Segment};

/// See [`EncodedLayout::decode`](super::EncodedLayout::decode).
pub(super) fn decode(
    cursor: SchemaCursor<'_>,
    written: &Tree,
    open: usize,
) -> (Result<Tree, Errors>, usize) {
    let mut decoder = Decoder::default();
    let root = PartialValue {
        tree: written,
        open,
    };
    let (tree, open) = match cursor.mark() {
        // The root must be the wrapper, or a bare value would pass for the decoded one.
        Some(Mark::Wrapper) => decoder
            .members(root, &[VALUE])
            .first()
            .map_or((Node::Null.into(), 0), |&value| {
                decoder.inside(cursor, Segment::Key(VALUE), value)
            }),
        _ => decoder.value(cursor, root),
    };
    let problems =
        Errors::collect(decoder.problems).map_err(|errors| errors.capped(decoder.omitted));
    (problems.map(|()| tree), open)
}

/// A value, and how many levels of it are unfinished. Only a last member can be.
#[derive(Clone, Copy)]
struct PartialValue<'t> {
    tree: &'t Tree,
    open: usize,
}

impl<'t> PartialValue<'t> {
    fn member(self, tree: &'t Tree, is_last: bool) -> Self {
        let open = if is_last {
            self.open.saturating_sub(1)
        } else {
            0
        };
        Self { tree, open }
    }

    /// How many levels are unfinished once decoded, given that count for the last member.
    fn around(self, last: usize) -> usize {
        if self.open == 0 { 0 } else { last + 1 }
    }
}

#[derive(Default)]
struct Decoder<'t> {
    path: Vec<Segment<'t>>,
    problems: Vec<Error>,
    omitted: usize,
}

impl<'t> Decoder<'t> {
    fn value(&mut self, cursor: SchemaCursor<'t>, value: PartialValue<'t>) -> (Tree, usize) {
        let cursor = cursor.choose(value.tree);
        let mut last = 0;
        let node = match (cursor.mark(), value.tree.node()) {
            (Some(Mark::Map), Node::List(entries)) => {
                let mut map = Vec::new();
                for (index, entry) in entries.iter().enumerate() {
                    let entry = value.member(entry, index + 1 == entries.len());
                    self.path.push(Segment::Index(index));
                    if let Some((key, (tree, open))) =
                        self.entry(cursor.inside(Segment::Index(0)), entry)
                    {
                        last = open;
                        map.push((key, tree));
                    }
                    self.path.pop();
                }
                Node::Object(map)
            }
            (Some(Mark::Tuple), Node::Object(_)) => {
                let keys = Vec::from_iter(cursor.keys());
                let members = keys.iter().zip(self.members(value, &keys));
                let decode =
                    |(key, member): (&&'t str, _)| self.inside(cursor, Segment::Key(key), member).0;
                Node::List(members.map(decode).collect())
            }
            (_, Node::List(items)) => {
                let decode = |(index, item)| {
                    let item = value.member(item, index + 1 == items.len());
                    let tree;
                    (tree, last) = self.inside(cursor, Segment::Index(index), item);
                    tree
                };
                Node::List(items.iter().enumerate().map(decode).collect())
            }
            (_, Node::Object(entries)) => {
                let decode = |(index, (key, member)): (usize, &'t (String, Tree))| {
                    let member = value.member(member, index + 1 == entries.len());
                    let tree;
                    (tree, last) = self.inside(cursor, Segment::Key(key), member);
                    (key.clone(), tree)
                };
                Node::Object(entries.iter().enumerate().map(decode).collect())
            }
            (_, scalar) => scalar.clone(),
        };
        (node.into(), value.around(last))
    }

    fn inside(
        &mut self,
        cursor: SchemaCursor<'t>,
        step: Segment<'t>,
        member: PartialValue<'t>,
    ) -> (Tree, usize) {
        self.path.push(step);
        let decoded = self.value(cursor.inside(step), member);
        self.path.pop();
        decoded
    }

    fn entry(
        &mut self,
        cursor: SchemaCursor<'t>,
        entry: PartialValue<'t>,
    ) -> Option<(String, (Tree, usize))> {
        let [key, value] = self.members(entry, &[KEY, VALUE])[..] else {
            return None;
        };
        let key = match key.tree.node() {
            _ if key.open > 0 => return None,
            Node::Text(text) => text.clone(),
            _ => {
                self.report(Error::new(Code::Type, "must be a string").at(KEY));
                return None;
            }
        };
        Some((key, self.inside(cursor, Segment::Key(VALUE), value)))
    }

    /// The members of an object that has exactly these keys, in their order. Otherwise none.
    fn members(&mut self, object: PartialValue<'t>, keys: &[&str]) -> Vec<PartialValue<'t>> {
        let Node::Object(entries) = object.tree.node() else {
            let keys = Vec::from_iter(keys.iter().map(|key| format!("\"{key}\"")));
            let message = format!(
                "must be an object with {}",
                crate::echo::series(&keys, "and")
            );
            self.report(Error::new(Code::Type, message));
            return Vec::new();
        };
        let mut members = vec![None; keys.len()];
        for (index, (key, tree)) in entries.iter().enumerate() {
            let member = object.member(tree, index + 1 == entries.len());
            match keys.iter().position(|known| known == key) {
                None => self.report(Error::new(Code::UnknownField, "is not a known field").at(key)),
                Some(at) if members[at].replace(member).is_some() => {
                    self.report(Error::new(Code::DuplicateKey, "is given twice").at(key));
                }
                Some(_) => {}
            }
        }
        for (key, member) in keys.iter().zip(&members) {
            if member.is_none() && object.open == 0 {
                self.report(Error::new(Code::Missing, "is required").at(key));
            }
        }
        Option::from_iter(members).unwrap_or_default()
    }

    fn report(&mut self, error: Error) {
        if self.problems.len() == Errors::KEPT {
            self.omitted += 1;
        } else {
            self.problems.push(super::paths::at_path(&self.path, error));
        }
    }
}
