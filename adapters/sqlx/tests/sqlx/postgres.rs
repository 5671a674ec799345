use std::net::IpAddr;
use std::time::Duration;

use jiff::{Timestamp, civil};
use sqlx::FromRow;
use typefence::prelude::*;
use typefence_sqlx::{Sql, field};

use crate::types::*;

#[boundary(impls(typefence_sqlx))]
struct Order {
    id: uuid::Uuid,
    status: OrderStatus,
    history: Vec<OrderStatus>,
    count: u32,
    weight: f64,
    placed: Timestamp,
    gift: bool,
    lines: Vec<Line>,
    skus: Vec<Sku>,
}

const ORDER: &str = r#"{
    "id": "3f2b8c1e-7a4d-4e9b-b6c0-5d1a2e8f9c47", "status": "paid", "history": ["open"], "count": 20000,
    "weight": 0.005, "placed": "2025-01-31T09:30:00.25Z", "gift": true,
    "lines": [{"sku": "ABC", "unitCount": 1}], "skus": ["ABC", "XYZ"]
}"#;

/// Its types and tables are temporary, so that no test sees another's.
async fn shop() -> sqlx::PgConnection {
    let mut db = postgres().await;
    let tables = "
        CREATE TYPE pg_temp.order_status AS ENUM ('open', 'paid', 'lost');
        CREATE DOMAIN pg_temp.sku AS varchar(3);
        CREATE TEMP TABLE orders (
            id uuid, status order_status, history order_status[], count numeric(9, 2), weight numeric,
            placed timestamptz, gift boolean, lines jsonb, skus sku[]
        )";
    sqlx::raw_sql(tables).execute(&mut db).await.unwrap();
    let order = Order::from_json(ORDER).unwrap();
    sqlx::query("INSERT INTO orders VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)")
        .bind(Sql(order.id))
        .bind(order.status)
        .bind(&order.history)
        .bind(Sql(order.count))
        .bind(order.weight)
        .bind(Sql(order.placed))
        .bind(order.gift)
        .bind(Sql(order.lines.clone()))
        .bind(&order.skus)
        .execute(&mut db)
        .await
        .unwrap();
    db
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn native_columns_are_bound_and_read() {
    let mut db = shop().await;
    let query =
        sqlx::query_as("SELECT * FROM orders WHERE status = ANY($1)").bind(OrderStatus::ALL);
    let order: Order = query.fetch_one(&mut db).await.unwrap();
    assert_eq!(order, Order::from_json(ORDER).unwrap());

    let query = sqlx::query_as("SELECT history, skus, $1 FROM orders").bind(&order.lines);
    let arrays: (Vec<OrderStatus>, Vec<Sku>, Vec<Line>) = query.fetch_one(&mut db).await.unwrap();
    assert_eq!(
        arrays,
        (
            order.history.clone(),
            order.skus.clone(),
            order.lines.clone()
        )
    );

    // The server's own reading of what was bound.
    let sql =
        "SELECT placed = '2025-01-31 10:30:00.25+01' AND lines->0->>'sku' = 'ABC' FROM orders";
    assert_eq!(row!(db, bool, sql), Ok(true));
    let sql = "SELECT concat_ws(' ', $1, $2, $3, $4)";
    let date = Sql(civil::date(1999, 12, 31));
    let time = Sql(civil::time(9, 30, 0, 1999));
    let hour = Sql(Duration::from_secs(3600));
    let address = Sql(IpAddr::from([192, 0, 2, 1]));
    assert_eq!(
        row!(db, String, sql, date, time, hour, address).unwrap(),
        "1999-12-31 09:30:00.000001 01:00:00 192.0.2.1"
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_query_that_is_not_prepared_is_read_too() {
    let mut db = shop().await;
    let sql = "SELECT id, status, history::text[], count, weight, placed, gift, lines, skus::text[] FROM orders";
    let row = sqlx::raw_sql(sql).fetch_one(&mut db).await.unwrap();
    assert_eq!(
        Order::from_row(&row).unwrap(),
        Order::from_json(ORDER).unwrap()
    );

    let row = sqlx::raw_sql("SELECT interval '1 day' AS data")
        .fetch_one(&mut db)
        .await
        .unwrap();
    let error = Sql::<Duration>::from_row(&row).unwrap_err();
    assert_eq!(
        crate::words(error),
        "data: can be read only by a prepared query"
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_damaged_row_reports_every_column() {
    let mut db = shop().await;
    let damage = "UPDATE orders SET id = NULL, status = 'lost', history = '{open,NULL}', count = 1.5,
        weight = 'NaN', placed = 'infinity', lines = '[{\"sku\": 1, \"unitCount\": 1}]', skus = '{{ABC},{XYZ}}'";
    sqlx::raw_sql(damage).execute(&mut db).await.unwrap();
    let words = row!(db, Order, "SELECT * FROM orders").unwrap_err();
    let paths: Vec<_> = words
        .lines()
        .filter_map(|line| line.split(':').next())
        .collect();
    assert_eq!(
        paths,
        [
            "id",
            "status",
            "history[1]",
            "count",
            "weight",
            "placed",
            "lines[0].sku",
            "skus"
        ],
        "{words}"
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn what_a_type_cannot_hold_is_refused() {
    let mut db = postgres().await;
    assert_eq!(row!(db, u64, "SELECT 18446744073709551615"), Ok(u64::MAX));
    assert!(
        row!(db, u64, "SELECT 18446744073709551616")
            .unwrap_err()
            .contains("must be at most")
    );
    assert_eq!(
        row!(db, Duration, "SELECT interval '1 day 1 second'"),
        Ok(Duration::from_secs(86_401))
    );
    for sql in ["SELECT interval '1 month'", "SELECT interval '-1 second'"] {
        assert!(
            row!(db, Duration, sql)
                .unwrap_err()
                .contains("must be a duration"),
            "{sql}"
        );
    }
    assert!(
        row!(db, IpAddr, "SELECT inet '192.0.2.0/24'")
            .unwrap_err()
            .contains("192.0.2.0/24")
    );
    assert!(
        row!(db, civil::Time, "SELECT time '24:00'")
            .unwrap_err()
            .contains("24:00:00")
    );
    assert!(
        row!(db, Timestamp, "SELECT timestamp '2025-01-31 09:30'").is_err(),
        "it has no offset"
    );
    assert!(
        row!(db, String, "SELECT point(1, 2)")
            .unwrap_err()
            .ends_with("POINT; cast it in the query")
    );
    assert!(
        row!(db, String, "SELECT $1", Sql("a\0".to_owned()))
            .unwrap_err()
            .ends_with("PostgreSQL cannot store")
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_decimal_keeps_its_digits() {
    let mut db = postgres().await;
    for text in [
        "0",
        "0.50",
        "-0.00001",
        "10000",
        "79228162514264337593543950335",
    ] {
        let decimal: rust_decimal::Decimal = text.parse().unwrap();
        let sql = "SELECT $1::text, $2::numeric";
        let back = row!(db, (String, rust_decimal::Decimal), sql, Sql(decimal), text).unwrap();
        assert_eq!((back.0.as_str(), back.1.to_string().as_str()), (text, text));
    }
    let padded = row!(db, rust_decimal::Decimal, "SELECT 19.99::numeric(65, 30)");
    assert_eq!(padded.unwrap().to_string(), "19.99");
    let in_json = row!(
        db,
        rust_decimal::Decimal,
        "SELECT '12345678901234567.89'::jsonb"
    );
    assert_eq!(in_json.unwrap().to_string(), "12345678901234567.89");
    let too_fine = row!(db, rust_decimal::Decimal, "SELECT 1e-40 AS price");
    assert!(too_fine.unwrap_err().starts_with("price: "));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_native_enum_is_bound_wherever_it_stands() {
    let mut db = shop().await;
    let order = Order::from_json(ORDER).unwrap();
    let sql = "INSERT INTO orders (status, history) VALUES ($1, $2) RETURNING status, history";
    let expected = Ok((OrderStatus::Paid, vec![OrderStatus::Open]));
    let [status, history] = ["status", "history"].map(|name| field(&order, name));
    assert_eq!(
        row!(db, (OrderStatus, Vec<OrderStatus>), sql, status, history),
        expected
    );

    let sql = "SELECT count(*) FROM orders WHERE status = $1 AND history = $2";
    let status = Sql(Some(OrderStatus::Paid));
    assert_eq!(row!(db, u8, sql, status, Sql(order.history.clone())), Ok(2));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_text_column_gives_back_what_was_put_in_it() {
    #[boundary(untagged)]
    enum Reference {
        Number(u8),
        Text(String),
    }
    #[boundary]
    struct Row {
        reference: Reference,
        address: IpAddr,
        tags: Vec<String>,
    }

    let mut db = postgres().await;
    let table = "CREATE TEMP TABLE t (reference text, address text, tags text)";
    sqlx::raw_sql(table).execute(&mut db).await.unwrap();
    let json = r#"{"reference": "abc", "address": "192.0.2.1", "tags": ["a, \"b\"", "", "NULL"]}"#;
    let row = Row::from_json(json).unwrap();
    let [reference, address, tags] = ["reference", "address", "tags"].map(|name| field(&row, name));
    let sql = "INSERT INTO t VALUES ($1, $2, $3) RETURNING *";
    assert_eq!(row!(db, Row, sql, reference, address, tags), Ok(row));
    assert_eq!(
        row!(db, Reference, "SELECT 'abc'"),
        Ok(Reference::Text("abc".into()))
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_leap_second_is_not_moved() {
    let leap = chrono::DateTime::<chrono::Utc>::from_json(r#""2016-12-31T23:59:60Z""#).unwrap();
    let words = row!(postgres().await, String, "SELECT $1", Sql(leap)).unwrap_err();
    assert!(
        words.ends_with("is a leap second, which PostgreSQL cannot store"),
        "{words}"
    );
}

#[test]
fn what_cannot_be_stored_is_found_before_a_query() {
    let line = Line::from_json(r#"{"sku": "ABC", "unitCount": 1, "note": "\u0000"}"#).unwrap();
    assert_eq!(typefence_sqlx::storable::<sqlx::Sqlite>(&line), Ok(()));
    assert_eq!(
        typefence_sqlx::storable::<sqlx::Postgres>(&line)
            .unwrap_err()
            .to_string(),
        "Line is invalid:\n- note: holds the character U+0000, which PostgreSQL cannot store",
    );
}
