//! The facts about a struct's rules: what each demands, without its wording or its function's name.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::uses::{self, Use};
use super::values;
use crate::compat::annotation;
use crate::echo::MASK;
use crate::model::{Condition, Field, Rule, Type};

/// The facts of a struct's rules, and of those of the structs that are flattened into it.
pub(super) fn facts(ty: Type) -> [(&'static str, Value); 4] {
    let mut all = Rules::default();
    all.gather(ty, None);
    [
        (annotation::RULES, all.rules.into()),
        (annotation::READS, all.reads.into_iter().collect()),
        (annotation::ORDER, all.order.into()),
        (annotation::CHECKS, all.checks.into()),
    ]
}

#[derive(Default)]
struct Rules {
    rules: Vec<Value>,
    reads: BTreeSet<&'static str>,
    order: Map<String, Value>,
    /// Those of flattened fields, which have no schema object of their own.
    checks: usize,
}

impl Rules {
    /// `group` names the flattened `Option` without which the rules of `ty` do not apply.
    fn gather(&mut self, ty: Type, group: Option<&Value>) {
        for field in ty.fields().filter(|field| field.is_flattened()) {
            self.checks += values::checks(&field.ty().constraints());
            let own = field.ty().is_optional().then(|| name(field));
            self.gather(field.ty(), own.as_ref().or(group));
        }
        for rule in ty.rules() {
            self.add(rule, group);
        }
    }

    fn add(&mut self, rule: Rule, group: Option<&Value>) {
        let mut shared = Map::new();
        let code = rule.code().filter(|_| rule.name() == "holds");
        for (before, field, after) in rule.mentions() {
            let used = Use::of(before, after);
            if used != Use::Outline {
                self.reads.extend(keys(field));
            }
            if matches!(used, Use::Any | Use::Cast) {
                let order = uses::orders(field.ty(), after);
                if used == Use::Cast {
                    // A cast reads a position, which a variant added before it moves.
                    shared.entry("casts").or_insert(json!({}))[field_key(field)] = order.into();
                } else {
                    // It is listed even when empty, which shows that an enum has become text.
                    let known = self.order.entry(field_key(field)).or_insert(json!({}));
                    for (path, names) in order {
                        known[path] = names;
                    }
                }
            }
        }
        shared.extend(rule.when().map(|when| ("when".into(), self.test(&when))));
        shared.extend(group.map(|group| ("within".into(), group.clone())));
        let mut fields: Vec<_> = rule.fields().map(name).collect();
        fields.sort_by_key(Value::to_string);
        let demands = match (rule.name(), code) {
            (_, Some(code)) => vec![code.into()],
            // These ask the same of each field, however the fields are shared among attributes.
            ("requires" | "forbids", _) => fields,
            _ if fields.is_empty() => vec![true.into()],
            _ => vec![fields.into()],
        };
        for demand in demands {
            let mut fact = Map::from_iter([(rule.name().to_owned(), demand)]);
            fact.extend(shared.clone());
            self.rules.push(fact.into());
        }
    }

    /// The model has already masked the literals of code that looks into a secret.
    fn test(&mut self, condition: &Condition) -> Value {
        match condition {
            Condition::IsTrue(field) => json!({ "is_true": name(*field) }),
            Condition::IsSome(field) => json!({ "is_some": name(*field) }),
            Condition::Equals(field, constant) => {
                self.reads.extend(keys(*field));
                json!({ "equals": [name(*field), constant.as_ref().unwrap_or(&MASK.into())] })
            }
            Condition::Not(negated) => json!({ "not": self.test(negated) }),
            Condition::And(left, right) => json!({ "and": [self.test(left), self.test(right)] }),
            Condition::Or(left, right) => json!({ "or": [self.test(left), self.test(right)] }),
            Condition::Code(code) => json!({ "code": code }),
            other => format!("{other:?}").into(),
        }
    }
}

/// The keys that a field has on the wire, in an order that no declaration changes.
fn keys(field: Field) -> BTreeSet<&'static str> {
    if field.is_flattened() {
        field.ty().wire_fields().map(Field::key).collect()
    } else {
        [field.key()].into()
    }
}

fn name(field: Field) -> Value {
    if field.is_flattened() {
        keys(field).into_iter().collect()
    } else {
        field.key().into()
    }
}

fn field_key(field: Field) -> &'static str {
    keys(field).first().copied().unwrap_or_default()
}
