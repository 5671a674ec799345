//! Real databases. The PostgreSQL tests are ignored unless asked for, and need a `DATABASE_URL`.
#![cfg(all(feature = "postgres", feature = "sqlite"))]

/// Reads the one row of a query, or words its problems.
macro_rules! row {
    ($db:expr, $ty:ty, $sql:expr $(, $parameter:expr)*) => {
        sqlx::query_as::<_, typefence_sqlx::Sql<$ty>>($sql)$(.bind($parameter))*
            .fetch_one(&mut $db)
            .await
            .map(|row| row.0)
            .map_err(crate::words)
    };
}

/// Binds each value, and expects it back.
macro_rules! round_trips {
    ($db:expr, $($ty:ty: $json:expr,)*) => {$(
        let value = <$ty>::from_json($json).unwrap();
        let query = sqlx::query_scalar("SELECT $1").persistent(false).bind(Sql(value.clone()));
        let Sql::<$ty>(back) = query.fetch_one(&mut $db).await.unwrap();
        assert_eq!(back, value);
    )*};
}

mod both;
mod law;
mod postgres;
#[path = "../../../../tests/stored/row_types.rs"]
mod row_types;
mod sqlite;
mod stored;
mod types;
#[path = "../../../../tests/sqlite/zoo.rs"]
mod zoo;

fn words(error: sqlx::Error) -> String {
    match typefence_sqlx::problems(&error) {
        Some(errors) => Vec::from_iter(errors.iter().map(ToString::to_string)).join("\n"),
        None => error.to_string(),
    }
}
