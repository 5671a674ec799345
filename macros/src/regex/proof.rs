//! Proves that every value of a pattern type matches another regex.
//!
//! It searches the product of the two automata, shortest text first, for a value that the other
//! refuses. A value is checked after it is normalized, so it matches the pattern whatever the
//! normalizers do. What is known of them and of its length only rules texts out.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::iter;

use super::budget::Budget;
use super::normalizers::{Case, Normalizers};
use super::product::{Part, Product, Progress};
use super::{Compiled, compile};

/// What `trim` leaves.
const TRIMMED: &str = r"(?:\P{White_Space}(?:[^]*\P{White_Space})?)?";

/// The code points from which UTF-8 takes another byte, and the end of Unicode.
const UTF8_BOUNDARIES: [u32; 4] = [0x80, 0x800, 0x1_0000, 0x11_0000];

const STEPS_PER_EDGE: usize = 60;

/// The values of a pattern type, or some more.
pub struct Values<'a> {
    pub pattern: &'a Compiled,
    pub normalizers: Normalizers,
    pub min: Size,
    pub max: Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub chars: usize,
    pub bytes: usize,
}

impl Size {
    pub const ZERO: Self = Self { chars: 0, bytes: 0 };
    pub const MAX: Self = Self {
        chars: usize::MAX,
        bytes: usize::MAX,
    };

    fn fits_in(self, other: Self) -> bool {
        self.chars <= other.chars && self.bytes <= other.bytes
    }

    fn capped_at(self, cap: Self) -> Self {
        Self {
            chars: self.chars.min(cap.chars),
            bytes: self.bytes.min(cap.bytes),
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Proved,
    /// With a shortest value that the other regex refuses.
    Refuted(String),
    TooLarge,
}

/// A character that stands for all that the proof cannot tell from it.
struct Representative {
    character: char,
    /// Its class in each regex.
    classes: Vec<usize>,
}

/// A text that the search has come to.
struct Prefix {
    progress: Vec<Progress>,
    size: Size,
    /// The index of the text without its last character, and that character.
    last_step: Option<(usize, char)>,
}

impl Values<'_> {
    pub fn prove_subset_of(&self, other: &Compiled) -> Verdict {
        let trimmed = (self.normalizers.trim).then(|| compile(TRIMMED).expect("a valid regex"));
        let mut regexes = vec![self.pattern, other];
        let mut parts = vec![
            Part::matching(&self.pattern.dfa),
            Part::refusing(&other.dfa),
        ];
        if let Some(trimmed) = &trimmed {
            regexes.push(trimmed);
            parts.push(Part::matching(&trimmed.dfa));
        }
        let representatives = representatives(&regexes, self.normalizers.case);
        self.search(&Product::all_of(parts), &representatives)
    }

    fn search(&self, product: &Product<'_>, representatives: &[Representative]) -> Verdict {
        let budget = Budget::new();
        let mut prefixes = vec![Prefix {
            progress: product.start(),
            size: Size::ZERO,
            last_step: None,
        }];
        let mut fewest_bytes = HashMap::new();
        let mut index = 0;
        while let Some(prefix) = prefixes.get(index) {
            if self.min.fits_in(prefix.size) && product.accepts(&prefix.progress) {
                return Verdict::Refuted(spell(&prefixes, index));
            }
            if budget
                .spend(representatives.len() * STEPS_PER_EDGE)
                .is_err()
            {
                return Verdict::TooLarge;
            }
            let mut longer = Vec::new();
            for Representative { character, classes } in representatives {
                let size = Size {
                    chars: prefix.size.chars + 1,
                    bytes: prefix.size.bytes + character.len_utf8(),
                };
                let progress = product.step(&prefix.progress, |part| classes[part]);
                let Some(progress) = progress.filter(|_| size.fits_in(self.max)) else {
                    continue;
                };
                // An earlier text with this key has no more characters. Unless it has more bytes,
                // whatever makes a value of this text makes one of that text too.
                let key = (progress.clone(), size.capped_at(self.min));
                let fewest = fewest_bytes.entry(key).or_insert(usize::MAX);
                if size.bytes < *fewest {
                    *fewest = size.bytes;
                    longer.push(Prefix {
                        progress,
                        size,
                        last_step: Some((index, *character)),
                    });
                }
            }
            prefixes.append(&mut longer);
            index += 1;
        }
        Verdict::Proved
    }
}

/// One character for each mix of classes and width in UTF-8, among those that `case` can leave and
/// the first regex can read. The most readable come first, so that an error shows those.
fn representatives(regexes: &[&Compiled], case: Option<Case>) -> Vec<Representative> {
    let is_kept = |c: &char| case.is_none_or(|case| case.keeps(*c));
    let spans = regexes.iter().flat_map(|regex| &regex.alphabet.spans);
    let starts = spans.map(|span| span.code_points.start);
    let boundaries = Vec::from_iter(BTreeSet::from_iter(starts.chain(UTF8_BOUNDARIES)));
    let one_of_each_span = boundaries
        .windows(2)
        .filter_map(|span| (span[0]..span[1]).filter_map(char::from_u32).find(is_kept));
    let readable = ('a'..='z')
        .chain('0'..='9')
        .chain(['.', '/'])
        .chain('!'..='~');

    let classes_read: HashSet<_> = regexes[0].dfa.edges().map(|edge| edge.class).collect();
    let mut seen = HashSet::new();
    let mut chosen = Vec::new();
    for character in readable.filter(is_kept).chain(one_of_each_span) {
        let classes = regexes.iter().map(|it| it.alphabet.class_of(character));
        let classes = Vec::from_iter(classes);
        if classes_read.contains(&classes[0])
            && seen.insert((classes.clone(), character.len_utf8()))
        {
            chosen.push(Representative { character, classes });
        }
    }
    chosen
}

fn spell(prefixes: &[Prefix], index: usize) -> String {
    let steps = iter::successors(prefixes[index].last_step, |&(before, _)| {
        prefixes[before].last_step
    });
    let backwards = Vec::from_iter(steps.map(|(_, character)| character));
    backwards.into_iter().rev().collect()
}
