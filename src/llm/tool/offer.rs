use super::Tool;
use crate::dialect::{Adapted, EncodedLayout};

/// A tool as one provider is told of it. [`Toolbox::offers`](super::Toolbox::offers) makes them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolOffer {
    name: String,
    description: String,
    schema: Adapted,
    layout: EncodedLayout,
    is_strict: bool,
}

impl ToolOffer {
    pub(super) fn new(
        tool: &Tool,
        schema: Adapted,
        layout: EncodedLayout,
        is_strict: bool,
    ) -> Self {
        Self {
            name: tool.name().into(),
            description: tool.description().into(),
            schema,
            layout,
            is_strict,
        }
    }

    /// The name that a model calls the tool by.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the model is told that the tool does.
    #[must_use]
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The schema of the arguments, in the provider's dialect. Its root is an object.
    #[must_use]
    pub fn schema(&self) -> &Adapted {
        &self.schema
    }

    /// Whether to send `strict: true` with it.
    #[must_use]
    pub fn is_strict(&self) -> bool {
        self.is_strict
    }

    pub(crate) fn layout(&self) -> &EncodedLayout {
        &self.layout
    }
}
