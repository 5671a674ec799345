//! What a shape is made of.

use typefence::model::{Field, Rule, Type, Variant};

use crate::literal;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// What the server reads.
    Input,
    /// What it writes.
    Output,
}

#[derive(Clone)]
pub enum Shape {
    /// A type in its place.
    Value(Type),
    Null,
    /// The tag of one of these variants.
    Tag(Vec<Variant>),
    /// Any tag of this enum's JSON type, but for the names in `except`.
    AnyTag {
        of: Type,
        known: Vec<Variant>,
        except: Vec<&'static str>,
    },
    /// An object with one key, which names no variant of this enum.
    UnknownEntry(Type),
    Object(Object),
    /// The first case whose selector applies.
    Cases(Vec<Case>),
    /// Any case that fits.
    Untagged {
        cases: Vec<Case>,
        /// The keys that tell which case is nearest, if it shares its object with other fields.
        keys: Option<Vec<&'static str>>,
    },
    /// A value of which only the keys that are sent count, as in a PATCH.
    Change {
        whole: Box<Shape>,
        /// The keys that a null may take out, if it shares its object with a partial type.
        keys: Option<Vec<&'static str>>,
    },
    /// What stands under a key that is passed over, as that of a computed field is.
    Ignored,
    /// What stands under a key that is an error, and why.
    Refused(String),
    /// What stands under a key that only another case has.
    Absent,
}

#[derive(Clone)]
pub struct Case {
    pub selector: Selector,
    pub shape: Shape,
    /// The variant that it stands for.
    pub variant: Option<Variant>,
}

#[derive(Clone)]
pub enum Selector {
    /// The key holds the tag of the case's variant.
    Tag(&'static str),
    /// One of these keys is there.
    AnyKey(Vec<&'static str>),
    /// One of these keys holds null, as that of a flattened unit variant does.
    Null(Vec<&'static str>),
    Text,
    Otherwise,
}

#[derive(Clone)]
pub struct Object {
    pub properties: Vec<Property>,
    pub rules: Vec<Rule>,
    pub extra: Extra,
}

/// What becomes of a key that is no property.
#[derive(Clone, Copy)]
pub enum Extra {
    Refused,
    Ignored,
    /// An unknown variant takes it, whatever its value.
    Taken,
    Rest(Field),
}

#[derive(Clone)]
pub struct Property {
    pub key: &'static str,
    pub aliases: &'static [&'static str],
    pub shape: Shape,
    pub is_optional: bool,
    /// Whether it takes a null that its type does not.
    pub adds_null: bool,
    pub field: Option<Field>,
    /// The flattened struct that it comes from, if the object can name that in its place.
    pub base: Option<Type>,
}

impl Case {
    pub fn new(selector: Selector, shape: Shape) -> Self {
        Self {
            selector,
            shape,
            variant: None,
        }
    }

    pub fn of_variant(variant: Variant, selector: Selector, shape: Shape) -> Self {
        Self {
            variant: Some(variant),
            ..Self::new(selector, shape)
        }
    }
}

impl Object {
    /// An object with no keys yet, which refuses unknown ones.
    pub fn closed() -> Self {
        Self {
            properties: Vec::new(),
            rules: Vec::new(),
            extra: Extra::Refused,
        }
    }

    pub fn with(mut self, property: Property) -> Self {
        self.properties.push(property);
        self
    }

    /// Lists each absent key once, unless a property has it after all.
    pub fn with_absent_keys_last(mut self) -> Self {
        let is_absent = |property: &mut Property| matches!(property.shape, Shape::Absent);
        for absent in Vec::from_iter(self.properties.extract_if(.., is_absent)) {
            let has_key =
                |other: &Property| other.key == absent.key || other.aliases.contains(&absent.key);
            if !self.properties.iter().any(has_key) {
                self.properties.push(absent);
            }
        }
        self
    }

    pub fn is_open(&self) -> bool {
        matches!(self.extra, Extra::Taken | Extra::Rest(_))
    }

    pub fn has_inherited_key(&self) -> bool {
        (self.properties.iter()).any(|property| literal::is_inherited(property.key))
    }

    /// Whether one of Zod's own object schemas can say all of it.
    pub fn is_plain(&self) -> bool {
        let has_aliases = (self.properties.iter()).any(|property| !property.aliases.is_empty());
        !(has_aliases || self.has_inherited_key() || self.is_open())
    }

    /// Its own properties, and the first of each base to stand for that base.
    pub fn entries(&self) -> impl Iterator<Item = &Property> {
        let base = |property: &Property| property.base.and_then(Type::id);
        let runs = (self.properties).chunk_by(move |a, b| base(a).is_some() && base(a) == base(b));
        runs.map(|run| &run[0])
    }
}

impl Property {
    pub fn required(key: &'static str, shape: Shape) -> Self {
        Self {
            key,
            aliases: &[],
            shape,
            is_optional: false,
            adds_null: false,
            field: None,
            base: None,
        }
    }

    pub fn optional(key: &'static str, shape: Shape) -> Self {
        Self {
            is_optional: true,
            ..Self::required(key, shape)
        }
    }
}
