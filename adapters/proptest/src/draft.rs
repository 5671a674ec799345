//! A value that is being generated. Each part remembers its place, so that it can be drawn again
//! alone.

use std::any::TypeId;
use std::rc::Rc;

use typefence::model::Type;
use typefence::tree::{Node, Tree};
use typefence::{Error, Segment};

use crate::given::UserValue;
use crate::number::{Float, Stepped};

/// The indexes that lead from a draft to one of its parts.
pub type Address = Vec<usize>;

/// Where a part stands.
#[derive(Clone)]
pub struct DraftPlace {
    pub ty: Type,
    pub label: PartLabel,
    pub may_be_absent: bool,
    /// The path by which the user can give it a strategy, such as `lines[].sku`.
    pub path: String,
    /// The enclosing types, which show when a type holds itself.
    pub around: Vec<TypeId>,
}

/// How a part is attached to its parent.
#[derive(Clone, Copy, PartialEq)]
pub enum PartLabel {
    /// An item, the value of an entry, or the whole value.
    Item,
    /// The value of a field.
    Key(&'static str),
    /// The key of an entry.
    MapKey,
    /// Its own entries join the object.
    Flat,
}

#[derive(Clone)]
pub struct ValueDraft {
    pub place: Rc<DraftPlace>,
    pub shape: DraftValue,
    /// Whether it was drawn as the simplest value of its place, which need not be tried again.
    pub is_simplest: bool,
}

#[derive(Clone)]
pub enum DraftValue {
    Absent,
    /// A value with no parts and no simpler neighbours.
    Fixed(Node),
    /// The tag of a variant, which changes only with the whole variant.
    Tag(Node),
    Stepped(Stepped),
    Float(Float),
    Text(String),
    UserValue(UserValue),
    /// The one fault of an invalid value. With no node, it is a missing key.
    Fault(Option<Node>),
    Parts(PartsForm, Vec<ValueDraft>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum PartsForm {
    List,
    Tuple,
    /// Keys and values in turn.
    Map,
    Object,
    /// One part that stands for the whole, as in an untagged enum.
    Bare,
}

impl ValueDraft {
    pub fn parts(&self) -> &[Self] {
        match &self.shape {
            DraftValue::Parts(_, parts) => parts,
            _ => &[],
        }
    }

    pub fn get(&self, address: &[usize]) -> &Self {
        address
            .iter()
            .fold(self, |draft, &index| &draft.parts()[index])
    }

    /// Replaces a part, which keeps its place.
    pub fn set(&mut self, address: &[usize], new: Self) {
        match (address, &mut self.shape) {
            ([index, rest @ ..], DraftValue::Parts(_, parts)) => parts[*index].set(rest, new),
            _ => (self.shape, self.is_simplest) = (new.shape, new.is_simplest),
        }
    }

    /// Another value in the same place.
    pub fn with(&self, shape: DraftValue) -> Self {
        Self {
            place: self.place.clone(),
            is_simplest: self.is_simplest,
            shape,
        }
    }

    /// Every part, with each before its own parts.
    pub fn addresses(&self) -> Vec<Address> {
        let inner = self.parts().iter().enumerate().flat_map(|(index, part)| {
            let addresses = part.addresses().into_iter();
            addresses.map(move |address| [&[index], &address[..]].concat())
        });
        [Address::new()].into_iter().chain(inner).collect()
    }

    /// The value as the parser reads it, unless it is absent.
    pub fn node(&self) -> Option<Node> {
        let items = |parts: &[Self]| parts.iter().filter_map(Self::node).map(Tree::new).collect();
        Some(match &self.shape {
            DraftValue::Absent => return None,
            DraftValue::Fault(node) => return node.clone(),
            DraftValue::Fixed(node) | DraftValue::Tag(node) => node.clone(),
            DraftValue::Stepped(count) => count.node(),
            DraftValue::Float(float) => Node::Float(float.value),
            DraftValue::Text(text) => Node::Text(text.clone()),
            DraftValue::UserValue(given) => given.node.clone(),
            DraftValue::Parts(PartsForm::Bare, parts) => return parts.first()?.node(),
            DraftValue::Parts(PartsForm::List | PartsForm::Tuple, parts) => {
                Node::List(items(parts))
            }
            DraftValue::Parts(PartsForm::Map | PartsForm::Object, _) => {
                let entries = self.entries().into_iter();
                let present = entries.filter_map(|entry| Some((entry.key, entry.value?.into())));
                Node::Object(present.collect())
            }
        })
    }

    pub fn tree(&self) -> Tree {
        self.node().unwrap_or(Node::Null).into()
    }

    /// The entries of an object, with those of flattened parts. Of two with one key, the field's
    /// stays rather than that of a `rest` map.
    fn entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        self.add_entries(&[], &mut entries);
        let mut keys = std::collections::HashSet::new();
        entries.sort_by_key(|entry| entry.is_drawn);
        entries.retain(|entry| keys.insert(entry.key.clone()));
        entries
    }

    fn add_entries(&self, here: &[usize], entries: &mut Vec<Entry>) {
        let entry = |key: String, address: Address, value, is_drawn| Entry {
            key,
            address,
            value,
            is_drawn,
        };
        let below = |index: usize| [here, &[index]].concat();
        match &self.shape {
            DraftValue::Parts(PartsForm::Map, parts) => {
                for (index, [key, value]) in parts.as_chunks().0.iter().enumerate() {
                    let key = match key.tree().into_node() {
                        Node::Text(text) => text,
                        Node::Integer(int) => int.to_string(),
                        other => Tree::new(other).into_json().to_string(),
                    };
                    entries.push(entry(key, below(2 * index + 1), value.node(), true));
                }
            }
            DraftValue::Parts(_, parts) => {
                for (index, part) in parts.iter().enumerate() {
                    match part.place.label {
                        PartLabel::Key(key) => {
                            entries.push(entry(key.into(), below(index), part.node(), false));
                        }
                        _ => part.add_entries(&below(index), entries),
                    }
                }
            }
            _ => match self.node() {
                Some(Node::Object(own)) => {
                    entries.extend(own.into_iter().map(|(key, value)| {
                        entry(key, here.into(), Some(value.into_node()), false)
                    }))
                }
                // A flattened variant with no data is its name as a key.
                Some(Node::Text(name)) => {
                    entries.push(entry(name, here.into(), Some(Node::Null), false));
                }
                _ => {}
            },
        }
    }

    /// The deepest part on the path of a problem.
    pub fn locate(&self, problem: &Error) -> Address {
        let mut address = Address::new();
        let mut segments = problem.path().segments().peekable();
        loop {
            let step = match (&self.get(&address).shape, segments.peek()) {
                (DraftValue::Parts(PartsForm::Bare, _), Some(_)) => {
                    address.push(0);
                    continue;
                }
                (
                    DraftValue::Parts(PartsForm::List | PartsForm::Tuple, items),
                    Some(&Segment::Index(index)),
                ) => (index < items.len()).then(|| vec![index]),
                (
                    DraftValue::Parts(PartsForm::Map | PartsForm::Object, _),
                    Some(&Segment::Key(key)),
                ) => {
                    let mut entries = self.get(&address).entries().into_iter();
                    entries
                        .find(|entry| entry.key == key)
                        .map(|entry| entry.address)
                }
                _ => None,
            };
            let Some(step) = step else { break };
            address.extend(step);
            segments.next();
        }
        // A key and its value have one path.
        let is_of_key = problem
            .params()
            .get("subject")
            .is_some_and(|of| of == "key");
        if let Some((index, outer)) = address.split_last_mut()
            && is_of_key
            && matches!(self.get(outer).shape, DraftValue::Parts(PartsForm::Map, _))
        {
            *index -= 1;
        }
        address
    }
}

struct Entry {
    key: String,
    /// The part that is its value, or that holds it.
    address: Address,
    value: Option<Node>,
    /// Whether its key is random.
    is_drawn: bool,
}
