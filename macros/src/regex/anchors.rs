//! The `^` and `$` at the ends of a pattern, which matching the whole text implies.

use super::ast::{Branch, RegexNode};

/// Whether some branch has an anchor at one end only, as a search for a prefix or a suffix does.
pub fn is_one_sided(branches: &[Branch]) -> bool {
    branches
        .iter()
        .any(|branch| starts_anchored(branch) != ends_anchored(branch))
}

fn starts_anchored(branch: &Branch) -> bool {
    match branch
        .iter()
        .find(|node| !matches!(node, RegexNode::Lookahead(_)))
    {
        Some(RegexNode::Group { branches, .. }) => branches.iter().all(starts_anchored),
        first => matches!(first, Some(RegexNode::Start)),
    }
}

fn ends_anchored(branch: &Branch) -> bool {
    match branch.last() {
        Some(RegexNode::Group { branches, .. }) => branches.iter().all(ends_anchored),
        last => matches!(last, Some(RegexNode::End)),
    }
}

pub fn remove_leading(branches: &mut [Branch]) {
    for branch in branches {
        let mut is_leading = true;
        branch.retain(|node| {
            is_leading &= node.is_start_or_lookahead();
            !(is_leading && matches!(node, RegexNode::Start))
        });
        if let Some(RegexNode::Group { branches, .. }) =
            branch.iter_mut().find(|node| !node.is_start_or_lookahead())
        {
            remove_leading(branches);
        }
    }
}

pub fn remove_trailing(branches: &mut [Branch]) {
    for branch in branches {
        while branch
            .pop_if(|node| matches!(node, RegexNode::End))
            .is_some()
        {}
        if let Some(RegexNode::Group { branches, .. }) = branch.last_mut() {
            remove_trailing(branches);
        }
    }
}
