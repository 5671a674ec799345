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

    /// Reads the value of `key` and says so, if the key is a field's.
    fn read<E: Entries>(
        &mut self,
        key: &str,
        entries: &mut E,
        cx: &mut Context,
    ) -> Result<bool, E::Error>;

    /// Gives defaults to the fields that did not come, and reports those that have none.
    fn settle(&mut self, cx: &mut Context);

    /// Runs the rules, and makes the value if every field has one.
    fn build(&mut self, permit: Permit<Self>, cx: &mut Context) -> Option<Self::Value>;
}
