//! What the merged settings should be warned of: the use of something deprecated, and a key that
//! `extra = "ignore"` passes over but that looks like a misspelt setting.

use super::members::as_tag;
use super::merged::{MergedTree, MergedValue};
use super::origin::SettingOrigin;
use super::shape;
use crate::model::{Field, Type, Variant};
use crate::{Errors, echo};

pub fn of(tree: &MergedTree, ty: Type) -> Vec<String> {
    let mut warnings = Warnings(Vec::new());
    warnings.search(tree, ty);
    warnings.0
}

struct Warnings(Vec<String>);

impl Warnings {
    fn search(&mut self, tree: &MergedTree, ty: Type) {
        match &tree.value {
            MergedValue::List(items) => {
                for (index, item) in items {
                    self.search(item, shape::item(ty, *index));
                }
            }
            MergedValue::Table(_) => self.search_table(tree, ty),
            MergedValue::Leaf(node) => self.variant(ty.variant_for(&as_tag(Some(node))), tree),
        }
    }

    fn search_table(&mut self, tree: &MergedTree, ty: Type) {
        let members = tree.members(ty);
        let keys = members.keys();
        for (key, inner) in tree.entries() {
            let subject = || format!("the key {}", echo::quote(&echo::clip(key)));
            if let Some(note) = members.field(key).and_then(Field::deprecation) {
                self.deprecated(&subject(), note, inner);
            }
            self.variant(members.variant_named_by(key), inner);
            if let Some(member) = members.find(key) {
                self.search(inner, member);
            } else if self.0.len() < Errors::KEPT
                && let Some(meant) = echo::nearest(key, keys.iter().copied())
            {
                let complaint = format!("is ignored; did you mean {}?", echo::quote(meant));
                self.add(&subject(), &complaint, inner);
            }
        }
    }

    /// The variant is not named, since the value may be sensitive.
    fn variant(&mut self, variant: Option<Variant>, tree: &MergedTree) {
        if let Some(note) = variant.and_then(Variant::deprecation) {
            self.deprecated("the value", note, tree);
        }
    }

    fn deprecated(&mut self, subject: &str, note: &str, tree: &MergedTree) {
        let colon = if note.is_empty() { "" } else { ": " };
        let note = note.replace('\n', " ");
        self.add(subject, &format!("is deprecated{colon}{note}"), tree);
    }

    fn add(&mut self, subject: &str, complaint: &str, tree: &MergedTree) {
        if self.0.len() < Errors::KEPT && !matches!(tree.source(), SettingOrigin::Default) {
            let place = tree.source().with_line();
            self.0.push(format!("{subject} in {place} {complaint}"));
        }
    }
}
