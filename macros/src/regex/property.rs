//! Looks up `\p{..}`. Rust reads a name loosely and ECMA-262 exactly, so a loose one is respelled.

use regex_syntax::hir::{Class, ClassUnicode, HirKind};

use super::budget::Budget;
use super::property_names::{BINARY_PROPERTIES, CATEGORIES, SCRIPTS};
use super::sets::{negate, set_of};

const STEPS_PER_LOOKUP: usize = 40_000;

const KEYS: &str = "General_Category/gc Script/sc Script_Extensions/scx";

pub struct Property {
    /// The whole escape, as ECMA-262 spells it.
    pub spelling: String,
    pub set: ClassUnicode,
}

impl Property {
    pub fn find(query: &str, negated: bool, budget: &Budget) -> Result<Self, String> {
        budget.spend(STEPS_PER_LOOKUP)?;
        let unknown = || {
            format!(
                "`{query}` is not a supported Unicode property; name a category as in `\\p{{Lu}}`, \
                 a script as in `\\p{{Script=Greek}}`, or a property as in `\\p{{Alphabetic}}`"
            )
        };
        let name = exact_query(query).ok_or_else(unknown)?;
        let mut set = characters(&name).ok_or_else(unknown)?;
        if negated {
            negate(&mut set);
        }
        if set.ranges().is_empty() {
            return Err(format!(r"`\P{{{query}}}` matches nothing; remove it"));
        }
        let letter = if negated { 'P' } else { 'p' };
        Ok(Self {
            spelling: format!(r"\{letter}{{{name}}}"),
            set,
        })
    }
}

fn exact_query(query: &str) -> Option<String> {
    if let Some((key, value)) = query.split_once(['=', ':']) {
        let key = exact_name(KEYS, key)?;
        let is_category = matches!(key, "General_Category" | "gc");
        let value = exact_name(if is_category { CATEGORIES } else { SCRIPTS }, value)?;
        return Some(format!("{key}={value}"));
    }
    match exact_name(CATEGORIES, query).or_else(|| exact_name(BINARY_PROPERTIES, query)) {
        Some(name) => Some(name.to_owned()),
        None => exact_name(SCRIPTS, query).map(|script| format!("Script={script}")),
    }
}

fn exact_name(names: &'static str, loose: &str) -> Option<&'static str> {
    let loose = loose.replace([' ', '_', '-'], "").to_ascii_lowercase();
    names.split([' ', '/']).find(|name| {
        let letters = name.bytes().filter(|&byte| byte != b'_');
        letters
            .map(|byte| byte.to_ascii_lowercase())
            .eq(loose.bytes())
    })
}

fn characters(name: &str) -> Option<ClassUnicode> {
    match regex_syntax::parse(&format!(r"\p{{{name}}}"))
        .ok()?
        .into_kind()
    {
        HirKind::Class(Class::Unicode(set)) => Some(set),
        // A property with one character, such as `Zl`.
        HirKind::Literal(utf8) => {
            let only = str::from_utf8(&utf8.0).ok()?.chars().next()?;
            Some(set_of([(only, only)], false))
        }
        _ => None,
    }
}
