//! Finds the lookaheads of a pattern. One that stands at the start is a condition on the whole
//! text, which an automaton can test beside the rest.

use super::ast::{Branch, Lookahead, RegexNode};
use super::budget::Budget;

/// One way for a text to match.
pub struct Alternative<'a> {
    pub lookaheads: Vec<&'a Lookahead>,
    pub branch: &'a Branch,
}

/// The error is for a lookahead that is not at the start.
pub fn alternatives<'a>(
    branches: &'a [Branch],
    outer: &[&'a Lookahead],
    budget: &Budget,
) -> Result<Vec<Alternative<'a>>, String> {
    let mut all = Vec::new();
    for branch in branches {
        let (leading, rest) = branch.split_at(
            branch
                .iter()
                .take_while(|n| n.is_start_or_lookahead())
                .count(),
        );
        budget.spend(outer.len())?;
        let mut lookaheads = outer.to_vec();
        for node in leading {
            if let RegexNode::Lookahead(lookahead) = node {
                refuse_any(lookahead.branches.iter().flatten())?;
                lookaheads.push(lookahead);
            }
        }
        match rest {
            [group @ RegexNode::Group { branches, .. }] if first_in(group).is_some() => {
                all.extend(alternatives(branches, &lookaheads, budget)?);
            }
            _ => {
                refuse_any(rest)?;
                all.push(Alternative { lookaheads, branch });
            }
        }
    }
    Ok(all)
}

fn refuse_any<'a>(nodes: impl IntoIterator<Item = &'a RegexNode>) -> Result<(), String> {
    nodes
        .into_iter()
        .find_map(first_in)
        .map_or(Ok(()), |lookahead| {
            let opening = lookahead.opening();
            Err(format!(
                "the lookahead `{opening}` is supported only at the start of a pattern; \
             move it there, as in `^{opening}.*x).+$`, or test that condition in a `check` function"
            ))
        })
}

fn first_in(node: &RegexNode) -> Option<&Lookahead> {
    match node {
        RegexNode::Lookahead(lookahead) => Some(lookahead),
        RegexNode::Group { branches, .. } => branches.iter().flatten().find_map(first_in),
        RegexNode::Repeat(node, _) => first_in(node),
        RegexNode::Start | RegexNode::End | RegexNode::Literal(_) | RegexNode::Class(_) => None,
    }
}
