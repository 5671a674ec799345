//! What is stored comes back, or the write is an error.

use std::any::type_name;

use sqlx::{AssertSqlSafe, PgConnection, SqliteConnection};
use typefence::Boundary;
use typefence::tree::{Node, Tree};
use typefence_sqlx::{Sql, field};

use crate::types::{postgres, sqlite};
use crate::zoo::{self, Outcome, Writes};

enum Database {
    Sqlite(SqliteConnection),
    /// With the cast that each parameter gets, as a column of another type would give it.
    Postgres(PgConnection, &'static str),
}

/// Stores each value as a row with these columns, or else as one column, and reads it.
async fn check<T: Boundary + Send + Unpin>(
    db: &mut Database,
    writes: Writes,
    columns: Option<&str>,
) {
    let cast = if let Database::Postgres(_, cast) = db {
        *cast
    } else {
        ""
    };
    let names = Vec::from_iter(columns.unwrap_or("whole").split(' '));
    let list = names
        .iter()
        .zip(1..)
        .map(|(name, n)| format!("${n}{cast} AS \"{name}\""));
    // The comment gives each type a prepared statement of its own, which all of its values share.
    let sql = format!(
        "SELECT {} -- {}",
        Vec::from_iter(list).join(", "),
        type_name::<T>()
    );

    macro_rules! through {
        ($connection:expr, $value:expr) => {{
            let sql = AssertSqlSafe(sql.clone());
            if columns.is_some() {
                let fields = names.iter().map(|name| field($value, name));
                let query = fields.fold(sqlx::query_as(sql), |query, field| query.bind(field));
                outcome(query.fetch_one($connection).await)
            } else {
                let query = sqlx::query_scalar(sql).bind(Sql($value.clone()));
                outcome(query.fetch_one($connection).await)
            }
        }};
    }

    let mut outcomes = Vec::new();
    for value in zoo::values::<T>() {
        let value = if matches!(db, Database::Sqlite(_)) {
            value
        } else {
            in_microseconds(&value)
        };
        let outcome = match db {
            Database::Sqlite(connection) => through!(connection, &value),
            Database::Postgres(connection, _) => through!(connection, &value),
        };
        outcomes.push((value, outcome));
    }
    zoo::assert_law(writes, &outcomes);
}

/// An error of the server counts as a failed read, since this crate should have refused the value.
fn outcome<T>(result: Result<Sql<T>, sqlx::Error>) -> Outcome<T> {
    match result {
        Ok(Sql(value)) => Ok(Ok(value)),
        Err(sqlx::Error::Encode(error)) => Err(error.to_string()),
        Err(error) => Ok(Err(error.to_string())),
    }
}

/// The value with each time and duration cut to what PostgreSQL holds.
fn in_microseconds<T: Boundary>(value: &T) -> T {
    fn cut(node: &mut Node) {
        match node {
            Node::List(items) => items.iter_mut().for_each(|item| cut(item.node_mut())),
            Node::Object(entries) => entries
                .iter_mut()
                .for_each(|(_, value)| cut(value.node_mut())),
            Node::Text(text) if text.contains([':', 'P']) => {
                let Some(point) = text.rfind('.') else { return };
                let digits = text[point + 1..]
                    .bytes()
                    .take_while(u8::is_ascii_digit)
                    .count();
                if digits > 6 {
                    text.replace_range(point + 7..point + 1 + digits, "");
                }
            }
            _ => {}
        }
    }
    let Ok(mut tree) = Tree::exposed(value) else {
        return value.clone();
    };
    cut(tree.node_mut());
    typefence::Parser::new().tree(&tree).unwrap()
}

async fn check_every_shape(mut db: Database) {
    macro_rules! cell {
        ($ty:ty, $writes:expr) => {
            Box::pin(check::<$ty>(&mut db, $writes, None)).await
        };
    }
    macro_rules! row {
        ($ty:ty, $writes:expr, $columns:expr) => {
            Box::pin(check::<$ty>(&mut db, $writes, Some($columns))).await
        };
    }
    zoo::each_type!(cell, row);
}

#[tokio::test]
async fn on_sqlite() {
    check_every_shape(Database::Sqlite(sqlite().await)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres() {
    check_every_shape(Database::Postgres(postgres().await, "")).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres_in_text_columns() {
    check_every_shape(Database::Postgres(postgres().await, "::text")).await;
}
