//! Users' text and values as TypeScript that means only them.

use typefence::serde_json::Value;

use crate::code::{Brackets, Code, code};

pub fn string(text: &str) -> Code {
    // JSON lets these two line breaks stand in a string, but editors stumble on them.
    let json = Value::from(text).to_string();
    json.replace('\u{2028}', "\\u2028")
        .replace('\u{2029}', "\\u2029")
        .into()
}

pub fn strings<'a>(texts: impl IntoIterator<Item = &'a str>) -> Code {
    Code::list(Brackets::Array, texts.into_iter().map(string))
}

pub fn value(json: &Value) -> Code {
    match json {
        Value::Array(items) => Code::list(Brackets::Array, items.iter().map(value)),
        Value::Object(entries) => {
            // The order would otherwise depend on serde_json's feature `preserve_order`.
            let mut entries = Vec::from_iter(entries);
            entries.sort_by_key(|(name, _)| *name);
            object(
                entries
                    .into_iter()
                    .map(|(name, json)| (&**name, value(json))),
            )
        }
        Value::Number(number) => number.to_string().trim_end_matches(".0").into(),
        Value::String(text) => string(text),
        _ => json.to_string().into(),
    }
}

pub fn object<'a>(entries: impl IntoIterator<Item = (&'a str, Code)>) -> Code {
    let entry = |(name, value)| code![key(name), ": ", value];
    Code::list(Brackets::Object, entries.into_iter().map(entry))
}

/// A key in an object or in its type.
pub fn key(name: &str) -> Code {
    match name {
        // Without brackets, this key would set the object's prototype.
        "__proto__" => code!["[", string(name), "]"],
        _ if is_identifier(name) => name.into(),
        _ => string(name),
    }
}

/// `.name`, or `["a name"]`.
pub fn access(name: &str) -> Code {
    if is_identifier(name) {
        code![".", name]
    } else {
        code!["[", string(name), "]"]
    }
}

/// A pattern as the schema states it, which is ECMA-262 with the `u` flag.
pub fn regex(pattern: &str) -> Code {
    let mut literal = String::from("/");
    let mut is_escaped = false;
    for c in pattern.chars() {
        match c {
            '/' if !is_escaped => literal += "\\/",
            _ if c.is_control() || is_line_break(c) => literal += &format!("\\u{:04x}", c as u32),
            _ => literal.push(c),
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    code![literal, "/u"]
}

pub fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

/// Whether every JavaScript object seems to have this key, through its prototype.
pub fn is_inherited(name: &str) -> bool {
    const INHERITED: [&str; 12] = [
        "__defineGetter__",
        "__defineSetter__",
        "__lookupGetter__",
        "__lookupSetter__",
        "__proto__",
        "constructor",
        "hasOwnProperty",
        "isPrototypeOf",
        "propertyIsEnumerable",
        "toLocaleString",
        "toString",
        "valueOf",
    ];
    INHERITED.contains(&name)
}

fn is_identifier(name: &str) -> bool {
    let is_start = |c: char| c.is_ascii_alphabetic() || c == '_' || c == '$';
    name.starts_with(is_start) && name.chars().all(|c| is_start(c) || c.is_ascii_digit())
}
