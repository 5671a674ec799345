//! Settings and values that are on their way out.

use typefence::prelude::*;
use typefence::settings::Loader;

#[closed_enum(rename_all = "lowercase")]
enum Level {
    Info,
    #[deprecated = "use info"]
    Notice,
}

#[boundary(tag = "kind", rename_all = "lowercase")]
enum Store {
    Disk,
    #[deprecated]
    Tape,
}

#[boundary(unsealed, env_prefix = "APP_")]
struct Settings {
    #[deprecated = "set APP_WORKERS"]
    #[field(default = 1)]
    threads: u8,
    workers: Option<u8>,
    #[field(default = "notice")]
    level: Level,
    store: Option<Store>,
}

fn warnings(vars: &[(&str, &str)]) -> Vec<String> {
    let loaded = Loader::<Settings>::new().vars(vars.iter().copied()).load();
    let mut warnings = loaded.unwrap().warnings().to_vec();
    warnings.sort();
    warnings
}

#[test]
fn each_use_is_a_warning() {
    let vars = [
        ("APP_THREADS", "2"),
        ("APP_LEVEL", "notice"),
        ("APP_STORE__KIND", "tape"),
    ];
    assert_eq!(
        warnings(&vars),
        [
            "the key \"threads\" in APP_THREADS is deprecated: set APP_WORKERS",
            "the value in APP_LEVEL is deprecated: use info",
            "the value in APP_STORE__KIND is deprecated",
        ]
    );
}

#[test]
fn a_default_is_no_use() {
    assert_eq!(
        warnings(&[("APP_WORKERS", "2"), ("APP_STORE__KIND", "disk")]),
        [""; 0]
    );
}
