//! Each shortcut that JSON text allows gives the value and the errors that a buffer gives.

use std::cell::Cell;
use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::TestRunner;
use typefence::prelude::*;
use typefence::serde_json::{self, Value};

use crate::support::{problems, round_trips, seeded};
use crate::twin::reads_alike;

/// Objects of a few of the entries, in any order, which may hold more of them under `next`.
fn objects(entries: &'static [&'static str]) -> impl Strategy<Value = String> {
    let some = move || {
        subsequence(
            Vec::from_iter(entries.iter().map(|&entry| entry.to_owned())),
            0..5,
        )
    };
    let object = |entries: BoxedStrategy<Vec<String>>| {
        (entries.prop_shuffle(), select(&[",", ",", " ,\n  "][..]))
            .prop_map(|(entries, comma)| format!("{{{}}}", entries.join(comma)))
    };
    object(some().boxed()).prop_recursive(2, 3, 1, move |inner| {
        let with_next = (some(), inner).prop_map(|(mut entries, inner)| {
            entries.push(format!(r#""next":{inner}"#));
            entries
        });
        object(with_next.boxed())
    })
}

fn check<T: Boundary>(entries: &'static [&'static str]) {
    let valid = Cell::new(0);
    let cases = 600;
    let verdict = TestRunner::new(seeded(cases)).run(&objects(entries), |text| {
        prop_assert!(reads_alike::<T>(&text));
        valid.set(valid.get() + u32::from(T::from_json(&text).is_ok()));
        Ok(())
    });
    verdict.unwrap();
    assert!((10..cases - 10).contains(&valid.get()), "{valid:?}");
}

#[boundary(tag = "t", extra = "ignore")]
enum Step {
    #[variant(default)]
    Wait,
    #[variant(alias = "Get")]
    Fetch {
        #[field(alias = "uri")]
        url: Option<u8>,
        tries: Option<u8>,
    },
    Nest {
        next: Option<Box<Loose>>,
    },
}

#[boundary(extra = "ignore")]
struct Loose {
    id: Option<u8>,
    #[field(flatten)]
    step: Step,
}

const STEP_ENTRIES: &[&str] = &[
    r#""t":"Fetch""#,
    r#""t":"Nest""#,
    r#""t": "Wait""#,
    r#""t":"Get""#,
    r#""\u0074":"Fetch""#,
    r#""id":1"#,
    r#""id":"x""#,
    r#""url":1"#,
    r#""uri":"2""#,
    r#""tries":3"#,
    r#""tri\u0065s":300"#,
    r#""x":{"t":"Wait","y":["\"}"]}"#,
];

#[test]
fn a_flattened_enum_is_read_from_among_the_other_keys() {
    #[boundary]
    struct Closed {
        id: Option<u8>,
        #[field(flatten)]
        step: Step,
    }
    #[boundary]
    struct Open {
        id: Option<u8>,
        next: Option<Box<Open>>,
        #[field(flatten)]
        step: Option<Strict>,
        #[field(rest)]
        rest: BTreeMap<String, Value>,
    }
    #[boundary(tag = "t")]
    enum Strict {
        Wait,
        Fetch { url: u8, tries: Option<u8> },
        Nest { x: Value },
    }
    check::<Loose>(STEP_ENTRIES);
    check::<Closed>(STEP_ENTRIES);
    check::<Open>(STEP_ENTRIES);
}

#[test]
fn a_variant_is_guessed_only_if_the_search_would_choose_it() {
    #[boundary(untagged, extra = "ignore")]
    enum Guessed {
        Link {
            #[field(alias = "href")]
            link: u8,
        },
        Pair {
            a: u8,
            b: u8,
        },
        Few {
            b: Option<u8>,
            c: Option<u8>,
        },
        List(Vec<u8>),
        Many {
            c: u8,
            d: Option<u8>,
            next: Option<Box<Guessed>>,
        },
    }
    #[boundary(untagged)]
    enum Exact {
        Link {
            link: u8,
        },
        Map(BTreeMap<String, bool>),
        Open {
            a: Option<u8>,
            next: Option<Box<Exact>>,
            #[field(rest)]
            rest: BTreeMap<String, u8>,
        },
    }
    const ENTRIES: &[&str] = &[
        r#""link":1"#,
        r#""l\u0069nk":"1""#,
        r#""href":2"#,
        r#""a":1"#,
        r#""a":true"#,
        r#""b":2"#,
        r#""c":3"#,
        r#""c":[]"#,
        r#""d":4"#,
        r#""lint":5"#,
    ];
    check::<Guessed>(ENTRIES);
    check::<Exact>(ENTRIES);
}

#[test]
fn a_guessed_enum_may_not_ignore_every_key() {
    #[boundary(untagged)]
    enum Tagged {
        Named { id: u8, name: String },
        Step(Step),
    }
    #[boundary(untagged)]
    enum Flattened {
        Named { x: Value, name: String },
        Loose(Loose),
    }
    // `Step` claims `url`, but its default variant ignores that.
    assert_eq!(
        problems::<Tagged>(r#"{"url":1,"id":1}"#),
        [
            "url: unknown field [unknown_field]",
            "name: is required [missing]"
        ]
    );
    check::<Tagged>(STEP_ENTRIES);
    check::<Flattened>(STEP_ENTRIES);
}

#[test]
fn a_run_of_ignored_keys_hides_no_field() {
    #[boundary]
    struct Part {
        size: Option<u8>,
    }
    #[boundary(tag = "t", extra = "ignore")]
    enum Sparse {
        A {
            #[field(alias = "élan")]
            name: Option<u8>,
            #[field(rename = "")]
            empty: Option<u8>,
            #[field(flatten)]
            part: Part,
            next: Option<Box<Sparse>>,
        },
    }
    check::<Sparse>(&[
        r#""t":"A""#,
        r#""t" : "A""#,
        r#""name":1"#,
        r#""n\u0061me":2"#,
        r#""élan":3"#,
        r#""":4"#,
        r#""size":500"#,
        r#""nape":[1,{"name":"\n"}]"#,
        r#""other": {"a":1,"b":-2.5e3}"#,
        r#""ignored":null"#,
    ]);
    for broken in [
        r#""b":tru"#,
        r#""b":01"#,
        r#""b":"\q""#,
        r#"b":1"#,
        r#""b"1"#,
        r#""b":"#,
        "",
    ] {
        assert!(!reads_alike::<Sparse>(&format!(
            r#"{{"t":"A","a":1,{broken}}}"#
        )));
    }
}

#[test]
fn reading_goes_on_in_a_buffer_when_too_much_has_been_read_twice() {
    #[boundary(untagged, extra = "ignore")]
    enum Chain {
        Link { link: u8 },
        Item { next: Box<Chain> },
    }
    // Each level seems an `Item` until its last key.
    let links = r#"{"next":"#.repeat(60) + r#"{"link":1}"# + &r#","link":1}"#.repeat(60);
    assert!(Chain::from_json(&links).is_ok() && reads_alike::<Chain>(&links));
    let wrong = r#"{"next":"#.repeat(60) + r#"{"link":-1}"# + &"}".repeat(60);
    assert_eq!(problems::<Chain>(&wrong).len(), 1);

    let steps = r#"{"next":"#.repeat(40) + "null" + &r#","id":1,"t":"Nest"}"#.repeat(40);
    assert!(Loose::from_json(&steps).is_ok() && reads_alike::<Loose>(&steps));
}

#[test]
fn a_short_array_has_the_problems_of_a_long_one() {
    round_trips::<[String; 2]>(r#"["a","b"]"#);
    round_trips::<[u8; 0]>("[]");
    for end in ["1", "1,2,3", "1,2,-3", "-1,2"] {
        let codes =
            |errors: typefence::Errors| Vec::from_iter(errors.iter().map(|error| error.code()));
        let short = <[u8; 2]>::from_json(&format!("[{end}]")).unwrap_err();
        let long = <[u8; 22]>::from_json(&format!("[{}{end}]", "0,".repeat(20))).unwrap_err();
        assert_eq!(codes(short), codes(long), "{end}");
    }
}

#[test]
fn a_key_that_needs_an_escape_is_written_beside_rest() {
    #[boundary]
    struct Open {
        #[field(rename = "a\"b")]
        quoted: u8,
        #[field(rest)]
        rest: BTreeMap<String, Value>,
    }
    let json = r#"{"a\"b":1,"c\n":[-1,18446744073709551615,0.1,1e+21,{"":null},[],"\t"]}"#;
    assert_eq!(
        serde_json::to_string(&round_trips::<Open>(json)).unwrap(),
        json
    );
}

#[test]
fn long_decimals_round_as_the_standard_library_does() {
    let alike = |text: &str| {
        let ours = f64::from_json(text).unwrap();
        assert_eq!(
            ours.to_bits(),
            text.parse::<f64>().unwrap().to_bits(),
            "{text}"
        );
    };
    // Ties, their neighbours, and the most digits that are divided as integers.
    for whole in (1_u64 << 52)..(1 << 52) + 4 {
        for fraction in ["5", "499", "500", "501"] {
            alike(&format!("{whole}.{fraction}"));
        }
    }
    for text in [
        "9007199254740993.0",
        "999999999999999999.9",
        "9.999999999999999999",
        "-0.000000000000000001",
        "99.999999999999999999",
    ] {
        alike(text);
    }
    let texts = ("[1-9][0-9]{14,18}", 1..15_usize);
    let verdict = TestRunner::new(seeded(5000)).run(&texts, |(mut text, point)| {
        text.insert(point, '.');
        alike(&text);
        Ok(())
    });
    verdict.unwrap();
}

#[test]
fn a_flattened_enum_finds_its_tag_after_its_own_keys() {
    #[boundary(tag = "t")]
    enum Move {
        By { x: u8, y: u8 },
    }
    #[boundary]
    struct Turn {
        id: u8,
        #[field(flatten)]
        step: Move,
    }

    let turn = round_trips::<Turn>(r#"{"id":1,"t":"By","x":2,"y":3}"#);
    for text in [
        r#"{"x":2,"y":3,"id":1,"t":"By"}"#,
        r#"{"x":2,"id":1,"t":"By","y":3}"#,
        r#"{"id":1,"y":3,"x":2,"\u0074":"By"}"#,
    ] {
        assert_eq!(Turn::from_json(text).as_ref(), Ok(&turn), "{text}");
    }

    let table = "x,id,t,y\n2,1,By,3\n";
    let mut rows = csv::Reader::from_reader(table.as_bytes());
    let row: typefence::FromText<Turn> = rows.deserialize().next().unwrap().unwrap();
    assert_eq!(row.0, turn);
}
