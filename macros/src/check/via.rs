//! Chooses how a value is read and written, from `with` and `serde`.

use syn::Type;

use crate::faults::Faults;
use crate::model::Via;
use crate::options::read;
use crate::options::values::{CodecType, Flag, Given};
use crate::syntax::{collection_of, optional_of, type_name};

/// What a value's options say about how it is read.
pub struct Request {
    pub serde: Flag,
    pub with: Option<Given<CodecType>>,
    /// Whether a constraint looks into a collection, which it cannot if serde reads all of that.
    pub looks_at_items: bool,
}

pub fn choose(ty: Option<&Type>, request: Request, faults: &mut Faults) -> Via {
    let uses_serde = read::flag(request.serde, faults).is_some();
    if let Some((span, CodecType(codec))) = read::spanned(request.with, faults) {
        if uses_serde {
            faults.at(
                span,
                "`with` and `serde` both say how the value is read; keep one",
            );
        } else if type_name(&codec).is_some_and(|name| name.starts_with(char::is_lowercase)) {
            let advice = "`with` takes a type that implements `typefence::codec::Codec`; for a function that checks the value, use `check = ..`";
            faults.add(codec, advice);
            return Via::Native;
        }
        return inside_option(ty, Via::Codec(codec.into()));
    }
    if !uses_serde {
        return Via::Native;
    }
    match ty.map(without_option).and_then(collection_of) {
        Some((_, item)) if request.looks_at_items => {
            of_collection(ty, Via::Native, serde(Some(item)))
        }
        _ => serde(ty),
    }
}

/// How a collection is read, given how its keys and its items are.
pub fn of_collection(ty: Option<&Type>, keys: Via, items: Via) -> Via {
    match (&keys, &items) {
        (Via::Native, Via::Native) => Via::Native,
        _ => inside_option(
            ty,
            Via::Inside {
                keys: keys.into(),
                items: items.into(),
            },
        ),
    }
}

/// The type less any `Option` and `Patch` around it.
pub fn without_option(ty: &Type) -> &Type {
    optional_of(ty).map_or(ty, without_option)
}

/// Applies the codec to what any `Option` and `Patch` hold, so that it never sees a null.
fn inside_option(ty: Option<&Type>, via: Via) -> Via {
    match ty.and_then(optional_of) {
        Some(inner) => Via::Inside {
            keys: Box::default(),
            items: inside_option(Some(inner), via).into(),
        },
        None => via,
    }
}

fn serde(ty: Option<&Type>) -> Via {
    let is_optional = ty.and_then(optional_of).is_some();
    Via::Serde { is_optional }
}
