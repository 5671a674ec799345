use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use typefence::Code;
use typefence::compat::{self, Side};
use typefence::prelude::*;

/// Written by the first release. Never renew it: it shows that old snapshots still open.
const STORED: &str = "tests/compat/order.json";

#[pattern(r"^[A-Z]{3}-\d+$", trim, uppercase, example = "TEA-1")]
struct Sku(String);

#[boundary]
struct Line {
    sku: Sku,
    #[field(default = 1, ge = 1)]
    count: u16,
    #[field(gt = 0.0)]
    price: f64,
    parts: Vec<Line>,
}

#[boundary(tag = "kind", rename_all = "snake_case")]
enum Payment {
    Cash,
    Card { token: Secret },
}

/// A café's order.
#[boundary]
#[rule(when = delivered, requires(address))]
#[rule(holds = lines.len() < 50, message = "{lines} must fit on one receipt")]
struct Order {
    lines: Vec<Line>,
    payment: Option<Payment>,
    delivered: bool,
    #[field(trim, lowercase)]
    address: Option<String>,
    tips: BTreeMap<u8, u32>,
}

fn saved(bytes: impl AsRef<[u8]>) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

#[test]
fn the_stored_snapshot_opens_however_it_is_saved() {
    let text = fs::read_to_string(STORED).unwrap();
    let mut sorted: serde_json::Value = text.parse().unwrap();
    sorted.sort_all_objects();
    for text in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace("  ", "\t").replace('é', r"\u00e9"),
        text.replace(": 0.0", ": 0"),
        sorted.to_string(),
        text,
    ] {
        let file = saved(text);
        assert_eq!(compat::check::<Order>(&file), Ok(()));
        assert!(compat::check::<Line>(&file).is_err());
    }
}

#[test]
fn a_break_fails_for_its_side_and_says_what_to_do() {
    let file = saved(u16::schema().as_value().to_string());
    let expected = format!(
        "The snapshot {} is broken. Undo these changes or, once every peer is ready, delete the \
         file and run the test with TYPEFENCE_CONTRACTS=write:\n\
         - maximum changed from 65535 to 255 (breaks senders)",
        file.path().display(),
    );
    let errors = compat::check::<u8>(&file).unwrap_err();
    assert_eq!(errors.to_string(), expected);
    assert_eq!(compat::check_for::<u8>(Side::Senders, &file), Err(errors));
    assert_eq!(compat::check_for::<u8>(Side::Readers, &file), Ok(()));
    assert_eq!(compat::check_for::<u32>(Side::Senders, &file), Ok(()));
    assert!(compat::check_for::<u32>(Side::Readers, &file).is_err());
    assert!(compat::check::<u32>(&file).is_err());
}

#[test]
fn a_damaged_snapshot_is_named() {
    for (bytes, code) in [
        (&b""[..], Code::Truncated),
        (b"{\n<<<<<<< HEAD\n}", Code::Syntax),
        (b"\xff\xfe{\0}\0", Code::Syntax),
        (br#"{"type": "null", "type": "string"}"#, Code::DuplicateKey),
        (b"[]", Code::Type),
    ] {
        let file = saved(bytes);
        let errors = compat::check::<u8>(&file).unwrap_err();
        let heading = format!("The snapshot {} cannot be read:", file.path().display());
        assert!(errors.to_string().starts_with(&heading), "{errors}");
        assert_eq!(errors.iter().next().unwrap().code(), code);
    }
    let errors = compat::check::<u8>("tests").unwrap_err().to_string();
    assert!(errors.starts_with("The snapshot tests cannot be read:"));
}

#[test]
fn a_break_against_the_stored_snapshot_is_caught() {
    let stored = fs::read_to_string(STORED).unwrap();
    for (now, before, expected) in [
        ("65535", "70000", "lines[*].count: maximum changed"),
        ("Read in lower case.", "", "address: normalizer"),
        ("one receipt", "two receipts", "rule changed"),
        (
            r#"\"maximum\":255"#,
            r#"\"maximum\":999"#,
            "tips[keys]: range",
        ),
        (
            r#""default": 1"#,
            r#""default": 2"#,
            "default changed from 2 to 1",
        ),
    ] {
        let file = saved(stored.replace(now, before));
        let errors = compat::check_for::<Order>(Side::Senders, &file).unwrap_err();
        assert!(errors.to_string().contains(expected), "{errors}");
    }
}

#[test]
fn a_later_format_is_refused_and_kept() {
    let mut contract = compat::contract::<Order>();
    contract.insert("x-typefence-format".into(), 4.into());
    let text = contract.as_value().to_string();
    let file = saved(&text);
    let expected = format!(
        "The snapshot {} cannot be read:\n\
         - it is of format 4, and this release reads formats 1 to 3; update typefence",
        file.path().display(),
    );
    assert_eq!(
        compat::check::<Order>(&file).unwrap_err().to_string(),
        expected
    );
    assert!(run_users_test(file.path(), "write").is_err());
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
}

#[test]
fn format_1_becomes_a_contract_only_on_request() {
    let stored = fs::read_to_string(STORED).unwrap();
    let file = saved(&stored);
    run_users_test(file.path(), "").unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), stored);

    run_users_test(file.path(), "write").unwrap();
    let renewed: serde_json::Value = fs::read_to_string(&file).unwrap().parse().unwrap();
    assert_eq!(renewed, compat::contract::<Order>().to_value());
    run_users_test(file.path(), "").unwrap();
}

/// A user's test, which the next one runs in a process with its own environment.
#[test]
#[ignore = "run by `a_snapshot_is_written_only_on_request`"]
fn users_test() -> Result<(), typefence::Errors> {
    env::var_os("SNAPSHOT").map_or(Ok(()), compat::check::<Order>)
}

fn run_users_test(path: &Path, variable: &str) -> Result<(), String> {
    let output = Command::new(env::current_exe().unwrap())
        .args(["--ignored", "--nocapture", "users_test"])
        .env("SNAPSHOT", path)
        .env("TYPEFENCE_CONTRACTS", variable)
        .output()
        .unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    output.status.success().then_some(()).ok_or(errors)
}

#[test]
fn a_snapshot_is_written_only_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("contracts/order.json");
    let read = || fs::read_to_string(&path).unwrap();

    let missing = run_users_test(&path, "").unwrap_err();
    let advice = "does not exist:\n- run the test with TYPEFENCE_CONTRACTS=write, and commit";
    assert!(missing.contains(advice), "{missing}");
    assert!(!path.exists());

    run_users_test(&path, "write").unwrap();
    let current = read();
    assert_eq!(
        current,
        format!("{:#}\n", compat::contract::<Order>().as_value())
    );

    let stale = current.replace("café", "bar");
    fs::write(&path, &stale).unwrap();
    run_users_test(&path, "").unwrap();
    assert_eq!(read(), stale);
    run_users_test(&path, "write").unwrap();
    assert_eq!(read(), current);

    let broken = current.replace("65535", "70000");
    fs::write(&path, &broken).unwrap();
    let errors = run_users_test(&path, "write").unwrap_err();
    assert!(errors.contains("lines[*].count: maximum"), "{errors}");
    assert_eq!(read(), broken);
}
