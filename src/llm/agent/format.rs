//! The form in which a model is asked to write its answer.

use std::sync::Arc;

use schemars::Schema;
use serde_json::Value;

use super::plain;
use crate::dialect::{self, Adapted, Dialect, EncodedLayout, WalkOptions};
use crate::{Boundary, Errors};

#[derive(Default)]
pub(super) struct AnswerFormat {
    /// The schema in the prompt. It is the full one, unless the answer is encoded. For plain text
    /// it is null.
    pub shown: Value,
    /// The schema in the model's dialect, if it has one.
    pub adapted: Option<Adapted>,
    pub layout: EncodedLayout,
}

impl AnswerFormat {
    pub fn of<O: Boundary>(schema: &Schema, dialect: Option<Dialect>) -> Result<Arc<Self>, Errors> {
        if plain::is_text::<O>() {
            return Ok(Arc::default());
        }
        Self::new(schema, dialect).map(Arc::new)
    }

    pub fn new(schema: &Schema, dialect: Option<Dialect>) -> Result<Self, Errors> {
        let options = WalkOptions {
            encodes: true,
            needs_object: false,
            is_strict: true,
        };
        let encoded = dialect.map(|dialect| dialect.encode(schema, options));
        let (adapted, layout) = encoded.transpose()?.unzip();
        let layout = layout.unwrap_or_default();
        let shown = match &adapted {
            Some(adapted) if !layout.is_plain() => adapted.as_value().clone(),
            _ => dialect::offered(schema).into(),
        };
        Ok(Self {
            shown,
            adapted,
            layout,
        })
    }

    pub fn is_text(&self) -> bool {
        self.shown.is_null()
    }

    pub fn sent(&self) -> &Value {
        self.adapted.as_ref().map_or(&self.shown, Adapted::as_value)
    }
}
