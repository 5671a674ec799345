//! The items of a list, and the keys and values of a map.

use crate::model::{Constraints, Kind};

impl Constraints {
    #[track_caller]
    pub const fn unique(mut self) -> Self {
        self.unique = true;
        self.only_for(matches!(self.ty.kind, Kind::List { .. }), "unique", "lists")
    }

    #[track_caller]
    pub const fn split(mut self, splits: bool) -> Self {
        self.split = Some(splits);
        self.needs_scope = true;
        // It limits nothing, so a default that was known to be valid still is.
        let active = self.active;
        self = self.only_for(matches!(self.ty.kind, Kind::List { .. }), "split", "lists");
        self.active = active;
        self
    }

    pub const fn each(mut self, each: &'static Self) -> Self {
        self.each = Some(each);
        self.needs_scope |= each.needs_scope;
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
        self.needs_scope |= keys.needs_scope;
        self.active = true;
        self
    }
}
