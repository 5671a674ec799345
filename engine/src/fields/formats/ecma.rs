//! Restating an ECMA-262 regex (with the `u` flag) for the `regex` crate.
//!
//! The classes and assertions that the two define differently are spelled out. Syntax that only
//! the crate has, or that it gives another meaning, is refused.

use regex_syntax::ast::{
    self, AssertionKind, Ast, ClassPerl, ClassPerlKind, ClassSetItem, ClassUnicode,
    ClassUnicodeKind, GroupKind, HexLiteralKind, Literal, LiteralKind, Span, SpecialLiteralKind,
};

use crate::problem::Reason;

const SPACE: &str = r"\t-\r \xA0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000\uFEFF";
const CATEGORIES: &str = "L Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf Po \
                          S Sm Sc Sk So Z Zs Zl Zp C Cc Cf Co Cn";

pub fn translate(source: &str) -> Result<String, Reason> {
    let tree = ast::parse::Parser::new().parse(source);
    let tree = tree.map_err(|error| match error.kind() {
        ast::ErrorKind::UnsupportedLookAround => Reason::Lookaround,
        ast::ErrorKind::UnsupportedBackreference => Reason::Backreference,
        ast::ErrorKind::GroupUnclosed | ast::ErrorKind::GroupUnopened => {
            Reason::UnpairedParenthesis
        }
        ast::ErrorKind::ClassUnclosed => Reason::UnclosedClass,
        ast::ErrorKind::NestLimitExceeded(_) => Reason::DeepRegex,
        _ => Reason::UnlikeExample,
    })?;
    let translator = Translator {
        source,
        copied: 0,
        output: String::new(),
    };
    ast::visit(&tree, translator)
}

struct Translator<'a> {
    source: &'a str,
    /// How much of the source the output stands for.
    copied: usize,
    output: String,
}

impl Translator<'_> {
    fn text(&self, span: &Span) -> &str {
        &self.source[span.start.offset..span.end.offset]
    }

    fn replace(&mut self, span: &Span, spelling: &str) -> Result<(), Reason> {
        self.output += &self.source[self.copied..span.start.offset];
        self.output += spelling;
        self.copied = span.end.offset;
        Ok(())
    }

    fn shorthand(&mut self, class: &ClassPerl) -> Result<(), Reason> {
        let members = match class.kind {
            ClassPerlKind::Digit => "0-9",
            ClassPerlKind::Word => "0-9A-Z_a-z",
            ClassPerlKind::Space => SPACE,
        };
        let not = if class.negated { "^" } else { "" };
        self.replace(&class.span, &format!("[{not}{members}]"))
    }

    fn member(&self, member: &Literal) -> Result<(), Reason> {
        match self.text(&member.span) {
            r"\-" | "}" => Ok(()),
            // ECMA-262 reads `[--a]` as a range.
            "-" => require(
                !self.source[member.span.end.offset..].starts_with('-'),
                Reason::ClassOperator,
            ),
            _ => literal(member),
        }
    }
}

impl ast::Visitor for Translator<'_> {
    type Output = String;
    type Err = Reason;

    fn finish(self) -> Result<String, Reason> {
        Ok(self.output + &self.source[self.copied..])
    }

    fn visit_pre(&mut self, node: &Ast) -> Result<(), Reason> {
        match node {
            Ast::Flags(_) => Err(Reason::InlineFlags),
            Ast::Literal(character) => literal(character),
            Ast::Dot(span) => self.replace(span, r"[^\n\r\u2028\u2029]"),
            Ast::ClassPerl(class) => self.shorthand(class),
            Ast::ClassUnicode(class) => property(class),
            Ast::Assertion(assertion) => match assertion.kind {
                AssertionKind::StartLine | AssertionKind::EndLine => Ok(()),
                AssertionKind::WordBoundary => self.replace(&assertion.span, r"(?-u:\b)"),
                AssertionKind::NotWordBoundary => self.replace(&assertion.span, r"(?-u:\B)"),
                _ => Err(Reason::UnknownEscape),
            },
            Ast::Repetition(repetition) => {
                let is_spaced = self.text(&repetition.op.span).contains(char::is_whitespace);
                require(!is_spaced, Reason::SpacedCount)?;
                let is_atom = !matches!(*repetition.ast, Ast::Repetition(_) | Ast::Assertion(_));
                require(is_atom, Reason::NothingToRepeat)
            }
            Ast::Group(group) => match &group.kind {
                GroupKind::CaptureIndex(_) => Ok(()),
                GroupKind::NonCapturing(flags) => {
                    require(flags.items.is_empty(), Reason::InlineFlags)
                }
                GroupKind::CaptureName {
                    starts_with_p,
                    name,
                } => {
                    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_';
                    let is_portable = !starts_with_p && name.name.chars().all(is_plain);
                    require(is_portable, Reason::GroupName)
                }
            },
            Ast::Empty(_) | Ast::ClassBracketed(_) | Ast::Alternation(_) | Ast::Concat(_) => Ok(()),
        }
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Reason> {
        match item {
            ClassSetItem::Empty(_) | ClassSetItem::Union(_) => Ok(()),
            ClassSetItem::Literal(member) => self.member(member),
            ClassSetItem::Range(range) => self.member(&range.start).and(self.member(&range.end)),
            ClassSetItem::Perl(class) => self.shorthand(class),
            ClassSetItem::Unicode(class) => property(class),
            ClassSetItem::Ascii(_) | ClassSetItem::Bracketed(_) => Err(Reason::ClassOperator),
        }
    }

    fn visit_class_set_binary_op_pre(&mut self, _: &ast::ClassSetBinaryOp) -> Result<(), Reason> {
        Err(Reason::ClassOperator)
    }
}

fn literal(literal: &Literal) -> Result<(), Reason> {
    match &literal.kind {
        LiteralKind::Verbatim => require(!"]}".contains(literal.c), Reason::LoneBracket),
        LiteralKind::Meta | LiteralKind::Superfluous => require(
            r"^$\.*+?()[]{}|/".contains(literal.c),
            Reason::UnknownEscape,
        ),
        LiteralKind::Special(kind) => {
            require(*kind != SpecialLiteralKind::Bell, Reason::UnknownEscape)
        }
        LiteralKind::HexFixed(HexLiteralKind::X | HexLiteralKind::UnicodeShort)
        | LiteralKind::HexBrace(HexLiteralKind::UnicodeShort) => Ok(()),
        _ => Err(Reason::UnknownEscape),
    }
}

fn property(class: &ClassUnicode) -> Result<(), Reason> {
    let is_category = matches!(
        &class.kind,
        ClassUnicodeKind::Named(name) if CATEGORIES.split(' ').any(|category| category == name)
    );
    require(is_category, Reason::Property)
}

fn require(holds: bool, otherwise: Reason) -> Result<(), Reason> {
    holds.then_some(()).ok_or(otherwise)
}
