//! RFC 7396 over buffered objects, where null may also be a field's value.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use crate::check::{Context, Limits, text};
use crate::declared::keys::{DeclaredKey, Entry, ObjectKeys, ValueShape, is_null};
use crate::decode::{InputNode, Replay};
use crate::model::{Constraints, Field, Kind, Omit, Type};
use crate::problem::{Cause, Found, Segment};

/// Which parts of a value were sent.
#[derive(Clone, PartialEq)]
pub(super) enum Sent {
    All,
    /// A null that takes an entry out, or restores a default.
    Null,
    /// These keys of an object, under their declared names.
    Keys(BTreeMap<String, Sent>),
    /// The patch itself, for a `serde` type, whose keys no declaration names.
    Json(String),
}

impl Sent {
    /// Notes what the node holds, and takes out the nulls that are no values.
    pub(super) fn take_from(
        node: &mut InputNode<'_>,
        shape: ValueShape,
        constraints: &'static Constraints,
        cx: &mut Context,
    ) -> Self {
        match node {
            InputNode::Shared(shared) => {
                *node = (*shared).clone();
                Self::take_from(node, shape, constraints, cx)
            }
            // The forgiving modes read an object that is sent as a string.
            InputNode::Text(text) | InputNode::Untyped(text)
                if text.trim_start().starts_with('{') =>
            {
                match InputNode::of_json(text.trim(), Limits::DEFAULT.max_depth) {
                    Ok(mut object) => Self::take_from(&mut object, shape, constraints, cx),
                    Err(_) => Self::All,
                }
            }
            InputNode::Object(_) if shape.is_foreign() => {
                let json = serde_json::to_string(&Replay(node)).unwrap_or_default();
                Self::take_from(node, ValueShape::ANY, Constraints::NONE, cx);
                Self::Json(json)
            }
            InputNode::Object(entries) => Self::Keys(take_keys(entries, shape, constraints, cx)),
            _ => Self::All,
        }
    }

    fn get(&self, key: &str) -> Option<&Self> {
        match self {
            Self::Keys(keys) => keys.get(key),
            _ => Some(&Self::All),
        }
    }

    /// Reports each key that one variant of an untagged enum has, but that the value lacks because it
    /// was read as another. The change to that key would be lost.
    pub(super) fn check_kept(&self, written: &InputNode<'_>, shape: ValueShape, cx: &mut Context) {
        let (Self::Keys(sent), InputNode::Object(written)) = (self, written) else {
            return;
        };
        let keys = ObjectKeys::of(shape, &[written]);
        let written: HashMap<_, _> = written.iter().map(|(key, value)| (&**key, value)).collect();
        for (key, sent) in sent.iter().filter(|(_, sent)| **sent != Self::Null) {
            let mark = cx.mark();
            match written.get(key.as_str()) {
                Some(value) => sent.check_kept(value, keys.shape_of(key), cx),
                None if keys.is_of_another_variant(key) => {
                    cx.report(Cause::UnknownField(None), Found::Nothing);
                }
                None => {}
            }
            if cx.mark() != mark {
                cx.locate(mark, Segment::Key(key));
            }
        }
    }

    /// The patch: what was sent of the value that is written as `written`.
    pub(super) fn select<'a>(&'a self, written: InputNode<'a>, shape: ValueShape) -> InputNode<'a> {
        if let Self::Json(patch) = self {
            return InputNode::of_json(patch, usize::MAX).unwrap_or(written);
        }
        let InputNode::Object(written) = written else {
            return written;
        };
        let keys = ObjectKeys::of(shape, &[&written]);
        let mut nulls = BTreeMap::new();
        if let Self::Keys(sent) = self {
            let removed = sent.iter().filter(|(_, sent)| **sent == Self::Null);
            nulls.extend(removed.map(|(key, _)| (Cow::Owned(key.clone()), InputNode::Null)));
        }
        // Null says the same as a `None` or a default that its field leaves out.
        for key in &keys.declared {
            let omit = key.field.map(|field| field.omit);
            if matches!(omit, Some(Omit::None | Omit::Default))
                && self.get(key.name).is_some()
                && !is_read_only(key)
                && written.iter().all(|(name, _)| name != key.name)
            {
                nulls.insert(key.name.into(), InputNode::Null);
            }
        }
        let mut patch = Vec::new();
        for (key, value) in written {
            let sent = match (keys.find(&key), self.get(&key)) {
                (_, Some(Self::Null)) | (Some(_), None) => continue,
                (Some(declared), _) if is_read_only(declared) => continue,
                // No default adds a key that is data, but a normalizer may have changed it.
                (_, sent) => sent.unwrap_or(&Self::All),
            };
            let value = sent.select(value, keys.shape_of(&key));
            patch.push((key, value));
        }
        patch.extend(nulls);
        InputNode::Object(patch)
    }
}

fn take_keys(
    entries: &mut Vec<Entry<'_>>,
    shape: ValueShape,
    constraints: &'static Constraints,
    cx: &mut Context,
) -> BTreeMap<String, Sent> {
    let keys = ObjectKeys::of(shape, &[entries]);
    let mut sent = BTreeMap::new();
    entries.retain_mut(|(key, value)| {
        let declared = keys.find(key);
        let name = match declared {
            Some(declared) => declared.name.to_owned(),
            None => normal_key(key, shape, constraints),
        };
        if declared.is_some_and(is_read_only) {
            // The entry stays, even a null, so that the decoder refuses it.
        } else if is_removal(declared, value) {
            sent.insert(name, Sent::Null);
            return false;
        } else if keys.is_of_another_variant(key) {
            // If it were ignored, a change to a value of that variant would be lost.
            cx.report_at(key, Cause::UnknownField(None));
            return false;
        } else if keys.takes(key) && !is_blank(declared, value, cx) {
            let mark = cx.mark();
            let options = match declared.and_then(|declared| declared.field) {
                Some(field) => field.constraints,
                None => layers(shape, constraints)
                    .find_map(|layer| layer.each)
                    .unwrap_or(Constraints::NONE),
            };
            let inner = Sent::take_from(value, keys.shape_of(key), options, cx);
            if cx.mark() != mark {
                cx.locate(mark, Segment::Key(key));
            }
            sent.insert(name, inner);
        }
        true
    });
    sent
}

/// The key of a map as its normalizers leave it, which is how the old value has it.
fn normal_key(key: &str, shape: ValueShape, constraints: &'static Constraints) -> String {
    let ValueShape::Type(Type {
        kind: Kind::Map { key: key_type, .. },
        ..
    }) = shape
    else {
        return key.to_owned();
    };
    let of_map = layers(shape, constraints).filter_map(|layer| layer.keys);
    let normalizers = layers(ValueShape::Type(key_type()), Constraints::NONE).chain(of_map);
    normalizers.fold(key.to_owned(), |key, options| {
        text::normalize(&key, options).into_owned()
    })
}

/// The options on a value in its place, and then those of each newtype around it.
fn layers(
    shape: ValueShape,
    constraints: &'static Constraints,
) -> impl Iterator<Item = &'static Constraints> {
    let sealed = match shape {
        ValueShape::Type(ty) => ty.seal(),
        ValueShape::Record(_) => None,
    };
    std::iter::once(constraints).chain(sealed.into_iter().flat_map(Constraints::layers))
}

/// Lays the patch over `old`. If the patch names another variant, the old one's keys are dropped.
pub(super) fn merge<'a>(
    old: InputNode<'a>,
    patch: InputNode<'a>,
    shape: ValueShape,
) -> InputNode<'a> {
    let InputNode::Object(patch) = patch else {
        return patch;
    };
    let mut old = match old {
        InputNode::Object(old) => old,
        _ => Vec::new(),
    };
    let keys = ObjectKeys::of(shape, &[&patch, &old]);
    let old_keys = ObjectKeys::of(shape, &[&old]);
    old.retain(|(key, _)| keys.takes(key) && may_carry(old_keys.find(key), keys.find(key)));
    let places: HashMap<_, _> = old.iter().map(|(key, _)| key.clone()).zip(0..).collect();
    let mut merged = Vec::from_iter(old.into_iter().map(Some));
    for (key, change) in patch {
        let place = places.get(&key).copied().unwrap_or_else(|| {
            merged.push(None);
            merged.len() - 1
        });
        let old = merged[place].take().map_or(InputNode::Null, |(_, old)| old);
        if !is_removal(keys.find(&key), &change) {
            let value = merge(old, change, keys.shape_of(&key));
            merged[place] = Some((key, value));
        }
    }
    InputNode::Object(merged.into_iter().flatten().collect())
}

/// Whether a field's value may pass to the field with its key in another variant. That would be a
/// way to set a `read_only` field, or to show a secret.
fn may_carry(from: Option<&DeclaredKey>, to: Option<&DeclaredKey>) -> bool {
    let Some(from) = from.and_then(|key| key.field) else {
        return true;
    };
    let to = to.and_then(|key| key.field);
    let sets_read_only = !from.read_only && to.is_some_and(|to| to.read_only);
    let hides = |field: &Field| field.constraints.holds_secret();
    !sets_read_only && (!hides(from) || to.is_some_and(hides))
}

/// Whether the value is a null that takes its key out. A field keeps a null that it can hold, and
/// one with no default keeps it too, so that its error is about the null.
fn is_removal(key: Option<&DeclaredKey>, value: &InputNode<'_>) -> bool {
    let keeps_null = |key: &DeclaredKey| {
        key.shape.may_take_null() || key.field.is_some_and(|field| !field.may_be_absent())
    };
    is_null(value) && !key.is_some_and(keeps_null)
}

fn is_read_only(key: &DeclaredKey) -> bool {
    key.field.is_some_and(|field| field.read_only)
}

/// Whether the value is empty text that stands for a field which was left out.
fn is_blank(key: Option<&DeclaredKey>, value: &InputNode<'_>, cx: &Context) -> bool {
    let field = key.and_then(|key| key.field);
    value.resolved().untyped(cx) == Some("")
        && field.is_some_and(|field| !field.constraints.ty.has_empty_value())
}
