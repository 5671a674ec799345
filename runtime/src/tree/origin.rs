use std::sync::Arc;

use crate::error::Error;

/// Where a value came from: a file, a flag or a row, and perhaps a line. A clone shares the name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    place: Arc<str>,
    line: Option<usize>,
}

impl Origin {
    /// The place of this name, as an error will show it.
    pub fn new(place: impl AsRef<str>) -> Self {
        let place = place.as_ref().into();
        Self { place, line: None }
    }

    /// One line of the place, counted from 1.
    #[must_use]
    pub fn with_line(&self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self.clone()
        }
    }

    /// The name of the place.
    #[must_use]
    pub fn place(&self) -> &str {
        &self.place
    }

    /// The line.
    #[must_use]
    pub const fn line(&self) -> Option<usize> {
        self.line
    }

    pub(super) fn attach(&self, error: Error) -> Error {
        let error = error.with_origin(&self.place);
        self.line.into_iter().fold(error, Error::with_line)
    }
}
