//! Visits each pair of schemas once, those nearest the root first.

use std::collections::{HashSet, VecDeque};
use std::ptr;

use serde_json::{Value, json};

use super::branch::{Branch, Schemas};
use super::budget::{self, WorkBudget};
use super::change::Changes;
use super::compare::{Comparison, ValueStep};
use super::context::{ComparisonContext, Dependent};
use super::document::SchemaDocument;
use super::expand::BranchSplitter;
use super::kind::Kind;
use super::{Incomparable, Side, pairing, part};
use crate::{Error, echo};

/// Adds to `changes` all that `side` can see.
pub(super) fn walk<'a>(
    side: Side,
    old: &'a SchemaDocument<'a>,
    new: &'a SchemaDocument<'a>,
    changes: &mut Changes,
) -> Result<(), Incomparable> {
    let (narrow, wide) = side.orient(old, new);
    let root = PendingPair {
        place: ChangeLocation::default(),
        dependent: Dependent::Nothing,
        narrow: vec![narrow.root()],
        wide: vec![wide.root()],
    };
    let budget = &WorkBudget::new(old.root(), new.root());
    let mut walk = DiffWalk {
        side,
        narrow: BranchSplitter::new(narrow, budget),
        wide: BranchSplitter::new(wide, budget),
        queue: [root].into(),
        budget,
        changes,
    };
    // Whatever is wrong with a pair is reported at its first visit, which also ends recursion.
    let mut visited = HashSet::new();
    while let Some(pair) = walk.queue.pop_front() {
        let addresses = [&pair.narrow, &pair.wide]
            .map(|schemas| Vec::from_iter(schemas.iter().copied().map(ptr::from_ref)));
        if visited.insert((addresses, pair.dependent)) {
            walk.visit(pair)?;
        }
    }
    Ok(())
}

struct DiffWalk<'a, 'c> {
    side: Side,
    narrow: BranchSplitter<'a, 'c>,
    wide: BranchSplitter<'a, 'c>,
    queue: VecDeque<PendingPair<'a>>,
    budget: &'c WorkBudget,
    changes: &'c mut Changes,
}

struct PendingPair<'a> {
    place: ChangeLocation,
    dependent: Dependent,
    narrow: Schemas<'a>,
    wide: Schemas<'a>,
}

#[derive(Clone, Default)]
struct ChangeLocation {
    path: String,
    /// The tag of the nearest variant, which a path does not show.
    variant: Option<String>,
}

impl<'a> DiffWalk<'a, '_> {
    fn visit(&mut self, pair: PendingPair<'a>) -> Result<(), Incomparable> {
        let schemas = pair.narrow.iter().chain(&pair.wide).copied();
        self.budget.spend(schemas.map(budget::size).sum())?;
        let is_stable = |schema: &&Value| self.narrow.document.is_stable(schema);
        if pair.narrow == pair.wide && pair.narrow.iter().all(is_stable) {
            return Ok(());
        }
        let context = ComparisonContext {
            side: self.side,
            source: self.narrow.document.source,
            formats_differ: self.narrow.document.formats_differ,
            dependent: pair.dependent,
        };
        if let ([narrow], [wide]) = (&pair.narrow[..], &pair.wide[..])
            && let Some((narrow_target, is_nullable)) = reference(narrow, self.narrow.document)
            && let Some((wide_target, stays_nullable)) = reference(wide, self.wide.document)
            && is_nullable == stays_nullable
        {
            // The definitions are a task of their own, so that all their uses share one visit.
            self.queue.push_front(PendingPair {
                place: pair.place.clone(),
                dependent: pair.dependent,
                narrow: vec![narrow_target],
                wide: vec![wide_target],
            });
            let [narrow, wide] = [self.narrow.part(narrow), self.wide.part(wide)].map(|part| {
                let parts = vec![part];
                Branch {
                    parts,
                    ..Branch::any(Kind::Object)
                }
            });
            let comparison = Comparison::of(context, &narrow, &wide, self.budget)?;
            return self.record(comparison, &pair.place);
        }
        let narrow = self.narrow.expand(&pair.narrow)?;
        let wide = self.wide.expand(&pair.wide)?;
        for (comparison, tag) in pairing::pair_up(context, &narrow, &wide, self.budget)? {
            let mut place = pair.place.clone();
            place.variant = tag.or(place.variant);
            self.record(comparison, &place)?;
        }
        Ok(())
    }

    fn record(
        &mut self,
        comparison: Comparison<'a>,
        place: &ChangeLocation,
    ) -> Result<(), Incomparable> {
        // Each result holds a copy of the path.
        let results = comparison.findings.len() + comparison.inner.len();
        self.budget
            .spend(results * budget::text_size(&place.path))?;
        for finding in comparison.findings {
            let message = match &place.variant {
                Some(tag) => format!("{} in variant {}", finding.message, echo::message(tag)),
                None => finding.message,
            };
            let breaks = finding.breaks.then_some(self.side);
            self.changes
                .add(place.at(finding.step).path, message, breaks);
        }
        self.queue
            .extend(comparison.inner.into_iter().map(|inner| PendingPair {
                place: place.at(inner.step),
                dependent: inner.dependent,
                narrow: inner.narrow,
                wide: inner.wide,
            }));
        Ok(())
    }
}

impl ChangeLocation {
    fn at(&self, step: ValueStep<'_>) -> Self {
        let step = match step {
            ValueStep::Here => String::new(),
            ValueStep::Index(index) => format!("[{index}]"),
            ValueStep::Each => "[*]".into(),
            ValueStep::Keys => "[keys]".into(),
            // Spelled as in the path of an error.
            ValueStep::Key(key) => match Error::custom("").at(key).path().to_string() {
                key if key.starts_with('[') || self.path.is_empty() => key,
                key => format!(".{key}"),
            },
        };
        Self {
            path: self.path.clone() + &step,
            variant: self.variant.clone(),
        }
    }
}

/// The target of a schema that is only a reference, and whether it also allows null.
fn reference<'a>(schema: &Value, document: &SchemaDocument<'a>) -> Option<(&'a Value, bool)> {
    if part::has_only(&["$ref"], schema) {
        return Some((document.resolve(schema.get("$ref")?)?, false));
    }
    match schema.get("anyOf")?.as_array()?.as_slice() {
        [arm, null] if part::has_only(&["anyOf"], schema) && *null == json!({ "type": "null" }) => {
            let target = arm
                .get("$ref")
                .filter(|&to| *arm == json!({ "$ref": to }))?;
            Some((document.resolve(target)?, true))
        }
        _ => None,
    }
}
