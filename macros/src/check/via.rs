//! Chooses how a value is read and written, from `with` and `serde`.

use syn::{Type, parse_quote};

use crate::faults::Faults;
use crate::model::{SerdeModule, SerdeVia, Via};
use crate::options::read;
use crate::options::values::{CodecType, Given, SchemaType, SerdeModulePath};
use crate::syntax::{collection_of, optional_of, type_name};

/// What a value's options say about how it is read.
pub struct Request {
    pub serde: Option<Given<SerdeModulePath>>,
    pub schema: Option<Given<SchemaType>>,
    pub with: Option<Given<CodecType>>,
    /// Whether a constraint looks into a collection, which it cannot if serde reads all of that.
    pub looks_at_items: bool,
}

pub fn choose(ty: Option<&Type>, request: Request, faults: &mut Faults) -> Via {
    let uses_serde = request.serde.is_some();
    let module = read::value(request.serde, faults).and_then(|SerdeModulePath(path)| path);
    let mut schema = read::spanned(request.schema, faults);
    if let Some((span, _)) = schema.take_if(|_| !uses_serde) {
        let message = "`schema` goes with `serde`; any other field has the schema of what it reads";
        faults.at(span, message);
    }
    if let Some((span, CodecType(codec))) = read::spanned(request.with, faults) {
        if uses_serde {
            faults.at(
                span,
                "`with` and `serde` both say how the value is read; keep one",
            );
        } else if type_name(&codec).is_some_and(|name| name.starts_with(char::is_lowercase)) {
            let advice = "`with` takes a type that implements `typefence::codec::Codec`; for a serde module, use `serde = ..`, and for a function that checks the value, `check = ..`";
            faults.add(codec, advice);
            return Via::Native;
        }
        return inside_option(ty, Via::Codec(codec.into()));
    }
    if !uses_serde {
        return Via::Native;
    }
    if let Some((_, item)) = ty.map(without_option).and_then(collection_of)
        && request.looks_at_items
        && module.is_none()
        && schema.is_none()
    {
        return of_collection(ty, Via::Native, Via::Serde(own_impls(Some(item)).into()));
    }
    let mut serde = own_impls(ty);
    // The schema of an `Option` lets in null, whether or not `schema` says so.
    serde.schema = schema.map(|(_, SchemaType(like))| match optional_of(&like) {
        None if serde.is_optional => parse_quote!(::core::option::Option<#like>),
        _ => like,
    });
    match (module, ty.cloned()) {
        (Some(path), Some(ty)) => serde.module = Some(SerdeModule { path, ty }),
        (Some(path), None) => {
            faults.add(path, "a module needs the type of the items; spell out the collection in place of its alias");
        }
        (None, _) => {}
    }
    Via::Serde(serde.into())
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

fn own_impls(ty: Option<&Type>) -> SerdeVia {
    SerdeVia {
        is_optional: ty.and_then(optional_of).is_some(),
        module: None,
        schema: None,
    }
}
