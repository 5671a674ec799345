//! Instruction counts under callgrind, and wall time.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Instant;
use std::{env, fs};

/// Enough repeats to read about 200 KB.
pub fn repeats(json: &str) -> u32 {
    (200_000 / json.len() as u32).clamp(2, 2000)
}

/// The only function that callgrind counts.
#[inline(never)]
pub fn counted(repeats: u32, call: &dyn Fn()) {
    for _ in 0..repeats {
        call();
    }
}

/// Runs this program again under callgrind, with these arguments, and gives its instructions.
pub fn instructions(arguments: &[&str]) -> f64 {
    let profile = env::temp_dir().join(format!("typefence-callgrind-{}", std::process::id()));
    let status = Command::new("valgrind")
        .args([
            "--quiet",
            "--tool=callgrind",
            "--toggle-collect=*measure::counted*",
        ])
        .arg(format!("--callgrind-out-file={}", profile.display()))
        .arg(env::current_exe().unwrap())
        .args(arguments)
        .status()
        .expect("valgrind must be installed");
    assert!(status.success());
    let text = fs::read_to_string(&profile).unwrap();
    fs::remove_file(profile).unwrap();
    let total = text
        .lines()
        .find_map(|line| line.strip_prefix("totals: "))
        .unwrap();
    total.parse().unwrap()
}

/// The nanoseconds of one call, from one batch.
pub fn nanoseconds(repeats: u32, mut call: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..repeats).for_each(|_| call());
    start.elapsed().as_nanos() as f64 / f64::from(repeats)
}

/// A Python process that times one batch on request, so that it takes turns with the others.
pub struct Pydantic(Child);

impl Pydantic {
    pub fn start(python: &str) -> Self {
        let mut command = Command::new(python);
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/models.py"));
        Self(
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .unwrap(),
        )
    }

    /// The faults found, and the nanoseconds of one parse.
    pub fn batch(&mut self, model: usize, json: &str) -> (usize, f64) {
        writeln!(
            self.0.stdin.as_mut().unwrap(),
            "{model} {} {}",
            repeats(json),
            // A request is one line, and JSON reads a carriage return as it reads a line feed.
            json.replace('\n', "\r")
        )
        .unwrap();
        let mut reply = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap())
            .read_line(&mut reply)
            .unwrap();
        serde_json::from_str(&reply).unwrap()
    }
}
