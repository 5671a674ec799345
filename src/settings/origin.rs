//! Where a value came from.

use std::fmt;
use std::rc::Rc;

use super::fault::fault;
use crate::{Code, Error, echo, tree};

/// A name is repeated for each value under it, so a longer one would make the report quadratic.
const MAX_NAME: usize = 256;

#[derive(Clone)]
pub enum SettingOrigin {
    Default,
    File(tree::Origin),
    Variable(Rc<VariableOrigin>),
    /// A table or a list that only holds what variables set inside it.
    Implied,
}

/// The variable that set a value.
pub struct VariableOrigin {
    pub name: String,
    /// The secret file or the `.env` line, unless it is in the environment.
    pub place: Option<FileLocation>,
    /// How many steps lead to the value that it sets.
    pub depth: usize,
    pub masking: Option<Masking>,
}

/// Why a value is never shown, although its type is not secret.
#[derive(Clone)]
pub enum Masking {
    /// The value seems to run on into the assignment of this variable.
    RunOn(String),
    /// `${..}` put a secret in it.
    Expanded,
    /// It is a list that seems to be split inside the password of a URL.
    SplitPassword,
}

impl Masking {
    /// The error to report in place of one that would show the value.
    pub fn error(&self, code: Code) -> Error {
        match self {
            Self::RunOn(variable) => {
                let message = format!(
                    "has a value that runs on into {variable}; close its quote, or start a new line"
                );
                fault(code, "run_on", message).with_param("variable", &**variable)
            }
            Self::Expanded => {
                let message =
                    "is not valid once it is expanded; it holds a secret, so it is not shown";
                fault(code, "invalid_expansion", message)
            }
            Self::SplitPassword => {
                let message = "has a comma inside the password of a URL; write that comma as %2C";
                fault(code, "comma_in_password", message)
            }
        }
    }
}

/// The file that sets a variable.
#[derive(Clone)]
pub struct FileLocation {
    pub file: Rc<str>,
    pub line: Option<usize>,
}

impl FileLocation {
    /// The origin of a variable spells its line, so the error is not asked to show it again.
    pub fn attach(&self, error: Error) -> Error {
        let error = error.with_origin(&self.to_string());
        self.line
            .into_iter()
            .fold(error, |error, line| error.with_param("line", line))
    }
}

impl fmt::Display for FileLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(f, ", line {line}"))
    }
}

impl SettingOrigin {
    /// Gives an error the file and the line.
    pub fn attach(&self, error: Error) -> Error {
        match self {
            Self::File(file) => file
                .line()
                .into_iter()
                .fold(error.with_origin(file.place()), Error::with_line),
            Self::Variable(variable_origin) => variable_origin
                .place
                .iter()
                .fold(error, |e, place| place.attach(e)),
            Self::Default | Self::Implied => error,
        }
    }

    /// The origin as it is displayed, and for a file its line.
    pub fn with_line(&self) -> String {
        match self {
            Self::File(file) => file
                .line()
                .map_or_else(|| self.to_string(), |line| format!("{self}, line {line}")),
            _ => self.to_string(),
        }
    }

    pub fn variable_origin(&self) -> Option<&VariableOrigin> {
        match self {
            Self::Variable(variable_origin) => Some(variable_origin),
            _ => None,
        }
    }

    pub fn masking(&self) -> Option<&Masking> {
        self.variable_origin()?.masking.as_ref()
    }
}

impl fmt::Display for SettingOrigin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Default | Self::Implied => "default".to_owned(),
            Self::File(file) => file.place().to_owned(),
            Self::Variable(variable_origin) => {
                locate(&variable_origin.name, variable_origin.place.as_ref())
            }
        };
        f.write_str(&echo::escape(&text))
    }
}

/// `NAME`, or `NAME in .env, line 3`.
pub fn locate(name: &str, place: Option<&FileLocation>) -> String {
    place.map_or_else(|| name.to_owned(), |place| format!("{name} in {place}"))
}

/// The name, cut short if it is longer than anyone would type.
pub fn shorten(name: &str) -> String {
    match name.char_indices().nth(MAX_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}
