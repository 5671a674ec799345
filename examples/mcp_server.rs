//! An MCP server on stdio, with two tools over the sample incidents in an in-memory database.
//!
//! `cargo run --example mcp_server --all-features`

mod database;
mod domain;

use std::sync::{Arc, Mutex};

use database::{Fallible, incident};
use domain::{Incident, IncidentId, IncidentStatus};
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock,
    Implementation, ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use rusqlite::{Connection, params};
use serde_json::Value;
use typefence::dialect::Dialect;
use typefence::prelude::*;
use typefence::tool::{Tool, Toolbox};

/// Names one incident.
#[boundary]
struct Lookup {
    incident_id: IncidentId,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible<()> {
    let database = Arc::new(Mutex::new(database::sample()?));
    let tool = |name, description, handler: fn(&Connection, &IncidentId) -> Fallible<Incident>| {
        let database = Arc::clone(&database);
        Tool::new(name, description, move |args: Lookup| {
            let database = Arc::clone(&database);
            async move {
                handler(
                    &database.lock().expect("no handler panics"),
                    &args.incident_id,
                )
            }
        })
    };
    let tools = Toolbox::new()
        .with(tool("get_incident", "Look up an incident.", incident))?
        .with(tool("resolve_incident", "Close an incident.", resolve))?;
    let listing = serde_json::from_value(tools.descriptors(Dialect::Mcp)?.into())?;
    let server = Server { tools, listing };
    server
        .serve(rmcp::transport::stdio())
        .await?
        .waiting()
        .await?;
    Ok(())
}

fn resolve(database: &Connection, id: &IncidentId) -> Fallible<Incident> {
    if incident(database, id)?.status == IncidentStatus::Resolved {
        return Err(format!("{id} is already resolved").into());
    }
    database.execute(
        "UPDATE incidents SET status = ?, resolved_at = strftime('%Y-%m-%dT%H:%M:%SZ') WHERE id = ?",
        params![IncidentStatus::Resolved, id],
    )?;
    incident(database, id)
}

/// Serves any toolbox whose tools return objects.
struct Server {
    tools: Toolbox,
    listing: Vec<rmcp::model::Tool>,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("incidents", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let result = ListToolsResult::with_all_items(self.listing.clone());
        Ok(result.with_ttl_ms(0).with_cache_scope(CacheScope::Public))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = request.arguments.map(Value::Object);
        let result = self.tools.call(&request.name, arguments).await;
        if self.tools.get(&request.name).is_none() {
            return Err(ErrorData::invalid_params(
                "unknown tool",
                Some(result.into_value()),
            ));
        }
        // An error goes as text alone: some clients hold any structured content to `outputSchema`.
        let result = if result.is_error() {
            CallToolResult::error(vec![ContentBlock::text(result.to_string())])
        } else {
            CallToolResult::structured(result.into_value())
        };
        Ok(result.into())
    }
}
