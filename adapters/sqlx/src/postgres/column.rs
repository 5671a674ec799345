//! The built-in types of PostgreSQL, and which of them a boundary type is bound as.

use jiff::civil::{self, DateTime};
use sqlx::TypeInfo;
use sqlx::postgres::types::Oid;
use sqlx::postgres::{PgTypeInfo, PgTypeKind};
use typefence::model::{Format, Kind, Type, Variant};

/// Dates and timestamps count from here.
pub const EPOCH: DateTime = civil::datetime(2000, 1, 1, 0, 0, 0, 0);

macro_rules! columns {
    ($($column:ident = $oid:literal $(| $alike:literal)*, array = $array:literal;)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum Column {
            $($column,)*
        }

        impl Column {
            fn of_oid(Oid(oid): Oid) -> Option<Self> {
                match oid {
                    $($oid $(| $alike)* => Some(Self::$column),)*
                    _ => None,
                }
            }

            pub fn oid(self) -> u32 {
                match self {
                    $(Self::$column => $oid,)*
                }
            }

            pub fn array_type_info(self) -> PgTypeInfo {
                PgTypeInfo::with_oid(Oid(match self {
                    $(Self::$column => $array,)*
                }))
            }
        }
    };
}

// The OIDs of built-in types never change. `name`, `unknown`, `char(n)` and `varchar` are text too.
columns! {
    Bool = 16, array = 1000;
    Bytea = 17, array = 1001;
    Int2 = 21, array = 1005;
    Int4 = 23, array = 1007;
    Int8 = 20, array = 1016;
    Float4 = 700, array = 1021;
    Float8 = 701, array = 1022;
    Numeric = 1700, array = 1231;
    Text = 25 | 19 | 705 | 1042 | 1043, array = 1009;
    Uuid = 2950, array = 2951;
    Date = 1082, array = 1182;
    Time = 1083, array = 1183;
    Timestamp = 1114, array = 1115;
    Timestamptz = 1184, array = 1185;
    Interval = 1186, array = 1187;
    Inet = 869, array = 1041;
    Json = 114, array = 199;
    Jsonb = 3802, array = 3807;
}

impl Column {
    /// What a value is bound as, unless it is bound as an array.
    pub fn of(ty: Type) -> Self {
        match (ty.kind(), ty.format()) {
            (Kind::Boolean, _) => Self::Bool,
            (Kind::Integer, _) => Self::of_integer(ty),
            (Kind::Float, _) if ty.keeps_integers() => Self::Numeric,
            (Kind::Float, _)
                if ty
                    .float_range()
                    .is_some_and(|range| *range.end() < f64::MAX) =>
            {
                Self::Float4
            }
            (Kind::Float, _) => Self::Float8,
            (Kind::Enum, _) if is_numbered(ty) => Self::of_numbered_enum(ty),
            (_, Some(Format::Base64)) => Self::Bytea,
            (_, Some(Format::Decimal)) => Self::Numeric,
            (_, Some(Format::Uuid)) => Self::Uuid,
            (_, Some(Format::Date)) => Self::Date,
            (_, Some(Format::Time)) => Self::Time,
            (_, Some(Format::DateTime)) => Self::Timestamp,
            (_, Some(Format::Timestamp)) => Self::Timestamptz,
            (_, Some(Format::Duration)) => Self::Interval,
            (_, Some(Format::Ip | Format::Ipv4 | Format::Ipv6)) => Self::Inet,
            _ if ty.is_scalar() => Self::Text,
            _ => Self::Jsonb,
        }
    }

    /// A `u64` is a `bigint`, though some do not fit, since a `numeric` would use no index on one.
    fn of_integer(ty: Type) -> Self {
        match ty.integer_range().map_or(0, |range| *range.end()) {
            ..=0x7fff => Self::Int2,
            0x8000..=0x7fff_ffff => Self::Int4,
            0x8000_0000..=0xffff_ffff_ffff_ffff => Self::Int8,
            _ => Self::Numeric,
        }
    }

    fn of_numbered_enum(ty: Type) -> Self {
        let is_small = |variant: Variant| {
            variant
                .value()
                .as_i64()
                .is_some_and(|int| i32::try_from(int).is_ok())
        };
        if ty.variants().all(is_small) {
            Self::Int4
        } else {
            Self::Int8
        }
    }

    /// What a stored value is. An enum is its label, and a domain is what it restricts.
    pub fn of_stored(stored: &PgTypeInfo) -> Option<Self> {
        stored
            .oid()
            .and_then(Self::of_oid)
            .or_else(|| match kind(stored)? {
                PgTypeKind::Enum(_) => Some(Self::Text),
                PgTypeKind::Domain(base) => Self::of_stored(base),
                _ => (stored.name() == "citext").then_some(Self::Text),
            })
    }

    pub fn type_info(self) -> PgTypeInfo {
        PgTypeInfo::with_oid(Oid(self.oid()))
    }
}

fn is_numbered(ty: Type) -> bool {
    ty.variants().any(|variant| variant.value().is_number())
}

/// The type of an array's items.
pub fn items(stored: &PgTypeInfo) -> Option<&PgTypeInfo> {
    match kind(stored)? {
        PgTypeKind::Array(items) => Some(items),
        PgTypeKind::Domain(base) => items(base),
        _ => None,
    }
}

/// Whether a stored value is an array, or a domain of one.
pub fn is_array(stored: &PgTypeInfo) -> bool {
    items(stored).is_some()
}

/// sqlx looks up no user's type for a query that is not prepared, and then panics if asked its kind.
pub fn kind(stored: &PgTypeInfo) -> Option<&PgTypeKind> {
    (stored.name() != "?").then(|| stored.kind())
}
