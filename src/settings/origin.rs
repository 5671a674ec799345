//! Where a value came from.

use std::fmt;
use std::rc::Rc;

use crate::{Error, echo, tree};

/// A name is repeated for each value under it, so a longer one would make the report quadratic.
const MAX_NAME: usize = 256;

#[derive(Clone)]
pub enum Origin {
    Default,
    File(tree::Origin),
    Variable(Rc<Sender>),
    /// A table or a list that only holds what variables set inside it.
    Implied,
}

/// A variable as it was set.
pub struct Sender {
    pub name: String,
    /// The secret file or the `.env` line, unless it is in the environment.
    pub place: Option<Place>,
    /// How many steps lead to the value that it sets.
    pub depth: usize,
    pub stowaway: Option<Stowaway>,
}

/// A secret inside a value whose type is not secret. Such a value is never shown.
#[derive(Clone)]
pub enum Stowaway {
    /// The value seems to run on into the assignment of this variable.
    RunOn(String),
    /// `${..}` put it there.
    Expanded,
}

/// The file that sets a variable.
#[derive(Clone)]
pub struct Place {
    pub file: Rc<str>,
    pub line: Option<usize>,
}

impl Place {
    /// The origin of a variable spells its line, so the error is not asked to show it again.
    pub fn attach(&self, error: Error) -> Error {
        let error = error.with_origin(&self.to_string());
        (self.line.into_iter()).fold(error, |error, line| error.with_param("line", line))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(f, ", line {line}"))
    }
}

impl Origin {
    /// Gives an error the file and the line.
    pub fn attach(&self, error: Error) -> Error {
        match self {
            Self::File(file) => {
                (file.line().into_iter()).fold(error.with_origin(file.place()), Error::with_line)
            }
            Self::Variable(sender) => sender.place.iter().fold(error, |e, place| place.attach(e)),
            Self::Default | Self::Implied => error,
        }
    }

    pub fn sender(&self) -> Option<&Sender> {
        match self {
            Self::Variable(sender) => Some(sender),
            _ => None,
        }
    }

    pub fn stowaway(&self) -> Option<&Stowaway> {
        self.sender()?.stowaway.as_ref()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Default | Self::Implied => "default".to_owned(),
            Self::File(file) => file.place().to_owned(),
            Self::Variable(sender) => locate(&sender.name, sender.place.as_ref()),
        };
        f.write_str(&echo::escape(&text))
    }
}

/// `NAME`, or `NAME in .env, line 3`.
pub fn locate(name: &str, place: Option<&Place>) -> String {
    place.map_or_else(|| name.to_owned(), |place| format!("{name} in {place}"))
}

/// The name, or its start if nobody could have typed it.
pub fn shorten(name: &str) -> String {
    match name.char_indices().nth(MAX_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}
