//! A `#[boundary]` type in rmcp's own `Parameters`, with nothing of ours in between.

use rmcp::handler::server::wrapper::Parameters;
use rmcp::{ServerHandler, service, tool, tool_handler, tool_router};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use typefence::Lenient;
use typefence::prelude::*;

use crate::domain::IncidentId;

#[boundary]
struct Page {
    incident_id: IncidentId,
    count: u32,
}

#[derive(Clone)]
struct Pager;

#[tool_router]
impl Pager {
    #[tool(description = "Page the responders.")]
    fn page(&self, Parameters(page): Parameters<Page>) -> String {
        format!("paged {} for {}", page.count, page.incident_id)
    }

    #[tool(description = "Page the responders, forgivingly.")]
    fn page_leniently(&self, Parameters(Lenient(page)): Parameters<Lenient<Page>>) -> String {
        self.page(Parameters(page))
    }
}

#[tool_handler]
impl ServerHandler for Pager {}

/// Sends one request to a server over an in-memory pipe.
async fn request(method: &str, params: Value) -> Value {
    let (mut client, transport) = tokio::io::duplex(1 << 16);
    let _server = service::serve_directly(Pager, transport, None);
    let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    client
        .write_all(format!("{request}\n").as_bytes())
        .await
        .unwrap();
    let line = BufReader::new(client).lines().next_line().await.unwrap();
    let mut response: Value = line.unwrap().parse().unwrap();
    assert_eq!(response.get("error"), None);
    response["result"].take()
}

async fn call(name: &str, arguments: Value) -> (bool, String) {
    let result = request("tools/call", json!({"name": name, "arguments": arguments})).await;
    let text = result["content"][0]["text"].as_str().unwrap();
    (result["isError"] == true, text.into())
}

#[tokio::test]
async fn rmcp_lists_our_schema() {
    let result = request("tools/list", json!({})).await;
    for index in 0..2 {
        for keyword in ["type", "properties", "required", "additionalProperties"] {
            let listed = result["tools"][index]["inputSchema"].get(keyword);
            assert_eq!(listed, Page::schema().get(keyword));
        }
    }
}

#[tokio::test]
async fn valid_arguments_arrive_normalized() {
    for (name, count) in [("page", json!(3)), ("page_leniently", json!("3"))] {
        let result = call(name, json!({"incident_id": " inc-002 ", "count": count})).await;
        assert_eq!(result, (false, "paged 3 for INC-002".into()));
    }
}

#[tokio::test]
async fn invalid_arguments_are_a_result_with_every_problem() {
    let arguments = json!({"incident_id": "../../etc/passwd", "count": -1});
    let (is_error, text) = call("page", arguments).await;
    assert!(is_error);
    assert!(text.contains("\n- incident_id: must match"), "{text}");
    assert!(text.contains("\n- count: must be"), "{text}");
}
