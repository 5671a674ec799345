//! `${NAME}` in the values of `.env` files.

use std::collections::HashMap;
use std::ffi::OsString;

use super::dotenv::Value;
use super::fault::{fault, not_utf8};
use crate::{Code, Error, echo};

/// Each line can double the one before it, so what is copied is bounded.
const MAX_MEBIBYTES: usize = 16;
const MAX_DEPTH: usize = 16;

/// The names that a reference can use.
#[derive(Default)]
pub struct VariableExpander {
    definitions: HashMap<String, DefinedValue>,
    copied: usize,
}

struct DefinedValue {
    /// The number of its layer. A name has the value that the highest gives it.
    layer: usize,
    value: Result<Expanded, Fault>,
}

#[derive(Clone, Default)]
pub struct Expanded {
    pub text: String,
    pub holds_secret: bool,
}

impl Expanded {
    pub fn plain(text: String) -> Self {
        let holds_secret = false;
        Self { text, holds_secret }
    }
}

/// Why a line has no value.
#[derive(Clone)]
pub enum Fault {
    Unset(String),
    /// It refers to this name, whose own value cannot be read.
    Unreadable(String),
    /// `$NAME` has no braces, and the name is set. Readers of `.env` disagree on what that means.
    NoBraces,
    /// Its backslashes could be escapes or not.
    Backslash,
    NotUtf8,
    Malformed,
    TooLarge,
}

impl VariableExpander {
    pub fn define_all(&mut self, layer: usize, pairs: impl Iterator<Item = (OsString, OsString)>) {
        for (name, value) in pairs {
            let value = value
                .into_string()
                .map(Expanded::plain)
                .map_err(|_| Fault::NotUtf8);
            self.define(layer, &name.to_string_lossy(), value);
        }
    }

    pub fn define(&mut self, layer: usize, name: &str, value: Result<Expanded, Fault>) {
        if self
            .definitions
            .get(name)
            .is_none_or(|known| known.layer <= layer)
        {
            self.definitions
                .insert(name.to_owned(), DefinedValue { layer, value });
        }
    }

    pub fn expand(
        &mut self,
        value: &Value,
        is_secret: &mut dyn FnMut(&str) -> bool,
    ) -> Result<Expanded, Fault> {
        let mut reader = ValueReader {
            expander: self,
            is_secret,
            value,
            at: 0,
            out: Expanded::default(),
        };
        reader.text(0, true).map(|()| reader.out)
    }
}

fn name(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    &text[..end.unwrap_or(text.len())]
}

struct ValueReader<'a> {
    expander: &'a mut VariableExpander,
    is_secret: &'a mut dyn FnMut(&str) -> bool,
    value: &'a Value,
    at: usize,
    out: Expanded,
}

impl ValueReader<'_> {
    /// Reads to the end, or to the `}` of the enclosing reference. If `is_used` is false, as for
    /// the default of a name that is set, the text is only skipped.
    fn text(&mut self, depth: usize, is_used: bool) -> Result<(), Fault> {
        while let Some(c) = self.value.text[self.at..].chars().next() {
            let is_dollar = c == '$' && self.value.dollars.binary_search(&self.at).is_ok();
            self.at += c.len_utf8();
            if c == '}' && depth > 0 {
                return Ok(());
            } else if is_dollar && self.skip("{") {
                self.reference(depth + 1, is_used)?;
            } else if is_dollar && is_used && self.is_at_set_name() {
                return Err(Fault::NoBraces);
            } else {
                let is_escape = is_dollar && self.skip("${");
                self.out.text.extend(is_used.then_some(c));
                self.out.text.extend((is_used && is_escape).then_some('{'));
            }
        }
        if depth == 0 {
            Ok(())
        } else {
            Err(Fault::Malformed)
        }
    }

    /// Shells set `_`, but `$_` is far more likely to be a part of a password.
    fn is_at_set_name(&self) -> bool {
        let name = name(&self.value.text[self.at..]);
        name != "_" && self.expander.definitions.contains_key(name)
    }

    /// Reads what follows `${`.
    fn reference(&mut self, depth: usize, is_used: bool) -> Result<(), Fault> {
        let name = name(&self.value.text[self.at..]);
        self.at += name.len();
        if name.is_empty() || depth > MAX_DEPTH {
            return Err(Fault::Malformed);
        }
        let refuses_empty = self.skip(":");
        let is_set = self.expander.definitions.get(name).is_some_and(|known| {
            !refuses_empty
                || !known
                    .value
                    .as_ref()
                    .is_ok_and(|value| value.text.is_empty())
        });
        let needs_value = if self.skip("-") {
            self.text(depth, is_used && !is_set)?;
            is_set
        } else if self.skip("+") {
            self.text(depth, is_used && is_set)?;
            false
        } else if self.skip("?") {
            self.text(depth, false)?;
            true
        } else if !refuses_empty && self.skip("}") {
            true
        } else {
            return Err(Fault::Malformed);
        };
        if !(is_used && needs_value) {
            Ok(())
        } else if is_set {
            self.copy(name)
        } else {
            Err(Fault::Unset(name.to_owned()))
        }
    }

    fn copy(&mut self, name: &str) -> Result<(), Fault> {
        let VariableExpander {
            definitions,
            copied,
        } = &mut *self.expander;
        let value = definitions[name]
            .value
            .as_ref()
            .map_err(|fault| match fault {
                Fault::NotUtf8 | Fault::TooLarge => fault.clone(),
                // A name in lower case may be a part of that line's password.
                Fault::Unset(unset) if !unset.contains(char::is_lowercase) => {
                    Fault::Unset(echo::clip(unset))
                }
                _ => Fault::Unreadable(name.to_owned()),
            })?;
        if *copied + value.text.len() > MAX_MEBIBYTES << 20 {
            return Err(Fault::TooLarge);
        }
        *copied += value.text.len();
        self.out.text += &value.text;
        self.out.holds_secret |= value.holds_secret || (self.is_secret)(name);
        Ok(())
    }

    fn skip(&mut self, start: &str) -> bool {
        let is_next = self.value.text[self.at..].starts_with(start);
        self.at += if is_next { start.len() } else { 0 };
        is_next
    }
}

impl Fault {
    /// `is_private` is whether the value may be a password that only looks like a reference.
    pub fn into_error(self, is_private: bool) -> Error {
        let shown = |name: &str| {
            if is_private && name.contains(char::is_lowercase) {
                echo::MASK.to_owned()
            } else {
                echo::clip(name)
            }
        };
        match self {
            Self::Unset(name) => {
                let name = shown(&name);
                let message = format!(
                    "needs ${{{name}}}, which is not set; set it, give a default after `:-`, \
                     or put the value in single quotes"
                );
                fault(Code::Missing, "unset_reference", message).with_param("variable", name)
            }
            Self::Unreadable(name) => {
                let name = shown(&name);
                let message = format!("needs ${{{name}}}, whose own line cannot be expanded");
                fault(Code::Missing, "unreadable_reference", message).with_param("variable", name)
            }
            Self::NoBraces => {
                let message = "has a $NAME with no braces; write ${NAME} to expand it, \
                    or put the value in single quotes to keep it";
                fault(Code::Syntax, "unbraced_reference", message)
            }
            Self::Backslash => {
                let message = "has an escape such as \\n, and also a backslash that starts none; \
                    put the value in single quotes, or double each backslash that is meant";
                fault(Code::Syntax, "ambiguous_backslash", message)
            }
            Self::NotUtf8 => not_utf8(),
            Self::Malformed => {
                let message = "has a `${` that starts no ${NAME} or ${NAME:-default}; \
                    to keep it, put the value in single quotes";
                fault(Code::Syntax, "malformed_reference", message)
            }
            Self::TooLarge => {
                let message = format!("takes the expanded text past {MAX_MEBIBYTES} MiB");
                fault(Code::Limit, "expansion_limit", message)
                    .with_param("limit", MAX_MEBIBYTES << 20)
            }
        }
    }
}
