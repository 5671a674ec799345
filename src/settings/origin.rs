//! Where a value came from.

use std::fmt;
use std::rc::Rc;

use crate::echo;

#[derive(Clone)]
pub enum Origin {
    Default,
    File(Rc<str>),
    Variable(Rc<Sender>),
    /// A table that only holds what variables set inside it.
    Implied,
}

/// A variable as it was set.
pub struct Sender {
    pub name: String,
    /// The secret file or the `.env` line, unless it is in the environment.
    pub place: Option<String>,
    /// How many keys lead to the value that it sets.
    pub depth: usize,
}

impl Origin {
    /// The file, or the line in it.
    pub fn place(&self) -> Option<&str> {
        match self {
            Self::File(path) => Some(path),
            Self::Variable(sender) => sender.place.as_deref(),
            Self::Default | Self::Implied => None,
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Default | Self::Implied => "default".to_owned(),
            Self::File(path) => path.to_string(),
            Self::Variable(sender) => locate(&sender.name, sender.place.as_deref()),
        };
        f.write_str(&echo::escape(&text))
    }
}

/// `NAME`, or `NAME in .env, line 3`.
pub fn locate(name: &str, place: Option<&str>) -> String {
    place.map_or_else(|| name.to_owned(), |place| format!("{name} in {place}"))
}
