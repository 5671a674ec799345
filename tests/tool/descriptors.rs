use std::collections::BTreeMap;

use serde_json::{Value, json};
use typefence::Code;
use typefence::dialect::Dialect;
use typefence::prelude::*;
use typefence::tool::{Tool, Toolbox};

use crate::{Nothing, Resolve, echo};

const HOSTED: [Dialect; 4] = [
    Dialect::OpenAi,
    Dialect::Anthropic,
    Dialect::Gemini,
    Dialect::LlamaCpp,
];

fn toolbox(tools: impl IntoIterator<Item = Tool>) -> Toolbox {
    tools
        .into_iter()
        .try_fold(Toolbox::new(), Toolbox::with)
        .unwrap()
}

#[test]
fn each_provider_gets_its_own_shape() {
    let tools = toolbox([echo::<Resolve>("a"), echo::<Resolve>("b")]);
    type Shape = fn(&str, &Value) -> Value;
    let shapes: [(_, Shape); 5] = [
        (Dialect::OpenAi, |name, schema| {
            let function =
                json!({"name": name, "description": "Echo.", "parameters": schema, "strict": true});
            json!({"type": "function", "function": function})
        }),
        (Dialect::LlamaCpp, |name, schema| {
            let function = json!({"name": name, "description": "Echo.", "parameters": schema});
            json!({"type": "function", "function": function})
        }),
        (
            Dialect::Anthropic,
            |name, schema| json!({"name": name, "description": "Echo.", "input_schema": schema, "strict": true}),
        ),
        (
            Dialect::Gemini,
            |name, schema| json!({"name": name, "description": "Echo.", "parametersJsonSchema": schema}),
        ),
        (
            Dialect::Mcp,
            |name, schema| json!({"name": name, "description": "Echo.", "inputSchema": schema, "outputSchema": schema}),
        ),
    ];
    for (dialect, shape) in shapes {
        let schema = dialect.schema::<Resolve>().unwrap().into_value();
        let mut expected = vec![shape("a", &schema), shape("b", &schema)];
        if dialect == Dialect::Gemini {
            expected = vec![json!({"functionDeclarations": expected})];
        }
        assert_eq!(tools.descriptors(dialect).unwrap(), expected);
        assert_eq!(Toolbox::new().descriptors(dialect), Ok(Vec::new()));
    }
}

#[test]
fn every_problem_names_its_tool() {
    #[boundary]
    struct Label {
        labels: BTreeMap<String, String>,
    }
    let tools = toolbox([
        echo::<Label>("label"),
        echo::<Nothing>("fine"),
        echo::<String>("say"),
    ]);
    let errors = tools.descriptors(Dialect::Anthropic).unwrap_err();
    let paths: Vec<_> = errors
        .iter()
        .map(|error| error.path().to_string())
        .collect();
    assert_eq!(paths, ["label.labels", "say"]);
    assert_eq!(
        tools.descriptors(Dialect::Mcp).unwrap_err().to_string(),
        "The toolbox cannot be offered to MCP:\n\
         - say: must take a struct, since arguments are a JSON object",
    );
}

#[test]
fn only_mcp_takes_an_enum_as_arguments() {
    #[boundary(tag = "kind")]
    enum Action {
        Wait,
        Resolve(Resolve),
    }
    let tools = toolbox([echo::<Action>("act")]);
    assert_eq!(
        tools.descriptors(Dialect::Mcp).unwrap()[0]["inputSchema"]["type"],
        "object"
    );
    for dialect in HOSTED {
        let errors = tools.descriptors(dialect).unwrap_err().to_string();
        assert!(errors.ends_with("put the enum in a field"), "{errors}");
    }
}

#[test]
fn a_newtype_of_a_struct_is_an_object() {
    #[boundary]
    struct Inner(Resolve);
    #[boundary]
    struct Outer(Inner);
    let tools = toolbox([echo::<Outer>("resolve")]);
    assert_eq!(
        tools.descriptors(Dialect::Mcp).unwrap()[0]["inputSchema"]["type"],
        "object"
    );
    let schema = &tools.descriptors(Dialect::Anthropic).unwrap()[0]["input_schema"];
    assert_eq!(schema["required"], json!(["incident_id"]));
}

#[test]
fn anthropics_limits_are_summed() {
    #[boundary]
    struct Page {
        after: Option<String>,
    }
    fn copies<T: Boundary + Send + Sync>(count: usize) -> Toolbox {
        toolbox((0..count).map(|n| echo::<T>(&format!("tool_{n}"))))
    }
    for (most, too_many) in [
        (copies::<Nothing>(20), copies::<Nothing>(21)),
        (copies::<Page>(16), copies::<Page>(17)),
    ] {
        assert!(most.descriptors(Dialect::Anthropic).is_ok());
        let errors = too_many.descriptors(Dialect::Anthropic).unwrap_err();
        assert_eq!(errors.iter().next().unwrap().code(), Code::Limit);
        assert!(too_many.descriptors(Dialect::OpenAi).is_ok());
    }
}

#[test]
fn mcp_gets_no_output_schema_that_a_client_would_trip_on() {
    #[boundary(untagged)]
    enum Credential {
        Token(Secret),
        Anonymous,
    }
    #[boundary]
    struct Login {
        credential: Credential,
    }
    let list = Tool::new("list", "", |_: Nothing| async { Ok::<_, String>(vec![1]) });
    let tools = toolbox([list.into(), echo::<Login>("login")]);
    for descriptor in tools.descriptors(Dialect::Mcp).unwrap() {
        assert_eq!(descriptor.get("outputSchema"), None);
    }
}

#[test]
fn no_dialect_is_sent_a_bound_beyond_what_a_float_holds() {
    #[boundary]
    struct Page {
        offset: usize,
        #[field(le = 10_000_000_000_000_000_i64)]
        shift: i64,
    }
    let tools = toolbox([echo::<Page>("page")]);
    for dialect in HOSTED.into_iter().chain([Dialect::Mcp]) {
        let sent = json!(tools.descriptors(dialect).unwrap()).to_string();
        assert!(
            !sent.contains("maximum") && !sent.contains("922337"),
            "{sent}"
        );
        assert!(
            sent.contains("Must be at most 10000000000000000."),
            "{sent}"
        );
    }
}

#[test]
fn anthropic_takes_more_tools_without_strict_and_openai_no_more_than_128() {
    let copies = |count| toolbox((0..count).map(|n| echo::<Resolve>(&format!("tool_{n}"))));
    let errors = copies(21).descriptors(Dialect::Anthropic).unwrap_err();
    assert!(
        errors
            .to_string()
            .ends_with("`Toolbox::strict(false)` lifts it")
    );
    let loose = copies(21)
        .strict(false)
        .descriptors(Dialect::Anthropic)
        .unwrap();
    assert_eq!((loose.len(), loose[0].get("strict")), (21, None));

    assert!(copies(128).descriptors(Dialect::OpenAi).is_ok());
    assert_eq!(
        copies(129)
            .strict(false)
            .offers(Dialect::OpenAi)
            .unwrap_err()
            .to_string(),
        "The toolbox cannot be offered to OpenAI:\n- has 129 tools, past OpenAI's limit of 128",
    );
}

#[tokio::test]
async fn an_offer_encodes_what_a_descriptor_refuses() {
    let tools = toolbox([echo::<BTreeMap<String, u8>>("count"), echo::<bool>("flag")]);
    let offers = tools.offers(Dialect::Anthropic).unwrap();
    assert_eq!(
        (offers[1].name(), offers[1].description()),
        ("flag", "Echo.")
    );
    assert_eq!(offers[1].schema().as_value()["required"], json!(["value"]));

    let entries = json!({ "value": [{ "key": "a", "value": 1 }] });
    assert_eq!(
        tools.call_offered(&offers[0], entries).await.to_value(),
        json!({ "a": 1 })
    );
    assert_eq!(
        crate::problems(&tools.call_offered(&offers[1], None).await),
        ["value:missing"]
    );
}
