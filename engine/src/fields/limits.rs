//! Comparing a value with a bound that is written like input.

use std::any::Any;
use std::cmp::Ordering;
use std::time::Duration;

use crate::check::Context;
use crate::decode::InputNode;
use crate::model::Constraints;
use crate::wire::{FieldCodec, Wire, read_node};

/// What a bound applies to.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no order, so it cannot have a bound",
    label = "derive `PartialOrd` for it, or use `check = ..`"
)]
pub trait Ordered: 'static {
    fn order(&self, other: &Self) -> Ordering;
}

#[diagnostic::do_not_recommend]
impl<T: PartialOrd + 'static> Ordered for T {
    /// What has no place in the order, such as a NaN, is refused before any bound sees it.
    fn order(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

/// How `leaf` compares with the bound that `text` spells, as input of the field or of its Rust type.
pub fn compare<T: FieldCodec<Via, Leaf: Ordered>, Via>(
    leaf: &dyn Any,
    text: &str,
) -> Option<Ordering> {
    let as_field = |text: &str| {
        let Ok(read) = T::read(
            &InputNode::Untyped(text.into()),
            Constraints::NONE,
            &mut Context::strict(),
        );
        compare_with(leaf, T::leaf(&read?)?)
    };
    let either = |text: &str| as_field(text).or_else(|| compare_as_itself(leaf, text));
    // A date alone is its midnight.
    either(text).or_else(|| {
        ["T00:00:00Z", "T00:00:00"]
            .iter()
            .find_map(|time| either(&[text, time].concat()))
    })
}

pub fn compare_with<T: Ordered>(leaf: &dyn Any, bound: &T) -> Option<Ordering> {
    Some(leaf.downcast_ref::<T>()?.order(bound))
}

pub fn show_bound<T: std::fmt::Debug>(bound: &T) -> String {
    format!("{bound:?}")
}

/// A codec hides the type's own form, which is still the natural way to write a time.
fn compare_as_itself(leaf: &dyn Any, text: &str) -> Option<Ordering> {
    fn as_a<T: Wire + PartialOrd>(leaf: &dyn Any, text: &str) -> Option<Ordering> {
        let bound = || read_node::<T>(&InputNode::Untyped(text.into()), &mut Context::strict());
        leaf.downcast_ref::<T>()?.partial_cmp(&bound()?)
    }
    type Compare = fn(&dyn Any, &str) -> Option<Ordering>;
    let comparisons: &[Compare] = &[
        as_a::<Duration>,
        |leaf, text| {
            Some(
                leaf.downcast_ref::<std::time::SystemTime>()?
                    .cmp(&humantime::parse_rfc3339(text).ok()?),
            )
        },
        as_a::<f64>,
        #[cfg(feature = "chrono")]
        as_a::<chrono::DateTime<chrono::Utc>>,
        #[cfg(feature = "chrono")]
        as_a::<chrono::TimeDelta>,
        #[cfg(feature = "jiff")]
        as_a::<jiff::Timestamp>,
        #[cfg(feature = "jiff")]
        as_a::<jiff::SignedDuration>,
        #[cfg(feature = "time")]
        as_a::<time::OffsetDateTime>,
        #[cfg(feature = "time")]
        as_a::<time::UtcDateTime>,
        #[cfg(feature = "time")]
        as_a::<time::Duration>,
    ];
    comparisons.iter().find_map(|compare| compare(leaf, text))
}
