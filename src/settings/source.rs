//! Reading files, within a limit.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{Code, Error};

const MAX_MEBIBYTES: u64 = 1;

/// The text of a file, without its byte order mark, or `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<String>, Error> {
    let (limit, mut bytes) = (MAX_MEBIBYTES << 20, Vec::new());
    let size = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    let Some(size) = found(size, path)? else {
        return Ok(None);
    };
    if size as u64 > limit {
        let message = format!("must be at most {MAX_MEBIBYTES} MiB long");
        return Err(fault(path, Code::Limit, message));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let at = position(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        let message = format!("invalid UTF-8 at {at}; save the file as UTF-8");
        return Err(fault(path, Code::Syntax, message));
    }
    Ok(Some(text.into_owned()))
}

/// The files in a directory, in order, or `None` if there is no such directory.
pub fn list(directory: &Path) -> Result<Option<Vec<PathBuf>>, Error> {
    let files = fs::read_dir(directory).and_then(|entries| {
        let paths = entries.map(|entry| Ok(entry?.path()));
        let mut files = paths.collect::<io::Result<Vec<_>>>()?;
        files.retain(|path| !path.is_dir());
        files.sort();
        Ok(files)
    });
    found(files, directory)
}

/// A problem with a whole file.
pub fn fault(path: &Path, code: Code, message: impl Into<String>) -> Error {
    Error::new(code, message).with_origin(&path.to_string_lossy())
}

/// The line and column of a byte.
pub fn position(text: &str, offset: usize) -> String {
    let before = text.get(..offset).unwrap_or(text);
    let line = before.split('\n').count();
    let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
    format!("line {line}, column {column}")
}

fn found<T>(result: io::Result<T>, path: &Path) -> Result<Option<T>, Error> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(fault(
            path,
            Code::Missing,
            format!("cannot be read: {error}"),
        )),
    }
}
