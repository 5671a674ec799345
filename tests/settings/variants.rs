//! Layers that name the same variant of an enum merge, however each of them names it.

use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::settings::Loader;

use crate::Folder;

#[boundary]
struct Bucket {
    #[field(default, alias = "name")]
    bucket: String,
    #[field(default)]
    encrypt: bool,
    #[field(default)]
    region: String,
}

#[boundary(rename_all = "lowercase")]
enum External {
    #[variant(alias = "aws")]
    S3(Bucket),
    Gcs(Bucket),
}

#[boundary(tag = "kind", rename_all = "lowercase")]
enum Internal {
    #[variant(default, alias = "aws")]
    S3(Bucket),
    Memory,
}

#[boundary(tag = "kind", content = "with", rename_all = "lowercase")]
enum Adjacent {
    #[variant(default, alias = "aws")]
    S3(Bucket),
    Gcs(Bucket),
}

#[boundary]
struct Nested<T> {
    store: T,
}

/// The store after two layers, of which the later is a file and then a variable.
fn merged<T: Boundary>(earlier: Value, later: Value) -> Value {
    let folder = Folder::new();
    let base = folder.loader::<Nested<T>>("a.json", json!({"store": earlier}).to_string());
    let file = folder.write("b.json", json!({"store": later}).to_string());
    let store = |loader: Loader<Nested<T>>| json!(*loader.load().unwrap())["store"].take();
    let from_file = store(base.clone().file(file));
    assert_eq!(store(base.vars([("STORE", later.to_string())])), from_file);
    from_file
}

fn earlier() -> Value {
    json!({"name": "logs", "encrypt": true})
}

fn both() -> Value {
    json!({"bucket": "logs", "encrypt": true, "region": "eu"})
}

/// The object with this tag, if there is one.
fn tagged(mut object: Value, tag: Option<&str>) -> Value {
    if let Some(tag) = tag {
        object["kind"] = tag.into();
    }
    object
}

#[test]
fn the_same_variant_is_merged() {
    let later = json!({"region": "eu"});
    for first in [Some("s3"), Some("aws"), None] {
        for second in [Some("s3"), Some("aws"), None] {
            assert_eq!(
                merged::<Internal>(tagged(earlier(), first), tagged(later.clone(), second)),
                tagged(both(), Some("s3"))
            );
            assert_eq!(
                merged::<Adjacent>(
                    tagged(json!({"with": earlier()}), first),
                    tagged(json!({"with": later}), second)
                ),
                json!({"kind": "s3", "with": both()})
            );
            if let Some((first, second)) = first.zip(second) {
                assert_eq!(
                    merged::<External>(json!({first: earlier()}), json!({second: later})),
                    json!({"s3": both()})
                );
            }
        }
    }
}

#[test]
fn another_variant_starts_afresh() {
    let fresh = json!({"bucket": "", "encrypt": false, "region": ""});
    assert_eq!(
        merged::<External>(json!({"aws": earlier()}), json!({"gcs": {}})),
        json!({"gcs": fresh})
    );
    assert_eq!(
        merged::<Internal>(earlier(), json!({"kind": "memory"})),
        json!({"kind": "memory"})
    );
    assert_eq!(
        merged::<Adjacent>(
            json!({"with": earlier()}),
            json!({"kind": "gcs", "with": {}})
        ),
        json!({"kind": "gcs", "with": fresh})
    );
}

#[test]
fn flattened_and_nested_enums_merge_alike() {
    #[boundary]
    struct Flat {
        #[field(flatten)]
        store: External,
    }
    #[boundary]
    enum Outer {
        Primary(External),
    }
    let later = json!({"aws": {"region": "eu"}});
    assert_eq!(
        merged::<Flat>(json!({"s3": earlier()}), later.clone()),
        json!({"s3": both()})
    );
    assert_eq!(
        merged::<Outer>(
            json!({"Primary": {"s3": earlier()}}),
            json!({"Primary": later})
        ),
        json!({"Primary": {"s3": both()}})
    );
}

#[test]
fn the_default_of_a_field_is_the_lowest_layer_of_its_variant() {
    #[boundary]
    struct Defaulted {
        #[field(default = External::from_value(&json!({"s3": earlier()})).unwrap())]
        store: External,
    }
    let loaded = crate::load::<Defaulted>(&[("STORE", r#"{"aws": {"region": "eu"}}"#)]);
    assert_eq!(json!(*loaded.unwrap()), json!({"store": {"s3": both()}}));
}

#[test]
fn an_expanded_secret_stays_masked_under_a_later_layer() {
    #[boundary]
    struct Keyed {
        key: Secret,
        store: External,
    }
    let folder = Folder::new();
    let text = "KEY=hunter2\nSTORE={\"s3\": {\"bucket\": \"${KEY}\"}}";
    let loader = folder.loader::<Keyed>(".env", text);
    let report = folder.report(loader.vars([("STORE", r#"{"s3": {"region": "eu"}}"#)]));
    assert!(report.contains("- store = **********"), "{report}");
}

#[test]
fn a_layer_keeps_the_keys_of_a_flattened_untagged_enum_that_suit_its_own() {
    #[boundary(untagged)]
    enum Socket {
        Tcp { port: u16, host: Option<String> },
        Unix { path: String },
    }
    #[boundary]
    struct Server {
        name: String,
        #[field(flatten)]
        socket: Socket,
    }
    let folder = Folder::new();
    let file = folder.loader::<Server>("a.toml", "name = 'a'\nport = 1\nhost = 'db'");
    let with = |name, value| json!(*file.clone().vars([(name, value)]).load().unwrap());

    assert_eq!(
        with("PORT", "2"),
        json!({"name": "a", "port": 2, "host": "db"})
    );
    assert_eq!(with("PATH", "7"), json!({"name": "a", "path": "7"}));
    assert_eq!(
        with("NAME", "b"),
        json!({"name": "b", "port": 1, "host": "db"})
    );
}
