//! TypeScript as a tree, and its layout: what fits stays on one line, and the rest is indented.

use std::collections::BTreeSet;

const WIDTH: usize = 100;

#[derive(Clone)]
pub enum Code {
    Text(String),
    /// The name of a function in `helpers.ts`, which the module must then hold.
    Helper(&'static str),
    /// Parts with nothing between them.
    Run(Vec<Code>),
    List(Brackets, Vec<Item>),
    /// The members of an interface, each on a line of its own.
    Interface(Vec<Item>),
    Call(Box<Code>, Vec<Code>),
    /// A value, and then its method calls.
    Chain(Box<Code>, Vec<Code>),
    Union(Vec<Item>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Brackets {
    Arguments,
    Array,
    Object,
    /// The braces of a type, whose members end in semicolons.
    Members,
}

/// Code, and the lines that stand above it.
#[derive(Clone)]
pub struct Item {
    pub comment: Vec<String>,
    pub code: Code,
}

/// Joins strings and code.
macro_rules! code {
    ($($part:expr),* $(,)?) => {
        $crate::code::Code::Run(vec![$($crate::code::Code::from($part)),*])
    };
}
pub(crate) use code;

impl Code {
    pub fn call(function: impl Into<Self>, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::Call(Box::new(function.into()), Vec::from_iter(arguments))
    }

    pub fn helper(name: &'static str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::call(Self::Helper(name), arguments)
    }

    pub fn method(self, name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        let (receiver, mut calls) = match self {
            Self::Chain(receiver, calls) => (receiver, calls),
            receiver => (Box::new(receiver), Vec::new()),
        };
        calls.push(Self::call(format!(".{name}"), arguments));
        Self::Chain(receiver, calls)
    }

    /// Adds one of Zod's checks, to the last call if that is `.check(..)` too.
    pub fn check(mut self, check: Self) -> Self {
        if let Self::Chain(_, calls) = &mut self
            && let Some(Self::Call(function, checks)) = calls.last_mut()
            && matches!(&**function, Self::Text(name) if name == ".check")
        {
            checks.push(check);
            return self;
        }
        self.method("check", [check])
    }

    pub fn list(brackets: Brackets, items: impl IntoIterator<Item: Into<Item>>) -> Self {
        Self::List(brackets, items.into_iter().map(Into::into).collect())
    }

    /// One union of these members, and of the members of those that are unions.
    pub fn union(members: impl IntoIterator<Item: Into<Item>>) -> Self {
        let mut all: Vec<Item> = Vec::new();
        for Item { comment, code } in members.into_iter().map(Into::into) {
            match code {
                Self::Union(mut inner) => {
                    inner[0].comment.splice(..0, comment);
                    all.extend(inner);
                }
                code => all.push(Item { comment, code }),
            }
        }
        let mut seen = BTreeSet::new();
        all.retain(|member| member.code.one_line().is_none_or(|line| seen.insert(line)));
        match &all[..] {
            [] => "never".into(),
            [only] if only.comment.is_empty() => only.code.clone(),
            _ => Self::Union(all),
        }
    }

    /// The code as the operand of `[]` or `&`.
    pub fn grouped(self) -> Self {
        match self {
            Self::Union(_) => code!["(", self, ")"],
            _ => self,
        }
    }

    pub fn add_helpers_to(&self, used: &mut BTreeSet<&'static str>) {
        match self {
            Self::Text(_) => {}
            Self::Helper(name) => _ = used.insert(name),
            Self::Run(parts) => parts.iter().for_each(|part| part.add_helpers_to(used)),
            Self::List(_, items) | Self::Interface(items) | Self::Union(items) => {
                items.iter().for_each(|item| item.code.add_helpers_to(used));
            }
            Self::Call(first, rest) | Self::Chain(first, rest) => {
                first.add_helpers_to(used);
                rest.iter().for_each(|part| part.add_helpers_to(used));
            }
        }
    }

    /// `None` if it has a comment, or an object that is easier to read with a line for each key.
    fn one_line(&self) -> Option<String> {
        let lines = |parts: &[Self]| parts.iter().map(Self::one_line).collect::<Option<Vec<_>>>();
        let item_lines = |items: &[Item]| {
            let line = |item: &Item| item.code.one_line().filter(|_| item.comment.is_empty());
            items.iter().map(line).collect::<Option<Vec<_>>>()
        };
        Some(match self {
            Self::Text(text) => text.clone(),
            Self::Helper(name) => (*name).into(),
            Self::Run(parts) => lines(parts)?.concat(),
            Self::List(brackets, items) => {
                let [open, separator, close] = brackets.punctuation();
                let inside = item_lines(items)?.join(&format!("{separator} "));
                match items.len() {
                    3.. if open == "{" => return None,
                    1.. if open == "{" => format!("{open} {inside} {close}"),
                    _ => format!("{open}{inside}{close}"),
                }
            }
            Self::Interface(_) => return None,
            Self::Call(function, arguments) => {
                format!("{}({})", function.one_line()?, lines(arguments)?.join(", "))
            }
            Self::Chain(receiver, calls) => receiver.one_line()? + &lines(calls)?.concat(),
            Self::Union(members) => item_lines(members)?.join(" | "),
        })
    }
}

impl Brackets {
    fn punctuation(self) -> [&'static str; 3] {
        match self {
            Self::Arguments => ["(", ",", ")"],
            Self::Array => ["[", ",", "]"],
            Self::Object => ["{", ",", "}"],
            Self::Members => ["{", ";", "}"],
        }
    }
}

impl Item {
    pub fn to_text(&self) -> String {
        let mut page = Page::default();
        page.comment(&self.comment);
        page.write(&self.code);
        page.text
    }
}

#[derive(Default)]
struct Page {
    text: String,
    depth: usize,
}

impl Page {
    fn write(&mut self, code: &Code) {
        if let Some(line) = self.fitted(code) {
            return self.text += &line;
        }
        match code {
            Code::Text(text) => self.text += text,
            Code::Helper(name) => self.text += name,
            Code::Run(parts) => parts.iter().for_each(|part| self.write(part)),
            Code::List(brackets, items) => self.list(*brackets, items),
            Code::Interface(members) => self.list(Brackets::Members, members),
            Code::Call(function, arguments) => self.call(function, arguments),
            Code::Chain(receiver, calls) => self.chain(receiver, calls),
            Code::Union(members) => self.union(members),
        }
    }

    /// The code on one line, if that leaves room for the punctuation after it.
    fn fitted(&self, code: &Code) -> Option<String> {
        let last_line = self.text.rsplit('\n').next().unwrap_or_default();
        let fits = |line: &String| last_line.chars().chain(line.chars()).count() + 2 <= WIDTH;
        code.one_line().filter(fits)
    }

    fn list(&mut self, brackets: Brackets, items: &[Item]) {
        let [open, separator, close] = brackets.punctuation();
        self.text += open;
        if !items.is_empty() {
            self.depth += 1;
            for item in items {
                self.new_line();
                self.comment(&item.comment);
                self.write(&item.code);
                self.text += separator;
            }
            self.depth -= 1;
            self.new_line();
        }
        self.text += close;
    }

    /// A last argument that has lines of its own opens on the line of the call, if there is room.
    fn call(&mut self, function: &Code, arguments: &[Code]) {
        self.write(function);
        let start = self.text.len();
        if let Some((last, before)) = arguments.split_last()
            && (matches!(last, Code::List(..)) || last.one_line().is_none())
        {
            let before = Code::Run(before.iter().map(|it| code![it.clone(), ", "]).collect());
            if let Some(before) = self.fitted(&before) {
                self.write(&code!["(", before, last.clone(), ")"]);
                let first_line = self.text[start..].lines().next().unwrap_or_default();
                if first_line.ends_with(['{', '[']) {
                    return;
                }
                self.text.truncate(start);
            }
        }
        let arguments = Vec::from_iter(arguments.iter().cloned().map(Item::from));
        self.list(Brackets::Arguments, &arguments);
    }

    fn chain(&mut self, receiver: &Code, calls: &[Code]) {
        let has_line_for_each = calls.len() > 1 && self.fitted(receiver).is_some();
        self.write(receiver);
        self.depth += usize::from(has_line_for_each);
        for call in calls {
            if has_line_for_each {
                self.new_line();
            }
            self.write(call);
        }
        self.depth -= usize::from(has_line_for_each);
    }

    fn union(&mut self, members: &[Item]) {
        self.depth += 1;
        for member in members {
            self.new_line();
            self.comment(&member.comment);
            self.text += "| ";
            self.depth += 1;
            self.write(&member.code);
            self.depth -= 1;
        }
        self.depth -= 1;
    }

    fn comment(&mut self, lines: &[String]) {
        for line in lines {
            self.text += line;
            self.new_line();
        }
    }

    fn new_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text += "\n";
        self.text += &"  ".repeat(self.depth);
    }
}

impl From<String> for Code {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Code {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Code> for Item {
    fn from(code: Code) -> Self {
        let comment = Vec::new();
        Self { comment, code }
    }
}
