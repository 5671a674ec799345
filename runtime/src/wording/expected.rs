//! What completes "must be" for each type.

use typefence_engine::echo;
use typefence_engine::model::{ChoiceName, Choices, Kind, Type, UnionModel};
use typefence_engine::problem::Found;

use super::format;
use crate::facts::{MANY, SOME, VariantShape, listed, shapes};

pub(crate) fn expected(ty: &Type) -> String {
    match ty.kind {
        Kind::Any => "any JSON value".into(),
        Kind::Null => "null".into(),
        Kind::Boolean => "true or false".into(),
        Kind::Integer { .. } => "an integer".into(),
        Kind::Float { .. } => "a number".into(),
        Kind::Text => "a string".into(),
        Kind::Format(grammar) => format::expected(grammar),
        Kind::Choices(all) if all.other.is_some() => expected(all.form.ty()),
        Kind::Choices(all) => choices(all, &Found::Nothing),
        Kind::List { .. } | Kind::Tuple(_) => "an array".into(),
        Kind::Union(union) if !union().is_object() => variants(union()),
        Kind::Map { .. } | Kind::Record(_) | Kind::Union(_) => "an object".into(),
        Kind::Foreign(_) => "what its serde impl reads".into(),
    }
}

pub(super) fn choices(choices: &Choices, found: &Found) -> String {
    let spell = |choice: &ChoiceName| {
        if choices.is_text() {
            echo::quote(choice.name)
        } else {
            format!("{} ({})", choices.value(choice), choice.name)
        }
    };
    let listed: Vec<_> = listed(choices, found).into_iter().map(spell).collect();
    match (choices.known().count() - listed.len(), listed.join(", ")) {
        (0, only) if listed.len() == 1 => only,
        (0, all) => format!("one of {all}"),
        (others, some) => format!("one of {some} or {others} others"),
    }
}

pub(super) fn variants(union: &UnionModel) -> String {
    let mut all = Vec::new();
    for shape in shapes(union) {
        let words = match shape {
            VariantShape::Null => "null".into(),
            VariantShape::Keys(record) => format!("{{{}}}", record.keys().join(", ")),
            VariantShape::Titled(title) => title,
            VariantShape::Value(ty) => expected(ty),
            VariantShape::Name(name) => echo::quote(name),
            VariantShape::Keyed(name) => format!("{{{}: ..}}", echo::quote(name)),
        };
        if !all.contains(&words) {
            all.push(words);
        }
    }
    if union.payloads.len() > MANY {
        all.push(format!("one of {} others", union.payloads.len() - SOME));
    }
    echo::series(&all, "or")
}
