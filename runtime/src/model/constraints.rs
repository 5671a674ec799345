use std::any::Any;

use super::refusal::refuse;
use super::{Bound, Kind, Literal, Number, Pattern, Sample, Source, Type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Case {
    Lower,
    Upper,
}

pub type Check = fn(&dyn Any) -> Result<(), String>;

/// The options on one value.
#[derive(Clone, Copy)]
pub struct Constraints {
    pub ty: &'static Type,
    /// Whether any option but `check` limits or changes the value.
    pub active: bool,

    pub trim: bool,
    pub case: Option<Case>,
    pub normalize: Option<fn(&str) -> String>,
    pub pattern: Option<&'static Pattern>,
    /// Whether the normalizers leave every match of the pattern as it is.
    pub settled: bool,
    pub min_length: usize,
    pub max_length: usize,
    /// The sizes in bytes at which text needs neither counting nor normalizing, trimming aside.
    pub plain_bytes: (usize, usize),

    pub lower: Option<Bound>,
    pub upper: Option<Bound>,
    /// The least and greatest value that the bounds let in.
    pub integers: (i128, i128),
    pub floats: (f64, f64),
    pub multiple_of: Option<Number>,

    pub unique: bool,
    pub each: Option<&'static Constraints>,
    pub keys: Option<&'static Constraints>,

    pub check: Option<Check>,
    pub default: Option<Sample>,
    pub examples: &'static [Sample],
}

impl Constraints {
    pub const NONE: &'static Self = &Self::of(Type::ANY);

    #[track_caller]
    pub const fn of(ty: &'static Type) -> Self {
        if let Kind::Map {
            has_wire_keys: false,
            ..
        } = ty.kind
        {
            refuse!(
                "a map's key must be text, an integer or a closed enum, as JSON's keys are text; use a list of pairs"
            );
        }
        Self {
            ty,
            active: false,
            trim: false,
            case: None,
            normalize: None,
            pattern: None,
            settled: false,
            min_length: 0,
            max_length: usize::MAX,
            plain_bytes: (0, usize::MAX),
            lower: None,
            upper: None,
            integers: (i128::MIN, i128::MAX),
            floats: (f64::MIN, f64::MAX),
            multiple_of: None,
            unique: false,
            each: None,
            keys: None,
            check: None,
            default: None,
            examples: &[],
        }
    }

    pub(crate) fn for_items(&self) -> &'static Self {
        self.each.unwrap_or(Self::NONE)
    }

    pub(crate) fn for_keys(&self) -> &'static Self {
        self.keys.unwrap_or(Self::NONE)
    }

    /// An example for a message to quote.
    pub(crate) fn text_example(&self) -> Option<&'static str> {
        self.examples.iter().find_map(|sample| match sample.source {
            Source::Literal(Literal::Text(forms)) => Some(forms[0][0]),
            _ => None,
        })
    }
}
