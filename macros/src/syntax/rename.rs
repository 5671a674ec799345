//! `rename_all`, with serde's spellings and results.

use super::options::Options;
use crate::faults::{Faults, suggestion};

const STYLES: [&str; 8] = [
    "lowercase",
    "UPPERCASE",
    "PascalCase",
    "camelCase",
    "snake_case",
    "SCREAMING_SNAKE_CASE",
    "kebab-case",
    "SCREAMING-KEBAB-CASE",
];

#[derive(Clone, Copy, Default)]
pub struct Style(&'static str);

impl Style {
    pub fn take(options: &mut Options, name: &'static str, faults: &mut Faults) -> Self {
        let Some(given) = options.text(name, faults) else {
            return Self::default();
        };
        let text = given.value();
        let style = STYLES.into_iter().find(|style| *style == text);
        if style.is_none() {
            faults.add(
                &given,
                format!("unknown style `{text}`; {}", suggestion(&text, &STYLES)),
            );
        }
        Self(style.unwrap_or_default())
    }

    /// Restyles a name in `snake_case`.
    pub fn field(self, name: &str) -> String {
        let pascal = || {
            name.split('_')
                .map(|word| first(word, char::to_ascii_uppercase))
                .collect::<String>()
        };
        match self.0 {
            "UPPERCASE" | "SCREAMING_SNAKE_CASE" => name.to_ascii_uppercase(),
            "PascalCase" => pascal(),
            "camelCase" => first(&pascal(), char::to_ascii_lowercase),
            "kebab-case" => name.replace('_', "-"),
            "SCREAMING-KEBAB-CASE" => name.to_ascii_uppercase().replace('_', "-"),
            _ => name.into(),
        }
    }

    /// Restyles a name in `PascalCase`.
    pub fn variant(self, name: &str) -> String {
        match self.0 {
            "" | "PascalCase" => name.into(),
            "lowercase" => name.to_ascii_lowercase(),
            "UPPERCASE" => name.to_ascii_uppercase(),
            "camelCase" => first(name, char::to_ascii_lowercase),
            _ => {
                let mut snake = String::new();
                for (at, c) in name.char_indices() {
                    snake.extend((at > 0 && c.is_uppercase()).then_some('_'));
                    snake.push(c.to_ascii_lowercase());
                }
                self.field(&snake)
            }
        }
    }
}

/// The word with its first character changed.
fn first(word: &str, change: fn(&char) -> char) -> String {
    let mut chars = word.chars();
    chars.next().iter().map(change).chain(chars).collect()
}
