//! Fields that are read through a serde `with` module, or described as another type.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use typefence::prelude::*;
use typefence::serde_json::json;

use crate::support::{problems, rewrites, round_trips, schema};

/// It has no impl of serde or of schemars.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Colour(u32);

mod hex {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Colour;

    pub fn serialize<S: Serializer>(colour: &Colour, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&format_args!("{:06x}", colour.0))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<Colour, D::Error> {
        let number = u32::from_str_radix(&String::deserialize(source)?, 16);
        number.map(Colour).map_err(D::Error::custom)
    }
}

/// Tells a null from a key that is absent.
mod present {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<T: Serialize, S: Serializer>(value: &T, out: S) -> Result<S::Ok, S::Error> {
        value.serialize(out)
    }

    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        source: D,
    ) -> Result<Option<T>, D::Error> {
        T::deserialize(source).map(Some)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Undescribed(String);

#[boundary(partial, computed(#[field(serde = hex)] dark: Colour = |it| Colour(it.text.0 / 2)))]
struct Theme {
    #[field(serde = hex, schema = String)]
    text: Colour,
    #[field(default, max_length = 2, each(serde = hex))]
    accents: Vec<Colour>,
    #[field(serde, schema = String, omit_none)]
    name: Option<Undescribed>,
}

#[test]
fn a_module_reads_and_writes_the_field() {
    let mut theme = rewrites::<Theme>(
        r#"{"text":"10","accents":["ff"]}"#,
        r#"{"text":"000010","accents":["0000ff"],"dark":"000008"}"#,
    );
    theme
        .apply(Boundary::from_json(r#"{"text":"2","name":"a"}"#).unwrap())
        .unwrap();
    assert_eq!(theme.text, Colour(2));
    assert_eq!(theme.name, Some(Undescribed("a".into())));
    assert_eq!(
        problems::<Theme>(r#"{"text":"x","accents":["1","-"]}"#),
        [
            "text: invalid digit found in string [custom]",
            "accents[1]: invalid digit found in string [custom]"
        ]
    );
}

#[test]
fn the_schema_is_that_of_the_named_type_or_else_any_value() {
    let properties = &schema::<Theme>()["properties"];
    assert_eq!(properties["text"], json!({ "type": "string" }));
    assert_eq!(properties["name"]["type"], json!(["string", "null"]));
    assert_eq!(properties["accents"]["items"].get("type"), None);
}

#[test]
fn newtypes_variants_and_generic_types_take_a_module() {
    #[boundary(unsealed, serde = hex)]
    struct Ink(Colour);

    #[boundary]
    enum Paint<T> {
        Mix {
            #[field(serde = hex)]
            first: Colour,
            #[field(serde = hex)]
            second: Colour,
            parts: BTreeMap<String, T>,
        },
    }

    assert_eq!(round_trips::<Ink>(r#""00000a""#), Ink(Colour(10)));
    round_trips::<Paint<u8>>(r#"{"Mix":{"first":"000001","second":"000002","parts":{"a":1}}}"#);
}

#[test]
fn an_absent_option_is_none_whatever_the_module_makes_of_null() {
    #[boundary]
    struct Edit {
        #[field(serde = present)]
        due: Option<Option<u8>>,
    }

    assert_eq!(Edit::from_json("{}").unwrap().due, None);
    assert_eq!(Edit::from_json(r#"{"due":null}"#).unwrap().due, Some(None));
}
