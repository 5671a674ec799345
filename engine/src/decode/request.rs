//! What to ask a serde format for, where it cannot be asked for any type.

use std::any::type_name;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use serde::de::{self, Deserializer};

use super::buffer::Buffer;
use super::{InputNode, loose};
use crate::check::{Context, Mode};
use crate::echo;
use crate::family::Family;
use crate::model::{ChoiceType, Kind, Tagging, Type};
use crate::problem::Problem;

/// How a format is asked for values.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Asking {
    /// For any type.
    Any,
    /// For a scalar of the widest type of its kind, so that its range is ours to report.
    Scalar,
    /// For the keys of one type, among those of the serde struct that it is flattened into.
    Keys,
    /// For text wherever the type has a scalar.
    Text,
    /// For any type, taking an array where the type has a struct.
    Packed,
    /// For exactly what was written.
    Exact,
}

pub(super) enum Request {
    Any,
    Scalar,
    Array,
    Map,
    Struct(&'static [&'static str]),
    Enum(&'static [&'static str]),
}

impl Asking {
    /// How to ask `D`, unless it can be asked for any type at every depth.
    #[inline(always)]
    pub(crate) fn of<D>(family: Family, ty: &Type) -> Option<Self> {
        let name = type_name::<D>();
        match family {
            Family::Packed => Some(Self::Packed),
            Family::Bare => Some(Self::Exact),
            _ if name.starts_with("serde::") && name.contains("::FlatMapDeserializer") => {
                Some(Self::Keys)
            }
            Family::Table | Family::Path => Some(Self::Text),
            // A format's own error would quote a secret.
            _ if !ty.is_scalar() || ty.secret || ty.sensitive => None,
            Family::Json if name.starts_with("&") || !name.contains("::MapKey") => None,
            Family::Described => None,
            _ => Some(Self::Scalar),
        }
    }

    /// How to ask for the values inside one that was asked for so.
    pub(super) fn inside(self) -> Self {
        match self {
            Self::Scalar | Self::Keys => Self::Any,
            same => same,
        }
    }

    pub(super) fn request(self, ty: &'static Type) -> Request {
        match (self, ty.kind) {
            (Self::Packed, _) if ty.is_wide() => Request::Scalar,
            (Self::Any | Self::Packed, _) | (_, Kind::Any | Kind::Foreign(_)) => Request::Any,
            (_, Kind::List { .. } | Kind::Tuple(_)) => Request::Array,
            (_, Kind::Map { .. }) => Request::Map,
            (Self::Keys, Kind::Record(record)) if !record().is_open() => {
                Request::Struct(keys_of(ty))
            }
            (Self::Keys, Kind::Union(union)) if !union().is_open() => Request::Struct(keys_of(ty)),
            (Self::Text, Kind::Union(union)) if union().has_only_names() => Request::Scalar,
            (Self::Exact, Kind::Union(union)) if union().tagging == Tagging::External => {
                Request::Enum(&[])
            }
            // Without headers, CSV gives a struct its cells in order.
            (Self::Text, Kind::Record(_) | Kind::Union(_)) => Request::Struct(&[]),
            // The format is told only how many values there may be.
            (Self::Exact, Kind::Record(record)) if record().is_fixed() => Request::Struct(&PLACES),
            (Self::Exact, Kind::Union(union)) if union().is_fixed() => Request::Struct(&PLACES),
            (_, Kind::Record(_) | Kind::Union(_)) => Request::Map,
            _ => Request::Scalar,
        }
    }

    /// Asks for a scalar. The inner error is text that spells none.
    pub(super) fn scalar<'de, D: Deserializer<'de>>(
        self,
        ty: &'static Type,
        source: D,
        cx: &mut Context,
    ) -> Result<Result<InputNode<'de>, Problem>, D::Error> {
        let (buffer, is_exact) = (Buffer::root(None, cx), self == Self::Exact);
        let node = match ty.kind {
            Kind::Null => source.deserialize_unit(buffer),
            _ if self == Self::Text || ty.is_text() => source.deserialize_string(buffer),
            Kind::Float { .. } => source.deserialize_f64(buffer),
            Kind::Integer { min, max, .. } => match (min < 0, i128::BITS - max.leading_zeros()) {
                (false, ..=8) if is_exact => source.deserialize_u8(buffer),
                (false, ..=16) if is_exact => source.deserialize_u16(buffer),
                (false, ..=32) if is_exact => source.deserialize_u32(buffer),
                (false, ..=64) => source.deserialize_u64(buffer),
                (false, _) => source.deserialize_u128(buffer),
                (true, ..=8) if is_exact => source.deserialize_i8(buffer),
                (true, ..=16) if is_exact => source.deserialize_i16(buffer),
                (true, ..=32) if is_exact => source.deserialize_i32(buffer),
                (true, ..=64) => source.deserialize_i64(buffer),
                (true, _) => source.deserialize_i128(buffer),
            },
            Kind::Choices(choices) if choices.form == ChoiceType::Integer => {
                source.deserialize_i64(buffer)
            }
            _ => source.deserialize_bool(buffer),
        };
        let node = node.map_err(|error| scrubbed(error, cx.conceals))?;
        Ok(match (self, &node) {
            (Self::Text, InputNode::Text(text)) => {
                loose::scalar(text, ty, Mode::Text).map(|read| read.unwrap_or(node))
            }
            _ => Ok(node),
        })
    }
}

static PLACES: [&str; 1024] = [""; 1024];

/// A format quotes what it refuses, whole and unmasked.
#[cold]
fn scrubbed<E: de::Error>(error: E, conceals: bool) -> E {
    let text = error.to_string();
    let shown = match conceals {
        true => echo::without_quotations(&text),
        false => echo::mask_url_passwords(&text).into_owned(),
    };
    if shown == text {
        error
    } else {
        E::custom(shown)
    }
}

/// serde wants the keys as a static list, which flattened types keep the model from having. Each
/// type's list is made once and kept.
fn keys_of(ty: &'static Type) -> &'static [&'static str] {
    static KEYS: Mutex<BTreeMap<usize, &[&str]>> = Mutex::new(BTreeMap::new());
    let mut all = KEYS.lock().unwrap_or_else(PoisonError::into_inner);
    all.entry(std::ptr::from_ref(ty).addr()).or_insert_with(|| {
        let removed = match ty.kind {
            Kind::Record(record) => record().all_removed(),
            _ => Vec::new(),
        };
        ty.keys()
            .into_iter()
            .chain(removed.iter().map(|(key, _)| *key))
            .collect::<Vec<_>>()
            .leak()
    })
}
