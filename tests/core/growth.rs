//! Shapes whose cost could outgrow their input. `.ci/checks/growth.sh` runs them under caps on
//! memory and time, and ten times as large.

use std::cell::Cell;

use allocation_counter::measure;
use serde::{Deserialize, Serialize};
use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::{Code, FromText, Mode};

use crate::support::{in_mode, lines};

fn scaled(count: usize) -> usize {
    count * std::env::var("GROWTH_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

#[test]
fn a_late_tag_buffers_many_empty_objects() {
    #[boundary(tag = "t", extra = "ignore")]
    enum Tagged {
        A,
    }
    let json = format!(
        r#"{{"x":[{}{{}}],"t":"A"}}"#,
        "{},".repeat(scaled(1_200_000))
    );
    assert_eq!(Tagged::from_json(&json), Ok(Tagged::A));
}

/// Declares the same variants by name and by number.
macro_rules! large_enums {
    ($($variant:ident)*) => {
        #[closed_enum]
        enum Large {
            #[variant(alias = "First")]
            V000,
            $($variant),*
        }

        #[closed_enum(integer)]
        enum Numbered {
            V000 = 7,
            $($variant),*
        }
    };
}

large_enums! {
    V001 V002 V003 V004 V005 V006 V007 V008 V009 V010 V011 V012 V013 V014 V015 V016 V017
    V018 V019 V020 V021 V022 V023 V024 V025 V026 V027 V028 V029 V030 V031 V032 V033 V034 V035
    V036 V037 V038 V039 V040 V041 V042 V043 V044 V045 V046 V047 V048 V049 V050 V051 V052 V053
    V054 V055 V056 V057 V058 V059 V060 V061 V062 V063 V064 V065 V066 V067 V068 V069 V070 V071
    V072 V073 V074 V075 V076 V077 V078 V079 V080 V081 V082 V083 V084 V085 V086 V087 V088 V089
    V090 V091 V092 V093 V094 V095 V096 V097 V098 V099 V100 V101 V102 V103 V104 V105 V106 V107
    V108 V109 V110 V111 V112 V113 V114 V115 V116 V117 V118 V119 V120 V121 V122 V123 V124 V125
    V126 V127 V128 V129 V130 V131 V132 V133 V134 V135 V136 V137 V138 V139 V140 V141 V142 V143
    V144 V145 V146 V147 V148 V149 V150 V151 V152 V153 V154 V155 V156 V157 V158 V159 V160 V161
    V162 V163 V164 V165 V166 V167 V168 V169 V170 V171 V172 V173 V174 V175 V176 V177 V178 V179
    V180 V181 V182 V183 V184 V185 V186 V187 V188 V189 V190 V191 V192 V193 V194 V195 V196 V197
    V198 V199
}

#[test]
fn a_large_enum_lists_the_nearest_names() {
    let errors = Vec::<Large>::from_value(&json!(vec!["V12345"; scaled(20_000)])).unwrap_err();
    let first = errors.iter().next().unwrap();
    assert!(
        first.message().starts_with(r#"must be one of "V123", "#),
        "{first}"
    );
    assert!(
        first
            .message()
            .contains(r#" or 190 others, found "V12345""#),
        "{first}"
    );
    assert_eq!(first.allowed().unwrap().len(), 200);
    assert_eq!(json!(first)["allowed"].as_array().unwrap().len(), 10);
    assert!(json!(errors).to_string().len() < 60_000);
}

#[test]
fn a_large_enum_finds_each_spelling() {
    for value in Large::ALL {
        assert_eq!(value.as_str().parse().as_ref(), Ok(value));
        assert_eq!(
            Large::from_json(&value.to_json().unwrap()).as_ref(),
            Ok(value)
        );
        assert_eq!(
            Large::normalize(value.as_str().to_lowercase()).as_ref(),
            Some(value)
        );
    }
    assert_eq!(Large::from_json(r#""First""#), Ok(Large::V000));
    assert_eq!(in_mode(Mode::Lenient, r#""FIRST""#), Ok(Large::V000));
    assert!(
        Large::from_json(r#""v001""#).is_err()
            && in_mode::<Large>(Mode::Exact, r#""First""#).is_err()
    );

    let numbers = (0..300).filter_map(|int| Numbered::from_value(&int.into()).ok());
    assert!(numbers.eq(Numbered::ALL.iter().copied()));
}

thread_local!(static WRITES: Cell<usize> = const { Cell::new(0) });

/// Counts how often it is written, which measures work without a clock.
#[derive(Clone, Debug, PartialEq, Deserialize, typefence::schemars::JsonSchema)]
struct Counted(u32);

impl Serialize for Counted {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        WRITES.set(WRITES.get() + 1);
        self.0.serialize(out)
    }
}

#[test]
fn unique_on_a_type_that_holds_itself_writes_each_value_a_few_times() {
    #[boundary(serde)]
    struct Leaf(Counted);
    #[boundary]
    struct Branch {
        #[field(default)]
        leaves: Vec<Leaf>,
        #[field(default, unique)]
        branches: Vec<Branch>,
    }
    let count = scaled(50_000);
    let bottom = json!({"leaves": vec![1; count]}).to_string();
    let json = r#"{"branches":[{},"#.repeat(60) + &bottom + &"]}".repeat(60);
    WRITES.set(0);
    assert!(Branch::from_json(&json).is_ok());
    assert!(WRITES.get() < 2 * count, "{}", WRITES.get());
}

#[test]
fn a_query_of_many_bracketed_keys() {
    #[boundary]
    struct Filter {
        ids: Vec<u32>,
        not: Option<Box<Filter>>,
    }
    let count = scaled(20_000);
    let query: String = (0..count)
        .map(|index| format!("ids[{}]=1&", count - 1 - index))
        .collect();
    assert_eq!(
        serde_urlencoded::from_str::<FromText<Filter>>(&query)
            .unwrap()
            .ids
            .len(),
        count
    );
    let deep = format!("not{}=1", "[not]".repeat(count));
    assert!(serde_urlencoded::from_str::<FromText<Filter>>(&deep).is_err());
}

#[test]
fn text_with_many_urls_is_masked() {
    for piece in ["https://h:1/", "https://a@", "http://h?a=", "://"] {
        let text = piece.repeat(scaled(50_000)) + "@";
        let errors = u8::from_value(&Value::from(text));
        assert!(
            lines(errors.clone())[0].len() < 200
                && errors
                    .unwrap_err()
                    .iter()
                    .all(|error| error.code() == Code::Type)
        );
    }
}

thread_local!(static READS: Cell<usize> = const { Cell::new(0) });

/// Counts how often a value is read, which measures work without a clock.
fn count_read(_: &u8) -> Result<(), String> {
    READS.set(READS.get() + 1);
    Ok(())
}

#[test]
fn nested_untagged_enums_read_each_value_a_few_times() {
    #[boundary(check = count_read)]
    struct Mark(u8);
    #[boundary(untagged)]
    enum Chain {
        End {
            end: bool,
        },
        Text {
            mark: Mark,
            next: Box<Chain>,
            last: String,
        },
        Flag {
            mark: Mark,
            next: Box<Chain>,
            last: bool,
        },
        // Only this one has `first`, so it is tried straight from the text.
        Count {
            first: Option<u8>,
            mark: Mark,
            next: Box<Chain>,
            last: u8,
        },
    }
    let reads_a_level = |open: &str, core: &str, close: &str, mode, levels: usize| {
        let count = scaled(1);
        let chain = open.repeat(levels) + core + &close.repeat(levels);
        let json = format!("[{}]", vec![chain; count].join(","));
        READS.set(0);
        let is_valid = in_mode::<Vec<Chain>>(mode, &json).is_ok();
        assert_eq!(is_valid, core.contains("true") && !close.contains("null"));
        READS.get() as f64 / (count * levels) as f64
    };
    for open in [r#"{"mark":1,"next":"#, r#"{"first":1,"mark":1,"next":"#] {
        for core in [r#"{"end":true}"#, r#"{"end":[]}"#] {
            for close in [r#","last":1}"#, r#","last":null}"#] {
                for mode in [Mode::Strict, Mode::Lenient] {
                    let short = reads_a_level(open, core, close, mode, 30);
                    let long = reads_a_level(open, core, close, mode, 120);
                    assert!(
                        long < 1.5 * short && long < 100.0,
                        "{open}{core}{close} in {mode:?}: {short}, then {long}"
                    );
                }
            }
        }
    }
}

#[test]
fn nested_untagged_enums_take_at_most_fifty_times_their_input() {
    /// It has enough variants that a failed search is always remembered.
    #[boundary(untagged)]
    enum Any {
        A { a: u8 },
        B { b: u8 },
        C { c: u8 },
        D { d: u8 },
        E { e: u8 },
        F { f: u8 },
        G { g: u8 },
        H { h: u8 },
        Flags(Vec<bool>),
        List(Vec<Any>),
        Number(u8),
    }
    let nested = |core: &str| "[".repeat(100) + core + &"]".repeat(100);
    // A number fits, and a text does not.
    for shape in ["0".into(), "[0]".into(), nested("0"), nested(r#""""#)] {
        for mode in [Mode::Strict, Mode::Lenient] {
            for end in ["0", "-1"] {
                let count = scaled(4_200) / shape.len();
                let json = format!("[{}{end}]", format!("{shape},").repeat(count));
                let peak = measure(|| _ = in_mode::<Any>(mode, &json)).bytes_max;
                let times = peak / json.len() as u64;
                assert!(times < 50, "{shape:.9} then {end} in {mode:?}: {times}");
            }
        }
    }
}
