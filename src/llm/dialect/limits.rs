//! The sizes that providers cap.

use std::collections::BTreeMap;

use super::Dialect;
use crate::{Code, Error};

/// An enum with more values than this is a long one.
pub(super) const LONG_ENUM: usize = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Measure {
    Schemas,
    Properties,
    OptionalProperties,
    Unions,
    Depth,
    Characters,
    EnumValues,
    LongEnumCharacters,
}

impl Measure {
    fn unit(self) -> &'static str {
        match self {
            Self::Schemas => "strict schemas",
            Self::Properties => "properties",
            Self::OptionalProperties => "optional properties",
            Self::Unions => "unions and nullable values",
            Self::Depth => "levels of nesting",
            Self::Characters => "characters in names and enum values",
            Self::EnumValues => "enum values",
            Self::LongEnumCharacters => "characters in an enum of more than 250 values",
        }
    }
}

/// How much of each measure a schema takes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct SchemaSize(BTreeMap<Measure, usize>);

impl SchemaSize {
    pub(super) fn of(&self, measure: Measure) -> usize {
        self.0.get(&measure).copied().unwrap_or(0)
    }

    pub(super) fn set(&mut self, measure: Measure, amount: usize) {
        self.0.insert(measure, amount);
    }
}

pub(super) struct SizeLimit {
    measure: Measure,
    most: usize,
    is_summed: bool,
}

impl SizeLimit {
    /// A limit on each schema.
    pub(super) const fn each(measure: Measure, most: usize) -> Self {
        Self {
            measure,
            most,
            is_summed: false,
        }
    }

    /// A limit on all the schemas of a request together.
    pub(super) const fn summed(measure: Measure, most: usize) -> Self {
        Self {
            is_summed: true,
            ..Self::each(measure, most)
        }
    }

    /// An error if growing from `size` to `amount` is the step that passes the limit.
    pub(super) fn check_step(
        &self,
        size: &SchemaSize,
        measure: Measure,
        amount: usize,
        dialect: Dialect,
    ) -> Option<Error> {
        let Self { most, .. } = *self;
        (measure == self.measure && (size.of(measure)..amount).contains(&most)).then(|| {
            let message = format!("is past {dialect}'s limit of {most} {}", measure.unit());
            Error::new(Code::Limit, message)
        })
    }

    pub(super) fn check_sum<'a>(
        &self,
        sizes: impl Iterator<Item = &'a SchemaSize>,
        dialect: Dialect,
    ) -> Option<Error> {
        let Self { measure, most, .. } = *self;
        let sum: usize = sizes.map(|size| size.of(measure)).sum();
        (self.is_summed && sum > most).then(|| {
            let unit = measure.unit();
            let message = format!("has {sum} {unit} in all, past {dialect}'s limit of {most}");
            Error::new(Code::Limit, message).with_note("; `Toolbox::strict(false)` lifts it")
        })
    }
}
