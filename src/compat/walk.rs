//! Visits each pair of schemas once, those nearest the root first.

use std::collections::{HashSet, VecDeque};
use std::ptr;

use serde_json::{Value, json};

use super::branch::{Branch, Schemas};
use super::budget::{self, Budget};
use super::change::Changes;
use super::compare::{Comparison, Step};
use super::context::{Context, Watch};
use super::document::Document;
use super::expand::Expander;
use super::kind::Kind;
use super::{Obstacle, Side, pairing, part};
use crate::{Error, echo};

/// Adds to `changes` all that `side` can see.
pub(super) fn walk<'a>(
    side: Side,
    old: &'a Document<'a>,
    new: &'a Document<'a>,
    changes: &mut Changes,
) -> Result<(), Obstacle> {
    let (narrow, wide) = side.orient(old, new);
    let root = Task {
        place: Place::default(),
        watch: Watch::Nothing,
        narrow: vec![narrow.root()],
        wide: vec![wide.root()],
    };
    let budget = &Budget::new(old.root(), new.root());
    let mut walk = Walk {
        side,
        narrow: Expander::new(narrow, budget),
        wide: Expander::new(wide, budget),
        queue: [root].into(),
        budget,
        changes,
    };
    // Whatever is wrong with a pair is reported at its first visit, which also ends recursion.
    let mut visited = HashSet::new();
    while let Some(task) = walk.queue.pop_front() {
        let addresses = [&task.narrow, &task.wide]
            .map(|schemas| Vec::from_iter(schemas.iter().copied().map(ptr::from_ref)));
        if visited.insert((addresses, task.watch)) {
            walk.visit(task)?;
        }
    }
    Ok(())
}

struct Walk<'a, 'c> {
    side: Side,
    narrow: Expander<'a, 'c>,
    wide: Expander<'a, 'c>,
    queue: VecDeque<Task<'a>>,
    budget: &'c Budget,
    changes: &'c mut Changes,
}

struct Task<'a> {
    place: Place,
    watch: Watch,
    narrow: Schemas<'a>,
    wide: Schemas<'a>,
}

#[derive(Clone, Default)]
struct Place {
    path: String,
    /// The tag of the nearest variant, which a path does not show.
    variant: Option<String>,
}

impl<'a> Walk<'a, '_> {
    fn visit(&mut self, task: Task<'a>) -> Result<(), Obstacle> {
        let schemas = task.narrow.iter().chain(&task.wide).copied();
        self.budget.spend(schemas.map(budget::size).sum())?;
        let is_stable = |schema: &&Value| self.narrow.document.is_stable(schema);
        if task.narrow == task.wide && task.narrow.iter().all(is_stable) {
            return Ok(());
        }
        let context = Context {
            side: self.side,
            source: self.narrow.document.source,
            formats_differ: self.narrow.document.formats_differ,
            watch: task.watch,
        };
        if let ([narrow], [wide]) = (&task.narrow[..], &task.wide[..])
            && let Some((narrow_target, is_nullable)) = reference(narrow, self.narrow.document)
            && let Some((wide_target, stays_nullable)) = reference(wide, self.wide.document)
            && is_nullable == stays_nullable
        {
            // The definitions are a task of their own, so that all their uses share one visit.
            self.queue.push_front(Task {
                place: task.place.clone(),
                watch: task.watch,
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
            return self.take(comparison, &task.place);
        }
        let narrow = self.narrow.expand(&task.narrow)?;
        let wide = self.wide.expand(&task.wide)?;
        for (comparison, tag) in pairing::pair_up(context, &narrow, &wide, self.budget)? {
            let mut place = task.place.clone();
            place.variant = tag.or(place.variant);
            self.take(comparison, &place)?;
        }
        Ok(())
    }

    fn take(&mut self, comparison: Comparison<'a>, place: &Place) -> Result<(), Obstacle> {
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
            .extend(comparison.inner.into_iter().map(|inner| Task {
                place: place.at(inner.step),
                watch: inner.watch,
                narrow: inner.narrow,
                wide: inner.wide,
            }));
        Ok(())
    }
}

impl Place {
    fn at(&self, step: Step<'_>) -> Self {
        let step = match step {
            Step::Here => String::new(),
            Step::Index(index) => format!("[{index}]"),
            Step::Each => "[*]".into(),
            Step::Keys => "[keys]".into(),
            // Spelled as in the path of an error.
            Step::Key(key) => match Error::custom("").at(key).path().to_string() {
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
fn reference<'a>(schema: &Value, document: &Document<'a>) -> Option<(&'a Value, bool)> {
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
