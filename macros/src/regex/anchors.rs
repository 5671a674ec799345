//! The `^` and `$` at the ends of a pattern, which matching the whole text implies.

use super::ast::{Branch, Node};

/// Whether some branch has an anchor at one end only, as a search for a prefix or a suffix does.
pub fn is_one_sided(branches: &[Branch]) -> bool {
    branches
        .iter()
        .any(|branch| starts_anchored(branch) != ends_anchored(branch))
}

fn starts_anchored(branch: &Branch) -> bool {
    match branch
        .iter()
        .find(|node| !matches!(node, Node::Lookahead(_)))
    {
        Some(Node::Group { branches, .. }) => branches.iter().all(starts_anchored),
        first => matches!(first, Some(Node::Start)),
    }
}

fn ends_anchored(branch: &Branch) -> bool {
    match branch.last() {
        Some(Node::Group { branches, .. }) => branches.iter().all(ends_anchored),
        last => matches!(last, Some(Node::End)),
    }
}

pub fn remove_leading(branches: &mut [Branch]) {
    for branch in branches {
        let mut is_leading = true;
        branch.retain(|node| {
            is_leading &= node.may_lead();
            !(is_leading && matches!(node, Node::Start))
        });
        if let Some(Node::Group { branches, .. }) = branch.iter_mut().find(|node| !node.may_lead())
        {
            remove_leading(branches);
        }
    }
}

pub fn remove_trailing(branches: &mut [Branch]) {
    for branch in branches {
        while branch.pop_if(|node| matches!(node, Node::End)).is_some() {}
        if let Some(Node::Group { branches, .. }) = branch.last_mut() {
            remove_trailing(branches);
        }
    }
}
