//! Code as a person would type it, for messages and descriptions.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use super::scope::Scope;
use crate::model::{Excerpt, Piece};

/// Words after which an expression starts, so that an operator is unary.
const KEYWORDS: [&str; 4] = ["if", "in", "let", "match"];

const MASK: &str = "**********";

/// The code, with fields kept apart so that a message can use the input's names for them.
pub fn pieces(code: TokenStream, scope: Scope<'_>) -> Vec<Piece> {
    let mut printer = Printer {
        pieces: Vec::new(),
        scope,
    };
    printer.print(code);
    printer.pieces
}

/// Code that names no field.
pub fn excerpt(code: TokenStream) -> Excerpt {
    match pieces(code, Scope(&[])).pop() {
        Some(Piece::Text(text)) => text,
        _ => Excerpt::default(),
    }
}

pub fn text(code: TokenStream) -> String {
    excerpt(code).written
}

struct Printer<'a> {
    pieces: Vec<Piece>,
    scope: Scope<'a>,
}

impl Printer<'_> {
    fn push(&mut self, text: &str) {
        let last = self.last_text();
        last.written.push_str(text);
        last.masked.push_str(text);
    }

    fn push_literal(&mut self, literal: &str) {
        let last = self.last_text();
        // A bound on a length says no more about a secret than `min_length` does.
        let operand = last.written.trim_end_matches([' ', '<', '>', '=', '!']);
        let is_length = operand.ends_with(".len()") || operand.ends_with(".count()");
        last.written.push_str(literal);
        last.masked.push_str(if is_length { literal } else { MASK });
    }

    fn last_text(&mut self) -> &mut Excerpt {
        if !matches!(self.pieces.last(), Some(Piece::Text(_))) {
            self.pieces.push(Piece::Text(Excerpt::default()));
        }
        match self.pieces.last_mut() {
            Some(Piece::Text(last)) => last,
            _ => unreachable!("the last piece was just made text"),
        }
    }

    fn print(&mut self, code: TokenStream) {
        let mut tokens = code.into_iter().peekable();
        let mut follows_operand = false;
        let mut is_member = false;
        let mut in_parameters = false;
        while let Some(token) = tokens.next() {
            let TokenTree::Punct(mut punct) = token else {
                let is_word = !matches!(token, TokenTree::Group(_));
                if follows_operand && is_word {
                    self.push(" ");
                }
                let is_keyword = KEYWORDS.contains(&&*token.to_string());
                self.operand(token, is_member);
                self.push(if is_keyword { " " } else { "" });
                follows_operand = !is_keyword;
                is_member = false;
                continue;
            };
            let mut operator = punct.to_string();
            while punct.spacing() == Spacing::Joint
                && let Some(TokenTree::Punct(next)) =
                    tokens.next_if(|next| matches!(next, TokenTree::Punct(_)))
            {
                operator.push(next.as_char());
                punct = next;
            }
            self.push(&match &*operator {
                "," | ":" => format!("{operator} "),
                "|" if in_parameters => "| ".into(),
                "." | "::" | "!" | "?" | ".." | "..=" => operator.clone(),
                _ if follows_operand => format!(" {operator} "),
                _ => operator.clone(),
            });
            if operator == "|" {
                in_parameters = !in_parameters && !follows_operand;
            }
            follows_operand = operator == "?";
            is_member = operator == "." || operator == "::";
        }
    }

    fn operand(&mut self, token: TokenTree, is_member: bool) {
        match &token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => (" { ", " }"),
                    Delimiter::None => ("", ""),
                };
                self.push(open);
                self.print(group.stream());
                self.push(close);
            }
            TokenTree::Ident(name) => match self.scope.find(name).filter(|_| !is_member) {
                Some(field) => self.pieces.push(Piece::Field(field)),
                None => self.push(&token.to_string()),
            },
            // A literal after a dot is the index of a tuple's member.
            TokenTree::Literal(literal) if !is_member => self.push_literal(&literal.to_string()),
            _ => self.push(&token.to_string()),
        }
    }
}
