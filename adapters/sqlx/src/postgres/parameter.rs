//! The type that a parameter is declared with.

use sqlx::postgres::PgTypeInfo;
use typefence::model::{Kind, Type};

use super::column::Column;
use super::native;

/// How a value travels to the server.
#[derive(Clone, Copy, PartialEq)]
pub struct Parameter {
    /// The form of the value, or of each item of an array.
    pub column: Column,
    /// The name of a native enum, whose labels have the form of text.
    pub native: Option<&'static str>,
    pub is_array: bool,
}

impl Parameter {
    pub const JSON: Self = Self::scalar(Column::Jsonb);

    const fn scalar(column: Column) -> Self {
        Self {
            column,
            native: None,
            is_array: false,
        }
    }

    /// A list of scalars is an array.
    pub fn of(ty: Type) -> Self {
        let item = ty
            .item()
            .filter(|item| ty.kind() == Kind::List && item.is_scalar());
        let value = item.unwrap_or(ty);
        Self {
            column: Column::of(value),
            native: native::name(value),
            is_array: item.is_some(),
        }
    }

    /// One type for every variant that shares a column. It cannot depend on the value, since sqlx
    /// prepares a statement once, with the types of its first use.
    pub fn of_all(types: &[Type]) -> Self {
        let each = types.iter().map(|&ty| Self::of(ty));
        each.reduce(Self::common_with)
            .unwrap_or(Self::scalar(Column::Text))
    }

    fn common_with(self, other: Self) -> Self {
        let integers = [Column::Int2, Column::Int4, Column::Int8].map(Self::scalar);
        let is_container = |one: Self| one.is_array || one == Self::JSON;
        let width = |one: Self| integers.iter().position(|integer| *integer == one);
        if self == other {
            self
        } else if let (Some(one), Some(other)) = (width(self), width(other)) {
            integers[one.max(other)]
        } else if is_container(self) || is_container(other) {
            Self::JSON
        } else {
            Self::scalar(Column::Text)
        }
    }

    pub fn type_info(self) -> PgTypeInfo {
        match self.native {
            Some(name) if self.is_array => PgTypeInfo::array_of(name),
            Some(name) => PgTypeInfo::with_name(name),
            None if self.is_array => self.column.array_type_info(),
            None => self.column.type_info(),
        }
    }
}
