use std::sync::Arc;

use rig_core::message::ToolName;
use rig_core::tool::{DynamicTool, ToolErrorKind, ToolExecutionError, ToolOutput};
use typefence::Errors;
use typefence::dialect::Dialect;
use typefence::tool::{ToolOffer, ToolResult, Toolbox};

/// The tools of a toolbox as rig's, with their schemas in a dialect. See the [crate](crate) for an
/// example.
///
/// # Errors
///
/// Those of [`Toolbox::offers`].
pub fn tools(toolbox: &Toolbox, dialect: Dialect) -> Result<Vec<DynamicTool>, Errors> {
    let shared = Arc::new(toolbox.clone());
    let offers = toolbox.offers(dialect)?.into_iter();
    Ok(offers
        .map(|offer| tool(Arc::clone(&shared), Arc::new(offer)))
        .collect())
}

fn tool(toolbox: Arc<Toolbox>, offer: Arc<ToolOffer>) -> DynamicTool {
    let name = ToolName::new(offer.name()).expect("a toolbox takes no empty name");
    let description = offer.description().to_owned();
    let schema = offer.schema().as_value().clone();
    DynamicTool::new(name, description, schema, move |arguments| {
        let toolbox = Arc::clone(&toolbox);
        let offer = Arc::clone(&offer);
        Box::pin(async move { output(toolbox.call_offered(&offer, arguments).await) })
    })
}

fn output(result: ToolResult) -> Result<ToolOutput, ToolExecutionError> {
    let kind = match result.argument_errors() {
        Some(_) => ToolErrorKind::InvalidArgs,
        None if result.is_error() => ToolErrorKind::Other,
        None => return Ok(ToolOutput::json(result.into_value())),
    };
    let error = ToolExecutionError::new(kind, result.to_string());
    Err(error.with_model_output(ToolOutput::json(result.into_value())))
}
