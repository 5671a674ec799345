use std::time::Duration;

use jiff::civil::{Date, Time};
use rust_decimal::Decimal;
use typefence::codec::{Hex, Millis, UnixSeconds};
use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::types::Bytes;

use crate::support::{lines, problems, schema};

#[boundary]
struct Booking {
    #[field(ge = "2020-01-01", lt = "2030-01-01")]
    day: Option<Date>,
    #[field(gt = "09:00:00")]
    time: Option<Time>,
    #[field(ge = "2020-01-01")]
    at: Option<chrono::DateTime<chrono::Utc>>,
    #[field(ge = "1m", le = Duration::from_secs(3600))]
    length: Option<Duration>,
    #[field(each(gt = "0.5"))]
    prices: Option<Vec<Decimal>>,
    #[field(with = UnixSeconds, le = "1970-01-02T00:00:00Z")]
    paid: Option<jiff::Timestamp>,
    #[field(with = Millis, ge = 10, le = "1.5s")]
    wait: Option<Duration>,
}

#[test]
fn each_end_is_in_or_out_as_declared() {
    let inside = r#"{"day":"2020-01-01","time":"09:00:01","at":"2020-01-01T01:00:00+01:00","length":"PT1H","prices":["0.51"],"paid":86400,"wait":1500}"#;
    assert!(Booking::from_json(inside).is_ok());
    assert_eq!(
        problems::<Booking>(
            r#"{"day":"2030-01-01","time":"09:00:00","at":"2020-01-01T00:59:59+01:00","length":"PT59S","prices":["0.50"],"paid":86401,"wait":1501}"#
        ),
        [
            r#"day: must be at least 2020-01-01 and less than 2030-01-01, found "2030-01-01" [range]"#,
            r#"time: must be greater than 09:00:00, found "09:00:00" [range]"#,
            r#"at: must be at least 2020-01-01, found "2019-12-31T23:59:59Z" [range]"#,
            r#"length: must be at least 1m and at most 3600s, found "PT59S" [range]"#,
            r#"prices[0]: must be greater than 0.5, found "0.50" [range]"#,
            "paid: must be at most 1970-01-02T00:00:00Z, found 86401 [range]",
            "wait: must be at least 10 and at most 1.5s, found 1501 [range]",
        ],
    );
}

#[test]
fn a_bound_holds_in_new_and_is_data_in_its_error_and_words_in_the_schema() {
    let fields = BookingFields {
        day: Some(Date::constant(2019, 12, 31)),
        ..BookingFields::new()
    };
    let errors = Booking::new(fields).unwrap_err();
    let error = errors.iter().next().unwrap();
    assert_eq!(
        (error.constraint(), error.bound()),
        (Some("ge"), Some(json!("2020-01-01")))
    );
    assert_eq!(error.params()["lt"], "2030-01-01");
    assert_eq!(
        schema::<Booking>()["properties"]["day"]["description"],
        "At least 2020-01-01. Less than 2030-01-01."
    );
}

#[test]
fn bytes_are_counted_by_min_bytes_and_max_bytes() {
    #[boundary]
    struct Upload {
        #[field(max_length = 4)]
        spelled: Option<Bytes>,
        #[field(min_bytes = 2, max_bytes = 4)]
        data: Option<Bytes>,
        #[field(max_bytes = 3, default = "é")]
        name: String,
        #[field(with = Hex, min_bytes = 2)]
        key: Option<Vec<u8>>,
    }
    assert!(Upload::from_json(r#"{"data":"YWJjZA==","name":"éa","key":"0000"}"#).is_ok());
    assert_eq!(
        problems::<Upload>(r#"{"spelled":"YWJjZA==","data":"YWJjZGU=","name":"éé","key":"00"}"#),
        [
            "spelled: must have at most 4 characters of base64, found 8 [length]",
            "data: must have at most 4 bytes, found 5 [length]",
            "name: must have at most 3 bytes, found 4 [length]",
            "key: must have at least 2 bytes, found 1 [length]",
        ],
    );
    let short = Upload::new(UploadFields {
        data: Some(Bytes::new([0])),
        ..UploadFields::new()
    });
    assert_eq!(
        short.as_ref().unwrap_err().iter().next().unwrap().params()["unit"],
        "bytes"
    );
    assert_eq!(
        lines(short),
        ["data: must have at least 2 bytes, found 1 [length]"]
    );
    assert_eq!(
        schema::<Upload>()["properties"]["data"]["description"],
        "At least 2 bytes. At most 4 bytes."
    );
}

#[test]
fn a_bound_that_no_decimal_holds_still_holds() {
    #[boundary(ge = -1e40, le = 1e40)]
    struct Any(Decimal);
    assert!(Any::new(Decimal::MAX).is_ok() && Any::new(Decimal::MIN).is_ok());
}
