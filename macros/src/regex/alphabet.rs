//! Groups the characters that a pattern never tells apart into classes.
//!
//! `\p{L}{1,64}` then needs 66 states over 2 classes, where an automaton over bytes needs 19,000.

use std::ops::Range;

use super::budget::Budget;

pub const ASCII_END: u32 = 0x80;
const SURROGATES: Range<u32> = 0xD800..0xE000;
const UNICODE_END: u32 = char::MAX as u32 + 1;

/// This includes the cost of the trie nodes that the ends of a range fall in.
const STEPS_PER_RANGE: usize = 300;
const STEPS_PER_SPAN: usize = 4;

/// Consecutive code points of one class. No span has both ASCII and other characters.
pub struct ClassSpan {
    pub code_points: Range<u32>,
    pub class: usize,
}

pub struct Alphabet {
    /// Every character, in order. Classes are numbered as they appear, so ASCII's fit a byte.
    pub spans: Vec<ClassSpan>,
    pub class_count: usize,
    /// For each set that the alphabet was made from, the classes that make it up.
    pub classes_of_set: Vec<Vec<usize>>,
}

impl Alphabet {
    pub fn new(sets: &[Vec<(char, char)>], budget: &Budget) -> Result<Self, String> {
        budget.spend(sets.iter().map(Vec::len).sum::<usize>() * STEPS_PER_RANGE)?;
        let mut spans = cut_at_every_boundary(sets);
        let mut class_count = 1;
        let mut spans_of_set = Vec::new();
        for set in sets {
            let members = spans_within(set, &spans);
            budget.spend(members.len() * STEPS_PER_SPAN + class_count / 8)?;
            // Moving the members to fresh classes splits each class that the set cuts across.
            let mut fresh = vec![None; class_count];
            for &member in &members {
                renumber(&mut spans[member], &mut fresh, &mut class_count);
            }
            spans_of_set.push(members);
        }

        let mut compact = vec![None; class_count];
        class_count = 0;
        for span in &mut spans {
            renumber(span, &mut compact, &mut class_count);
        }
        let classes_of_set = spans_of_set
            .iter()
            .map(|members| classes_of(members, &spans, class_count))
            .collect();
        Ok(Self {
            spans,
            class_count,
            classes_of_set,
        })
    }

    pub fn class_of(&self, character: char) -> usize {
        let is_before = |span: &ClassSpan| span.code_points.end <= character.into();
        self.spans[self.spans.partition_point(is_before)].class
    }

    /// For each class, whether some span of it passes `test`.
    pub fn classes_where(&self, test: impl Fn(Range<u32>) -> bool) -> Vec<bool> {
        let mut passed = vec![false; self.class_count];
        for span in &self.spans {
            passed[span.class] = passed[span.class] || test(span.code_points.clone());
        }
        passed
    }
}

fn cut_at_every_boundary(sets: &[Vec<(char, char)>]) -> Vec<ClassSpan> {
    let mut boundaries = vec![0, ASCII_END, SURROGATES.start, SURROGATES.end, UNICODE_END];
    for &(first, last) in sets.iter().flatten() {
        boundaries.extend([u32::from(first), u32::from(last) + 1]);
    }
    boundaries.sort();
    boundaries.dedup();
    boundaries
        .windows(2)
        .map(|pair| pair[0]..pair[1])
        .filter(|code_points| *code_points != SURROGATES)
        .map(|code_points| ClassSpan {
            code_points,
            class: 0,
        })
        .collect()
}

fn spans_within(set: &[(char, char)], spans: &[ClassSpan]) -> Vec<usize> {
    let spans_before =
        |code_point| spans.partition_point(|span| span.code_points.start < code_point);
    set.iter()
        .flat_map(|&(first, last)| spans_before(first.into())..spans_before(u32::from(last) + 1))
        .collect()
}

fn renumber(span: &mut ClassSpan, new_numbers: &mut [Option<usize>], count: &mut usize) {
    span.class = *new_numbers[span.class].get_or_insert_with(|| {
        *count += 1;
        *count - 1
    });
}

fn classes_of(members: &[usize], spans: &[ClassSpan], class_count: usize) -> Vec<usize> {
    let mut seen = vec![false; class_count];
    let classes = members.iter().map(|&member| spans[member].class);
    classes
        .filter(|&class| !std::mem::replace(&mut seen[class], true))
        .collect()
}
