//! Type hints: which `deserialize_…` method to call, where `deserialize_any` will not do.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use serde::de::{self, Deserializer};

use crate::check::{Context, Mode};
use crate::decode::buffer::Buffer;
use crate::decode::{InputNode, scalar_text};
use crate::echo;
use crate::model::{ChoiceType, Kind, Tagging, Type};
use crate::problem::Problem;
use crate::serde_format::{self, SerdeFormat};

/// The hints of a `Stream`. They are a type parameter so that [`NoHints`] costs nothing at run time.
pub(crate) trait Hints: Copy {
    /// Whether `get` can give anything but [`TypeHints::Any`].
    const ARE_GIVEN: bool;

    fn get(self) -> TypeHints;
}

/// Asks for any type at every depth, so that a wrong type is our problem to report and not the
/// format's error.
#[derive(Clone, Copy)]
pub(crate) struct NoHints;

impl Hints for NoHints {
    const ARE_GIVEN: bool = false;

    #[inline(always)]
    fn get(self) -> TypeHints {
        TypeHints::Any
    }
}

impl Hints for TypeHints {
    const ARE_GIVEN: bool = true;

    #[inline(always)]
    fn get(self) -> Self {
        self
    }
}

/// What a format is asked for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TypeHints {
    /// Any type.
    Any,
    /// A scalar of the widest type of its kind, so that its range is ours to report.
    Scalar,
    /// The keys of one type, among those of the serde struct that it is flattened into.
    Keys,
    /// Text wherever the type has a scalar.
    Text,
    /// Any type, taking an array where the type has a struct.
    Packed,
    /// Exactly what was written.
    Exact,
}

/// The `deserialize_…` method for one value.
pub(super) enum Request {
    Any,
    Scalar,
    Array,
    Map,
    Struct(&'static [&'static str]),
    Enum(&'static [&'static str]),
}

impl TypeHints {
    /// The hints that `D` needs to read `ty`, if it needs any.
    #[inline(always)]
    pub(crate) fn needed_by<D>(format: SerdeFormat, ty: &Type) -> Option<Self> {
        let capabilities = format.capabilities();
        if capabilities.packs_structs() {
            Some(Self::Packed)
        } else if !capabilities.is_self_describing {
            Some(Self::Exact)
        } else if serde_format::is_flatten_buffer::<D>() {
            Some(Self::Keys)
        } else if capabilities.needs_text_hint {
            Some(Self::Text)
        } else if !ty.is_scalar() || ty.secret || ty.sensitive {
            // If a format refused a secret, its error would quote it.
            None
        } else if capabilities.needs_scalar_hint
            || (format == SerdeFormat::Json && serde_format::is_json_key::<D>())
        {
            Some(Self::Scalar)
        } else {
            None
        }
    }

    /// The hints for the items or the entries of a value that was read with these.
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
            _ if ty.keeps_integers() && self != Self::Text => Request::Any,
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
            (Self::Exact, Kind::Record(record)) if record().is_fixed() => {
                Request::Struct(&UNNAMED_FIELDS)
            }
            (Self::Exact, Kind::Union(union)) if union().is_fixed() => {
                Request::Struct(&UNNAMED_FIELDS)
            }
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
        let buffer = Buffer::root(None, cx);
        let is_exact = self == Self::Exact;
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
        let node = node.map_err(|error| without_secrets(error, cx.conceals))?;
        Ok(match (self, &node) {
            (Self::Text, InputNode::Text(text)) => {
                scalar_text::read(text, ty, Mode::Text).map(|read| read.unwrap_or(node))
            }
            _ => Ok(node),
        })
    }
}

static UNNAMED_FIELDS: [&str; 1024] = [""; 1024];

/// A format quotes what it refuses, whole and unmasked.
#[cold]
fn without_secrets<E: de::Error>(error: E, conceals: bool) -> E {
    let text = error.to_string();
    let shown = if conceals {
        echo::without_quotations(&text)
    } else {
        echo::mask_url_passwords(&text).into_owned()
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
