use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};
use typefence::prelude::*;
use typefence::tool::{Arguments, Tool};
use typefence::{Mode, Parser};

use crate::{Nothing, Resolve, echo, problems};

#[tokio::test]
async fn a_handler_may_have_nothing_to_say() {
    let tool = Tool::new("restart", "", |_: Nothing| async { Ok::<_, String>(()) });
    let result = tool.call(None).await;
    assert_eq!((result.is_error(), result.to_value()), (false, Value::Null));
}

#[tokio::test]
async fn a_handler_runs_only_on_valid_arguments() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&calls);
    let tool = Tool::new("resolve", "", move |args: Resolve| {
        counter.fetch_add(1, Ordering::Relaxed);
        async move { Ok::<_, String>(args.incident_id.clone()) }
    });

    let refused = tool.call(json!({"incident_id": "../../etc/passwd"})).await;
    let message = r#"must match ^INC-[0-9]+$ (such as "INC-002"), found "../../etc/passwd""#;
    let expected = json!({
        "error": format!("Resolve is invalid:\n- incident_id: {message}"),
        "problems": [{
            "path": "incident_id",
            "pointer": "/incident_id",
            "code": "pattern",
            "message": message,
            "bound": "^INC-[0-9]+$",
        }],
    });
    assert_eq!(refused.to_value(), expected);
    assert_eq!(json!(refused.argument_errors()), expected);

    for (arguments, problem) in [
        (r#"{"incident_id": "INC-0"#, ":truncated"),
        (r#"{"incident_id": "INC-002""#, ":truncated"),
        (r#"{"incident_id": "INC-002"} and more"#, ":syntax"),
        (r#"["INC-002"]"#, ":type"),
        ("", "incident_id:missing"),
        (
            r#"{"incident_id": "INC-1", "incident_id": "INC-2"}"#,
            "incident_id:duplicate_key",
        ),
    ] {
        assert_eq!(problems(&tool.call(arguments).await), [problem]);
    }
    assert_eq!(calls.load(Ordering::Relaxed), 0);

    let accepted = tool.call(r#"{"incident_id": " inc-002 "}"#).await;
    assert!(!accepted.is_error() && accepted.argument_errors().is_none());
    assert_eq!(accepted.into_value(), "INC-002");
    assert_eq!(calls.load(Ordering::Relaxed), 1);
}

#[tokio::test]
async fn arguments_come_in_every_form() {
    let tool = echo::<Resolve>("echo");
    let value = json!({"incident_id": "INC-7"});
    let text = value.to_string();
    let forms: [Arguments<'_>; 7] = [
        text.as_str().into(),
        (&text).into(),
        text.clone().into(),
        (&value).into(),
        value.clone().into(),
        Some(value.clone()).into(),
        value.as_object().unwrap().clone().into(),
    ];
    for arguments in forms {
        assert_eq!(format!("{arguments:?}"), "Arguments { .. }");
        let result = tool.call(arguments).await;
        assert_eq!(json!(result), value);
        assert_eq!(result.to_string(), text);
    }

    let tool = echo::<Nothing>("echo");
    assert_eq!(tool.call(None).await.to_value(), json!({}));
    assert_eq!(tool.call(Value::Null).await.to_value(), json!({}));
    assert_eq!(tool.call("").await.to_value(), json!({}));
}

#[boundary]
struct Search {
    ids: Option<Vec<u32>>,
    text: Option<String>,
    n: Option<u32>,
    all: Option<bool>,
}

#[tokio::test]
async fn values_sent_as_strings_are_read_only_when_lenient() {
    let arguments = json!({"ids": "[1,2]", "text": "[1,2]", "n": "3", "all": "false"});
    let strict = echo::<Search>("search");
    let refused = strict.call(&arguments).await;
    assert_eq!(problems(&refused), ["ids:type", "n:type", "all:type"]);

    let lenient = strict.mode(Mode::Lenient);
    let expected = json!({"ids": [1, 2], "text": "[1,2]", "n": 3, "all": false});
    assert_eq!(lenient.call(&arguments).await.to_value(), expected);
    assert_eq!(
        lenient.call(arguments.to_string()).await.to_value(),
        expected
    );
    assert_eq!(problems(&lenient.call(r#"{"n": "3x"}"#).await), ["n:type"]);
    assert_eq!(problems(&lenient.call(r#"{"n": -1}"#).await), ["n:range"]);
    let cut_short = lenient.call(r#"{"n": 1, "text": "hal"#).await;
    assert_eq!(problems(&cut_short), [":truncated"]);
}

#[tokio::test]
async fn a_mode_keeps_the_limits() {
    let tool = echo::<Search>("search").parser(Parser::new().max_bytes(10));
    let tool = tool.mode(Mode::Lenient);
    assert_eq!(tool.call(r#"{"n": "3"}"#).await.to_value()["n"], 3);
    assert_eq!(problems(&tool.call(r#"{"n": "30"}"#).await), [":limit"]);
}

#[tokio::test]
async fn a_failure_has_the_shape_of_a_refusal() {
    async fn connect(_: Nothing) -> Result<bool, &'static str> {
        Err("cannot reach postgres://app:hunter2@db/incidents")
    }
    let result = Tool::new("connect", "", connect).call(None).await;
    let text = "cannot reach postgres://app:**********@db/incidents";
    let problem = json!({"path": "", "pointer": "", "code": "custom", "message": text});
    assert_eq!(
        result.to_value(),
        json!({"error": text, "problems": [problem]})
    );
    assert!(result.is_error() && result.argument_errors().is_none());
}

#[tokio::test]
async fn an_output_that_json_cannot_hold_is_a_failure() {
    let tool = Tool::new("mean", "", |_: Nothing| async {
        Ok::<_, String>(vec![1.0, f64::NAN])
    });
    let result = tool.call(None).await;
    assert!(result.is_error() && result.argument_errors().is_none());
    let text = result.to_value()["error"].to_string();
    assert!(text.contains(r"output is invalid:\n- [1]: "), "{text}");
}

#[tokio::test]
async fn secrets_stay_out_of_results() {
    #[boundary]
    struct Login {
        #[field(min_length = 8)]
        token: Secret,
    }
    let tool = echo::<Login>("login");
    for token in ["hunter2", "hunter2hunter2"] {
        let result = tool.call(json!({ "token": token })).await;
        assert_eq!(result.is_error(), token.len() < 8);
        assert!(!format!("{result} {result:?}").contains("hunter2"));
    }
}

#[tokio::test]
async fn near_json_is_read_only_when_lenient() {
    let strict = echo::<Search>("search");
    let lenient = strict.clone().mode(Mode::Lenient);
    for (arguments, key, expected) in [
        ("{n:7}", "n", json!(7)),
        ("{\"text\": \"two\nlines\"}", "text", json!("two\nlines")),
        ("{'all': True,}", "all", json!(true)),
    ] {
        assert_eq!(lenient.call(arguments).await.to_value()[key], expected);
        assert_eq!(problems(&strict.call(arguments).await), [":syntax"]);
    }
    assert!(lenient.call("{n:7").await.is_error());
}

#[tokio::test]
async fn errors_about_a_type_with_no_name_are_headed_as_the_arguments() {
    let result = echo::<Vec<u8>>("echo").call("[300]").await;
    let errors = result.argument_errors().unwrap().to_string();
    assert!(errors.starts_with("The arguments are invalid:"), "{errors}");
}
