//! A parsed regex, with enough of its spelling to print it back.

use super::class::Class;

/// One side of a `|`.
pub type Branch = Vec<RegexNode>;

pub enum RegexNode {
    Start,
    End,
    Literal(char),
    Class(Class),
    Group {
        opening: &'static str,
        branches: Vec<Branch>,
    },
    Repeat(Box<RegexNode>, Quantifier),
    Lookahead(Lookahead),
}

impl RegexNode {
    /// Whether it belongs at the start of a pattern, where it reads no character.
    pub fn is_start_or_lookahead(&self) -> bool {
        matches!(self, Self::Start | Self::Lookahead(_))
    }
}

pub struct Lookahead {
    pub negated: bool,
    pub branches: Vec<Branch>,
}

impl Lookahead {
    pub fn opening(&self) -> &'static str {
        if self.negated { "(?!" } else { "(?=" }
    }
}

pub struct Quantifier {
    pub min: u16,
    pub max: Option<u16>,
    pub spelling: String,
}
