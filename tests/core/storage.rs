//! What is written through `Exposed` reads back equal, or the write is an error.

use typefence::prelude::*;
use typefence::serde_json::{self, Value};
use typefence::tree::Tree;
use typefence::types::Patch;
use typefence::{Exposed, model};

fn stored<T: Boundary>(value: &T) -> Result<String, String> {
    let json = serde_json::to_string(&Exposed(value)).map_err(|error| error.to_string());
    assert_eq!(Tree::exposed(value).is_ok(), json.is_ok());
    json
}

#[test]
fn a_write_only_field_says_whether_it_is_stored() {
    #[boundary]
    struct Account {
        #[field(write_only(stored))]
        hash: String,
        #[field(write_only(dropped), default)]
        again: String,
        #[field(write_only)]
        invite: Option<String>,
    }
    let mut account = Account::from_json(r#"{"hash":"h","again":"a"}"#).unwrap();
    assert_eq!(account.to_json().unwrap(), "{}");
    assert_eq!(stored(&account).unwrap(), r#"{"hash":"h"}"#);

    account
        .update(|fields| fields.invite = Some("i".into()))
        .unwrap();
    assert_eq!(account.to_json().unwrap(), "{}");
    assert_eq!(
        stored(&vec![account]).unwrap_err(),
        "`invite` is `write_only`, and would be lost; declare it `write_only(stored)` or `write_only(dropped)`"
    );
    let fields = model::of::<Account>().fields();
    assert_eq!(
        Vec::from_iter(fields.map(model::Field::is_stored)),
        [true, false, false]
    );
}

#[test]
fn a_some_that_would_be_read_as_none_is_refused() {
    #[boundary(omit_none)]
    struct Extras {
        note: Option<String>,
    }
    #[boundary]
    struct Order {
        data: Patch<Value>,
        #[field(flatten)]
        extras: Option<Extras>,
    }
    let order = |data, note: Option<Option<&str>>| {
        let extras = note.map(|note| {
            Extras::new(ExtrasFields {
                note: note.map(Into::into),
            })
            .unwrap()
        });
        stored(&Order::new(OrderFields { data, extras }).unwrap())
    };
    assert_eq!(
        order(Patch::Value(1.into()), Some(Some("n"))).unwrap(),
        r#"{"data":1,"note":"n"}"#
    );
    assert!(
        order(Patch::Value(Value::Null), None)
            .unwrap_err()
            .contains("written as null")
    );
    assert!(
        order(Patch::Absent, Some(None))
            .unwrap_err()
            .contains("`Some(Extras)`")
    );
    assert!(stored(&Some(())).is_err());

    let bytes = postcard::to_stdvec(&Exposed(&Some(()))).unwrap();
    assert_eq!(bytes, [1]);
}

#[test]
fn an_untagged_variant_that_an_earlier_one_would_take_is_refused() {
    #[boundary(untagged)]
    enum Amount {
        Small(u8),
        Large(u64),
        Many(Vec<Amount>),
    }
    assert_eq!(stored(&Amount::Large(256)).unwrap(), "256");
    assert_eq!(
        stored(&Amount::Many(vec![Amount::Small(1), Amount::Large(1)])).unwrap_err(),
        "this value of the untagged variant `Large` would be read back as another variant"
    );
}
