//! Code as a person would type it, for messages and descriptions.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use super::scope::Scope;
use crate::model::{Excerpt, Piece};

/// Words after which an expression starts, so that an operator is unary.
const KEYWORDS: [&str; 4] = ["if", "in", "let", "match"];

const MASK: &str = "**********";

/// The code, with the names of fields kept apart so that each sender's own can be put in.
pub fn pieces(code: TokenStream, scope: Scope<'_>) -> Vec<Piece> {
    let mut printer = Printer(Vec::new(), scope);
    printer.print(code);
    printer.0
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

struct Printer<'a>(Vec<Piece>, Scope<'a>);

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
        if !matches!(self.0.last(), Some(Piece::Text(_))) {
            self.0.push(Piece::Text(Excerpt::default()));
        }
        match self.0.last_mut() {
            Some(Piece::Text(last)) => last,
            _ => unreachable!("the last piece was just made text"),
        }
    }

    fn print(&mut self, code: TokenStream) {
        let mut tokens = code.into_iter().peekable();
        let (mut follows_operand, mut is_member, mut in_parameters) = (false, false, false);
        while let Some(token) = tokens.next() {
            let TokenTree::Punct(mut punct) = token else {
                let is_word = !matches!(token, TokenTree::Group(_));
                if follows_operand && is_word {
                    self.push(" ");
                }
                let is_keyword = KEYWORDS.contains(&&*token.to_string());
                self.operand(token, is_member);
                self.push(if is_keyword { " " } else { "" });
                (follows_operand, is_member) = (!is_keyword, false);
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
            (follows_operand, is_member) = (operator == "?", operator == "." || operator == "::");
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
            TokenTree::Ident(name) => match self.1.find(name).filter(|_| !is_member) {
                Some(field) => self.0.push(Piece::Field(field)),
                None => self.push(&token.to_string()),
            },
            // A literal after a dot is the index of a tuple's member.
            TokenTree::Literal(literal) if !is_member => self.push_literal(&literal.to_string()),
            _ => self.push(&token.to_string()),
        }
    }
}
