//! `${NAME}` in the values of `.env` files.

use std::collections::HashMap;
use std::ffi::OsString;

use super::dotenv::Value;
use super::fault::fault;
use crate::{Code, Error, echo};

/// Each line can double the one before it, so what is copied is bounded.
const MAX_MEBIBYTES: usize = 16;
const MAX_DEPTH: usize = 16;

/// The names that a reference can use.
#[derive(Default)]
pub struct Expander {
    definitions: HashMap<String, Definition>,
    copied: usize,
}

struct Definition {
    /// The number of its layer. A name has the value that the highest gives it.
    layer: usize,
    /// `None` if it is not UTF-8.
    value: Option<Expanded>,
}

#[derive(Clone, Default)]
pub struct Expanded {
    pub text: String,
    pub holds_secret: bool,
}

pub enum Fault {
    Unset(String),
    NotUtf8,
    Malformed,
    TooLarge,
}

impl Expander {
    pub fn define_all(&mut self, layer: usize, pairs: impl Iterator<Item = (OsString, OsString)>) {
        for (name, value) in pairs {
            let value = value.into_string().ok().map(|text| Expanded {
                text,
                holds_secret: false,
            });
            self.define(layer, &name.to_string_lossy(), value);
        }
    }

    pub fn define(&mut self, layer: usize, name: &str, value: Option<Expanded>) {
        if (self.definitions.get(name)).is_none_or(|known| known.layer <= layer) {
            (self.definitions).insert(name.to_owned(), Definition { layer, value });
        }
    }

    pub fn expand(
        &mut self,
        value: &Value,
        is_secret: &mut dyn FnMut(&str) -> bool,
    ) -> Result<Expanded, Fault> {
        let mut reader = Reader {
            expander: self,
            is_secret,
            value,
            at: 0,
            out: Expanded::default(),
        };
        reader.text(0, true).map(|()| reader.out)
    }

    /// Whether the value has a `$NAME` that would be expanded if it had braces.
    pub fn lacks_braces(&self, value: &Value) -> bool {
        let mut names = value.dollars.iter().map(|at| name(&value.text[at + 1..]));
        names.any(|name| self.definitions.contains_key(name))
    }
}

/// Whether the value has anything to expand.
pub fn has_reference(value: &Value) -> bool {
    let mut rests = value.dollars.iter().map(|at| &value.text[at + 1..]);
    rests.any(|rest| rest.starts_with('{'))
}

fn name(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    &text[..end.unwrap_or(text.len())]
}

struct Reader<'a> {
    expander: &'a mut Expander,
    is_secret: &'a mut dyn FnMut(&str) -> bool,
    value: &'a Value,
    at: usize,
    out: Expanded,
}

impl Reader<'_> {
    /// Reads to the end, or to the `}` of the enclosing reference. Text that is not `is_used`,
    /// such as the default of a name that is set, is only passed over.
    fn text(&mut self, depth: usize, is_used: bool) -> Result<(), Fault> {
        while let Some(c) = self.value.text[self.at..].chars().next() {
            let is_dollar = c == '$' && self.value.dollars.binary_search(&self.at).is_ok();
            self.at += c.len_utf8();
            if c == '}' && depth > 0 {
                return Ok(());
            } else if is_dollar && self.skip("{") {
                self.reference(depth + 1, is_used)?;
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

    /// Reads what follows `${`.
    fn reference(&mut self, depth: usize, is_used: bool) -> Result<(), Fault> {
        let name = name(&self.value.text[self.at..]);
        self.at += name.len();
        if name.is_empty() || depth > MAX_DEPTH {
            return Err(Fault::Malformed);
        }
        let refuses_empty = self.skip(":");
        let is_set = self.expander.definitions.get(name).is_some_and(|known| {
            !refuses_empty || (known.value.as_ref()).is_none_or(|value| !value.text.is_empty())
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
        match is_used && needs_value {
            true if is_set => self.copy(name),
            true => Err(Fault::Unset(name.to_owned())),
            false => Ok(()),
        }
    }

    fn copy(&mut self, name: &str) -> Result<(), Fault> {
        let Expander {
            definitions,
            copied,
        } = &mut *self.expander;
        let value = definitions[name].value.as_ref().ok_or(Fault::NotUtf8)?;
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
        match self {
            Self::Unset(name) => {
                let is_hidden = is_private && name.contains(char::is_lowercase);
                let name = if is_hidden {
                    echo::MASK.to_owned()
                } else {
                    echo::clip(&name)
                };
                let message = format!(
                    "needs ${{{name}}}, which is not set; set it, or give a default after `:-`"
                );
                fault(Code::Missing, "unset_reference", message).with_param("variable", name)
            }
            Self::NotUtf8 => fault(Code::Syntax, "not_utf8", "must be UTF-8 text"),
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
