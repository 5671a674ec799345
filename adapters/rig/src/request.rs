//! An agent's request in rig's types.

use rig_core::completion::{CompletionRequest, ToolDefinition};
use rig_core::message::{
    AssistantContent, AssistantMessage, DocumentSourceKind, Image, ImageMediaType,
    Message as RigMessage, MimeType, ToolCall, ToolFunction, ToolName, ToolResult,
    ToolResultContent, UserContent,
};
use typefence::agent::{self, Message, ModelError, Request, Role};
use typefence::dialect::Dialect;
use typefence::serde_json::{self, Value};

use crate::reply::CLIENT;

/// The messages and the tools.
pub(crate) fn conversation(
    request: &Request,
    dialect: Dialect,
    sends_image: &dyn Fn(&Image) -> bool,
) -> Result<CompletionRequest, ModelError> {
    let mut history = Vec::new();
    // Each group is one turn and the results of its calls, which have to go in one message.
    for group in request
        .messages()
        .chunk_by(|_, next| next.role() == Role::Tool)
    {
        let message = &group[0];
        let results = &group[1..];
        match message.role() {
            Role::System => history.push(RigMessage::system(message.text())),
            Role::Assistant => {
                let turn = assistant(message)?;
                let results = Vec::from_iter(turn.tool_calls().zip(results).map(result));
                // Providers refuse an empty turn, which is what an empty reply leaves.
                history.extend((!turn.content.is_empty()).then_some(RigMessage::Assistant(turn)));
                history.extend((!results.is_empty()).then(|| RigMessage::tool_results(results)));
            }
            _ => history.push(user(message, sends_image)?),
        }
    }
    let prompt = history.pop().ok_or("the request has no message")?;
    let mut sent = CompletionRequest::new(prompt).messages(history);
    for tool in request.tools() {
        let parameters = schema(request, tool.schema().as_value(), dialect)?;
        let name = ToolName::new(tool.name())?;
        sent = sent.tool(ToolDefinition::new(name, tool.description(), parameters));
    }
    Ok(sent)
}

/// A schema of the request, adapted here if a model around this one did not pass on its dialect.
pub(crate) fn schema(
    request: &Request,
    schema: &Value,
    dialect: Dialect,
) -> Result<Value, ModelError> {
    Ok(match request.dialect() {
        Some(_) => schema.clone(),
        None => dialect.adapt(schema.try_into()?)?.into_value(),
    })
}

fn user(message: &Message, sends_image: &dyn Fn(&Image) -> bool) -> Result<RigMessage, ModelError> {
    let mut content = vec![UserContent::text(message.text())];
    for image in message.images().iter().map(image) {
        if !sends_image(&image) {
            return Err("the provider cannot take an image of this type or in this form".into());
        }
        content.push(UserContent::Image(image));
    }
    Ok(RigMessage::User { content })
}

fn image(image: &agent::Image) -> Image {
    let (data, media_type) = match image.base64() {
        Some((media_type, data)) => (DocumentSourceKind::base64(data), Some(media_type)),
        None => (DocumentSourceKind::url(image.url()), None),
    };
    Image {
        data,
        media_type: media_type.and_then(ImageMediaType::from_mime_type),
        ..Image::default()
    }
}

/// The turn as rig gave it, with its signatures, or else one made from its text and its calls.
fn assistant(message: &Message) -> Result<AssistantMessage, ModelError> {
    let kept = message.provider_data(CLIENT).map(serde_json::from_value);
    if let Some(Ok(RigMessage::Assistant(turn))) = kept {
        return Ok(turn);
    }
    let text = Some(message.text()).filter(|text| !text.is_empty());
    let mut content = Vec::from_iter(text.map(AssistantContent::text));
    for call in message.tool_calls() {
        let function = ToolFunction::parse(ToolName::new(call.name())?, call.arguments());
        content.push(AssistantContent::ToolCall(ToolCall::from_wire(
            call.id(),
            function,
        )));
    }
    Ok(AssistantMessage::new(content))
}

fn result((call, result): (&ToolCall, &Message)) -> ToolResult {
    let json = serde_json::from_str(result.text());
    let content = json.map_or_else(
        |_| ToolResultContent::text(result.text()),
        ToolResultContent::json,
    );
    if result.is_error() {
        call.error_result(vec![content])
    } else {
        call.result(vec![content])
    }
}
