use typefence::prelude::*;
use typefence::serde_json::json;
use typefence_proptest::{any, invalid};

use crate::smallest;
use crate::types::*;

#[test]
fn a_struct_shrinks_to_what_matters() {
    let has_many = |order: &Order| order.lines.iter().any(|line| line.unit_count >= 123);
    assert_eq!(
        json!(smallest(any::<Order>(), has_many)),
        json!({
            "lines": [{"sku": "AAA-0", "unitCount": 123, "size": null}],
            "gift": false, "message": null, "sizes": [],
        }),
    );
}

#[test]
fn rules_hold_while_it_shrinks() {
    let order = smallest(any::<Order>(), |order| order.gift);
    assert_eq!(order.message.as_deref(), Some("aa"));
    let rules = smallest(any::<Rules>(), |_| true);
    assert_eq!((rules.low, rules.middle, rules.high), (0, 1, 2));
}

#[test]
fn scalars_shrink_to_the_edge_of_the_failure() {
    assert_eq!(smallest(any::<i64>(), |&n| n < -1000), -1001);
    assert_eq!(smallest(any::<f64>(), |&n| n >= 77.0), 77.0);
    assert_eq!(smallest(any::<String>(), |text| text.contains('%')), "%");
    let date = smallest(any::<jiff::civil::Date>(), |date| date.year() >= 2030);
    assert_eq!(date.to_string(), "2030-01-01");
}

#[test]
fn a_tree_shrinks_to_the_branch_that_fails() {
    fn largest(expression: &Expression) -> u8 {
        match expression {
            Expression::Sum(left, right) => largest(left).max(largest(right)),
            Expression::Call { arguments } => arguments.iter().map(largest).max().unwrap_or(0),
            Expression::Number(number) => *number,
        }
    }
    let found = smallest(any::<Expression>(), |tree| largest(tree) > 200);
    assert_eq!(found, Expression::Number(201));
}

#[test]
fn invalid_json_shrinks_around_its_fault() {
    let (json, path) = smallest(invalid::<Order>(), |(json, path)| {
        json.pointer(&path.pointer()) == Some(&json!(501))
    });
    assert_eq!(json, json!({"lines": [{"sku": "AAA-0", "unitCount": 501}]}));
    assert_eq!(path.to_string(), "lines[0].unitCount");
    assert!(Order::from_value(&json).is_err());
}
