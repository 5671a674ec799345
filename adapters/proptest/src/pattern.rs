//! Text that matches a pattern and has a chosen length. proptest's own generator cannot aim at a
//! length, and knows no lookaheads.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind};

use crate::dice::Dice;

/// The fewest and the most characters.
type Lengths = (usize, usize);

pub struct Pattern {
    /// The pattern without its lookaheads. The parser refuses text that fails one.
    body: RegexPart,
    /// Each positive lookahead, since random text would rarely pass one such as `(?=.*key)`.
    lookaheads: Vec<RegexPart>,
}

impl Pattern {
    /// There is none for the few escapes that only ECMA-262 has, such as `\cJ`.
    pub fn of(source: &str) -> Option<Rc<Self>> {
        thread_local! {
            static PARSED: RefCell<HashMap<String, Option<Rc<Pattern>>>> = RefCell::default();
        }
        PARSED.with_borrow_mut(|parsed| {
            let entry = parsed.entry(source.into());
            entry.or_insert_with(|| Self::parse(source)).clone()
        })
    }

    fn parse(source: &str) -> Option<Rc<Self>> {
        let (body, lookaheads) = split(source);
        let parse = |source: &str| Some(RegexPart::of(&regex_syntax::parse(source).ok()?));
        let open_ended = |inner: &String| parse(&format!("(?:{inner}).*"));
        Some(Rc::new(Self {
            body: parse(&body)?,
            lookaheads: lookaheads.iter().filter_map(open_ended).collect(),
        }))
    }

    pub fn lengths(&self) -> Lengths {
        self.body.lengths
    }

    /// A match that is as near to this length as can easily be had.
    pub fn draw(&self, length: usize, dice: &mut Dice) -> String {
        let lookahead = dice.pick(&self.lookaheads).filter(|_| dice.one_in(3));
        let mut writer = MatchWriter {
            // Most text is plain, so that it is readable and often has a digit or a capital.
            is_plain: !dice.one_in(4),
            text: Vec::new(),
            dice,
        };
        writer.write(lookahead.unwrap_or(&self.body), length);
        writer.text.into_iter().collect()
    }
}

/// Takes the lookaheads out of a pattern, and gives the insides of the positive ones.
fn split(source: &str) -> (String, Vec<String>) {
    let mut body = String::new();
    let mut lookaheads = Vec::new();
    let mut is_escaped = false;
    let mut in_class = false;
    let mut depth = 0_usize;
    // Where the lookahead that is being passed starts, and how many groups are around it.
    let mut open = None;
    for (at, c) in source.char_indices() {
        let is_syntax = !is_escaped && !in_class;
        in_class = (is_syntax && c == '[') || (in_class && (is_escaped || c != ']'));
        is_escaped = !is_escaped && c == '\\';
        if is_syntax && c == '(' {
            let is_lookahead = matches!(source.get(at..at + 3), Some("(?=" | "(?!"));
            open = open.or(is_lookahead.then_some((at, depth)));
            depth += 1;
        }
        depth = depth.saturating_sub(usize::from(is_syntax && c == ')'));
        match open {
            None => body.push(c),
            Some((start, around)) if around == depth => {
                lookaheads.extend(source[start..at].strip_prefix("(?=").map(String::from));
                open = None;
            }
            Some(_) => {}
        }
    }
    (body, lookaheads)
}

struct RegexPart {
    lengths: Lengths,
    piece: RegexKind,
}

enum RegexKind {
    Literal(String),
    Class(Characters),
    Sequence(Vec<RegexPart>),
    Branches(Vec<RegexPart>),
    /// A part, and the fewest and the most times that it comes.
    Repeated(Box<RegexPart>, (usize, usize)),
}

impl RegexPart {
    fn of(hir: &Hir) -> Self {
        let piece = match hir.kind() {
            HirKind::Empty | HirKind::Look(_) => RegexKind::Literal(String::new()),
            HirKind::Literal(bytes) => RegexKind::Literal(String::from_utf8_lossy(&bytes.0).into()),
            HirKind::Class(Class::Unicode(class)) => RegexKind::Class(Characters::of(class)),
            HirKind::Class(Class::Bytes(class)) => {
                let class = class.to_unicode_class().unwrap_or_else(ClassUnicode::empty);
                RegexKind::Class(Characters::of(&class))
            }
            HirKind::Capture(group) => return Self::of(&group.sub),
            HirKind::Concat(all) => RegexKind::Sequence(all.iter().map(Self::of).collect()),
            HirKind::Alternation(all) => RegexKind::Branches(all.iter().map(Self::of).collect()),
            HirKind::Repetition(repeated) => {
                let max = repeated.max.map_or(usize::MAX, |max| max as usize);
                RegexKind::Repeated(Self::of(&repeated.sub).into(), (repeated.min as usize, max))
            }
        };
        let lengths = match &piece {
            RegexKind::Literal(text) => (text.chars().count(), text.chars().count()),
            RegexKind::Class(_) => (1, 1),
            RegexKind::Sequence(parts) => sum(parts),
            RegexKind::Branches(parts) => parts
                .iter()
                .map(|part| part.lengths)
                .fold((usize::MAX, 0), |all, one| {
                    (all.0.min(one.0), all.1.max(one.1))
                }),
            RegexKind::Repeated(part, count) => times(part.lengths, *count),
        };
        Self { lengths, piece }
    }
}

fn sum(parts: &[RegexPart]) -> Lengths {
    parts.iter().fold((0, 0), |all, RegexPart { lengths, .. }| {
        (
            all.0.saturating_add(lengths.0),
            all.1.saturating_add(lengths.1),
        )
    })
}

fn times(each: Lengths, count: (usize, usize)) -> Lengths {
    (
        each.0.saturating_mul(count.0),
        each.1.saturating_mul(count.1),
    )
}

/// A class, and ever wider parts of it. A part that would be empty is the whole class.
struct Characters {
    simplest: ClassUnicode,
    /// Printable ASCII, Latin-1, the basic plane, and all.
    widening: [ClassUnicode; 4],
}

impl Characters {
    fn of(class: &ClassUnicode) -> Self {
        let part = |(first, last)| {
            let mut part = ClassUnicode::new([ClassUnicodeRange::new(first, last)]);
            part.intersect(class);
            Some(part).filter(|part| !part.ranges().is_empty())
        };
        let plain = [('a', 'z'), ('0', '9'), ('A', 'Z'), (' ', '~')];
        let widening = [
            (' ', '~'),
            ('\0', '\u{ff}'),
            ('\0', '\u{ffff}'),
            ('\0', char::MAX),
        ];
        Self {
            simplest: plain
                .into_iter()
                .find_map(part)
                .unwrap_or_else(|| class.clone()),
            widening: widening.map(|range| part(range).unwrap_or_else(|| class.clone())),
        }
    }

    fn draw(&self, is_plain: bool, dice: &mut Dice) -> Option<char> {
        let class = if dice.is_simplest() {
            &self.simplest
        } else if is_plain || dice.one_in(2) {
            &self.widening[0]
        } else {
            &self.widening[dice.within(1..=3)]
        };
        let range = class
            .ranges()
            .get(dice.within(0..=class.ranges().len().checked_sub(1)?))?;
        let code = dice.within(range.start() as usize..=range.end() as usize);
        // A range may span the surrogates, which are no characters.
        char::from_u32(code as u32).or(Some(range.end()))
    }
}

struct MatchWriter<'d> {
    dice: &'d mut Dice,
    is_plain: bool,
    text: Vec<char>,
}

impl MatchWriter<'_> {
    fn write(&mut self, part: &RegexPart, length: usize) {
        let end = self.text.len() + length;
        match &part.piece {
            RegexKind::Literal(text) => self.text.extend(text.chars()),
            RegexKind::Class(class) => self.text.extend(class.draw(self.is_plain, self.dice)),
            RegexKind::Sequence(parts) => {
                for (index, part) in parts.iter().enumerate() {
                    self.write_share(part, sum(&parts[index + 1..]), end);
                }
            }
            RegexKind::Branches(branches) => {
                let fits =
                    |branch: &&RegexPart| (branch.lengths.0..=branch.lengths.1).contains(&length);
                let fitting = self.dice.pick(branches.iter().filter(fits));
                if let Some(branch) = fitting.or_else(|| self.dice.pick(branches)) {
                    self.write(branch, length);
                }
            }
            &RegexKind::Repeated(ref part, (min, max)) => {
                // The second limit ends a repetition of what may be empty.
                for done in 1..=max.min(min + length) {
                    if done > min && self.text.len() + part.lengths.0.max(1) > end {
                        break;
                    }
                    let later = times(part.lengths, (min.saturating_sub(done), max - done));
                    self.write_share(part, later, end);
                }
            }
        }
    }

    /// Writes a part, and leaves as much room before `end` as the later parts can fill.
    fn write_share(&mut self, part: &RegexPart, later: Lengths, end: usize) {
        let (min, max) = part.lengths;
        let room = end.saturating_sub(self.text.len());
        let fewest = room.saturating_sub(later.1).clamp(min, max);
        let most = room.saturating_sub(later.0).clamp(min, max);
        let length = self.dice.within(fewest..=most);
        self.write(part, length);
    }
}
