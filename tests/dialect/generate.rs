//! Values that a schema probably allows. The caller asks a validator.

use std::collections::HashMap;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Map, Value, json};

const TEXTS: &str = "|a|x|ab|abc|abcabc|web-1|low|high|7|INC-002|INC-x|Not a slug|é\"\\|**********|\
    QUJD|192.0.2.1|2001:db8::1|PT5M|2025-01-31|2025-01-31T09:30:00Z|09:30:00|ada@example.com|\
    https://example.com/|67e55044-10b1-426f-9247-bb680e5fe0c8";
const NUMBERS: &str = "[0, 1, 2, 5, 7, 95, 100, 255, 256, -1, -128, -129, 0.5, 1.5, 1e30]";

struct Generator<'a> {
    root: &'a Value,
    rng: TestRng,
    leaves: HashMap<String, Vec<Value>>,
}

impl Generator<'_> {
    fn value(&mut self, schema: &Value, depth: usize) -> Value {
        if depth > 12 {
            return Value::Null;
        }
        if let Some(reference) = schema["$ref"].as_str() {
            return self.value(self.root.pointer(&reference[1..]).unwrap(), depth + 1);
        }
        let branches = schema["anyOf"].as_array().or(schema["oneOf"].as_array());
        if let Some(branches) = branches {
            let branch = &branches[self.below(branches.len())];
            return self.value(branch, depth);
        }
        let ty = match schema["type"].as_array() {
            Some(types) => &types[self.below(types.len())],
            None => &schema["type"],
        };
        match ty.as_str() {
            Some("object") => self.object(schema, depth + 1),
            Some("array") => self.array(schema, depth + 1),
            Some("null") => Value::Null,
            _ if schema.is_null() => self.leaf(&json!({})),
            _ => self.leaf(schema),
        }
    }

    fn object(&mut self, schema: &Value, depth: usize) -> Value {
        let mut object = Map::new();
        let required = schema["required"].as_array().cloned().unwrap_or_default();
        for (name, property) in schema["properties"].as_object().into_iter().flatten() {
            if required.contains(&json!(name)) || self.below(depth + 1) == 0 {
                object.insert(name.clone(), self.value(property, depth));
            }
        }
        let by_pattern = schema["patternProperties"].as_object();
        let values = by_pattern.and_then(|all| all.values().next());
        let values = values.unwrap_or(&schema["additionalProperties"]);
        for _ in 0..self.below(if values.is_object() { 4 } else { 1 }) {
            let mut names = schema.get("propertyNames").cloned().unwrap_or(json!({}));
            names["type"] = json!("string");
            let name = self.leaf(&names).as_str().unwrap().to_owned();
            object.insert(name, self.value(values, depth));
        }
        object.into()
    }

    fn array(&mut self, schema: &Value, depth: usize) -> Value {
        let count = |keyword: &str| schema[keyword].as_u64().map(|count| count as usize);
        let min = count("minItems").unwrap_or(0);
        let max = count("maxItems");
        let spare = max.map_or(3, |max| max - min);
        let length = min + self.below(if depth > 5 { 1 } else { spare + 1 });
        let item = |index: usize| schema["prefixItems"].get(index).unwrap_or(&schema["items"]);
        Value::from_iter((0..length).map(|index| self.value(item(index), depth)))
    }

    /// One of the fixed scalars that the schema allows.
    fn leaf(&mut self, schema: &Value) -> Value {
        let allowed = self.leaves.entry(schema.to_string()).or_insert_with(|| {
            let mut all: Vec<Value> = serde_json::from_str(NUMBERS).unwrap();
            all.extend(TEXTS.split('|').map(Value::from));
            all.extend([json!(true), json!(false), json!([1]), json!({ "a": null })]);
            all.extend(schema["enum"].as_array().into_iter().flatten().cloned());
            all.extend(schema.get("const").cloned());
            let validator = crate::validator(schema);
            all.retain(|value| validator.is_valid(value));
            all
        });
        assert!(!allowed.is_empty(), "no fixed scalar fits {schema}");
        allowed[self.rng.next_u32() as usize % allowed.len()].clone()
    }

    fn below(&mut self, bound: usize) -> usize {
        self.rng.next_u32() as usize % bound
    }
}

/// `count` seeded values, less those that the schema refuses.
pub fn allowed_by(schema: &Value, count: usize) -> Vec<Value> {
    let mut generator = Generator {
        root: schema,
        rng: TestRng::deterministic_rng(RngAlgorithm::ChaCha),
        leaves: HashMap::new(),
    };
    let validator = crate::validator(schema);
    let values = (0..count).map(|_| generator.value(schema, 0));
    values.filter(|value| validator.is_valid(value)).collect()
}
