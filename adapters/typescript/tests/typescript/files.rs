use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use typefence_typescript::Module;

use crate::zoo::{Line, Spot};

fn fresh_path(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = fs::remove_dir_all(&folder);
    folder.join("web/api.ts")
}

/// Runs the test again in a process that has this value of the variable, unless this is one.
fn runs_here(test: &str, value: &str) -> bool {
    if env::var("TYPEFENCE_CONTRACTS").is_ok_and(|set| set == value) {
        return true;
    }
    let mut again = Command::new(env::current_exe().unwrap());
    again
        .args(["--exact", test])
        .env("TYPEFENCE_CONTRACTS", value);
    let printed = String::from_utf8(again.output().unwrap().stdout).unwrap();
    assert!(printed.contains("ok. 1 passed"), "{printed}");
    false
}

#[test]
fn a_missing_or_stale_file_is_an_error() {
    if !runs_here("files::a_missing_or_stale_file_is_an_error", "check") {
        return;
    }
    let path = fresh_path("stale");
    let module = Module::new().add::<Line>();
    assert_eq!(
        module.check(&path).unwrap_err().to_string(),
        format!(
            "The module {} does not exist:\n- run the test with TYPEFENCE_CONTRACTS=write, and commit the file",
            path.display()
        ),
    );

    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, module.zod().unwrap().replace('\n', "\r\n")).unwrap();
    module.check(&path).unwrap();
    let stale = module.check_types(&path).unwrap_err().to_string();
    assert!(stale.contains("is stale from line 3:"), "{stale}");
}

#[test]
fn only_a_generated_file_is_overwritten() {
    if !runs_here("files::only_a_generated_file_is_overwritten", "write") {
        return;
    }
    let path = fresh_path("written");
    Module::new().add::<Spot>().check(&path).unwrap();
    let module = Module::new().add::<Line>();
    module.check_types(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), module.types().unwrap());

    fs::write(&path, "export const mine = 1;").unwrap();
    let refusal = module.check(&path).unwrap_err().to_string();
    assert!(refusal.contains("was not generated from Rust types"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "export const mine = 1;");
}
