//! Finding a key that is data and that would be read as something else.

use std::collections::HashSet;
use std::convert::Infallible;

use super::{Part, Parts, Secrets, Sink};
use crate::family::Family;
use crate::model::Record;

/// The keys of a `rest` map or of an unknown variant that the record has another use for.
pub(crate) fn taken_keys<T: Parts>(value: &T, record: &Record) -> Vec<String> {
    let mut keys = Keys::default();
    let Ok(()) = T::parts(value, &mut keys);
    let mut seen: HashSet<&str> = keys.declared.iter().copied().collect();
    let taken = keys
        .open
        .iter()
        .filter(|key| record.reserves(key) || !seen.insert(key));
    taken.cloned().collect()
}

#[derive(Default)]
struct Keys {
    declared: Vec<&'static str>,
    open: Vec<String>,
}

impl Sink for Keys {
    type Error = Infallible;

    fn secrets(&self) -> Secrets {
        Secrets::Whole
    }

    fn family(&self) -> Family {
        Family::Json
    }

    fn put(&mut self, key: &'static str, _: &impl Part) -> Result<(), Infallible> {
        self.declared.push(key);
        Ok(())
    }

    fn put_entry(&mut self, key: &str, _: &impl Part) -> Result<(), Infallible> {
        self.open.push(key.into());
        Ok(())
    }
}
