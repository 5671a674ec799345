//! What completes "must be" for each type.

use typefence_engine::echo;
use typefence_engine::facts::{Shape, shapes};
use typefence_engine::model::{ChoiceName, Choices, Kind, Type, UnionModel};

use super::format;

pub(crate) fn expected(ty: &Type) -> String {
    match ty.kind {
        Kind::Any => "any JSON value".into(),
        Kind::Null => "null".into(),
        Kind::Boolean => "true or false".into(),
        Kind::Integer { .. } => "an integer".into(),
        Kind::Float { .. } => "a number".into(),
        Kind::Text => "a string".into(),
        Kind::Format(grammar) => format::expected(grammar),
        Kind::Choices(all) => choices(all),
        Kind::List { .. } | Kind::Tuple(_) => "an array".into(),
        Kind::Union(union) if !union().is_object() => variants(union()),
        Kind::Map { .. } | Kind::Record(_) | Kind::Union(_) => "an object".into(),
        Kind::Foreign(_) => "what its serde impl reads".into(),
    }
}

pub(super) fn choices(choices: &Choices) -> String {
    let spell = |choice: &ChoiceName| match choices.integer {
        true => format!("{} ({})", choice.discriminant, choice.name),
        false => echo::quote(choice.name),
    };
    match choices.all {
        [only] => spell(only),
        all => format!(
            "one of {}",
            all.iter().map(spell).collect::<Vec<_>>().join(", ")
        ),
    }
}

pub(super) fn variants(union: &UnionModel) -> String {
    let mut all = Vec::new();
    for shape in shapes(union) {
        let words = match shape {
            Shape::Null => "null".into(),
            Shape::Keys(record) => format!("{{{}}}", record.keys().join(", ")),
            Shape::Titled(title) => title,
            Shape::Value(ty) => expected(ty),
            Shape::Name(name) => echo::quote(name),
            Shape::Keyed(name) => format!("{{{}: ..}}", echo::quote(name)),
        };
        if !all.contains(&words) {
            all.push(words);
        }
    }
    echo::series(&all, "or")
}
