//! A TOML, JSON or YAML file as a tree with lines. No error shows its source text.

use std::path::Path;

use super::fault::{fault, hint};
use super::members::Members;
use super::{json, shape, source, toml, yaml};
use crate::model::{Kind, Type};
use crate::tree::{Node, Origin, Tree};
use crate::{Code, Error, Errors};

/// The settings in a file, or `None` if there is no such file.
pub fn read(path: &Path, ty: Type) -> Result<Option<Tree>, Errors> {
    let Some(text) = source::read(path)? else {
        return Ok(None);
    };
    let file = Origin::new(path.to_string_lossy());
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let document = match extension.to_str() {
        Some("toml") => toml::parse(&text, &file).map_err(Errors::from),
        Some("json") => json::parse(&text, &file, ty),
        Some("yaml" | "yml") => yaml::parse(&text, &file, ty).map_err(Errors::from),
        _ => {
            let message = "must end in .toml, .json, .yaml or .yml, which tells its format";
            Err(fault(Code::Format, "unknown_extension", message).into())
        }
    };
    let is_json = extension == "json";
    let explain = |error| hint_at_pasted_text(error, &text, is_json);
    let mut node = document.map_err(|errors| errors.map(explain))?;
    if !matches!(node, Node::Object(_)) {
        let message = "must hold keys and their values";
        return Err(fault(Code::Type, "not_a_table", message).into());
    }
    replace_nulls(&mut node, ty);
    Ok(Some(Tree::new(node).with_origin(file)))
}

/// A YAML key with nothing under it is null, and stays null when a tool converts the file. Where
/// the type has no null, it stands for an empty list or table.
fn replace_nulls(node: &mut Node, ty: Type) {
    match node {
        Node::List(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                replace_nulls(item.node_mut(), shape::item(ty, index));
            }
        }
        Node::Object(entries) => {
            let members = Members::of_entries(ty, entries);
            entries.retain_mut(|(key, tree)| {
                let node = tree.node_mut();
                let ty = members.get(key);
                if *node != Node::Null || ty.is_nullable() {
                    replace_nulls(node, ty);
                } else if ty.kind() == Kind::List {
                    *node = Node::List(Vec::new());
                } else if shape::is_table(ty) {
                    *node = Node::Object(Vec::new());
                    // A table whose entries are all commented out keeps its default.
                    return members.field(key).is_none_or(|field| field.is_required());
                }
                true
            });
        }
        _ => {}
    }
}

/// Adds a hint to a syntax error if the file has something that pasting often leaves behind, such
/// as a Markdown fence. The parser's own message would not name it.
fn hint_at_pasted_text(error: Error, text: &str, is_json: bool) -> Error {
    if error.code() != Code::Syntax {
        return error;
    }
    for (number, line) in (1..).zip(text.lines()) {
        let (name, residue) = match line.trim_start() {
            start if start.starts_with("```") => ("markdown_fence", "a Markdown fence"),
            start if start.starts_with("//") && !is_json => ("slash_comment", "a // comment"),
            _ if line.contains('\u{a0}') => ("no_break_space", "a no-break space"),
            _ if is_json && error.line() == Some(number) && has_non_finite(line) => {
                ("non_finite", "NaN or Infinity, which JSON cannot hold")
            }
            _ => continue,
        };
        let advice = format!("line {number} has {residue}");
        return hint(error, name, &advice).with_param("hint_line", number);
    }
    error
}

fn has_non_finite(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '"');
    words.any(|word| matches!(word, "NaN" | "Infinity"))
}
