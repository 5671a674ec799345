//! Compact JSON, byte for byte as serde_json writes it.
//!
//! It is faster for two reasons: a string is searched for escapes a block at a time, and the search
//! of a field's key folds away, as the key is a constant. It takes only the calls that our own types
//! and a `Value` make. A foreign type comes as a newtype struct, and serde_json writes that.

use serde::ser::{
    Error as _, Impossible, Serialize, SerializeMap, SerializeSeq, SerializeStruct, Serializer,
};
use serde_json::{Error, Result};

use super::search::{is_plain, is_special, plain_end};

pub(crate) struct Writer(String);

impl Writer {
    #[inline]
    pub(crate) fn write(value: &impl Serialize) -> Result<String> {
        // Most records fit, and so are never moved.
        let mut writer = Self(String::with_capacity(512));
        value.serialize(&mut writer)?;
        Ok(writer.0)
    }

    #[inline(always)]
    fn word(&mut self, word: &str) -> Result<()> {
        self.0.push_str(word);
        Ok(())
    }

    #[inline(never)]
    fn string(&mut self, text: &str) {
        self.0.reserve(text.len() + 2);
        self.0.push('"');
        if is_plain(text.as_bytes()) {
            self.0.push_str(text)
        } else {
            self.escaped(text)
        }
        self.0.push('"');
    }

    #[inline(never)]
    fn escaped(&mut self, mut text: &str) {
        loop {
            let (plain, rest) = text.split_at(plain_end(text.as_bytes(), 0));
            self.0.push_str(plain);
            let Some(&special) = rest.as_bytes().first() else {
                return;
            };
            self.escape(special);
            text = &rest[1..];
        }
    }

    fn escape(&mut self, byte: u8) {
        let hex = |digit: u8| char::from(b"0123456789abcdef"[usize::from(digit & 15)]);
        self.0.push('\\');
        match byte {
            b'"' | b'\\' => self.0.push(byte.into()),
            0x08 => self.0.push('b'),
            0x0c => self.0.push('f'),
            b'\n' => self.0.push('n'),
            b'\r' => self.0.push('r'),
            b'\t' => self.0.push('t'),
            _ => self.0.extend(['u', '0', '0', hex(byte >> 4), hex(byte)]),
        }
    }

    /// A few pushes cost less than the call that copies a string.
    #[inline(always)]
    fn small_integer(&mut self, int: u32) {
        self.0.reserve(4);
        for unit in [1000, 100, 10] {
            if int >= unit {
                self.digit(int / unit);
            }
        }
        self.digit(int);
    }

    #[inline(always)]
    fn digit(&mut self, int: u32) {
        self.0.push(char::from(b'0' + (int % 10) as u8));
    }

    /// Writes a float of at most six decimal places, as most are, and says whether it is one.
    ///
    /// No two decimals of up to 15 digits round to the same float. So such a decimal, if it rounds
    /// to this float, is its shortest form, which is what serde_json writes.
    #[inline(always)]
    fn short_float(&mut self, float: f64) -> bool {
        /// A float this large has no bit for a fraction, so adding it and taking it away rounds.
        const WHOLE: f64 = (1_u64 << 52) as f64;
        let millionths = float.abs() * 1e6 + WHOLE - WHOLE;
        // Much less or much more, and serde_json would write an exponent.
        let is_short = millionths / 1e6 == float.abs() && (1e3..1e15).contains(&millionths);
        if is_short {
            self.millionths(millionths as i64, float < 0.0);
        }
        is_short
    }

    #[inline(never)]
    fn millionths(&mut self, millionths: i64, is_negative: bool) {
        if is_negative {
            self.0.push('-');
        }
        _ = self.serialize_u32((millionths / 1_000_000) as u32);
        self.0.push('.');
        let mut rest = (millionths % 1_000_000) as u32;
        loop {
            self.digit(rest / 100_000);
            rest = rest % 100_000 * 10;
            if rest == 0 {
                return;
            }
        }
    }

    /// Each member is followed by a comma, so none need know that it is the first. The last comma
    /// is taken back here.
    #[inline(always)]
    fn close(&mut self, bracket: &str) -> Result<()> {
        if self.0.as_bytes().last() == Some(&b',') {
            self.0.truncate(self.0.len() - 1);
        }
        self.word(bracket)
    }

    /// Writes a constant and then `end`, which starts with the closing quote. With room made first,
    /// the pushes need no checks of their own, and become a few moves.
    #[inline(always)]
    fn constant(&mut self, text: &'static str, end: &'static str) {
        if text
            .bytes()
            .fold(false, |found, byte| found | is_special(byte))
        {
            self.string(text);
            self.0.push_str(&end[1..]);
        } else {
            self.0.reserve(1 + text.len() + end.len());
            self.0.push('"');
            self.0.push_str(text);
            self.0.push_str(end);
        }
    }

    /// One copy serves all fields of a type.
    #[inline(never)]
    fn field_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.member(value)
    }

    #[inline(always)]
    fn member<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        value.serialize(&mut *self)?;
        self.word(",")
    }
}

macro_rules! integers {
    ($($method:ident: $ty:ty,)*) => {$(
        #[allow(clippy::unnecessary_fallible_conversions, reason = "one body serves every type")]
        fn $method(self, int: $ty) -> Result<()> {
            match u64::try_from(int) {
                Ok(small @ ..10_000) => self.small_integer(small as u32),
                _ => self.0.push_str(itoa::Buffer::new().format(int)),
            }
            Ok(())
        }
    )*};
}

macro_rules! never_called {
    ($($method:ident $(<$value:ident>)? ($($argument:ty),*) -> $output:ty;)*) => {$(
        fn $method $(<$value: Serialize + ?Sized>)? (self, $(_: $argument),*) -> Result<$output> {
            Err(Error::custom(concat!("no boundary type calls ", stringify!($method))))
        }
    )*};
}

impl Serializer for &mut Writer {
    type Ok = ();
    /// Also tells the types that are written that this is JSON.
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeTuple = Impossible<(), Error>;
    type SerializeTupleStruct = Impossible<(), Error>;
    type SerializeTupleVariant = Impossible<(), Error>;
    type SerializeStructVariant = Impossible<(), Error>;

    integers! {
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128,
    }

    never_called! {
        serialize_f32(f32) -> ();
        serialize_char(char) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_unit_struct(&'static str) -> ();
        serialize_newtype_variant<T>(&'static str, u32, &'static str, &T) -> ();
        serialize_tuple(usize) -> Self::SerializeTuple;
        serialize_tuple_struct(&'static str, usize) -> Self::SerializeTuple;
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Self::SerializeTuple;
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> Self::SerializeTuple;
    }

    #[inline]
    fn serialize_bool(self, boolean: bool) -> Result<()> {
        self.word(if boolean { "true" } else { "false" })
    }

    /// The float is finite. zmij chooses the digits of a long one, as it does for serde_json.
    #[inline]
    fn serialize_f64(self, float: f64) -> Result<()> {
        if self.short_float(float) {
            return Ok(());
        }
        self.word(zmij::Buffer::new().format_finite(float))
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Result<()> {
        self.string(text);
        Ok(())
    }

    #[inline]
    fn serialize_unit(self) -> Result<()> {
        self.word("null")
    }

    #[inline]
    fn serialize_none(self) -> Result<()> {
        self.word("null")
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    /// This is how the key of a field comes when its object is written as a map.
    #[inline(always)]
    fn serialize_unit_variant(self, _: &'static str, _: u32, key: &'static str) -> Result<()> {
        self.constant(key, "\"");
        Ok(())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        foreign: &T,
    ) -> Result<()> {
        self.word(&serde_json::to_string(foreign)?)
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Self> {
        self.word("[").map(|()| self)
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Self> {
        self.word("{").map(|()| self)
    }

    #[inline]
    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self> {
        self.serialize_map(None)
    }
}

impl SerializeSeq for &mut Writer {
    type Ok = ();
    type Error = Error;

    #[inline]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<()> {
        self.member(item)
    }

    #[inline]
    fn end(self) -> Result<()> {
        self.close("]")
    }
}

impl SerializeMap for &mut Writer {
    type Ok = ();
    type Error = Error;

    /// Our maps give their keys as text.
    #[inline(always)]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        key.serialize(&mut **self)?;
        self.word(":")
    }

    #[inline(always)]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.field_value(value)
    }

    #[inline]
    fn end(self) -> Result<()> {
        self.close("}")
    }
}

impl SerializeStruct for &mut Writer {
    type Ok = ();
    type Error = Error;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        key: &'static str,
        value: &T,
    ) -> Result<()> {
        self.constant(key, "\":");
        self.field_value(value)
    }

    #[inline]
    fn end(self) -> Result<()> {
        self.close("}")
    }
}
