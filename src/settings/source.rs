//! Reads files, up to a limit on their size. The caller adds the file's name to an error.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::fault::{fault, positioned};
use crate::tree::Origin;
use crate::{Code, Error};

const MAX_MEBIBYTES: u64 = 1;

/// The text of a file, without its byte order mark, or `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<String>, Error> {
    let limit = MAX_MEBIBYTES << 20;
    let mut bytes = Vec::new();
    let size = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    let Some(size) = found(size)? else {
        return Ok(None);
    };
    if size as u64 > limit {
        let message = format!("must be at most {MAX_MEBIBYTES} MiB long");
        return Err(fault(Code::Limit, "too_large", message).with_param("limit", limit));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let at = position(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        let word = |at: &str| format!("invalid UTF-8{at}; save the file as UTF-8");
        return Err(positioned(Code::Syntax, "invalid_utf8", Some(at), word));
    }
    Ok(Some(text.into_owned()))
}

/// The text of a file that holds one value, without the line break that an editor adds.
pub fn read_value(path: &Path) -> Result<String, Error> {
    let text = read(path)?.ok_or_else(absent)?;
    Ok(text.trim_end_matches(['\r', '\n']).to_owned())
}

/// The files in a directory, in order, or `None` if there is no such directory.
pub fn list(directory: &Path) -> Result<Option<Vec<PathBuf>>, Error> {
    found(fs::read_dir(directory).and_then(|entries| {
        let paths = entries.map(|entry| Ok(entry?.path()));
        let mut files = paths.collect::<io::Result<Vec<_>>>()?;
        files.retain(|path| !path.is_dir());
        files.sort();
        Ok(files)
    }))
}

pub fn absent() -> Error {
    fault(Code::Missing, "no_such_file", "does not exist")
}

/// Whether JSON spells a number so. Such a number can keep all its digits, which a float would round.
pub fn is_json_number(text: &str) -> bool {
    text.parse::<serde_json::Number>().is_ok()
}

/// The line and column of a byte.
pub fn position(text: &str, offset: usize) -> (usize, usize) {
    let before = text.get(..offset).unwrap_or(text);
    let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
    (before.split('\n').count(), column)
}

/// Finds the lines of many bytes without counting from the start for each.
pub struct Lines<'a> {
    file: &'a Origin,
    breaks: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &str, file: &'a Origin) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at).collect();
        Self { file, breaks }
    }

    pub fn origin(&self, offset: usize) -> Origin {
        self.file
            .with_line(self.breaks.partition_point(|&at| at < offset) + 1)
    }
}

fn found<T>(result: io::Result<T>) -> Result<Option<T>, Error> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => {
            let message = format!("cannot be read: {error}");
            let fault = fault(Code::Missing, "unreadable_file", message);
            Err(fault.with_param("detail", error.to_string()))
        }
    }
}
