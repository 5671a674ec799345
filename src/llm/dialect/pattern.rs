//! Decides whether a provider reads a regex as JSON Schema does.

use regex_syntax::ast::parse::Parser;
use regex_syntax::ast::{
    AssertionKind, Ast, ClassBracketed, ClassSet, ClassSetItem, GroupKind, HexLiteralKind, Literal,
    LiteralKind, RepetitionKind, RepetitionRange,
};

use super::subset::Patterns;

impl Patterns {
    /// The regex as the provider needs it written, or `None` if it is outside the subset.
    pub(super) fn rewrite(&self, pattern: &str) -> Option<String> {
        let mut regex = Parser::new().parse(pattern).ok()?;
        let fits = match &mut regex {
            Ast::Concat(concat) if self.is_grammar => match &mut concat.asts[..] {
                [Ast::Assertion(start), body @ .., Ast::Assertion(end)] => {
                    let anchors = (&start.kind, &end.kind);
                    anchors == (&AssertionKind::StartLine, &AssertionKind::EndLine)
                        && self.fit_sequence(body, 1)
                }
                _ => false,
            },
            _ if self.is_grammar => false,
            regex => self.fit(regex, 1),
        };
        fits.then(|| regex.to_string())
    }

    /// Respells what can be respelled. `count` is how often the enclosing braces repeat `regex`.
    fn fit(&self, regex: &mut Ast, count: u32) -> bool {
        match regex {
            Ast::Empty(_) => true,
            Ast::Flags(_) | Ast::ClassUnicode(_) => false,
            Ast::Dot(_) => !self.is_grammar,
            Ast::ClassPerl(class) => !self.is_grammar && !class.negated,
            Ast::Assertion(anchor) => {
                let kind = &anchor.kind;
                !self.is_grammar
                    && matches!(kind, AssertionKind::StartLine | AssertionKind::EndLine)
            }
            Ast::Literal(literal) => self.takes_literal(literal, r"^$.*+?()[]{}|"),
            Ast::ClassBracketed(class) => self.takes_class(class),
            Ast::Concat(concat) => self.fit_sequence(&mut concat.asts, count),
            Ast::Alternation(choice) => {
                self.alternation && choice.asts.iter_mut().all(|branch| self.fit(branch, count))
            }
            Ast::Group(group) => {
                let has_flags = group.flags().is_some_and(|flags| !flags.items.is_empty());
                if self.plain_groups || group.is_capturing() {
                    group.kind = GroupKind::CaptureIndex(0);
                }
                !has_flags && self.fit(&mut group.ast, count)
            }
            Ast::Repetition(repetition) => {
                let is_misread = self.is_grammar && is_multibyte(&repetition.ast);
                // Laziness changes which match is found, but not whether there is one.
                repetition.greedy = true;
                let count = count.saturating_mul(written_count(&repetition.op.kind));
                !is_misread && count <= self.max_count && self.fit(&mut repetition.ast, count)
            }
        }
    }

    fn fit_sequence(&self, sequence: &mut [Ast], count: u32) -> bool {
        !(self.is_grammar && sequence.windows(2).any(repeats_escape_after_text))
            && sequence.iter_mut().all(|regex| self.fit(regex, count))
    }

    fn takes_class(&self, class: &ClassBracketed) -> bool {
        match &class.kind {
            ClassSet::Item(item) => !(self.is_grammar && class.negated) && self.takes_member(item),
            ClassSet::BinaryOp(_) => false,
        }
    }

    fn takes_member(&self, member: &ClassSetItem) -> bool {
        let takes = |literal| self.takes_literal(literal, "[]");
        match member {
            ClassSetItem::Literal(literal) => takes(literal),
            ClassSetItem::Range(range) => {
                let spans = |c| (range.start.c..=range.end.c).contains(&c);
                let breaks_json = self.is_grammar && (spans('"') || spans('\\'));
                takes(&range.start) && takes(&range.end) && !breaks_json
            }
            ClassSetItem::Perl(class) => !self.is_grammar && !class.negated,
            ClassSetItem::Union(union) => union.items.iter().all(|item| self.takes_member(item)),
            _ => false,
        }
    }

    /// `escapable` holds the punctuation that a grammar lets a backslash quote in this place.
    fn takes_literal(&self, literal: &Literal, escapable: &str) -> bool {
        let is_spelling_read = match literal.kind {
            LiteralKind::Verbatim => true,
            LiteralKind::HexFixed(HexLiteralKind::X | HexLiteralKind::UnicodeShort) => {
                self.code_points
            }
            LiteralKind::Meta | LiteralKind::Superfluous | LiteralKind::Special(_) => {
                !self.is_grammar || escapable.contains(literal.c)
            }
            _ => false,
        };
        // A grammar would write these into the JSON text unescaped.
        let breaks_json = self.is_grammar && matches!(literal.c, ..' ' | '"' | '\\');
        is_spelling_read && !breaks_json
    }
}

fn written_count(kind: &RepetitionKind) -> u32 {
    use RepetitionRange::{AtLeast, Bounded, Exactly};
    match *kind {
        RepetitionKind::Range(Exactly(count) | AtLeast(count) | Bounded(_, count)) => count.max(1),
        _ => 1,
    }
}

/// A grammar repeats only the last byte of `é+` or `\x41+`.
fn is_multibyte(regex: &Ast) -> bool {
    let is_one_byte = |literal: &Literal| {
        literal.c.is_ascii() && matches!(literal.kind, LiteralKind::Verbatim | LiteralKind::Meta)
    };
    matches!(regex, Ast::Literal(literal) if !is_one_byte(literal))
}

/// A grammar repeats all of `ab\.?`.
fn repeats_escape_after_text(pair: &[Ast]) -> bool {
    let [Ast::Literal(_), Ast::Repetition(repetition)] = pair else {
        return false;
    };
    matches!(&*repetition.ast, Ast::Literal(literal) if literal.kind == LiteralKind::Meta)
}
