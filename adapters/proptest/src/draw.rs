//! Draws a value from the model. It meets the constraints that it can aim at, and `repair` fixes
//! the rest.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::iter;
use std::rc::Rc;

use typefence::model::{self, Field, Kind, Tagging, Type, Variant};
use typefence::serde_json::Value;
use typefence::tree::{Node, Tree};

use crate::dice::Dice;
use crate::draft::{DraftPlace, DraftValue, PartLabel, PartsForm, ValueDraft};
use crate::given::{Target, UserStrategy};
use crate::number::{Float, Stepped};
use crate::text;

/// How often a type may stand inside itself before its simplest value is taken.
const MAX_NESTINGS: usize = 3;
/// After this many random parts, the others take their simplest values.
const MAX_PARTS: usize = 1000;
/// The longest list that is made only to reach a bound.
const MAX_LENGTH: usize = 256;
/// A type whose simplest value is nested deeper than this is taken to have no value.
const MAX_LEVELS: usize = 32;

/// A value, or why there is none.
pub type Drawn<T = ValueDraft> = Result<T, String>;

pub struct Generator<'a> {
    pub dice: Dice,
    strategies: &'a [(Target, UserStrategy)],
    parts: usize,
}

impl<'a> Generator<'a> {
    pub const fn new(dice: Dice, strategies: &'a [(Target, UserStrategy)]) -> Self {
        Self {
            dice,
            strategies,
            parts: 0,
        }
    }

    pub fn root(&mut self, ty: Type) -> Drawn {
        self.any(&Rc::new(DraftPlace {
            ty,
            label: PartLabel::Item,
            may_be_absent: false,
            path: String::new(),
            around: Vec::new(),
        }))
    }

    /// Any value of the place, which may be absent or null.
    pub fn any(&mut self, place: &Rc<DraftPlace>) -> Drawn {
        self.parts = 0;
        self.draft(place, false)
    }

    /// A value in place of one that was refused. It is not absent, null or an example, since that
    /// would hide that no other value is ever made.
    pub fn again(&mut self, place: &Rc<DraftPlace>) -> Drawn {
        self.parts = 0;
        self.draft(place, true)
    }

    pub fn simplest(&self, place: &Rc<DraftPlace>) -> Drawn {
        Generator::new(Dice::simplest(), self.strategies).draft(place, false)
    }

    fn part(&mut self, place: DraftPlace) -> Drawn {
        self.parts += 1;
        let id = id_of(place.ty);
        let nestings = place.around.iter().filter(|&&outer| Some(outer) == id);
        match nestings.count() {
            MAX_LEVELS.. => Err(format!("`{}` holds itself without end", place.path)),
            MAX_NESTINGS.. => self.simplest(&Rc::new(place)),
            _ if self.parts > MAX_PARTS => self.simplest(&Rc::new(place)),
            _ => self.draft(&Rc::new(place), false),
        }
    }

    fn draft(&mut self, place: &Rc<DraftPlace>, is_again: bool) -> Drawn {
        Ok(ValueDraft {
            shape: self.shape(place, is_again)?,
            is_simplest: self.dice.is_simplest(),
            place: place.clone(),
        })
    }

    fn shape(&mut self, place: &DraftPlace, is_again: bool) -> Drawn<DraftValue> {
        let ty = place.ty;
        let has_path = matches!(place.label, PartLabel::Item | PartLabel::Key(_));
        if let Some(given) = self.given(&Target::Path(place.path.clone()), has_path, place) {
            return given;
        }
        if !is_again && place.may_be_absent && self.dice.within(0..=3) == 0 {
            return Ok(DraftValue::Absent);
        }
        if !is_again && has_path && ty.is_nullable() && self.dice.within(0..=5) == 0 {
            return Ok(DraftValue::Fixed(Node::Null));
        }
        for id in iter::successors(Some(ty), |ty| ty.inner()).filter_map(Type::id) {
            if let Some(given) = self.given(&Target::Type(id), true, place) {
                return given;
            }
        }
        // The examples may be the only values that are known of a foreign type.
        let is_foreign = ty.kind() == Kind::Serde || ty.has_codec();
        if (is_foreign || !is_again) && self.dice.one_in(8) && !self.has_strategy_inside(place) {
            let samples = ty.examples().into_iter().chain(ty.default());
            let stable = samples.filter(|sample| !sample.is_computed());
            if let Some(value) = self.dice.pick(stable).and_then(|sample| sample.expose()) {
                return Ok(DraftValue::Fixed(node(value)));
            }
        }
        if let Some(count) = Stepped::draw(ty, &mut self.dice) {
            return Ok(DraftValue::Stepped(count));
        }
        Ok(match ty.kind() {
            Kind::Null => DraftValue::Fixed(Node::Null),
            Kind::Boolean => DraftValue::Fixed(Node::Boolean(self.dice.one_in(2))),
            Kind::Float => DraftValue::Float(Float::draw(ty, &mut self.dice)),
            Kind::Text => DraftValue::Text(text::draw(ty, &mut self.dice)),
            Kind::Enum => {
                let value = self.dice.pick(ty.variants()).map(Variant::value);
                DraftValue::Fixed(node(value.unwrap_or_default()))
            }
            Kind::List | Kind::Map => self.collection(place)?,
            Kind::Tuple => {
                let items = ty.positions().map(|ty| inside(place, ty, PartLabel::Item));
                self.parts(PartsForm::Tuple, items)?
            }
            Kind::Struct => {
                self.parts(PartsForm::Object, ty.fields().map(|one| field(place, one)))?
            }
            Kind::Union => self.variant(place)?,
            _ => self.json(place)?,
        })
    }

    fn given(
        &mut self,
        target: &Target,
        applies: bool,
        place: &DraftPlace,
    ) -> Option<Drawn<DraftValue>> {
        let mut strategies = self.strategies.iter().filter(|_| applies);
        let (_, source) = strategies.rfind(|(other, _)| other == target)?;
        let failed = |why| format!("the strategy for `{}` gave no value: {why}", place.path);
        Some(
            source
                .draw(self.dice.seed())
                .map(DraftValue::UserValue)
                .map_err(failed),
        )
    }

    /// An example of a struct or a list would pass over the strategies for its parts.
    fn has_strategy_inside(&self, place: &DraftPlace) -> bool {
        !self.strategies.is_empty() && !place.ty.is_scalar() && place.ty.kind() != Kind::Serde
    }

    fn parts(
        &mut self,
        form: PartsForm,
        places: impl IntoIterator<Item = DraftPlace>,
    ) -> Drawn<DraftValue> {
        let parts = places.into_iter().map(|place| self.part(place));
        Ok(DraftValue::Parts(form, parts.collect::<Drawn<_>>()?))
    }

    fn collection(&mut self, place: &DraftPlace) -> Drawn<DraftValue> {
        let ty = place.ty;
        let allowed = text::item_counts(ty);
        let length = self.dice.length(allowed, 4, MAX_LENGTH);
        let key = ty.key().map(|key| inside(place, key, PartLabel::MapKey));
        let item = ty.item().map(|item| inside(place, item, PartLabel::Item));
        let is_unique = key.is_some() || ty.is_set() || ty.constraint("unique").is_some();

        let mut parts = Vec::new();
        let mut seen = Vec::new();
        // There may be fewer distinct values than the length asks for.
        for _ in 0..length.saturating_mul(20) {
            let entry = key.iter().chain(&item).map(|one| self.part(one.clone()));
            let entry: Vec<_> = entry.collect::<Drawn<_>>()?;
            let identity = entry.first().filter(|_| is_unique).map(ValueDraft::node);
            if identity.is_none() || !seen.contains(&identity) {
                seen.push(identity);
                parts.extend(entry);
            }
            if seen.len() == length {
                break;
            }
        }
        let form = if key.is_some() {
            PartsForm::Map
        } else {
            PartsForm::List
        };
        Ok(DraftValue::Parts(form, parts))
    }

    fn variant(&mut self, place: &DraftPlace) -> Drawn<DraftValue> {
        let ty = place.ty;
        let shallowest = |levels| {
            ty.variants()
                .find(|&one| variant_has_value_within(one, levels))
        };
        let variant = if self.dice.is_simplest() {
            (0..MAX_LEVELS).find_map(shallowest)
        } else {
            self.dice.pick(ty.variants())
        };
        let variant = variant.ok_or_else(|| format!("`{}` has no value", place.path))?;
        // What an `other` variant holds is its tag.
        let (name, payload) = match variant.payload() {
            Some(_) if variant.is_other() => (self.unknown_tag(ty), None),
            payload => (node(variant.value()), payload),
        };
        let (tag, label) = match ty.tagging() {
            Some(Tagging::Internal { tag, .. }) => (Some(tag), PartLabel::Flat),
            Some(Tagging::Adjacent { tag, content, .. }) => (Some(tag), PartLabel::Key(content)),
            Some(Tagging::External) if payload.is_none() => return Ok(DraftValue::Fixed(name)),
            Some(Tagging::External) => (None, PartLabel::Key(variant.name())),
            _ => return self.bare(place, payload.unwrap_or_else(model::of::<()>)),
        };
        let tag = tag.map(|key| ValueDraft {
            place: Rc::new(inside(place, model::of::<String>(), PartLabel::Key(key))),
            shape: DraftValue::Tag(name),
            is_simplest: true,
        });
        let payload = payload.map(|payload| self.part(inside(place, payload, label)));
        let parts = tag.into_iter().chain(payload.transpose()?);
        Ok(DraftValue::Parts(PartsForm::Object, parts.collect()))
    }

    fn unknown_tag(&mut self, ty: Type) -> Node {
        let number = self.dice.within(0..=999);
        match ty.variants().next().map(Variant::value) {
            Some(Value::Number(_)) => Node::Integer(number as i128),
            Some(Value::Bool(_)) => Node::Boolean(number % 2 == 1),
            _ => Node::Text(format!("unknown{number}")),
        }
    }

    fn json(&mut self, place: &DraftPlace) -> Drawn<DraftValue> {
        let kinds = [
            model::of::<bool>(),
            model::of::<i64>(),
            model::of::<f64>(),
            model::of::<String>(),
            model::of::<Vec<Value>>(),
            model::of::<BTreeMap<String, Value>>(),
        ];
        let ty = kinds[self.dice.within(0..=kinds.len() - 1)];
        self.bare(place, ty)
    }

    fn bare(&mut self, place: &DraftPlace, ty: Type) -> Drawn<DraftValue> {
        let inner = DraftPlace {
            path: place.path.clone(),
            ..inside(place, ty, PartLabel::Item)
        };
        self.parts(PartsForm::Bare, [inner])
    }
}

fn node(value: Value) -> Node {
    Tree::from(value).into_node()
}

/// A JSON value holds itself too.
fn id_of(ty: Type) -> Option<TypeId> {
    ty.id()
        .or((ty.kind() == Kind::Any).then(TypeId::of::<Value>))
}

fn inside(outer: &DraftPlace, ty: Type, label: PartLabel) -> DraftPlace {
    let path = match (label, outer.path.as_str()) {
        (PartLabel::Key(key), "") => key.into(),
        (PartLabel::Key(key), path) => format!("{path}.{key}"),
        (PartLabel::Item, path) => format!("{path}[]"),
        (PartLabel::Flat | PartLabel::MapKey, path) => path.into(),
    };
    DraftPlace {
        ty,
        label,
        may_be_absent: false,
        path,
        around: outer
            .around
            .iter()
            .copied()
            .chain(id_of(outer.ty))
            .collect(),
    }
}

fn field(outer: &DraftPlace, field: Field) -> DraftPlace {
    let (label, may_be_absent) = if field.is_flattened() || field.is_rest() {
        (PartLabel::Flat, field.ty().is_optional())
    } else {
        (PartLabel::Key(field.key()), !field.is_required())
    };
    DraftPlace {
        may_be_absent,
        ..inside(outer, field.ty(), label)
    }
}

fn variant_has_value_within(variant: Variant, levels: usize) -> bool {
    variant
        .payload()
        .is_none_or(|ty| has_value_within(ty, levels))
}

/// Whether the type has a value that is nested at most this deep.
fn has_value_within(ty: Type, levels: usize) -> bool {
    let inner = |ty| levels > 0 && has_value_within(ty, levels - 1);
    match ty.kind() {
        _ if ty.is_nullable() => true,
        Kind::Struct => ty
            .fields()
            .all(|field| !field.is_required() || inner(field.ty())),
        Kind::Tuple => ty.positions().all(inner),
        Kind::List | Kind::Map => {
            let fewest = *text::item_counts(ty).start();
            fewest == 0 || ty.item().is_some_and(inner)
        }
        Kind::Union => {
            levels > 0
                && ty
                    .variants()
                    .any(|one| variant_has_value_within(one, levels - 1))
        }
        _ => true,
    }
}
