//! Reads ECMA-262 syntax, and the Rust spellings that have one clear meaning.

use super::ast::{Branch, Lookahead, Quantifier, RegexNode};
use super::budget::{Budget, TOO_BIG};
use super::class::{Class, ClassMember};
use super::cursor::Cursor;
use super::escape;
use super::fold::CaseFolder;

/// Keeps every later recursion shallow, and the printed regex within the `regex` crate's limit.
const MAX_DEPTH: usize = 50;
const STEPS_PER_BYTE: usize = 100;

pub fn parse(source: &str, budget: &Budget) -> Result<Vec<Branch>, String> {
    budget.spend(source.len().saturating_mul(STEPS_PER_BYTE))?;
    // The flag may stand on either side of the first anchor.
    let without_flag = ["", "^", r"\A"].iter().find_map(|anchor| {
        let rest = source.strip_prefix(anchor)?.strip_prefix("(?i)")?;
        Some(format!("{anchor}{rest}"))
    });
    let mut parser = Parser {
        cursor: Cursor::new(without_flag.as_deref().unwrap_or(source)),
        folder: without_flag.is_some().then(CaseFolder::default),
        budget,
    };
    let branches = parser.branches(0)?;
    if parser.cursor.is_at(")") {
        return Err(r"`)` closes no group; write `\)` for the character".into());
    }
    Ok(branches)
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    /// Set under `(?i)`.
    folder: Option<CaseFolder>,
    budget: &'a Budget,
}

impl Parser<'_> {
    fn branches(&mut self, depth: usize) -> Result<Vec<Branch>, String> {
        let mut branches = vec![self.branch(depth)?];
        while self.cursor.eat("|") {
            branches.push(self.branch(depth)?);
        }
        Ok(branches)
    }

    fn branch(&mut self, depth: usize) -> Result<Branch, String> {
        let mut nodes = Vec::new();
        while let Some(next) = self.cursor.peek().filter(|c| !matches!(c, '|' | ')')) {
            let node = match self.quantifier()? {
                Some(quantifier) => repeat(nodes.pop(), quantifier)?,
                None => self.atom(next, depth)?,
            };
            nodes.push(node);
        }
        Ok(nodes)
    }

    fn atom(&mut self, first: char, depth: usize) -> Result<RegexNode, String> {
        self.cursor.take();
        Ok(match first {
            '^' => RegexNode::Start,
            '$' => RegexNode::End,
            '.' => RegexNode::Class(Class::dot()),
            '(' => self.group(depth + 1)?,
            '[' => RegexNode::Class(self.class()?),
            ']' | '}' => {
                return Err(format!(
                    r"`{first}` closes nothing; write `\{first}` for the character"
                ));
            }
            '\\' if self.cursor.eat("A") => RegexNode::Start,
            '\\' if self.cursor.eat("z") => RegexNode::End,
            '\\' => match escape::parse(&mut self.cursor, self.budget)? {
                ClassMember::Char(literal) => self.literal(literal)?,
                member => RegexNode::Class(self.class_of(vec![member], false)?),
            },
            literal => self.literal(literal)?,
        })
    }

    fn literal(&self, literal: char) -> Result<RegexNode, String> {
        if let Some(folder) = &self.folder {
            let cases = folder.class(vec![ClassMember::Char(literal)], false, self.budget)?;
            if cases.members.len() > 1 {
                return Ok(RegexNode::Class(cases));
            }
        }
        Ok(RegexNode::Literal(literal))
    }

    fn class_of(&self, members: Vec<ClassMember>, negated: bool) -> Result<Class, String> {
        match &self.folder {
            Some(folder) => folder.class(members, negated, self.budget),
            None => Ok(Class::new(members, negated)),
        }
    }

    fn quantifier(&mut self) -> Result<Option<Quantifier>, String> {
        let start = self.cursor;
        let mut ahead = start;
        let (min, max) = match ahead.take() {
            Some('*') => (0, None),
            Some('+') => (1, None),
            Some('?') => (0, Some(1)),
            Some('{') => counts(&mut ahead)?,
            _ => return Ok(None),
        };
        let spelling = ahead.since(start).to_owned();
        if let Some(max) = max.filter(|&max| max < min) {
            return Err(format!(
                "`{spelling}` counts backwards; write `{{{max},{min}}}`"
            ));
        }
        self.cursor = ahead;
        // Laziness changes where a search stops, never whether the whole text matches.
        self.cursor.eat("?");
        Ok(Some(Quantifier { min, max, spelling }))
    }

    fn group(&mut self, depth: usize) -> Result<RegexNode, String> {
        if depth > MAX_DEPTH {
            return Err(format!(
                "groups are nested more than {MAX_DEPTH} deep; remove those that are not needed"
            ));
        }
        let negated = self.cursor.eat("?!");
        if negated || self.cursor.eat("?=") {
            let branches = self.rest_of_group(depth)?;
            return Ok(RegexNode::Lookahead(Lookahead { negated, branches }));
        }
        let opening = self.group_opening()?;
        let branches = self.rest_of_group(depth)?;
        Ok(RegexNode::Group { opening, branches })
    }

    fn rest_of_group(&mut self, depth: usize) -> Result<Vec<Branch>, String> {
        let branches = self.branches(depth)?;
        if !self.cursor.eat(")") {
            return Err(r"`(` is never closed; add `)`, or write `\(` for the character".into());
        }
        Ok(branches)
    }

    fn group_opening(&mut self) -> Result<&'static str, String> {
        let cursor = &mut self.cursor;
        if !cursor.eat("?") {
            return Ok("(");
        }
        if cursor.eat(":") {
            return Ok("(?:");
        }
        if let Some(kind) = ["<=", "<!"].iter().find(|kind| cursor.is_at(kind)) {
            return Err(format!(
                "a lookbehind such as `(?{kind}` is not supported; \
                 test that condition in a `check` function"
            ));
        }
        if cursor.is_at("P=") {
            return Err(escape::BACKREFERENCE.into());
        }
        if cursor.eat("<") || cursor.eat("P<") {
            let name = cursor.take_while(|c| c.is_alphanumeric() || matches!(c, '_' | '$'));
            if name.is_empty() || !cursor.eat(">") {
                return Err("this group's name is malformed; write `(?<name>..)` or `(..)`".into());
            }
            return Ok("(");
        }
        let fix = match cursor.take_while(|c| "imsuxRU-".contains(c)) {
            "" => return Err("`(?` starts no known group; write `(?:..)` or `(..)`".into()),
            flags if flags.contains('i') => {
                return Err(
                    "the only inline flag is one `(?i)` at the start of a pattern; \
                            write it there, or list both cases as in `[a-zA-Z]`"
                        .into(),
                );
            }
            flags if flags.contains('s') => r"write `[\s\S]` for any character",
            _ => "write the pattern without them",
        };
        Err(format!("a JSON Schema pattern has no inline flags; {fix}"))
    }

    fn class(&mut self) -> Result<Class, String> {
        self.refuse_posix_class()?;
        let negated = self.cursor.eat("^");
        let mut members = Vec::new();
        while !self.cursor.eat("]") {
            members.push(self.range_or_member()?);
        }
        let class = self.class_of(members, negated)?;
        if class.set.ranges().is_empty() {
            return Err(
                r"a class here matches nothing; list its characters, and write `\]` for a bracket"
                    .into(),
            );
        }
        Ok(class)
    }

    fn range_or_member(&mut self) -> Result<ClassMember, String> {
        let start = self.cursor;
        let first = self.member()?;
        self.refuse_set_operation("--")?;
        if self.cursor.is_at("-]") || !self.cursor.eat("-") {
            return Ok(first);
        }
        let last = self.member()?;
        let range = self.cursor.since(start);
        match (first, last) {
            (ClassMember::Char(first), ClassMember::Char(last)) if first <= last => {
                Ok(ClassMember::Range(first, last))
            }
            (ClassMember::Char(_), ClassMember::Char(_)) => Err(format!(
                r"the range `{range}` runs backwards; swap its ends, or write `\-` for a hyphen"
            )),
            _ => Err(format!(
                r"the range `{range}` has a class at one end; write `\-` for a hyphen"
            )),
        }
    }

    fn member(&mut self) -> Result<ClassMember, String> {
        for operator in ["&&", "--", "~~"] {
            self.refuse_set_operation(operator)?;
        }
        match self.cursor.take() {
            None => Err(r"`[` is never closed; add `]`, or write `\[` for the character".into()),
            Some('[') => {
                self.refuse_posix_class()?;
                Err(r"classes cannot be nested; merge them, or write `\[` for the character".into())
            }
            Some('\\') if self.cursor.eat("b") => Ok(ClassMember::Char('\x08')),
            Some('\\') => escape::parse(&mut self.cursor, self.budget),
            Some(literal) => Ok(ClassMember::Char(literal)),
        }
    }

    fn refuse_set_operation(&self, operator: &str) -> Result<(), String> {
        if !self.cursor.is_at(operator) {
            return Ok(());
        }
        let symbol = &operator[..1];
        Err(format!(
            "a JSON Schema pattern has no class operation `{operator}`; \
             list the characters that remain, or write `\\{symbol}` for the character"
        ))
    }

    /// Looks for the rest of `[:name:]`.
    fn refuse_posix_class(&self) -> Result<(), String> {
        let mut ahead = self.cursor;
        if !ahead.eat(":") {
            return Ok(());
        }
        let name = ahead.take_while(|c| c.is_ascii_lowercase() || c == '^');
        if name.is_empty() || !ahead.eat(":]") {
            return Ok(());
        }
        let fix = match name {
            "alnum" => "write `[A-Za-z0-9]`",
            "alpha" => "write `[A-Za-z]`",
            "digit" => "write `[0-9]`",
            "lower" => "write `[a-z]`",
            "upper" => "write `[A-Z]`",
            "xdigit" => "write `[0-9A-Fa-f]`",
            _ => "list its characters",
        };
        Err(format!(
            "a JSON Schema pattern has no POSIX class `[:{name}:]`; {fix}"
        ))
    }
}

/// Reads the rest of `{n}`, `{n,}` or `{n,m}`.
fn counts(cursor: &mut Cursor) -> Result<(u16, Option<u16>), String> {
    let min = count(cursor)?;
    let max = if cursor.eat(",") { count(cursor)? } else { min };
    match (min, max, cursor.eat("}")) {
        (Some(min), max, true) => Ok((min, max)),
        (None, Some(max), true) => Err(format!("`{{,{max}}}` has no minimum; write `{{0,{max}}}`")),
        _ => Err(
            r"`{` starts no count; write `{2}`, `{2,}` or `{2,5}`, or `\{` for the character"
                .into(),
        ),
    }
}

fn count(cursor: &mut Cursor) -> Result<Option<u16>, String> {
    match cursor.take_while(|c| c.is_ascii_digit()) {
        "" => Ok(None),
        digits => digits.parse().map(Some).map_err(|_| TOO_BIG.into()),
    }
}

fn repeat(node: Option<RegexNode>, quantifier: Quantifier) -> Result<RegexNode, String> {
    let spelling = &quantifier.spelling;
    match node {
        None | Some(RegexNode::Start | RegexNode::End) => Err(format!(
            r"`{spelling}` has nothing to repeat; put it after a character, class or group, or write `\{}` for the character",
            &spelling[..1]
        )),
        Some(RegexNode::Repeat(..)) => Err(format!(
            "`{spelling}` follows another quantifier; remove it, or put what it repeats in a group"
        )),
        Some(node) => Ok(RegexNode::Repeat(Box::new(node), quantifier)),
    }
}
