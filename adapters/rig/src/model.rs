use std::fmt;
use std::sync::Arc;

use futures_util::StreamExt;
use rig_core::DynModel;
use rig_core::completion::{CompletionRequest, Media, Place};
use rig_core::driver::Transport;
use rig_core::message::Image;
use rig_core::operation::Completion;
use rig_core::streaming::{Item, StreamEvent};
use rig_core::wire::Wire;
use typefence::agent::{Feature, Model, ModelError, Reply, Request};
use typefence::dialect::Dialect;
use typefence::serde_json::Value;

use crate::{format, reply, request};

type Change = dyn Fn(CompletionRequest) -> CompletionRequest + Send + Sync;
type SendsImage = dyn Fn(&Image) -> bool + Send + Sync;

/// A rig completion model as a typefence [`Model`]. See the [crate](crate) for an example.
#[derive(Clone)]
#[must_use]
pub struct RigModel {
    model: DynModel<Completion>,
    /// rig's name for the format of the wire, which an erased model no longer has.
    api: Option<String>,
    dialect: Dialect,
    sends_schema_with_tools: bool,
    changes: Vec<Arc<Change>>,
    takes_tools: bool,
    /// `None` if the model reads no image at all.
    sends_image: Option<Arc<SendsImage>>,
}

impl RigModel {
    /// Wraps a model of any provider.
    pub fn new<W: Wire<Op = Completion>, T: Transport<W>>(model: rig_core::Model<W, T>) -> Self {
        let wire = model.wire.clone();
        let accepts = wire
            .describe()
            .replay
            .map(|target| target.accepts(target.model()));
        let api = wire
            .describe()
            .replay
            .map(|target| target.api().as_str().to_owned());
        let is_openai = format::leads_to_openai(&wire);
        let sends_image = move |image: &Image| {
            let image = Media::Image(image, Place::User);
            wire.describe()
                .replay
                .is_some_and(|target| target.encodes(target.model(), image))
        };
        let reads_images = accepts.is_some_and(|accepts| accepts.user_images);
        let erased = Self::from(model.erase());
        Self {
            api,
            sends_schema_with_tools: is_openai || erased.sends_schema_with_tools,
            takes_tools: accepts.is_some_and(|accepts| accepts.tools),
            sends_image: reads_images.then(|| Arc::new(sends_image) as _),
            ..erased
        }
    }

    /// Sets the subset of JSON Schema that the provider takes, if its name does not tell.
    pub fn schema_dialect(mut self, dialect: Dialect) -> Self {
        self.dialect = dialect;
        self
    }

    /// Sets whether the provider is sent the answer's schema even when the request has tools.
    ///
    /// By default only Anthropic, OpenAI and Azure are. Most other servers would hold every reply
    /// to the schema, which leaves the model no way to call a tool.
    pub fn send_schema_with_tools(mut self, send: bool) -> Self {
        self.sends_schema_with_tools = send;
        self
    }

    /// Changes each request before it is sent, to set its token limit or any other option of rig's.
    pub fn with_request(
        mut self,
        change: impl Fn(CompletionRequest) -> CompletionRequest + Send + Sync + 'static,
    ) -> Self {
        self.changes.push(Arc::new(change));
        self
    }

    fn request(&self, request: &Request) -> Result<CompletionRequest, ModelError> {
        let sends_image = |image: &Image| self.sends_image.as_ref().is_some_and(|it| it(image));
        let mut sent = request::conversation(request, self.dialect, &sends_image)?;
        let mut parameters = None;
        let takes_schema = request.tools().is_empty() || self.sends_schema_with_tools;
        if takes_schema && !request.wants_text() {
            let schema = request::schema(request, request.schema(), self.dialect)?;
            parameters =
                format::as_parameters(&self.model, self.api.as_deref(), self.dialect, &schema);
            if parameters.is_none() {
                sent = format::with_output_schema(sent, self.dialect, schema)?;
            }
        }
        let mut sent = self.changes.iter().fold(sent, |sent, change| change(sent));
        if let Some(ours) = parameters {
            format::add_missing(sent.additional_params.get_or_insert(Value::Null), ours);
        }
        Ok(sent)
    }
}

/// An erased model no longer says whether it reads images, so it is given none.
impl From<DynModel<Completion>> for RigModel {
    fn from(model: DynModel<Completion>) -> Self {
        let dialect = match model.name() {
            "anthropic" => Dialect::Anthropic,
            "ollama" | "llamacpp" => Dialect::LlamaCpp,
            name if name.contains("gemini") => Dialect::Gemini,
            _ => Dialect::OpenAi,
        };
        Self {
            sends_schema_with_tools: format::takes_schema_with_tools(&model),
            model,
            api: None,
            dialect,
            changes: Vec::new(),
            takes_tools: true,
            sends_image: None,
        }
    }
}

impl Model for RigModel {
    async fn complete(&self, request: Request) -> Result<Reply, ModelError> {
        reply::of(self.model.call(self.request(&request)?).await)
    }

    async fn stream(
        &self,
        request: Request,
        on_text: &mut (dyn FnMut(&str) + Send),
    ) -> Result<Reply, ModelError> {
        let mut stream = self.model.stream(self.request(&request)?)?;
        while let Some(item) = stream.next().await {
            match item {
                Ok(Item::Event(StreamEvent::Text { text, .. })) => on_text(&text),
                Ok(_) => {}
                Err(error) => return reply::of(Err(error)),
            }
        }
        reply::of(stream.finish().await)
    }

    fn dialect(&self) -> Option<Dialect> {
        Some(self.dialect)
    }

    fn supports(&self, feature: Feature) -> bool {
        match feature {
            Feature::Tools => self.takes_tools,
            Feature::Images => self.sends_image.is_some(),
            _ => false,
        }
    }
}

impl fmt::Debug for RigModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RigModel")
            .field("model", &self.model)
            .field("dialect", &self.dialect)
            .finish_non_exhaustive()
    }
}
