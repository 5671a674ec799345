//! Compiles a module with `tsc`, and runs its schemas under Node.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use typefence::prelude::*;
use typefence::serde_json::{self, Value, json};

/// A copy of `tests/node`, with its packages installed.
static PROJECT: LazyLock<PathBuf> = LazyLock::new(|| {
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("node");
    fs::create_dir_all(&project).unwrap();
    for file in fs::read_dir("tests/node").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), project.join(file.file_name())).unwrap();
    }
    let install = ["ci", "--prefer-offline", "--no-audit", "--ignore-scripts"];
    run(Command::new("npm").args(install).current_dir(&project));
    project
});

/// What Zod made of a value.
#[boundary]
pub struct Parsed {
    pub data: Value,
    pub issues: Vec<Issue>,
}

#[boundary]
pub struct Issue {
    pub path: Vec<Value>,
    pub message: String,
}

pub struct Compiled(PathBuf);

impl Compiled {
    /// `uses` is TypeScript that must compile too, and may import `./api.js`.
    pub fn new(name: &str, module: &str, uses: &str) -> Self {
        let folder = PROJECT.join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("api.ts"), module).unwrap();
        fs::write(folder.join("uses.ts"), uses).unwrap();
        fs::copy(PROJECT.join("tsconfig.json"), folder.join("tsconfig.json")).unwrap();
        run(Command::new(PROJECT.join("node_modules/.bin/tsc")).current_dir(&folder));
        Self(folder)
    }

    /// Parses each value with the schema of the type that is named beside it.
    pub fn parse<'a>(&self, values: impl Iterator<Item = (&'a str, &'a Value)>) -> Vec<Parsed> {
        let lines = Vec::from_iter(values.map(|(name, value)| json!([name, value]).to_string()));
        let input = self.0.join("values.jsonl");
        fs::write(&input, lines.join("\n")).unwrap();
        let mut node = Command::new("node");
        node.arg(PROJECT.join("parse.js"))
            .arg(self.0.join("api.js"));
        let output = run(node.stdin(File::open(input).unwrap()));
        let parsed = Vec::from_iter(
            output
                .lines()
                .map(|line| serde_json::from_str(line).unwrap()),
        );
        assert_eq!(parsed.len(), lines.len());
        parsed
    }
}

fn run(command: &mut Command) -> String {
    let output = command.output().expect("this test needs Node and npm");
    let printed = String::from_utf8(output.stdout).unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success(),
        "{command:?}\n{complaint}\n{printed:.6000}"
    );
    printed
}
