//! Users' text as comments that it cannot end.

use crate::literal::is_line_break;

/// A JSDoc comment.
#[derive(Default)]
pub struct Doc {
    lines: Vec<String>,
}

impl Doc {
    pub fn new(text: &str) -> Self {
        Self::default().paragraph(text)
    }

    pub fn paragraph(mut self, text: &str) -> Self {
        if !text.is_empty() {
            self.lines.extend(self.lines.last().map(|_| String::new()));
            self.lines.extend(text.split(is_line_break).map(escape));
        }
        self
    }

    /// Adds a line such as `@default 3`, unless the text is `None`.
    pub fn tag(mut self, name: &str, text: Option<&str>) -> Self {
        if let Some(text) = text {
            let text = escape(&text.replace(is_line_break, " "));
            self.lines.push(format!("@{name} {text}").trim_end().into());
        }
        self
    }

    pub fn into_lines(self) -> Vec<String> {
        match &self.lines[..] {
            [] => Vec::new(),
            [line] => vec![format!("/** {line} */")],
            lines => {
                let body = lines
                    .iter()
                    .map(|line| format!(" * {line}").trim_end().into());
                let start = ["/**".into()].into_iter();
                start.chain(body).chain([" */".into()]).collect()
            }
        }
    }
}

/// A `//` comment.
pub fn line(text: &str) -> String {
    format!("// {}", text.replace(is_line_break, " "))
}

/// An `@` at the start of a word would be a tag, or an order to the compiler such as `@ts-ignore`.
fn escape(line: &str) -> String {
    let mut escaped = String::new();
    for c in line.chars() {
        let starts_word = escaped.is_empty()
            || escaped.ends_with(|before: char| before.is_whitespace() || "*/{".contains(before));
        if (c == '@' && starts_word) || (c == '/' && escaped.ends_with('*')) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
