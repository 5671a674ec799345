//! Fields that hold any JSON: `Value`, and plain serde types.

use std::collections::BTreeMap;

use typefence::prelude::*;
use typefence::serde_json::{Value, json};

use crate::support::{lines, problems};

#[test]
fn new_takes_a_value_exactly_as_deep_as_parsing_does() {
    #[boundary]
    struct Note {
        plain: Value,
        #[field(default)]
        nested: BTreeMap<String, Vec<Value>>,
        #[field(serde, default)]
        foreign: Value,
    }
    let deep = |levels| (0..levels).fold(json!(1), |inner, _| json!([inner]));
    for levels in [125, 126, 127, 128, 200] {
        let mut all = [(); 3].map(|()| NoteFields::new(json!(1)));
        all[0].plain = deep(levels);
        all[1].nested.insert("a".into(), vec![deep(levels)]);
        all[2].foreign = deep(levels);
        for fields in all {
            let json =
                json!({"plain": fields.plain, "nested": fields.nested, "foreign": fields.foreign});
            assert_eq!(
                Note::new(fields).ok(),
                Note::from_json(&json.to_string()).ok(),
                "{levels}"
            );
        }
    }
    assert_eq!(
        lines(Note::new(NoteFields::new(deep(200)))),
        ["plain: must not nest more than 128 levels deep [limit]"]
    );
}

#[test]
fn a_serde_field_holds_no_infinity() {
    #[boundary]
    struct Reading {
        #[field(serde)]
        values: Vec<f32>,
    }
    let refused = ["values: must be a finite number [type]"];
    assert_eq!(problems::<Reading>(r#"{"values": [1e300]}"#), refused);
    assert_eq!(
        lines(Reading::new(ReadingFields::new(vec![f32::INFINITY]))),
        refused
    );
    assert!(Reading::from_json(r#"{"values": [1e400]}"#).is_err());
}
