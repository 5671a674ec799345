//! What generated code does for the fields of one struct or variant.

use super::Permit;
use crate::check::Context;
use crate::decode::Entries;
use crate::model::Record;

/// The fields of a record while they are gathered.
pub trait Draft: Sized + 'static {
    type Value;
    const RECORD: &'static Record;

    fn empty() -> Self;

    /// The index of the field that has this key or alias.
    fn find(key: &str, cx: &Context) -> Option<usize>;

    /// Reads the value of the field at `index`, which was sent under `key`.
    fn read_field<E: Entries>(
        &mut self,
        index: usize,
        key: &str,
        entries: &mut E,
        cx: &mut Context,
    ) -> Result<(), E::Error>;

    /// Reads the value of `key` and says so, if a flattened field or `rest` takes the key.
    #[inline(always)]
    fn read_shared<E: Entries>(
        &mut self,
        _key: &str,
        _entries: &mut E,
        _cx: &mut Context,
    ) -> Result<bool, E::Error> {
        Ok(false)
    }

    /// Gives defaults to the fields that did not come, and reports those that have none.
    fn fill_defaults(&mut self, cx: &mut Context);

    /// Runs the rules, and makes the value if every field has one.
    fn build(&mut self, permit: Permit<Self>, cx: &mut Context) -> Option<Self::Value>;
}
