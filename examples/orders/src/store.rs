//! Orders in a database.

use sqlx::postgres::PgPool;
use sqlx::sqlite::{SqlitePool, SqlitePoolOptions};
use sqlx::{Postgres, Sqlite};
use typefence::Errors;
use typefence_sqlx::{Sql, field, storable};
use uuid::Uuid;

use crate::types::{DetailsPartial, Filter, Order};

const POSTGRES_TABLE: &str = "CREATE TABLE IF NOT EXISTS orders (
    id uuid PRIMARY KEY, placed timestamptz NOT NULL, customer text NOT NULL, lines jsonb NOT NULL,
    delivery jsonb NOT NULL, status text NOT NULL, tracking_code text, note text, total numeric NOT NULL
)";
const SQLITE_TABLE: &str = "CREATE TABLE IF NOT EXISTS orders (
    id TEXT PRIMARY KEY, placed TEXT NOT NULL, customer TEXT NOT NULL, lines TEXT NOT NULL,
    delivery TEXT NOT NULL, status TEXT NOT NULL, tracking_code TEXT, note TEXT, total TEXT NOT NULL
) STRICT";

/// The columns in the order of the table. Each is a field of `Order`.
const COLUMNS: [&str; 9] = [
    "id",
    "placed",
    "customer",
    "lines",
    "delivery",
    "status",
    "tracking_code",
    "note",
    "total",
];
const SAVE: &str = "INSERT INTO orders VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
    ON CONFLICT (id) DO UPDATE SET
        customer = $3, lines = $4, delivery = $5, status = $6, tracking_code = $7, note = $8, total = $9
    RETURNING *";
const READ: &str = "SELECT * FROM orders WHERE id = $1";
/// SQLite has no `FOR UPDATE`, and this locks the row on both databases.
const LOCK: &str = "UPDATE orders SET id = id WHERE id = $1 RETURNING *";
const LIST: &str = "SELECT * FROM orders
    WHERE ($1 IS NULL OR customer = $1) AND ($2 IS NULL OR status = $2) AND ($3 IS NULL OR placed >= $3)
    ORDER BY placed DESC, id LIMIT $4 OFFSET $5";

/// A pool of connections to either database.
#[derive(Clone, Debug)]
pub enum Store {
    /// PostgreSQL.
    Postgres(PgPool),
    /// SQLite.
    Sqlite(SqlitePool),
}

/// Why the store did not do what it was asked.
#[derive(Debug)]
pub enum Failure {
    /// There is no such order.
    NotFound,
    /// The change is valid alone, but would leave the order invalid.
    Conflict(Errors),
    /// The database cannot hold the value.
    Unstorable(Errors),
    /// The database failed, or holds an invalid row.
    Database(sqlx::Error),
}

impl From<sqlx::Error> for Failure {
    fn from(error: sqlx::Error) -> Self {
        match error {
            sqlx::Error::RowNotFound => Self::NotFound,
            other => Self::Database(other),
        }
    }
}

/// Compiles one body for each database, which it knows as `Db`.
macro_rules! on_either {
    ($store:expr, |$pool:ident| $body:expr) => {
        match $store {
            Store::Postgres($pool) => {
                type Db = Postgres;
                $body
            }
            Store::Sqlite($pool) => {
                type Db = Sqlite;
                $body
            }
        }
    };
}

/// The query that inserts or replaces an order, and reads it back.
macro_rules! save {
    ($order:expr) => {{
        storable::<Db>($order).map_err(Failure::Unstorable)?;
        let fields = COLUMNS.map(|column| field($order, column));
        fields
            .into_iter()
            .fold(sqlx::query_as::<Db, Order>(SAVE), |query, one| {
                query.bind(one)
            })
    }};
}

impl Store {
    /// Connects to the database, and makes its table if there is none.
    pub async fn open(url: &str) -> Result<Self, sqlx::Error> {
        if url.starts_with("sqlite:") {
            // A database in memory lasts only as long as its connection.
            let options = SqlitePoolOptions::new().max_connections(1);
            let pool = options
                .idle_timeout(None)
                .max_lifetime(None)
                .connect(url)
                .await?;
            sqlx::query(SQLITE_TABLE).execute(&pool).await?;
            return Ok(Self::Sqlite(pool));
        }
        let pool = PgPool::connect(url).await?;
        sqlx::query(POSTGRES_TABLE).execute(&pool).await?;
        Ok(Self::Postgres(pool))
    }

    /// Stores an order, and gives it as it was stored.
    pub async fn create(&self, order: &Order) -> Result<Order, Failure> {
        on_either!(self, |pool| Ok(save!(order).fetch_one(pool).await?))
    }

    /// The order with this identity.
    pub async fn read(&self, id: Uuid) -> Result<Order, Failure> {
        on_either!(self, |pool| {
            let query = sqlx::query_as::<Db, Order>(READ).bind(Sql(id));
            Ok(query.fetch_one(pool).await?)
        })
    }

    /// The orders that pass the filter.
    pub async fn list(&self, filter: &Filter) -> Result<Vec<Order>, Failure> {
        let fields =
            ["customer", "status", "since", "limit", "offset"].map(|name| field(filter, name));
        on_either!(self, |pool| {
            let query = sqlx::query_as::<Db, Order>(LIST);
            let query = fields.into_iter().fold(query, |query, one| query.bind(one));
            Ok(query.fetch_all(pool).await?)
        })
    }

    /// Lays a change over an order, which no other change can reach meanwhile.
    pub async fn change(&self, id: Uuid, change: DetailsPartial) -> Result<Order, Failure> {
        on_either!(self, |pool| {
            let mut transaction = pool.begin().await?;
            let query = sqlx::query_as::<Db, Order>(LOCK).bind(Sql(id));
            let mut fields = query.fetch_one(&mut *transaction).await?.into_fields();
            fields.details.apply(change).map_err(Failure::Conflict)?;
            let order = Order::new(fields).map_err(Failure::Conflict)?;
            let order = save!(&order).fetch_one(&mut *transaction).await?;
            transaction.commit().await?;
            Ok(order)
        })
    }
}
