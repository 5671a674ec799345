//! The items of a list, and the keys and values of a map.

use crate::model::{Constraints, Kind};

impl Constraints {
    #[track_caller]
    pub const fn unique(mut self) -> Self {
        self.unique = true;
        self.only_for(matches!(self.ty.kind, Kind::List { .. }), "unique", "lists")
    }

    pub const fn each(mut self, each: &'static Self) -> Self {
        self.each = Some(each);
        self.restates |= each.restates;
        self.active = true;
        self
    }

    /// Makes the items of a list known, so that those of a literal can be checked.
    pub const fn listing(mut self, items: Option<&'static Self>) -> Self {
        if self.each.is_none() {
            self.each = items;
        }
        self
    }

    pub const fn keys(mut self, keys: &'static Self) -> Self {
        self.keys = Some(keys);
        self.restates |= keys.restates;
        self.active = true;
        self
    }
}
