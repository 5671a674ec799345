//! A password in a URL is shown nowhere.

use std::collections::BTreeMap;

use typefence::prelude::*;
use typefence::serde_json::json;

use crate::support::schema;

#[test]
fn no_credential_in_a_url_is_in_a_schema() {
    #[boundary]
    struct Sources {
        #[field(
            default = "https://u:hunter2@h/",
            pattern = "h.*",
            example = "https://hunter2@h/"
        )]
        main: String,
        #[field(default = ["pg://h/db?password=hunter2"])]
        others: Vec<String>,
        #[field(default = "ssh://git@h/repo")]
        code: String,
    }
    let errors = Sources::from_json(r#"{"main": ""}"#).unwrap_err();
    let shown = format!("{} {errors}", schema::<Sources>());
    assert!(
        !shown.contains("hunter2") && shown.contains("ssh://git@h/repo"),
        "{shown}"
    );
}

#[test]
fn no_credential_in_a_url_is_in_an_error() {
    for (sent, shown) in [
        ("https://u:12/hunter2@h/ x", "https://u:*@h/ x"),
        ("https://u:12#hunter2@h", "https://u:*@h"),
        ("https://hunter2@h/", "https://*@h/"),
        (
            "a HTTP://hunter2@h/ b wss://hunter2@i",
            "a HTTP://*@h/ b wss://*@i",
        ),
        (
            "https://h/#access_token=hunter2&state=1",
            "https://h/#access_token=*&state=1",
        ),
        (
            "https://h/?sort_key=a&key=hunter2&sig=hunter2",
            "https://h/?sort_key=a&key=*&sig=*",
        ),
        (
            "https://example.com:8443/bob@x",
            "https://example.com:8443/bob@x",
        ),
        ("https://h/@bob ssh://git@h", "https://h/@bob ssh://git@h"),
    ] {
        assert_eq!(
            typefence::echo::mask_url_passwords(sent),
            shown.replace('*', "**********")
        );
        let errors = BTreeMap::<String, u8>::from_value(&json!({sent: sent})).unwrap_err();
        assert!(!json!(errors).to_string().contains("hunter2"), "{errors}");
    }
}
