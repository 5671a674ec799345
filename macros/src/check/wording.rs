//! Code as a person would type it, for messages and descriptions.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use super::scope::Scope;
use crate::model::Piece;

/// Words after which an expression starts, so that an operator is unary.
const KEYWORDS: [&str; 4] = ["if", "in", "let", "match"];

/// The code, with the names of fields kept apart so that each sender's own can be put in.
pub fn pieces(code: TokenStream, scope: Scope<'_>) -> Vec<Piece> {
    let mut printer = Printer(Vec::new(), scope);
    printer.print(code);
    printer.0
}

pub fn text(code: TokenStream) -> String {
    match pieces(code, Scope(&[])).pop() {
        Some(Piece::Text(text)) => text,
        _ => String::new(),
    }
}

struct Printer<'a>(Vec<Piece>, Scope<'a>);

impl Printer<'_> {
    fn push(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(Piece::Text(last)) => last.push_str(text),
            _ => self.0.push(Piece::Text(text.into())),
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
            _ => self.push(&token.to_string()),
        }
    }
}
