use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::types::Bytes;
use typefence::{Error, Errors, Parser};

use crate::support::{lines, problems, schema};

#[boundary]
struct Login {
    #[field(trim, min_length = 8, pattern = "sk-.*", check = |key| if key.contains('"') { Err(format!("{key:?} and {key} have a quote")) } else { Ok(()) })]
    key: Secret,
    #[field(default = "hunter2", example = "hunter3")]
    fallback: Secret,
    seed: Option<Secret<Bytes>>,
}

#[test]
fn it_prints_and_serializes_as_a_mask_that_is_refused_as_input() {
    let login = Login::from_json(r#"{"key":" sk-123456 ","seed":"aGk="}"#).unwrap();
    assert_eq!(
        (
            login.key.expose().as_str(),
            &**login.seed.as_ref().unwrap().expose()
        ),
        ("sk-123456", &b"hi"[..])
    );
    assert_eq!(
        format!("{login:?}"),
        "Login { key: **********, fallback: **********, seed: Some(**********) }"
    );
    let dump = login.to_json().unwrap();
    assert_eq!(
        dump,
        r#"{"key":"**********","fallback":"**********","seed":"**********"}"#
    );
    assert_eq!(
        problems::<Login>(&dump)[1],
        "fallback: is the mask that stands for a secret; give the secret itself [format]"
    );
    assert_eq!(problems::<Login>(&dump).len(), 3);
    assert_eq!(Login::new(login.clone().into_fields()), Ok(login));
}

#[test]
fn no_error_echoes_it_or_its_length() {
    let expected = [
        "key: must have at least 8 characters [length]",
        "key: must match ^sk-[^\\n\\r\\u2028\\u2029]*$ [pattern]",
    ];
    assert_eq!(problems::<Login>(r#"{"key":"hunter2"}"#), expected);
    assert_eq!(
        lines(Login::new(LoginFields::new(Secret::new("hunter2".into())))),
        expected
    );
    assert_eq!(
        problems::<Login>(r#"{"key":"sk-hunter\"2"}"#),
        [r#"key: "**********" and ********** have a quote [custom]"#]
    );
}

#[test]
fn no_error_echoes_a_value_that_should_hold_one() {
    #[boundary]
    enum Auth {
        None,
        Key(Secret),
    }
    #[boundary(untagged)]
    enum Source {
        Port(u16),
        Login(Login),
    }
    #[boundary]
    struct Client {
        login: Login,
        #[field(unique)]
        keys: Vec<Secret>,
        auth: Auth,
        source: Source,
        port: u16,
    }

    let sent = json!({
        "login": "hunter2", "keys": ["hunter2", "hunter2"], "auth": "hunter2", "source": "hunter2",
        "pasword": "hunter2", "port": "postgres://me:hunter2@db",
    });
    let problems = problems::<Client>(&sent.to_string());
    assert_eq!(problems.len(), 6);
    assert!(!problems.concat().contains("hunter2"), "{problems:#?}");
    assert!(problems.concat().contains("postgres://me:**********@db"));
}

#[test]
fn only_the_passwords_of_a_url_are_masked() {
    for (sent, shown) in [
        (
            "pg://h/db?user=u&password=a;b&ssl=1",
            "pg://h/db?user=u&password=*&ssl=1",
        ),
        ("pg://u:a@h/db?sslPassword=b", "pg://u:*@h/db?sslPassword=*"),
        (
            "jdbc:sqlserver://h;pwd=a&b?;x=1",
            "jdbc:sqlserver://h;pwd=*;x=1",
        ),
        ("https://h/v1?api_key=a", "https://h/v1?api_key=*"),
        ("pg://u:12/ab@h", "pg://u:*@h"),
        ("http://u:a/b@h", "http://u:*@h"),
        ("http://h:80/ or pg://u:a@h", "http://h:80/ or pg://u:*@h"),
        (
            "http://h:3000/users/bob@example.com",
            "http://h:3000/users/bob@example.com",
        ),
        (
            "https://[::1]/@scope?t=1:2&to=a@b",
            "https://[::1]/@scope?t=1:2&to=a@b",
        ),
    ] {
        let shown = shown.replace('*', "**********");
        assert_eq!(
            problems::<u8>(&json!(sent).to_string()),
            [format!("must be an integer, found {shown:?} [type]")],
        );
    }
}

#[test]
fn its_default_is_in_no_schema() {
    let expected = json!({"type": "string", "writeOnly": true, "format": "password", "not": {"const": "**********"}});
    assert_eq!(schema::<Login>()["properties"]["fallback"], expected);
    assert_eq!(
        LoginFields::new(Secret::from("")).fallback,
        Secret::from("hunter2".to_owned())
    );
}

#[test]
fn a_check_on_what_holds_secrets_does_not_show_them() {
    #[boundary]
    struct Key(Secret);
    #[boundary]
    struct Keys {
        #[field(check = |key| Err(format!("bad {}", key.expose())))]
        one: Key,
        #[field(check = |all| Err(format!("{} has {:?}", all[0].0, all[0].1.expose())))]
        all: Vec<(String, Secret)>,
    }
    assert_eq!(
        problems::<Keys>(r#"{"one": "hunter2", "all": [["bob", "a\"b"]]}"#),
        [
            "one: bad ********** [custom]",
            r#"all: bob has "**********" [custom]"#
        ],
    );
}

#[test]
fn a_format_that_refuses_to_give_text_does_not_show_a_secret() {
    #[boundary]
    struct Card {
        pin: Secret,
    }
    for sent in [r#"{"pin": 98765}"#, r#""98765""#] {
        let error = serde_json::from_str::<typefence::FromText<Card>>(sent).unwrap_err();
        assert!(!error.to_string().contains("98765"), "{error}");
    }
    // This format hands over the number that it has, whatever it is asked for.
    let pins = std::collections::BTreeMap::from([("pin", 98765)]);
    let source = serde::de::IntoDeserializer::<serde::de::value::Error>::into_deserializer(pins);
    let errors = typefence::Parser::new()
        .mode(typefence::Mode::Text)
        .deserializer::<Card>(source);
    assert_eq!(lines(errors), ["pin: must be a string [type]"]);
}

#[test]
fn a_secret_that_looks_like_the_mask_is_not_masked_again() {
    #[boundary]
    #[rule(with = |_| Err(String::from("a recovery code is too short")))]
    struct Owned {
        recovery: Vec<Secret>,
    }
    #[boundary]
    #[rule(with = |_| Err("a recovery code is too short"))]
    struct Constant {
        #[field(sensitive)]
        recovery: Vec<String>,
    }
    let sent = r#"{"recovery":["too","*","*","*","*","*"]}"#;
    assert_eq!(
        problems::<Owned>(sent),
        ["fails a check whose message would give a secret away [rule]"]
    );
    assert_eq!(
        problems::<Constant>(sent),
        ["a recovery code is too short [rule]"]
    );
}

#[test]
fn a_mask_never_stands_in_the_words_of_a_message() {
    #[boundary]
    #[rule(with = |_| Err(Error::custom("passwords do not match").at("again")))]
    struct Signup {
        password: Secret,
        again: Secret,
    }
    for password in ["password", "match", "again", "s"] {
        let sent = json!({"password": password, "again": "hunter2"}).to_string();
        let [line] = &problems::<Signup>(&sent)[..] else {
            panic!("one problem");
        };
        assert!(line.starts_with("again: ") && !line.contains('*'), "{line}");
    }
}

#[test]
fn a_rule_may_give_an_error_for_each_of_many_secrets() {
    fn each(vault: &VaultFields) -> Result<(), Errors> {
        let quote = |key: &Secret| Error::custom(format!("{} is weak", key.expose()));
        Errors::collect(vault.keys.iter().map(quote))
    }
    #[boundary]
    #[rule(with = each)]
    struct Vault {
        keys: Vec<Secret>,
    }
    let keys = Vec::from_iter((0..10_000).map(|index| format!("key-{index}")));
    let sent = json!({ "keys": keys }).to_string();
    let parser = Parser::new().max_problems(usize::MAX);
    let errors = parser.json::<Vault>(&sent).unwrap_err();
    assert_eq!(errors.len(), 10_000);
    assert!(
        errors
            .iter()
            .all(|error| error.message() == "********** is weak")
    );
}

#[test]
fn a_long_secret_is_masked_where_another_error_clipped_it() {
    #[boundary(check = |key: &String| u8::from_value(&json!(key)).map(drop).map_err(|errors| errors.to_string()))]
    struct Key(Secret);
    let errors = Key::new("k1".repeat(100).into()).unwrap_err();
    assert!(!errors.to_string().contains("k1"), "{errors}");
}

#[test]
fn no_literal_of_a_rule_over_a_secret_is_shown() {
    #[boundary]
    #[rule(when = code == "SEKRET", requires(hint))]
    #[rule(when = pin > 4821, requires(hint))]
    #[rule(holds = key.expose() != "SEKRET" && key.expose().len() >= 3)]
    #[rule(with = |all| if all.code == "SEKRET2" { Err("is taken") } else { Ok(()) })]
    struct Door {
        #[field(sensitive)]
        code: String,
        #[field(sensitive)]
        pin: u16,
        key: Secret,
        hint: Option<String>,
    }
    let errors = Door::from_json(r#"{"code":"SEKRET","pin":5000,"key":"SEKRET"}"#).unwrap_err();
    assert_eq!(
        lines::<Door>(Err(errors.clone())),
        [
            "hint: is required when code is a certain value [rule]",
            "hint: is required when pin > ********** [rule]",
            "key.expose() != ********** && key.expose().len() >= 3 must hold [rule]",
        ]
    );
    let params = Vec::from_iter(errors.iter().map(Error::params));
    let rules = Vec::from_iter(typefence::model::of::<Door>().rules());
    let code = Vec::from_iter(
        rules
            .iter()
            .map(|rule| (rule.code(), rule.when(), rule.mentions())),
    );
    let shown = format!("{} {params:?} {rules:?} {code:?}", schema::<Door>());
    assert!(
        !shown.contains("SEKRET") && !shown.contains("4821"),
        "{shown}"
    );
}

#[test]
fn a_mistyped_secret_is_not_echoed() {
    assert_eq!(problems::<Secret>("123456789"), ["must be a string [type]"]);
}
