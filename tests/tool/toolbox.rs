use serde_json::json;
use typefence::prelude::*;
use typefence::tool::{Tool, Toolbox};
use typefence::{Code, Mode, Parser};

use crate::{Nothing, Resolve, echo, problems};

fn incidents() -> Toolbox {
    let tools = Toolbox::new().with(echo::<Resolve>("get_incident"));
    tools.unwrap().with(echo::<Nothing>("list")).unwrap()
}

#[test]
fn names_must_suit_every_provider() {
    let add = |name: &str| Toolbox::new().with(echo::<Nothing>(name));
    for name in ["a", "_a", "Get-2_b", &"x".repeat(64)] {
        assert_eq!(add(name).unwrap().get(name).unwrap().name(), name);
    }
    for name in ["", "2a", "-a", "a.b", "a b", "a\n", "é", &"x".repeat(65)] {
        let errors = add(name).unwrap_err();
        assert_eq!(errors.iter().next().unwrap().code(), Code::Pattern);
    }
    assert_eq!(
        add("a.b").unwrap_err().to_string(),
        "Tool \"a.b\" cannot be added:\n- name: must be 1 to 64 ASCII letters, digits, \
         \"_\" or \"-\", and start with a letter or \"_\"",
    );
}

#[test]
fn a_name_is_taken_once() {
    let errors = incidents().with(echo::<Resolve>("list")).unwrap_err();
    assert_eq!(
        errors.to_string(),
        "Tool \"list\" cannot be added:\n- name: is the name of another tool",
    );
}

#[tokio::test]
async fn an_unknown_tool_is_answered_with_the_known_ones() {
    let long = format!("\u{202e}{}", "x".repeat(100_000));
    let clipped = format!(r#""\u{{202e}}{}…""#, "x".repeat(63));
    let all = r#"use "get_incident" or "list""#;
    for (tools, name, shown, advice) in [
        (incidents(), "List", r#""List""#, r#"did you mean "list"?"#),
        (incidents(), "reboot", r#""reboot""#, all),
        (incidents(), &long, &clipped, all),
        (Toolbox::new(), "list", r#""list""#, "there are no tools"),
    ] {
        let result = tools.call(name, None).await;
        assert_eq!(problems(&result), [":custom"]);
        let expected = format!("unknown tool {shown}; {advice}");
        assert_eq!(result.to_value()["error"], expected);
    }
}

#[tokio::test]
async fn a_tools_own_mode_wins() {
    #[boundary]
    struct Count {
        n: u8,
    }
    let tools = Toolbox::new().parser(Parser::new().max_bytes(10));
    let tools = tools.with(echo::<Count>("any")).unwrap();
    let own = echo::<Count>("own").mode(Mode::Strict);
    let tools = tools.with(own).unwrap().mode(Mode::Lenient);

    let short = r#"{"n": "3"}"#;
    let long = r#"{"n": "30"}"#;
    assert_eq!(tools.call("any", short).await.to_value(), json!({"n": 3}));
    assert_eq!(problems(&tools.call("any", long).await), [":limit"]);
    assert_eq!(problems(&tools.call("own", long).await), ["n:type"]);
}

#[tokio::test]
async fn a_toolbox_is_shared_between_tasks() {
    fn shared<T: Send + Sync + Clone + 'static>(value: &T) -> T {
        value.clone()
    }
    let tools = shared(&incidents());
    let task = tokio::spawn(async move {
        let arguments = json!({"incident_id": "inc-1"});
        tools.call("get_incident", &arguments).await
    });
    assert_eq!(task.await.unwrap().to_value()["incident_id"], "INC-1");
}

#[test]
fn tools_describe_themselves() {
    let tool = Tool::new("close", "Close one.", |_: Resolve| async {
        Ok::<_, String>(true)
    });
    assert_eq!(tool.description(), "Close one.");
    assert_eq!(tool.input_schema(), Resolve::schema());
    assert_eq!(tool.output_schema(), bool::schema());
    assert_eq!(
        format!("{tool:?}"),
        r#"Tool { name: "close", description: "Close one.", .. }"#
    );
    let tools = incidents();
    let names: Vec<_> = (&tools).into_iter().map(Tool::name).collect();
    assert_eq!(names, ["get_incident", "list"]);
}

#[tokio::test]
async fn a_tool_without_its_state_fails_and_says_which_it_needs() {
    let read =
        |limit: std::sync::Arc<u8>, _: crate::Nothing| async move { Ok::<_, String>(*limit) };
    let tools = Toolbox::new()
        .with(typefence::tool::Tool::with_state("limit", "", read))
        .unwrap();
    assert_eq!(
        tools.call("limit", None).await.to_value()["error"],
        "The tool cannot run:\n- needs a state of type `u8`; give one with `state`",
    );
    let tools = tools
        .state(1_u8.into())
        .state(2_u16.into())
        .state(3_u8.into());
    assert_eq!(tools.call("limit", None).await.to_value(), 3);
}
