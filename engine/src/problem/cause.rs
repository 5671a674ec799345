//! Every way in which input can be wrong.

use super::Reason;
use crate::model::{
    Choices, Code, Constraint, Constraints, Grammar, Record, Rule, Type, UnionModel,
};

/// Why a value was refused. It points into the model instead of copying from it, so that a
/// problem costs little until someone reads it.
#[derive(Clone)]
pub enum Cause {
    WrongType(&'static Type),
    Missing,
    MissingTag(&'static Choices),
    /// With the record that has no such field. The key is what was found.
    UnknownField(Option<&'static Record>),
    DuplicateKey,
    /// With the user's advice.
    Removed(&'static str),
    /// A change names a field that is `read_only`.
    ReadOnly,
    /// A change would reset a `skip` field in the value that it is laid over.
    ResetsSkipped,
    /// Every key of an object is ignored.
    NoKnownKey,

    NotAChoice(&'static Choices),
    /// No variant of an untagged enum is nearer to the value than the others.
    NoVariant(&'static UnionModel),
    /// The unit variant of this name came as an object.
    UnitAsObject(&'static str),
    /// The variant of this name holds data, but came as a string.
    DataAsString(&'static str),
    /// An externally tagged enum came with more than one key.
    SecondKey,
    /// An object has the key of no variant of the enum that is flattened into it.
    NoVariantKey(&'static Choices),
    /// An `other` variant holds what would not be read as one.
    NotOther,
    /// A `rest` map or an `other` variant has a key that means something else in its object.
    TakenKey,

    Broken(Constraint, &'static Constraints),
    /// A value is beyond this one of its limits.
    BeyondLimit(Constraint, &'static Constraints),
    /// This limit is no value of the type that it bounds.
    UnreadableLimit(Constraint, &'static Constraints),
    /// A number that its type cannot hold, on a side where no bound is declared.
    OutsideType {
        ty: &'static Type,
        constraints: &'static Constraints,
        is_low: bool,
    },
    Zero,
    NotFinite,
    /// An integer came as a float that is too large to be exact.
    InexactInteger,
    /// A `Value` would round this integer.
    NeedsPrecision,
    /// Text for an integer is like `25.000`.
    GroupedDigits,
    /// Text for an integer is like `1.23457E+11`.
    RoundedDigits,
    /// An array or a tuple does not have this many items.
    WrongCount(usize),
    Format(&'static Grammar, Reason),
    /// A value built in Rust has no text in its format.
    Unwritable(&'static Grammar, Reason),
    NotUtf8,
    HoldsNan,
    /// The mask came in place of a secret.
    Mask,
    /// `Patch::Absent` stands where there is no key to leave out.
    AbsentPatch,
    Rule(&'static Rule, &'static Record),
    /// A rule needs the context of this name, and got another.
    WrongContext(&'static str),
    /// A codec refused the value, in these words unless they may hold a secret.
    Undecodable(Option<Box<str>>),
    /// A codec would read the value back as another.
    Lossy,

    /// A string that stands for a list or an object holds JSON with this fault.
    NestedJson {
        detail: Box<str>,
        is_list: bool,
    },
    /// A list has no item at this index, but has one at a later index.
    SkippedIndex,

    /// The input nests deeper than this.
    TooDeep(usize),
    /// The input has more bytes than this.
    TooLarge(usize),
    ReservedKey,
    /// A JSON string has one escape of a surrogate pair without the other.
    LoneSurrogate,
    /// The value needs a format that says what comes next.
    Undescribed,
    Syntax(Box<Syntax>),

    /// A message that a user or a boundary wrote.
    OwnMessage(Code, Box<str>),
    /// The text of some other error, which may quote input of any length.
    ForeignMessage(Code, Box<str>),
    /// A user's function gave a message that could not be shown without giving a secret away.
    Withheld(Code),
}

/// Where and why text is no JSON at all. Lines and columns count from 1.
#[derive(Clone)]
pub struct Syntax {
    pub line: usize,
    pub column: usize,
    pub fault: SyntaxFault,
}

#[derive(Clone)]
pub enum SyntaxFault {
    /// With the JSON reader's own words.
    Invalid(Box<str>),
    Truncated,
    NotUtf8,
}

impl Cause {
    pub fn code(&self) -> Code {
        match self {
            Self::WrongType(_)
            | Self::UnitAsObject(_)
            | Self::DataAsString(_)
            | Self::NotFinite
            | Self::InexactInteger
            | Self::GroupedDigits
            | Self::RoundedDigits
            | Self::HoldsNan => Code::Type,
            Self::Missing
            | Self::MissingTag(_)
            | Self::NoVariantKey(_)
            | Self::AbsentPatch
            | Self::SkippedIndex => Code::Missing,
            Self::UnknownField(_) | Self::SecondKey | Self::ReadOnly | Self::NoKnownKey => {
                Code::UnknownField
            }
            Self::DuplicateKey | Self::TakenKey => Code::DuplicateKey,
            Self::Removed(_) => Code::Removed,
            Self::NotAChoice(_) | Self::NotOther => Code::Enum,
            Self::NoVariant(_) => Code::Union,
            Self::Broken(constraint, _) => constraint.code(),
            Self::OutsideType { .. }
            | Self::Zero
            | Self::NeedsPrecision
            | Self::BeyondLimit(..)
            | Self::UnreadableLimit(..) => Code::Range,
            Self::WrongCount(_) => Code::Length,
            Self::Format(..)
            | Self::Unwritable(..)
            | Self::NotUtf8
            | Self::Mask
            | Self::Undecodable(_)
            | Self::ResetsSkipped
            | Self::Lossy => Code::Format,
            Self::Rule(..) | Self::WrongContext(_) => Code::Rule,
            Self::TooDeep(_) | Self::TooLarge(_) => Code::Limit,
            Self::Syntax(syntax) if matches!(syntax.fault, SyntaxFault::Truncated) => {
                Code::Truncated
            }
            Self::NestedJson { .. }
            | Self::ReservedKey
            | Self::LoneSurrogate
            | Self::Undescribed
            | Self::Syntax(_) => Code::Syntax,
            Self::OwnMessage(code, _) | Self::ForeignMessage(code, _) | Self::Withheld(code) => {
                *code
            }
        }
    }
}
