//! Reads the start of a JSON text, in as many pieces as it comes.
//!
//! Each character is looked at once, so the time is linear in the length of the text.

use std::mem;

use serde::de::IgnoredAny;

use crate::tree::{Node, Tree};

/// A parser refuses deeper input by default, and the code that walks a tree recurses.
const MAX_DEPTH: usize = 128;

/// The value that the start of a JSON text holds.
///
/// Reading stops at the end of the value or at the first syntax error, and keeps what came before.
pub(super) struct Prefix {
    /// The lists and objects that have not been closed, from the outermost.
    containers: Vec<Container>,
    state: State,
    has_stopped: bool,
}

enum Container {
    List(Vec<Tree>),
    /// The members that are whole, and the key of the one after them.
    Object(Vec<(String, Tree)>, String),
}

/// What comes next.
enum State {
    /// A value, or the end of a list that is still empty.
    Value,
    /// A key, or the end of an object that is still empty.
    Key,
    Colon,
    /// A comma, or the end of the container.
    Comma,
    /// More of a key.
    InKey(Text),
    /// More of a string.
    InText(Text),
    /// More of a number, `true`, `false` or `null`.
    InWord(String),
    /// Nothing, since this is the whole value.
    End(Tree),
}

/// The start of a string.
#[derive(Default)]
struct Text {
    decoded: String,
    /// An escape that is not whole yet, with its backslash.
    escape: String,
}

impl Prefix {
    pub fn new() -> Self {
        Self {
            containers: Vec::new(),
            state: State::Value,
            has_stopped: false,
        }
    }

    /// Reads the next piece of the text.
    pub fn push(&mut self, piece: &str) {
        self.has_stopped = self.has_stopped || piece.chars().any(|c| self.read(c).is_none());
    }

    /// The value so far, if one has begun.
    ///
    /// It holds the start of a string. It holds no number that may go on, and no key whose value
    /// has not begun.
    pub fn tree(&self) -> Option<Tree> {
        let innermost = match &self.state {
            State::End(tree) => Some(tree.clone()),
            State::InText(text) => Some(Node::Text(text.decoded.clone()).into()),
            _ => None,
        };
        self.containers.iter().rfold(innermost, |last, container| {
            Some(Tree::new(match container {
                Container::List(items) => Node::List(items.iter().cloned().chain(last).collect()),
                Container::Object(members, key) => {
                    let last = last.map(|value| (key.clone(), value));
                    Node::Object(members.iter().cloned().chain(last).collect())
                }
            }))
        })
    }

    /// How many levels of [`tree`](Self::tree) are unfinished: the root, its last member, and so on.
    pub fn open(&self) -> usize {
        self.containers.len() + usize::from(matches!(self.state, State::InText(_)))
    }

    /// Gives `None` if the character cannot come here.
    fn read(&mut self, c: char) -> Option<()> {
        let is_space = matches!(c, ' ' | '\t' | '\n' | '\r');
        match (&mut self.state, c) {
            (State::InKey(key), '"') if key.escape.is_empty() => {
                if let Some(Container::Object(_, next_key)) = self.containers.last_mut() {
                    *next_key = mem::take(&mut key.decoded);
                }
                self.state = State::Colon;
            }
            (State::InText(text), '"') if text.escape.is_empty() => {
                let text = mem::take(&mut text.decoded);
                self.add(Node::Text(text));
            }
            (State::InKey(text) | State::InText(text), _) => text.read(c)?,
            (State::InWord(word), _) if is_space || matches!(c, ',' | ']' | '}') => {
                // No other kind of value is left that starts without a quote or a bracket.
                serde_json::from_str::<IgnoredAny>(word).ok()?;
                let digits = mem::take(word);
                self.add(digits.parse().map_or(Node::Digits(digits), Node::Integer));
                self.read(c)?;
            }
            (State::InWord(word), _) => {
                word.push(c);
                match word.as_str() {
                    "true" => self.add(Node::Boolean(true)),
                    "false" => self.add(Node::Boolean(false)),
                    "null" => self.add(Node::Null),
                    _ => {}
                }
            }
            _ if is_space => {}
            (State::Value, '"') => self.state = State::InText(Text::default()),
            (State::Value, '[') => self.begin(Container::List(Vec::new()))?,
            (State::Value, '{') => self.begin(Container::Object(Vec::new(), String::new()))?,
            (State::Value, '-' | '0'..='9' | 't' | 'f' | 'n') => {
                self.state = State::InWord(c.into())
            }
            (State::Key, '"') => self.state = State::InKey(Text::default()),
            (State::Colon, ':') => self.state = State::Value,
            (State::Comma, ',') => self.state = self.containers.last()?.expects(),
            (_, ']' | '}') => self.close(c)?,
            _ => return None,
        }
        Some(())
    }

    fn begin(&mut self, container: Container) -> Option<()> {
        self.state = container.expects();
        self.containers.push(container);
        if self.containers.len() > MAX_DEPTH {
            // The whole value will be refused, so no part of it is worth keeping.
            self.containers.clear();
            return None;
        }
        Some(())
    }

    fn close(&mut self, bracket: char) -> Option<()> {
        let node = match (self.containers.last_mut()?, bracket, &self.state) {
            (Container::List(items), ']', State::Comma) => Node::List(mem::take(items)),
            (Container::List(items), ']', State::Value) if items.is_empty() => Node::List(vec![]),
            (Container::Object(all, _), '}', State::Comma) => Node::Object(mem::take(all)),
            (Container::Object(all, _), '}', State::Key) if all.is_empty() => Node::Object(vec![]),
            _ => return None,
        };
        self.containers.pop();
        self.add(node);
        Some(())
    }

    /// Puts a whole value in its place.
    fn add(&mut self, node: Node) {
        self.state = State::Comma;
        match self.containers.last_mut() {
            Some(Container::List(items)) => items.push(node.into()),
            Some(Container::Object(members, key)) => members.push((mem::take(key), node.into())),
            None => self.state = State::End(node.into()),
        }
    }
}

impl Container {
    /// What each member starts with.
    fn expects(&self) -> State {
        match self {
            Self::List(_) => State::Value,
            Self::Object(..) => State::Key,
        }
    }
}

impl Text {
    /// Takes any character but the closing quote. Gives `None` if it cannot come here.
    fn read(&mut self, c: char) -> Option<()> {
        if self.escape.is_empty() && c != '\\' {
            return (c >= ' ').then(|| self.decoded.push(c));
        }
        self.escape.push(c);
        let length = match self.escape.as_bytes() {
            // The first half of a surrogate pair is no character without the second.
            [
                _,
                b'u',
                b'd' | b'D',
                b'8' | b'9' | b'a' | b'b' | b'A' | b'B',
                ..,
            ] => 12,
            [_, b'u', ..] => 6,
            _ => 2,
        };
        if self.escape.len() >= length {
            let quoted = format!("\"{}\"", mem::take(&mut self.escape));
            self.decoded += &serde_json::from_str::<String>(&quoted).ok()?;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn read<'p>(pieces: impl IntoIterator<Item = &'p str>) -> (Option<Value>, usize) {
        let mut prefix = Prefix::new();
        pieces.into_iter().for_each(|piece| prefix.push(piece));
        (prefix.tree().map(Tree::into_json), prefix.open())
    }

    #[test]
    fn it_holds_what_has_begun_and_counts_the_open_levels() {
        for (text, value, open) in [
            ("[", json!([]), 1),
            ("[1, 2", json!([1]), 1),
            ("[1, 2 ", json!([1, 2]), 1),
            ("[true", json!([true]), 1),
            ("[[], nul", json!([[]]), 1),
            (r#"{"a": 1, "b"#, json!({ "a": 1 }), 1),
            (r#"{"a": {}, "b":"#, json!({ "a": {} }), 1),
            (r#"{"a": [{"b": "c"#, json!({ "a": [{ "b": "c" }] }), 4),
            (r#""a\"#, json!("a"), 1),
            (r#""a\uD83D\uDE0"#, json!("a"), 1),
            (r#"{"a": 1} and more"#, json!({ "a": 1 }), 0),
        ] {
            assert_eq!(read([text]), (Some(value), open), "{text}");
        }
        for text in ["", " ", "12", "fals", "]", &"[".repeat(MAX_DEPTH + 1)] {
            assert_eq!(read([text]), (None, 0), "{text}");
        }
    }

    #[test]
    fn nothing_is_read_past_a_syntax_error() {
        for flaw in [
            ",", ",,", "}", "2", ",01", ",1.", ",+1", ",1e", ",tru", ",'a'", r#",1"a""#, ":",
        ] {
            assert_eq!(
                read(["[1 ", flaw, "]", ",3]"]),
                (Some(json!([1])), 1),
                "{flaw}"
            );
        }
        for flaw in ["}", "b:1", r#""b" 1"#, r#""b":}"#, r#""b"}"#] {
            let expected = (Some(json!({ "a": 1 })), 1);
            assert_eq!(read([r#"{"a":1,"#, flaw, "}"]), expected, "{flaw}");
        }
        for flaw in ["\n", r"\x", r"\é", r"\u12é4", r"\udc00", r"\ud83dabcdef"] {
            assert_eq!(read(["\"a", flaw, "b\""]), (Some(json!("a")), 1), "{flaw}");
        }
    }

    #[test]
    fn where_the_pieces_end_makes_no_difference() {
        let text =
            r#" {"a\n": [-1.5e3, 0, true, false, null, "é\"\\\u00e9\ud83d\ude00"], "": {}} "#;
        assert_eq!(read([text]), (serde_json::from_str(text).ok(), 0));
        for (end, _) in text.char_indices() {
            let start = &text[..end];
            assert_eq!(read(start.split_inclusive(|_| true)), read([start]));
        }
    }

    #[test]
    fn a_number_keeps_its_digits() {
        let mut prefix = Prefix::new();
        prefix.push("0.1000000000000000000001\n");
        let digits = Node::Digits("0.1000000000000000000001".into());
        assert_eq!(prefix.tree(), Some(digits.into()));
    }
}
