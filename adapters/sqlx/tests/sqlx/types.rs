use sqlx::{Connection, PgConnection, SqliteConnection};
use typefence::prelude::*;

pub async fn sqlite() -> SqliteConnection {
    SqliteConnection::connect("sqlite::memory:").await.unwrap()
}

pub async fn postgres() -> PgConnection {
    PgConnection::connect(&std::env::var("DATABASE_URL").unwrap())
        .await
        .unwrap()
}

#[pattern("[A-Z]{3}", uppercase, impls(typefence_sqlx))]
pub struct Sku(String);

#[boundary(ge = 1, impls(typefence_sqlx))]
pub struct Id(u64);

#[closed_enum(rename_all = "lowercase", impls(typefence_sqlx::pg_enum))]
pub enum OrderStatus {
    Open,
    Paid,
}

#[closed_enum(integer, impls(typefence_sqlx))]
pub enum Priority {
    Low = 1,
    High = 9,
}

#[boundary(rename_all = "camelCase", impls(typefence_sqlx))]
pub struct Line {
    pub sku: Sku,
    #[field(ge = 1)]
    pub unit_count: u8,
    pub note: Option<String>,
}

#[boundary(impls(typefence_sqlx))]
pub struct Page<T> {
    pub items: Vec<T>,
}

#[boundary(tag = "kind", rename_all = "lowercase", impls(typefence_sqlx))]
pub enum Payment {
    Cash,
    Card { last: u16, holder: Option<String> },
}

#[boundary(tag = "kind", content = "data", rename_all = "lowercase")]
pub enum Event {
    Ping,
    Lines(Vec<u8>),
}
