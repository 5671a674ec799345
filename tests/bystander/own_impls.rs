//! Impls and methods of the user's own, which would collide if a feature generated them too.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use axum::response::{IntoResponse, Response};
use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use typefence::{Boundary, Errors};

use crate::declarations::{Colour, Command, Level, Listener, Order, Port, RowId, Slug, Table};

macro_rules! own_methods_and_response {
    ($($ty:ty),*) => {$(
        impl $ty {
            pub fn from_row() {}
            pub fn from_env() {}
            pub fn load() {}
            pub fn tool() {}
        }

        impl IntoResponse for $ty {
            fn into_response(self) -> Response {
                format!("{self:?}").into_response()
            }
        }
    )*};
}

own_methods_and_response!(Slug, Colour, Level, Port, Listener, Command);

macro_rules! own_text {
    ($($ty:ty),*) => {$(
        impl Display for $ty {
            fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
                write!(out, "{self:?}")
            }
        }

        impl FromStr for $ty {
            type Err = Errors;

            fn from_str(text: &str) -> Result<Self, Errors> {
                Self::from_json(text)
            }
        }
    )*};
}

own_text!(Port, Listener, Command);

macro_rules! own_sql {
    ($($ty:ty),*) => {$(
        impl ToSql for $ty {
            fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
                format!("{self:?}").to_sql(parameter)
            }
        }

        impl FromSql for $ty {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                Self::from_json(value.as_str()?).map_err(FromSqlError::other)
            }
        }
    )*};
}

// The `sqlite` feature gives these two traits to patterns, closed enums and newtypes, unless they
// are declared `sqlite = false`.
own_sql!(Listener, Command, RowId, Table, Order);
