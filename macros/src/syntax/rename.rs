//! `rename_all`, with serde's spellings and results.

#[derive(Clone, Copy, Default)]
pub enum Style {
    #[default]
    Unchanged,
    Lower,
    Upper,
    Pascal,
    Camel,
    Snake,
    ScreamingSnake,
    Kebab,
    ScreamingKebab,
}

impl Style {
    /// Each style with the name that asks for it.
    pub const ALL: [(&str, Self); 8] = [
        ("lowercase", Self::Lower),
        ("UPPERCASE", Self::Upper),
        ("PascalCase", Self::Pascal),
        ("camelCase", Self::Camel),
        ("snake_case", Self::Snake),
        ("SCREAMING_SNAKE_CASE", Self::ScreamingSnake),
        ("kebab-case", Self::Kebab),
        ("SCREAMING-KEBAB-CASE", Self::ScreamingKebab),
    ];

    /// Restyles a name in `snake_case`.
    pub fn field(self, name: &str) -> String {
        let pascal = || {
            name.split('_')
                .map(|word| change_first(word, char::to_ascii_uppercase))
                .collect::<String>()
        };
        match self {
            Self::Upper | Self::ScreamingSnake => name.to_ascii_uppercase(),
            Self::Pascal => pascal(),
            Self::Camel => change_first(&pascal(), char::to_ascii_lowercase),
            Self::Kebab => name.replace('_', "-"),
            Self::ScreamingKebab => name.to_ascii_uppercase().replace('_', "-"),
            Self::Unchanged | Self::Lower | Self::Snake => name.into(),
        }
    }

    /// Restyles a name in `PascalCase`.
    pub fn variant(self, name: &str) -> String {
        match self {
            Self::Unchanged | Self::Pascal => name.into(),
            Self::Lower => name.to_ascii_lowercase(),
            Self::Upper => name.to_ascii_uppercase(),
            Self::Camel => change_first(name, char::to_ascii_lowercase),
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
fn change_first(word: &str, change: fn(&char) -> char) -> String {
    let mut chars = word.chars();
    chars.next().iter().map(change).chain(chars).collect()
}
