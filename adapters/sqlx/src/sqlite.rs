//! SQLite, whose values are integers, floats, text and blobs.

use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::sqlite::{SqliteArgumentsBuffer, SqliteRow, SqliteTypeInfo, SqliteValueRef};
use sqlx::{
    AssertSqlSafe, Connection, Decode, Encode, Row, Sqlite, SqliteConnection, TypeInfo, ValueRef,
};
use typefence::database::{self, Cell, Conversion};
use typefence::model::{self, Format, Kind, Type};
use typefence::tree::Node;
use typefence::{Boundary, Error, Errors, echo};

use crate::backend::Driver;

impl Driver for Sqlite {
    fn parameter_type(types: &[Type]) -> SqliteTypeInfo {
        match types.first().map(|ty| (ty.kind(), ty.format())) {
            Some((_, Some(Format::Base64))) => <Vec<u8> as sqlx::Type<Self>>::type_info(),
            Some((Kind::Boolean | Kind::Integer, _)) => <i64 as sqlx::Type<Self>>::type_info(),
            Some((Kind::Float, _)) => <f64 as sqlx::Type<Self>>::type_info(),
            _ => <String as sqlx::Type<Self>>::type_info(),
        }
    }

    fn buffer() -> SqliteArgumentsBuffer {
        SqliteArgumentsBuffer::default()
    }

    fn bind(
        value: Node,
        ty: Type,
        _: &[Type],
        buffer: &mut SqliteArgumentsBuffer,
    ) -> Result<IsNull, Errors> {
        Parameter(store(value, ty)?)
            .encode(buffer)
            .map_err(Errors::custom)
    }

    fn read(value: SqliteValueRef<'_>, ty: Type, _: &dyn Fn() -> Vec<Type>) -> Node {
        match cell_of(value) {
            Ok(cell) => cell.read(ty),
            Err(error) => Error::custom(echo::message(&error.to_string())).into(),
        }
    }

    fn column(row: &SqliteRow, index: usize) -> Result<SqliteValueRef<'_>, sqlx::Error> {
        row.try_get_raw(index)
    }
}

/// A column of timestamps is in UTC even if its type keeps an offset, as it is on PostgreSQL.
fn store(value: Node, ty: Type) -> Result<Cell<'static>, Errors> {
    if ty.format() == Some(Format::Timestamp) {
        Cell::sortable(value, ty)
    } else {
        Cell::of(value, ty)
    }
}

fn cell_of(value: SqliteValueRef<'_>) -> Result<Cell<'static>, BoxDynError> {
    if value.is_null() {
        return Ok(Cell::Null);
    }
    let class = value.type_info().into_owned();
    Ok(match class.name() {
        "INTEGER" => Cell::Integer(Decode::<Sqlite>::decode(value)?),
        "REAL" => Cell::Real(Decode::<Sqlite>::decode(value)?),
        "BLOB" => Cell::Blob(<Vec<u8> as Decode<Sqlite>>::decode(value)?.into()),
        _ => Cell::Text(<Vec<u8> as Decode<Sqlite>>::decode(value)?.into()),
    })
}

struct Parameter(Cell<'static>);

impl sqlx::Type<Sqlite> for Parameter {
    /// SQLite goes by the value, and never asks for this.
    fn type_info() -> SqliteTypeInfo {
        Sqlite::parameter_type(&[])
    }
}

impl Encode<'_, Sqlite> for Parameter {
    fn encode_by_ref(&self, buffer: &mut SqliteArgumentsBuffer) -> Result<IsNull, BoxDynError> {
        match &self.0 {
            Cell::Null => Ok(IsNull::Yes),
            Cell::Integer(int) => Encode::<Sqlite>::encode(int, buffer),
            Cell::Real(float) => Encode::<Sqlite>::encode(float, buffer),
            Cell::Text(text) => Encode::<Sqlite>::encode(str::from_utf8(text)?, buffer),
            Cell::Blob(bytes) => Encode::<Sqlite>::encode(&**bytes, buffer),
        }
    }
}

/// Rewrites each value of a SQLite column in the form in which a `T` is bound, so that `=` finds it
/// and it sorts. It gives the number of rows that changed.
///
/// The column may hold any forms that a `T` is read from. NULLs stay, and so do the keys of a JSON
/// column that `T` ignores. It is one transaction, or a savepoint inside one of yours.
///
/// ```
/// use sqlx::{Connection, SqliteConnection};
/// use std::time::Duration;
///
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), sqlx::Error> {
/// let mut db = SqliteConnection::connect("sqlite::memory:").await?;
/// sqlx::raw_sql("CREATE TABLE runs AS SELECT 'PT9S' AS took").execute(&mut db).await?;
/// assert_eq!(typefence_sqlx::convert_column::<Duration>(&mut db, "runs", "took").await?, 1);
/// # Ok(())
/// # }
/// ```
///
/// # Errors
///
/// SQLite's own error, or the first value that is no `T`, which [`problems`](crate::problems)
/// gives. No row has then changed.
pub async fn convert_column<T: Boundary>(
    connection: &mut SqliteConnection,
    table: &str,
    column: &str,
) -> Result<u64, sqlx::Error> {
    let sql = Conversion::new(table, column);
    let mut transaction = connection.begin().await?;
    sqlx::query(sql.create).execute(&mut *transaction).await?;
    let select = sqlx::query(AssertSqlSafe(sql.select));
    for row in select.fetch_all(&mut *transaction).await? {
        let old = cell_of(row.try_get_raw(0)?).map_err(sqlx::Error::Decode)?;
        let value = old.read(model::of::<T>());
        let new = database::parse_value::<T>(value.clone())
            .and_then(|_| store(value, model::of::<T>()))
            .map_err(|errors| sqlx::Error::Decode(errors.at(column).into()))?;
        if new != old {
            let insert = sqlx::query(sql.insert)
                .bind(Parameter(old))
                .bind(Parameter(new));
            insert.execute(&mut *transaction).await?;
        }
    }
    let update = sqlx::query(AssertSqlSafe(sql.update));
    let changed = update.execute(&mut *transaction).await?.rows_affected();
    sqlx::query(sql.drop).execute(&mut *transaction).await?;
    transaction.commit().await?;
    Ok(changed)
}
