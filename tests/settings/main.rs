//! Settings from every layer.

#![cfg(feature = "settings")]

mod deprecated;
mod describe;
mod dotenv;
mod expansion;
mod files;
mod flags;
mod formats;
mod growth;
mod items;
mod layers;
mod lines;
mod nesting;
mod params;
mod secrets;
mod sensitive;
mod variables;
mod variants;
mod yaml;

use std::fmt::Debug;
use std::path::PathBuf;

use tempfile::TempDir;
use typefence::settings::{Loaded, Loader};
use typefence::{Boundary, Errors};

fn load<T: Boundary>(vars: &[(&str, &str)]) -> Result<Loaded<T>, Errors> {
    Loader::new().vars(vars.iter().copied()).load()
}

fn problems(result: Result<impl Debug, Errors>) -> Vec<String> {
    result
        .unwrap_err()
        .iter()
        .map(ToString::to_string)
        .collect()
}

/// A directory for one test's files.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    /// A loader of one file, which is a `.env` if it is named so.
    fn loader<T: Boundary>(&self, name: &str, content: impl AsRef<[u8]>) -> Loader<T> {
        match name {
            ".env" => Loader::new().dotenv(self.write(name, content)),
            _ => Loader::new().file(self.write(name, content)),
        }
    }

    /// The text with this directory left out of its paths.
    fn relative(&self, text: &str) -> String {
        text.replace(self.path("").to_str().unwrap(), "")
    }

    fn problems<T: Boundary>(&self, loader: Loader<T>) -> Vec<String> {
        let problems = problems(loader.load());
        problems.iter().map(|line| self.relative(line)).collect()
    }

    fn report<T: Boundary>(&self, loader: Loader<T>) -> String {
        self.relative(&loader.load().unwrap().report())
    }
}
