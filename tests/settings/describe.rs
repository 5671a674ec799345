use std::collections::BTreeMap;
use std::path::PathBuf;

use typefence::prelude::*;
use typefence::settings::{env_example, reference};

use crate::{Folder, load};

/// A port to listen on.
#[boundary(ge = 1)]
struct Port(u16);

#[boundary]
struct Tls {
    certificate: PathBuf,
}

#[boundary(tag = "kind", rename_all = "lowercase")]
enum Store {
    Memory,
    Disk { path: PathBuf },
}

#[boundary(env_prefix = "APP_", removed(debug = "use APP_LEVEL"))]
#[rule(at_most_one(token, tls))]
struct App {
    /// Where the data stays.
    ///
    /// Choose eu | us.
    #[field(pattern = "[a-z]+", min_length = 2, max_length = 9, example = "eu")]
    region: String,
    #[field(default = 8080)]
    port: Port,
    #[field(env = "TOKEN", env = "KEY", default = "hunter2", min_length = 1)]
    token: Secret,
    tls: Option<Tls>,
    #[field(default = Store::Memory)]
    store: Store,
}

#[test]
fn the_example_documents_every_variable() {
    assert_eq!(
        env_example::<App>(),
        r#"# Where the data stays.
#
# Choose eu | us.
# A string, of length at least 2, of length at most 9, matching `^[a-z]+$`, such as `eu`. Required.
APP_REGION=

# A port to listen on.
# An integer, at least 1.
# APP_PORT=8080

# Also read as `KEY`.
# A secret, not empty.
# TOKEN=

# A string.
# APP_TLS_CERTIFICATE=

# One of "memory", "disk".
# APP_STORE_KIND=memory

# A string.
# APP_STORE_PATH=

# At most one of TOKEN and APP_TLS may be set.
"#
    );
}

#[test]
fn the_reference_is_a_table() {
    assert_eq!(
        reference::<App>(),
        r#"| Variable | Value | Default | Description |
|---|---|---|---|
| `APP_REGION` | A string, of length at least 2, of length at most 9, matching `^[a-z]+$`, such as `eu` | required | Where the data stays.  Choose eu \| us. |
| `APP_PORT` | An integer, at least 1 | `8080` | A port to listen on. |
| `TOKEN` | A secret, not empty | not shown | Also read as `KEY`. |
| `APP_TLS_CERTIFICATE` | A string | none |  |
| `APP_STORE_KIND` | One of "memory", "disk" | `memory` |  |
| `APP_STORE_PATH` | A string | none |  |

- At most one of `TOKEN` and `APP_TLS` may be set.
- `APP_DEBUG` was removed; use APP_LEVEL
"#
    );
}

#[test]
fn the_example_with_its_required_values_gives_the_defaults() {
    let filled = env_example::<App>().replace("APP_REGION=", "APP_REGION=eu");
    let app = Folder::new()
        .loader::<App>(".env", filled)
        .deny_unknown()
        .load()
        .unwrap();
    assert_eq!(*app, *load::<App>(&[("APP_REGION", "eu")]).unwrap());
}

#[test]
fn every_default_reads_back_when_uncommented() {
    #[boundary(env_prefix = "X_")]
    struct Awkward {
        #[field(default = " it's #1 \"$x\"\n`\\n")]
        text: String,
        #[field(default = r"C:\new folder\")]
        path: PathBuf,
        #[field(default)]
        empty: String,
        #[field(default = ["a,b", ""])]
        list: Vec<String>,
        #[field(default = (1, true))]
        pair: (u8, bool),
        #[field(default = BTreeMap::from([("k".to_owned(), 0.5)]))]
        map: BTreeMap<String, f64>,
    }
    let example = env_example::<Awkward>().replace("# X_", "X_");
    let awkward = Folder::new()
        .loader::<Awkward>(".env", example)
        .load()
        .unwrap();
    assert_eq!(*awkward, *load::<Awkward>(&[]).unwrap());
    assert!(!awkward.report().contains("(default)"));
    assert!(reference::<Awkward>().contains(r#"| `` " it's #1 \"\$x\"\n`\\n" `` |"#));
}
