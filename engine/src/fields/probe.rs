//! Walking a value through its `Serialize` impl, to find what JSON could not hold or to measure it.

use std::fmt::{self, Display};

use serde::ser::{self, Serialize, Serializer};

/// Why a walk stopped.
#[derive(Debug, PartialEq)]
pub(super) enum Stop {
    TooDeep,
    TooLarge,
    NotFinite,
    /// The value's own impl failed.
    Failed,
}

/// Walks at most `levels` deep and over at most `size` values. A string is not read, and counts as
/// one value for every 16 bytes. Values that JSON Schema calls equal have the same size.
pub(super) fn probe(value: &impl Serialize, levels: usize, size: usize) -> Result<(), Stop> {
    value.serialize(&mut Probe { levels, size })
}

struct Probe {
    levels: usize,
    size: usize,
}

impl Probe {
    fn count(&mut self, values: usize) -> Result<(), Stop> {
        self.size = self.size.checked_sub(values).ok_or(Stop::TooLarge)?;
        Ok(())
    }

    fn float(&mut self, float: f64) -> Result<(), Stop> {
        if float.is_finite() {
            self.count(1)
        } else {
            Err(Stop::NotFinite)
        }
    }

    /// A variant with data is two levels: its name, and what that holds.
    fn open(&mut self, levels: usize) -> Result<Compound<'_>, Stop> {
        self.count(levels)?;
        self.levels = self.levels.checked_sub(levels).ok_or(Stop::TooDeep)?;
        Ok(Compound(self, levels))
    }
}

macro_rules! scalars {
    ($($method:ident($($ty:ty),*))*) => {$(
        fn $method(self $(, _: $ty)*) -> Result<(), Stop> {
            self.count(1)
        }
    )*};
}

macro_rules! containers {
    ($($method:ident($($ty:ty),*) -> $compound:ident, $levels:literal;)*) => {$(
        type $compound = Compound<'p>;

        fn $method(self $(, _: $ty)*) -> Result<Compound<'p>, Stop> {
            self.open($levels)
        }
    )*};
}

impl<'p> Serializer for &'p mut Probe {
    type Ok = ();
    type Error = Stop;

    scalars! {
        serialize_bool(bool) serialize_char(char) serialize_none() serialize_unit() serialize_unit_struct(&'static str)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
    }

    containers! {
        serialize_seq(Option<usize>) -> SerializeSeq, 1;
        serialize_tuple(usize) -> SerializeTuple, 1;
        serialize_tuple_struct(&'static str, usize) -> SerializeTupleStruct, 1;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> SerializeTupleVariant, 2;
        serialize_map(Option<usize>) -> SerializeMap, 1;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> SerializeStructVariant, 2;
    }

    type SerializeStruct = Compound<'p>;

    /// With `arbitrary_precision`, a number comes as a struct of its text, which is no level.
    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Compound<'p>, Stop> {
        if name == "$serde_json::private::Number" {
            self.count(1)?;
        }
        self.open(usize::from(name != "$serde_json::private::Number"))
    }

    fn serialize_f32(self, float: f32) -> Result<(), Stop> {
        self.float(float.into())
    }

    fn serialize_f64(self, float: f64) -> Result<(), Stop> {
        self.float(float)
    }

    fn serialize_str(self, text: &str) -> Result<(), Stop> {
        self.count(1 + text.len() / 16)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<(), Stop> {
        self.count(1 + bytes.len())
    }

    fn serialize_unit_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
    ) -> Result<(), Stop> {
        self.serialize_str(name)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Stop> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Result<(), Stop> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        _: &'static str,
        value: &T,
    ) -> Result<(), Stop> {
        let mut compound = self.open(1)?;
        compound.add(value)?;
        compound.close()
    }
}

/// A container that is being walked, and how many levels it took.
struct Compound<'p>(&'p mut Probe, usize);

impl Compound<'_> {
    fn add(&mut self, value: &(impl Serialize + ?Sized)) -> Result<(), Stop> {
        match self.1 {
            0 => Ok(()),
            _ => value.serialize(&mut *self.0),
        }
    }

    fn close(self) -> Result<(), Stop> {
        self.0.levels += self.1;
        Ok(())
    }
}

macro_rules! compounds {
    ($($name:ident: $method:ident($($key:ty)?) $({ $($more:tt)* })?)*) => {$(
        impl ser::$name for Compound<'_> {
            type Ok = ();
            type Error = Stop;

            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Result<(), Stop> {
                self.add(value)
            }

            fn end(self) -> Result<(), Stop> {
                self.close()
            }

            $($($more)*)?
        }
    )*};
}

compounds! {
    SerializeSeq: serialize_element()
    SerializeTuple: serialize_element()
    SerializeTupleStruct: serialize_field()
    SerializeTupleVariant: serialize_field()
    SerializeStruct: serialize_field(&'static str)
    SerializeStructVariant: serialize_field(&'static str)
    SerializeMap: serialize_value() {
        fn serialize_key<T: Serialize + ?Sized>(&mut self, _: &T) -> Result<(), Stop> {
            Ok(())
        }
    }
}

impl Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Stop {}

impl ser::Error for Stop {
    fn custom<T: Display>(_: T) -> Self {
        Self::Failed
    }
}
