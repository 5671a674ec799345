//! A parsed regex, with enough of its spelling to print it back.

use super::class::Class;

/// One side of a `|`.
pub type Branch = Vec<Node>;

pub enum Node {
    Start,
    End,
    Literal(char),
    Class(Class),
    Group {
        opening: &'static str,
        branches: Vec<Branch>,
    },
    Repeat(Box<Node>, Quantifier),
    Lookahead(Lookahead),
}

impl Node {
    /// Whether it may stand at the start without reading a character.
    pub fn may_lead(&self) -> bool {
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
