//! Writes a regex back so that ECMA-262, the `regex` crate and llama.cpp read it alike.
//!
//! llama.cpp is the narrowest. It knows no `\d`, `\f`, `\v` or `\u{..}`, and inside a class no
//! escaped punctuation but `\\`, `\[` and `\]`.

use std::collections::BTreeSet;

use super::ast::{Branch, RegexNode};
use super::class::{Class, ClassMember};
use super::sets::{negate, ranges_of};

const METACHARACTERS: &str = r"^$\.*+?()[]{}|";
/// A class of everything needs an escape for U+10FFFF, and none is portable.
const ANY_CHARACTER: &str = r"(?:[^\n]|\n)";

pub fn anchored(branches: &[Branch], source: &str) -> String {
    let mut printer = Printer {
        out: String::from("^"),
        typed: source.chars().collect(),
    };
    match branches {
        [only] => printer.branch(only),
        _ => printer.group("(?:", branches),
    }
    printer.out + "$"
}

struct Printer {
    out: String,
    /// The characters of the source, which tell an `é` from a `\u00E9`.
    typed: BTreeSet<char>,
}

impl Printer {
    fn group(&mut self, opening: &str, branches: &[Branch]) {
        self.out.push_str(opening);
        for (index, branch) in branches.iter().enumerate() {
            if index > 0 {
                self.out.push('|');
            }
            self.branch(branch);
        }
        self.out.push(')');
    }

    fn branch(&mut self, nodes: &[RegexNode]) {
        let mut follows_literal = false;
        for node in nodes {
            self.node(node, follows_literal);
            follows_literal = matches!(node, RegexNode::Literal(_));
        }
    }

    fn node(&mut self, node: &RegexNode, follows_literal: bool) {
        match node {
            RegexNode::Start => self.out.push('^'),
            RegexNode::End => self.out.push('$'),
            RegexNode::Literal(literal) => self.literal(*literal),
            RegexNode::Class(class) => self.class(class),
            RegexNode::Group { opening, branches } => self.group(opening, branches),
            RegexNode::Lookahead(ahead) => self.group(ahead.opening(), &ahead.branches),
            RegexNode::Repeat(repeated, quantifier) => {
                match **repeated {
                    RegexNode::Literal(only) if needs_brackets_to_repeat(only, follows_literal) => {
                        self.brackets(&[ClassMember::Char(only)], false);
                    }
                    _ => self.node(repeated, follows_literal),
                }
                self.out.push_str(&quantifier.spelling);
            }
        }
    }

    fn literal(&mut self, literal: char) {
        if METACHARACTERS.contains(literal) {
            self.out.push('\\');
        }
        self.character(literal);
    }

    fn class(&mut self, class: &Class) {
        let has_property = class
            .members
            .iter()
            .any(|member| matches!(member, ClassMember::Property(_)));
        let has_negated_shorthand = class
            .members
            .iter()
            .any(|member| matches!(member, ClassMember::Shorthand { negated: true, .. }));
        match class.members[..] {
            [] => self.out.push_str(ANY_CHARACTER),
            [ClassMember::Property(ref only)] if !class.negated => {
                self.out.push_str(&only.spelling)
            }
            [ClassMember::Shorthand { ranges, negated }] => {
                self.brackets(
                    &[ClassMember::Shorthand {
                        ranges,
                        negated: false,
                    }],
                    negated != class.negated,
                );
            }
            _ if has_negated_shorthand && !has_property => self.complement(class),
            _ => self.brackets(&class.members, class.negated),
        }
    }

    /// Lists what the members leave out, so that `[^\W_]` is `[0-9A-Za-z]`.
    fn complement(&mut self, class: &Class) {
        let mut left_out = class.set.clone();
        if !class.negated {
            negate(&mut left_out);
        }
        let ranges = ranges_of(&left_out).into_iter();
        let members: Vec<_> = ranges
            .map(|(first, last)| ClassMember::Range(first, last))
            .collect();
        if members.is_empty() {
            self.out.push_str(ANY_CHARACTER);
        } else {
            self.brackets(&members, !class.negated);
        }
    }

    fn brackets(&mut self, members: &[ClassMember], negated: bool) {
        self.out.push_str(if negated { "[^" } else { "[" });
        let start = self.out.len();
        // A bare hyphen is a character only at either end.
        let mut ends_in_hyphen = false;
        for member in members {
            match member {
                ClassMember::Property(property) => self.out.push_str(&property.spelling),
                ClassMember::Char('-') if self.out.len() == start => self.out.push('-'),
                ClassMember::Char('-') | ClassMember::Range('-', '-') => ends_in_hyphen = true,
                _ => {
                    for (first, last) in member.ranges() {
                        self.range(first, last, self.out.len() == start);
                    }
                }
            }
        }
        if ends_in_hyphen && !self.out[start..].starts_with('-') {
            self.out.push('-');
        }
        self.out.push(']');
    }

    fn range(&mut self, first: char, last: char, opens_class: bool) {
        self.bracketed(first, opens_class);
        if first != last {
            self.out.push('-');
            self.bracketed(last, false);
        }
    }

    fn bracketed(&mut self, member: char, opens_class: bool) {
        match member {
            '\\' | '[' | ']' => self.out.extend(['\\', member]),
            '-' => self.escape(member),
            '^' if opens_class => self.escape(member),
            // Doubled, these are operators to the `regex` crate.
            '&' | '~' if self.out.ends_with(member) => self.escape(member),
            _ => self.character(member),
        }
    }

    fn character(&mut self, character: char) {
        let is_visible = !character.is_control() && !character.is_whitespace();
        match character {
            // The planes of emoji and rarer scripts have no portable escape.
            ' '..='~' | '\u{10000}'..='\u{3FFFF}' => self.out.push(character),
            _ if is_visible && self.typed.contains(&character) => self.out.push(character),
            _ => self.escape(character),
        }
    }

    fn escape(&mut self, character: char) {
        let code_point = u32::from(character);
        self.out += &match character {
            '\t' => r"\t".to_owned(),
            '\n' => r"\n".to_owned(),
            '\r' => r"\r".to_owned(),
            ..='\x7F' => format!(r"\x{code_point:02X}"),
            '\u{80}'..='\u{FFFF}' => format!(r"\u{code_point:04X}"),
            _ => format!(r"\u{{{code_point:X}}}"),
        };
    }
}

/// llama.cpp repeats only the last byte of `é+` or `\x00+`, but all of `ab\.?`.
fn needs_brackets_to_repeat(literal: char, follows_literal: bool) -> bool {
    let is_escaped = METACHARACTERS.contains(literal) || "\t\n\r\"".contains(literal);
    if is_escaped {
        follows_literal
    } else {
        !matches!(literal, ' '..='~')
    }
}
