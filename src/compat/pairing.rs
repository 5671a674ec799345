//! Finds, for each narrow branch, the wide branch that comes nearest to accepting all of it.

use std::collections::{HashMap, HashSet};

use super::branch::Branch;
use super::budget::WorkBudget;
use super::compare::{Comparison, ValueStep};
use super::context::ComparisonContext;
use super::kind::Kind;
use super::label::BranchLabel;
use super::{Incomparable, Side};
use crate::echo;

/// Looking at a label is far cheaper than the other steps.
const LABELS_PER_STEP: usize = 32;

/// One comparison for each narrow branch, and the variant of a union that it is about.
pub(super) fn pair_up<'a>(
    context: ComparisonContext,
    narrow: &[Branch<'a>],
    wide: &[Branch<'a>],
    budget: &WorkBudget,
) -> Result<Vec<(Comparison<'a>, Option<String>)>, Incomparable> {
    budget.spend(narrow.iter().chain(wide).map(Branch::size).sum())?;
    let side = context.side;
    let is_union = |branches: &[Branch<'_>]| {
        let mut objects = branches.iter().filter(|branch| branch.kind == Kind::Object);
        objects.nth(1).is_some()
    };
    // A lone object is the same one as before, whatever happened to its fields.
    let label_of = if is_union(narrow) || is_union(wide) {
        BranchLabel::of
    } else {
        BranchLabel::value
    };
    let mut candidates = WideBranches::new(wide, label_of);
    let narrow_types = type_names(narrow);
    let wide_types = type_names(wide);
    let mut pairs = Vec::new();
    for branch in narrow {
        let label = label_of(branch);
        pairs.push(match candidates.nearest(context, branch, &label, budget)? {
            Some(comparison) => {
                let tag = label.filter(|label| matches!(label, BranchLabel::Tag(..)));
                (comparison, tag.as_ref().map(BranchLabel::to_string))
            }
            None => (
                Comparison::broken(
                    context,
                    describe_missing_branch(side, branch, label, &narrow_types, &wide_types),
                ),
                None,
            ),
        });
    }
    Ok(pairs)
}

struct WideBranches<'b, 'a> {
    branches: &'b [Branch<'a>],
    by_label: HashMap<BranchLabel<'a>, Vec<usize>>,
    /// The branches that accept more than one value.
    open: Vec<(usize, Option<BranchLabel<'a>>)>,
    /// The search goes on after the last match, since variants mostly keep their order.
    next: usize,
    /// The names in Rust of all their variants.
    variants: HashSet<&'a str>,
}

impl<'b, 'a> WideBranches<'b, 'a> {
    fn new(
        branches: &'b [Branch<'a>],
        label_of: fn(&Branch<'a>) -> Option<BranchLabel<'a>>,
    ) -> Self {
        let mut by_label = HashMap::<_, Vec<_>>::new();
        let mut open = Vec::new();
        for (index, branch) in branches.iter().enumerate() {
            let label = label_of(branch);
            if let Some(label) = &label {
                for label in label.aliases(branch).into_iter().chain([label.clone()]) {
                    by_label.entry(label).or_default().push(index);
                }
            }
            if branch.value.is_none() {
                open.push((index, label));
            }
        }
        Self {
            branches,
            by_label,
            open,
            next: 0,
            variants: branches.iter().flat_map(Branch::variants).collect(),
        }
    }

    fn nearest(
        &mut self,
        context: ComparisonContext,
        narrow: &Branch<'a>,
        label: &Option<BranchLabel<'a>>,
        budget: &WorkBudget,
    ) -> Result<Option<Comparison<'a>>, Incomparable> {
        let mut indices = self.indices(narrow.kind, label.as_ref(), budget)?;
        let passed = indices.partition_point(|&index| index < self.next);
        indices.rotate_left(passed);
        let mut best: Option<(_, Comparison<'a>)> = None;
        for index in indices {
            let comparison = Comparison::of(context, narrow, &self.branches[index], budget)?;
            let distance = comparison.distance();
            if best.as_ref().is_none_or(|(least, _)| distance < *least) {
                best = Some((distance, comparison));
                self.next = index + 1;
            }
            if distance == (0, 0) {
                break;
            }
        }
        let Some((_, mut comparison)) = best else {
            return Ok(None);
        };
        if let Some((was, is)) = self.moved_variant(narrow, &self.branches[self.next - 1]) {
            let message = context.side.describe_change("variant", Some(was), Some(is));
            comparison.report(ValueStep::Here, message, true);
        }
        Ok(Some(comparison))
    }

    /// The narrow variant and the one that its value is read as, if the wide enum has both. If it
    /// lacks the first, that has only been renamed or merged.
    fn moved_variant(&self, narrow: &Branch<'a>, wide: &Branch<'a>) -> Option<(&'a str, &'a str)> {
        let meant = narrow.variants();
        let read = wide.variants();
        let moved = meant
            .iter()
            .find(|name| !read.contains(name) && self.variants.contains(*name))?;
        let other = read
            .iter()
            .find(|name| !meant.contains(name))
            .or(read.first())?;
        Some((moved, other))
    }

    fn indices(
        &self,
        kind: Kind,
        label: Option<&BranchLabel<'a>>,
        budget: &WorkBudget,
    ) -> Result<Vec<usize>, Incomparable> {
        if let Some(indices) = label.and_then(|label| self.by_label.get(label)) {
            budget.spend(indices.len() / LABELS_PER_STEP)?;
            return Ok(indices.clone());
        }
        budget.spend(self.open.len() / LABELS_PER_STEP)?;
        let may_overlap = |(index, other): &&(usize, Option<BranchLabel<'a>>)| {
            let labels = label.zip(other.as_ref());
            self.branches[*index].kind == kind && !labels.is_some_and(|(a, b)| a.excludes(b))
        };
        let open = self.open.iter().filter(may_overlap);
        Ok(open.map(|(index, _)| *index).collect())
    }
}

/// The message for a narrow branch that no wide branch accepts.
fn describe_missing_branch(
    side: Side,
    branch: &Branch<'_>,
    label: Option<BranchLabel<'_>>,
    narrow_types: &[&str],
    wide_types: &[&str],
) -> String {
    let name = branch.type_name();
    let has_type =
        wide_types.contains(&name) || branch.is_integer && wide_types.contains(&"number");
    let (verb, _) = side.orient("is no longer", "is now");
    match label {
        Some(label @ BranchLabel::Value(_)) if has_type => {
            side.describe_change("value", Some(&label.to_string()), None)
        }
        Some(label) if has_type => side.describe_change("variant", Some(&label.to_string()), None),
        None if has_type => format!("an unlisted {name} {verb} allowed"),
        _ if branch.kind == Kind::Null && narrow_types.len() == wide_types.len() + 1 => {
            format!("null {verb} allowed")
        }
        _ => side.describe_change("type", Some(&list(narrow_types)), Some(&list(wide_types))),
    }
}

fn type_names(branches: &[Branch<'_>]) -> Vec<&'static str> {
    let mut names: Vec<_> = branches.iter().map(Branch::type_name).collect();
    names.sort_unstable_by_key(|&name| (name == "null", name));
    names.dedup();
    names
}

fn list(types: &[&str]) -> String {
    let is_listed = |kind: Kind| types.contains(&kind.name());
    match types {
        [] => "nothing".into(),
        _ if Kind::ALL.into_iter().all(is_listed) => "anything".into(),
        _ => echo::series(&Vec::from_iter(types.iter().map(|&name| name.into())), "or"),
    }
}
