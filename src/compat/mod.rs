//! What a change to a schema breaks, and a test that keeps such changes out.
//! Needs the feature `compat`.
//!
//! See [the manual](crate::manual::contracts).
//!
//! ```
//! use typefence::compat;
//! use typefence::prelude::*;
//!
//! #[boundary(title = "Page")]
//! pub struct Old {
//!     #[field(le = 100)]
//!     pub size: u8,
//! }
//!
//! #[boundary(title = "Page")]
//! pub struct New {
//!     #[field(le = 50)]
//!     pub size: u8,
//! }
//!
//! let changes = compat::diff(&compat::contract::<Old>(), &compat::contract::<New>());
//! assert_eq!(
//!     changes[0].to_string(),
//!     "size: maximum changed from 100 to 50 (breaks senders)",
//! );
//! ```

// Each side asks one question: does the *wide* schema accept all that the *narrow* one does? For
// senders the narrow schema is the old one, and for readers the new one. `expand` splits a schema
// into branches of one JSON type, `pairing` picks a wide branch for each narrow one, `compare`
// checks a pair one level deep, and `walk` queues what lies inside. Nothing backtracks, so a poor
// pairing can only call a safe change breaking. `contract` writes the annotation, and `facts` reads
// it back. `durations` and `rewording` first undo the differences that are no change to a type.

mod annotation;
mod branch;
mod budget;
mod canonical;
mod change;
mod compare;
mod condition;
mod context;
mod contract;
mod document;
mod durations;
mod expand;
mod facts;
mod kind;
mod label;
mod number;
mod pairing;
mod part;
mod rewording;
mod side;
mod snapshot;
mod walk;
mod words;

use schemars::Schema;

pub use self::change::Change;
use self::change::Changes;
pub use self::contract::contract;
use self::document::SchemaDocument;
pub use self::side::Side;
pub use self::snapshot::{check, check_for};

/// Lists what changed from `old` to `new`, and whom each change breaks.
///
/// It takes any JSON Schema. What it cannot prove safe counts as breaking, so if no change breaks
/// senders, `new` accepts every value that `old` does, and the other way round for readers.
///
/// Give it two [`contract`]s where you can. A plain schema states rules, checks and normalizers
/// only in its descriptions, which are then compared word for word, and has no aliases.
#[must_use]
pub fn diff(old: &Schema, new: &Schema) -> Vec<Change> {
    let new = &*durations::with_old_pattern(old, new);
    let is_plain_form = |annotated: &Schema, plain: &Schema| {
        matches!(annotation::format(annotated), Ok(2..))
            && annotation::format(plain) == Ok(1)
            && annotation::only_annotates(annotated.as_value(), plain.as_value())
    };
    if old == new || is_plain_form(old, new) || is_plain_form(new, old) {
        return Vec::new();
    }
    let reconciled = rewording::reconcile(old, new);
    let (old, new) = reconciled
        .as_ref()
        .map_or((old, new), |(old, new)| (old, new));
    let mut changes = Changes::default();
    let documents = SchemaDocument::pair(old, new);
    for side in [Side::Senders, Side::Readers] {
        let outcome = match &documents {
            Ok((old, new)) => walk::walk(side, old, new, &mut changes),
            Err(incomparable) => Err(*incomparable),
        };
        if let Err(Incomparable(reason)) = outcome {
            let message = format!("the schemas cannot be compared: {reason}");
            changes.add(String::new(), message, Some(side));
        }
    }
    changes.into_vec()
}

/// Why two schemas cannot be compared.
#[derive(Clone, Copy)]
struct Incomparable(&'static str);
