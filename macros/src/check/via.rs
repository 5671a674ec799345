//! How a value crosses the wire: `with`, `serde` and `lenient`.

use syn::Type;

use crate::faults::Faults;
use crate::model::Via;
use crate::syntax::options::Options;
use crate::syntax::{collection_of, optional_of, spelling};

/// The options that look into a collection, which one read whole by serde would not let them do.
const OF_COLLECTIONS: [&str; 5] = ["min_length", "max_length", "unique", "each", "keys"];

/// Takes the options that name a way. It comes before the constraints, some of which it looks at.
pub fn take(ty: Option<&Type>, options: &mut Options, faults: &mut Faults) -> Via {
    let serde = options.flag("serde", faults);
    let codec = options.one("with", faults).and_then(|given| {
        let codec = given.ty("AsText", faults)?;
        if serde.is_some() {
            given.fault(faults, "`with` and `serde` both say how the value is read; keep one");
        } else if spelling(&codec).is_some_and(|name| name.starts_with(char::is_lowercase)) {
            let advice = "`with` takes a type that implements `typefence::codec::Codec`; for a function that checks the value, use `check = ..`";
            faults.add(codec, advice);
            return None;
        }
        Some(codec)
    });
    let looks_inside = OF_COLLECTIONS.iter().any(|name| options.has(name));
    match (codec, serde, ty.map(core).and_then(collection_of)) {
        (Some(codec), ..) => through(ty, Via::Codec(codec.into())),
        (_, Some(_), Some((_, item))) if looks_inside => {
            inside(ty, Via::Native, through_serde(Some(item)))
        }
        (_, Some(_), _) => through_serde(ty),
        _ => Via::Native,
    }
}

/// The way of a collection whose keys and items have these.
pub fn inside(ty: Option<&Type>, keys: Via, items: Via) -> Via {
    match (&keys, &items) {
        (Via::Native, Via::Native) => Via::Native,
        _ => through(ty, Via::Inside(keys.into(), items.into())),
    }
}

/// The type less any `Option` and `Patch` around it.
pub fn core(ty: &Type) -> &Type {
    optional_of(ty).map_or(ty, core)
}

fn through(ty: Option<&Type>, via: Via) -> Via {
    match ty.and_then(optional_of) {
        Some(inner) => Via::Inside(Box::default(), through(Some(inner), via).into()),
        None => via,
    }
}

fn through_serde(ty: Option<&Type>) -> Via {
    Via::Serde(ty.and_then(optional_of).is_some())
}
