//! Where serde can express a shape, its derive and our declaration write and read the same JSON.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use typefence::prelude::*;
use typefence::serde_json::{self, Value};

/// Declares each pair, and sends each sample from one twin to the other and back.
macro_rules! twins {
    ($($name:ident: [$($sample:literal),+] serde { $($theirs:item)+ } ours { $($ours:item)+ })+) => {$(
        #[test]
        fn $name() {
            mod theirs {
                use super::*;
                $(#[derive(Debug, PartialEq, Serialize, Deserialize)] $theirs)+
            }
            mod ours {
                use super::*;
                $($ours)+
            }
            for sample in [$($sample),+] {
                let theirs: theirs::T = serde_json::from_str(sample).unwrap();
                let ours = ours::T::from_json(sample).unwrap();
                let written = ours.to_json().unwrap();
                assert_eq!(written, serde_json::to_string(&theirs).unwrap());
                assert_eq!(written, serde_json::to_string(&ours).unwrap());
                let again = (serde_json::from_str::<theirs::T>(&written).unwrap(), ours::T::from_json(&written).unwrap());
                assert_eq!((serde_json::to_string(&again.0).unwrap(), again.1.to_json().unwrap()), (written.clone(), written));
            }
        }
    )+};
}

fn is_zero(number: &u8) -> bool {
    *number == 0
}

twins! {
    fields_that_are_left_out: [r#"{"aB":1,"n":2,"secret":3}"#, r#"{"old":null}"#]
    serde {
        #[serde(rename_all = "camelCase")]
        pub struct T {
            #[serde(alias = "old", skip_serializing_if = "Option::is_none")]
            a_b: Option<u8>,
            #[serde(default, skip_serializing_if = "is_zero")]
            n: u8,
            #[serde(default, skip_serializing)]
            secret: u8,
            #[serde(skip)]
            cache: u8,
        }
    }
    ours {
        #[boundary(rename_all = "camelCase", omit_none)]
        pub struct T {
            #[field(alias = "old")]
            a_b: Option<u8>,
            #[field(default, omit_default)]
            n: u8,
            #[field(default, write_only)]
            secret: u8,
            #[field(skip, default)]
            cache: u8,
        }
    }

    a_flattened_map: [r#"{"b":[1],"id":1,"a":null}"#, r#"{"id":1}"#]
    serde {
        pub struct T { id: u8, #[serde(flatten)] rest: BTreeMap<String, Value> }
    }
    ours {
        #[boundary]
        pub struct T { id: u8, #[field(rest)] rest: BTreeMap<String, Value> }
    }

    flattened_enums: [r#"{"n":1,"t":"A","id":1,"k":"B","c":[1,true],"One":2}"#, r#"{"id":1,"t":"B","k":"A","Zero":null}"#]
    serde {
        pub struct T { id: u8, #[serde(flatten)] i: Internal, #[serde(flatten)] a: Adjacent, #[serde(flatten)] e: External }
        #[serde(tag = "t")]
        pub enum Internal { A { n: u8 }, B }
        #[serde(tag = "k", content = "c")]
        pub enum Adjacent { A, B(u8, bool) }
        pub enum External { Zero, One(u8) }
    }
    ours {
        #[boundary]
        pub struct T { id: u8, #[field(flatten)] i: Internal, #[field(flatten)] a: Adjacent, #[field(flatten)] e: External }
        #[boundary(tag = "t")]
        pub enum Internal { A { n: u8 }, B }
        #[boundary(tag = "k", content = "c")]
        pub enum Adjacent { A, B(u8, bool) }
        #[boundary]
        pub enum External { Zero, One(u8) }
    }

    an_unknown_tag: [r#"{"t":"Known","n":1}"#, r#"{"t":"New","x":1}"#]
    serde {
        #[serde(tag = "t")]
        pub enum T { Known { n: u8 }, #[serde(other)] Unknown }
    }
    ours {
        #[boundary(tag = "t")]
        pub enum T { Known { n: u8 }, #[variant(other)] Unknown }
    }

    an_unknown_name: [r#""Known""#, r#""new""#]
    serde {
        pub enum T { Known, #[serde(untagged)] Unknown(String) }
    }
    ours {
        #[boundary]
        pub enum T { Known, #[variant(other)] Unknown(String) }
    }

    an_unknown_object: [r#"{"t":"Known","n":1}"#, r#"{"x":[1],"t":"New"}"#]
    serde {
        #[serde(tag = "t")]
        pub enum T { Known { n: u8 }, #[serde(untagged)] Unknown(Value) }
    }
    ours {
        #[boundary(tag = "t")]
        pub enum T { Known { n: u8 }, #[variant(other)] Unknown(Value) }
    }

    untagged_variants_and_wide_integers: [r#"[null,170141183460469231731687303715884105727]"#, r#"[{"a":1.5},-1]"#]
    serde {
        pub struct T((Untagged, i128));
        #[serde(untagged)]
        pub enum Untagged { Nothing, Named { a: f64 } }
    }
    ours {
        #[boundary]
        pub struct T((Untagged, i128));
        #[boundary(untagged)]
        pub enum Untagged { Nothing, Named { a: f64 } }
    }
}
