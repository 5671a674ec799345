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
}

pub struct Quantifier {
    pub min: u16,
    pub max: Option<u16>,
    pub spelling: String,
}
