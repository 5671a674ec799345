//! TOML, JSON and YAML as nodes. An error gives a position and a cause, never source text.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::{source, yaml};
use crate::model::Type;
use crate::tree::{Node, Tree};
use crate::{Boundary, Code, Error, Errors};

/// The settings in a file, or `None` if there is no such file.
pub fn read(path: &Path, ty: Type) -> Result<Option<Node>, Errors> {
    let Some(text) = source::read(path)? else {
        return Ok(None);
    };
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let document = match extension.to_str() {
        Some("toml") => toml(&text),
        Some("json") => json(&text),
        Some("yaml" | "yml") => yaml::parse(&text, ty).map_err(Errors::from),
        _ => {
            let message = "must end in .toml, .json, .yaml or .yml, which tells its format";
            Err(Error::new(Code::Format, message).into())
        }
    };
    match document {
        Ok(node @ Node::Object(_)) => Ok(Some(node)),
        Ok(_) => Err(source::fault(path, Code::Type, "must hold keys and their values").into()),
        Err(errors) => Err(errors.map(|error| {
            let is_syntax = error.code() == Code::Syntax;
            let hint = is_syntax.then(|| pasting_hint(&text)).flatten();
            (error.with_origin(&path.to_string_lossy())).with_note(&hint.unwrap_or_default())
        })),
    }
}

/// What a copy from a web page leaves behind, and a parser's own message does not name.
fn pasting_hint(text: &str) -> Option<String> {
    (1..).zip(text.lines()).find_map(|(number, line)| {
        let residue = match line.trim_start() {
            start if start.starts_with("```") => "a Markdown fence",
            start if start.starts_with("//") => "a // comment",
            _ if line.contains('\u{a0}') => "a no-break space",
            _ => return None,
        };
        Some(format!("; line {number} has {residue}"))
    })
}

pub fn json(text: &str) -> Result<Node, Errors> {
    Ok(Tree::from(Value::from_json(text)?).into_node())
}

fn toml(text: &str) -> Result<Node, Errors> {
    let fault = |error: &toml::de::Error, cause: &str| {
        let at = |span: std::ops::Range<_>| format!(" at {}", source::position(text, span.start));
        let at = error.span().map(at).unwrap_or_default();
        Error::new(Code::Syntax, format!("invalid TOML{at}: {cause}"))
    };
    let document =
        toml::Deserializer::parse(text).map_err(|error| fault(&error, error.message()))?;
    // Past the grammar, the library's messages quote the value.
    let tree = Tree::deserialize(document)
        .map_err(|error| fault(&error, "the value is too large or too deep"))?;
    Ok(tree.into_node())
}
