use std::fmt;

use crate::Errors;

/// Why a query gave no values. It displays as the error that it holds.
#[derive(Debug)]
#[non_exhaustive]
pub enum QueryError {
    /// SQLite could not run the statement.
    Sqlite(rusqlite::Error),
    /// Some rows do not fit the type.
    Invalid(Errors),
}

impl From<rusqlite::Error> for QueryError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error)
    }
}

impl From<Errors> for QueryError {
    fn from(errors: Errors) -> Self {
        Self::Invalid(errors)
    }
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(error) => error.fmt(f),
            Self::Invalid(errors) => errors.fmt(f),
        }
    }
}

impl std::error::Error for QueryError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Sqlite(error) => error.source(),
            Self::Invalid(_) => None,
        }
    }
}
