//! A declaration once it is checked. `emit` sees nothing else.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Span, TokenStream};
use syn::{Attribute, Expr, Fields, Generics, Ident, Member, Meta, Path, Type, Visibility};

use crate::regex::{Compiled, Normalizers};
use crate::safe_sets::SafeSet;
use crate::syntax::literal::Literal;

/// What every kind of declaration has.
#[derive(Clone)]
pub struct Item {
    pub vis: Visibility,
    pub ident: Ident,
    pub generics: Generics,
    /// The attributes that are not ours, doc comments among them.
    pub attrs: Vec<Attribute>,
    pub description: Description,
    pub title: Option<String>,
    /// The derives that the macro does not provide itself.
    pub derives: Vec<Path>,
    /// The derives that it does provide and the user has imported. It uses those imports, so that
    /// no lint calls them unused.
    pub replaced_derives: Vec<Path>,
    /// The paths in `impls(..)`.
    pub impls: Vec<Path>,
    /// Whether a scalar type gets the rusqlite impls.
    pub has_sql: bool,
    /// Whether its `Default` follows from the declaration.
    pub derives_default: bool,
    /// The names in `without(..)`.
    pub left_out: Vec<Ident>,
    /// Whether it, or a part of it, is deprecated or allowed to use what is.
    pub mentions_deprecated: bool,
}

impl Item {
    /// Whether the macro is to write the impl or the method of this name.
    pub fn has(&self, name: &str) -> bool {
        self.left_out.iter().all(|left_out| left_out != name)
    }
}

/// The text of doc comments.
pub type Description = String;

/// The options on one value.
#[derive(Default)]
pub struct Constraints {
    /// In the order in which they are applied, each with the span of its option.
    pub list: Vec<(Span, Constraint)>,
    pub default: Option<Sample>,
    pub examples: Vec<Sample>,
    pub is_sensitive: bool,
    /// For a field of a partial type, the field of the whole type whose options it has.
    pub inherited: Option<Inherited>,
}

impl Constraints {
    pub fn push(&mut self, span: Span, constraint: Constraint) {
        self.list.push((span, constraint));
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty() && self.default.is_none() && self.examples.is_empty()
    }

    pub fn mark_sensitive(&mut self, span: Span) {
        self.is_sensitive = true;
        self.push(span, Constraint::Sensitive);
    }
}

pub struct Inherited {
    pub owner: Type,
    pub index: usize,
    /// The type of that field.
    pub whole: FieldType,
}

/// One option on a value. Each becomes a call of a builder in the runtime.
pub enum Constraint {
    MinLength(Expr),
    MaxLength(Expr),
    MinBytes(Expr),
    MaxBytes(Expr),
    Trim,
    Lowercase,
    Uppercase,
    Normalize(Expr),
    Pattern {
        compiled: Box<Compiled>,
        /// `None` if one of them is the user's own function.
        known_normalizers: Option<Normalizers>,
    },
    NumberBound(Comparison, Expr),
    /// A bound on a value that is no plain number, such as a date.
    ValueBound {
        comparison: Comparison,
        text: String,
        /// What makes the bound. Without it, `text` is read as input is.
        code: Option<Expr>,
    },
    MultipleOf(Expr),
    Unique,
    Split(bool),
    Each(Constraints),
    Keys(Constraints),
    Check(Expr),
    /// The `check` of a pattern type, which is given a `&str`.
    TextCheck(Expr),
    Sensitive,
    Message(String),
    Code(String),
    Lenient,
}

#[derive(Clone, Copy)]
pub enum Comparison {
    Ge,
    Gt,
    Le,
    Lt,
}

impl Comparison {
    /// The name of its option, and of the runtime's builder.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ge => "ge",
            Self::Gt => "gt",
            Self::Le => "le",
            Self::Lt => "lt",
        }
    }
}

/// A default or an example.
pub struct Sample {
    pub span: Span,
    pub source: Source,
}

pub enum Source {
    Literal(Literal),
    Empty,
    Expression(Box<Expr>),
}

/// The type of a field, and how it is read and written.
#[derive(Clone)]
pub struct FieldType {
    pub ty: Type,
    pub via: Via,
    /// Whether it is spelled `Option` or `Patch`. An alias is not seen through.
    pub is_spelled_optional: bool,
    /// Whether it names a generic parameter of the declaration.
    pub is_generic: bool,
}

/// How a value is read and written.
#[derive(Clone, Default)]
pub enum Via {
    /// Through its own `Boundary` impl.
    #[default]
    Native,
    /// Through its serde impls, or those of a module.
    Serde(Box<SerdeVia>),
    /// Through the codec that `with` names.
    Codec(Box<Type>),
    /// As a container whose keys or items are not native.
    Inside { keys: Box<Via>, items: Box<Via> },
    /// As the inner one says, and in the lenient mode.
    Lenient(Box<Via>),
    /// As the `Option` of a partial type, which is `None` only for a key that is absent.
    Present { change: Box<Type>, via: Box<Via> },
    /// As a change to a field of this type, which is not native.
    ChangeTo(Box<FieldType>),
    /// Not at all.
    Skipped,
}

#[derive(Clone)]
pub struct SerdeVia {
    pub is_optional: bool,
    pub module: Option<SerdeModule>,
    /// The type whose schema it has, if not its own.
    pub schema: Option<Type>,
}

/// What `serde = path` names, for values of one type.
#[derive(Clone)]
pub struct SerdeModule {
    pub path: Path,
    pub ty: Type,
}

impl SerdeModule {
    /// A number that tells it from the other modules of a declaration.
    pub fn id(&self) -> u64 {
        let Self { path, ty } = self;
        let mut hasher = DefaultHasher::new();
        quote::quote!(#path #ty).to_string().hash(&mut hasher);
        hasher.finish()
    }
}

impl Via {
    /// The serde modules in it, at any depth.
    pub fn modules(&self) -> Vec<&SerdeModule> {
        match self {
            Self::Serde(serde) => serde.module.iter().collect(),
            Self::Inside { keys, items } => [keys.modules(), items.modules()].concat(),
            Self::Lenient(inner) => inner.modules(),
            _ => Vec::new(),
        }
    }

    /// Whether the type must be a `Boundary`.
    pub fn is_native(&self) -> bool {
        match self {
            Self::Native => true,
            Self::Lenient(inner) | Self::Present { via: inner, .. } => inner.is_native(),
            _ => false,
        }
    }

    /// Whether the wire holds something other than what the type's own serde impls would write.
    pub fn changes_the_form(&self) -> bool {
        match self {
            Self::Codec(_) => true,
            Self::Serde(serde) => serde.module.is_some(),
            Self::Inside { keys, items } => keys.changes_the_form() || items.changes_the_form(),
            Self::Lenient(inner) => inner.changes_the_form(),
            _ => false,
        }
    }

    /// How the keys and the items are read, for a container inside any `Option`.
    pub fn inside(&self, ty: &Type) -> (Self, Self) {
        match (self, crate::syntax::optional_of(ty)) {
            (Self::Lenient(inner), _) => inner.inside(ty),
            (Self::Inside { items, .. }, Some(ty)) => items.inside(ty),
            (Self::Inside { keys, items }, None) => ((**keys).clone(), (**items).clone()),
            _ => Default::default(),
        }
    }
}

/// How a field appears in its object.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Plain,
    Flattened,
    Skipped,
    Rest,
}

pub struct Field {
    pub member: Member,
    pub name: String,
    pub key: String,
    pub aliases: Vec<String>,
    pub env: Vec<String>,
    pub typed: FieldType,
    pub description: Description,
    pub deprecation: Option<String>,
    pub constraints: Constraints,
    pub is_required: bool,
    pub role: Role,
    pub omit: Option<Omit>,
    pub storage: Option<Storage>,
    pub is_read_only: bool,
}

impl Field {
    pub fn is_flattened(&self) -> bool {
        self.role == Role::Flattened
    }
}

/// A value that is written from a function of the fields.
#[derive(Clone)]
pub struct Computed {
    pub name: String,
    pub key: String,
    pub description: Description,
    pub typed: FieldType,
    /// A partial type has none, and only skips the key in its input.
    pub function: Option<Expr>,
}

/// When a field is left out of what is written.
#[derive(Clone, Copy)]
pub enum Omit {
    /// It has `omit_none`.
    IfNone(Span),
    /// It has `omit_default`.
    IfDefault(Span),
    /// It has `write_only`.
    Always(Span),
    /// Its type has `omit_none`, which applies if the field turns out to be an `Option`.
    IfOption,
}

/// What `write_only(..)` says about storage.
#[derive(Clone, Copy)]
pub enum Storage {
    Stored,
    Dropped,
}

/// The named fields of a struct or a variant, with its rules.
#[derive(Default)]
pub struct Record {
    pub fields: Vec<Field>,
    pub computed: Vec<Computed>,
    /// In a partial type, the keys and aliases of the whole type's `read_only` fields.
    pub refused: Vec<String>,
    pub rules: Vec<Rule>,
    pub context_rules: Vec<Rule>,
    pub ignores_extra: bool,
    pub removed: Vec<(String, String)>,
    pub env_prefix: String,
    pub tag: Option<String>,
}

impl Record {
    /// The types of its fields, and of those that it computes.
    pub fn types(&self) -> impl Iterator<Item = &FieldType> {
        let computed = self.computed.iter().filter(|it| it.function.is_some());
        let fields = self.fields.iter().map(|field| &field.typed);
        fields.chain(computed.map(|computed| &computed.typed))
    }
}

pub struct Structure {
    pub item: Item,
    pub record: Record,
    /// The fields as written, less our attributes.
    pub declared: Fields,
    /// An unsealed struct has none.
    pub fields_struct: Option<FieldsStruct>,
    /// Where `Default` is derived.
    pub default: Option<Span>,
    /// Its partial type, if it asks for one.
    pub partial: Option<Box<Structure>>,
}

/// The plain `…Fields` struct inside a sealed one.
pub struct FieldsStruct {
    pub ident: Ident,
    /// Those of `fields_derive`, but for `Default`.
    pub derives: Vec<Path>,
    pub derives_default: bool,
    pub attrs: Vec<Meta>,
}

pub struct Newtype {
    pub item: Item,
    /// The field as written, less our attributes, if the type is unsealed.
    pub unsealed: Option<syn::Field>,
    pub inner: FieldType,
    pub constraints: Constraints,
    pub has_display: bool,
    pub has_from_str: bool,
    pub default: Option<Span>,
}

pub struct Pattern {
    pub item: Item,
    pub constraints: Constraints,
    pub safe_sets: Vec<&'static SafeSet>,
}

/// How a variant is spelled on the wire.
pub struct Tag {
    pub ident: Ident,
    pub name: String,
    pub aliases: Vec<String>,
    pub description: Description,
    pub deprecation: Option<String>,
    /// Its tag, if that is an integer or a boolean.
    pub value: Option<TagValue>,
    pub is_other: bool,
    pub is_default: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TagValue {
    Integer(i128),
    Boolean(bool),
}

pub struct ClosedEnum {
    pub item: Item,
    pub declared: Vec<syn::Variant>,
    pub tags: Vec<Tag>,
    pub ignores_case: bool,
    pub is_integer: bool,
    pub safe_sets: Vec<&'static SafeSet>,
}

/// An enum with data.
pub struct Union {
    pub item: Item,
    pub declared: Vec<syn::Variant>,
    pub tagging: Tagging,
    pub variants: Vec<Variant>,
    pub ignores_extra: bool,
}

pub enum Tagging {
    External,
    Internal { tag: String },
    Adjacent { tag: String, content: String },
    Untagged,
}

pub struct Variant {
    pub tag: Tag,
    pub payload: Payload,
}

pub enum Payload {
    Unit,
    Positional(Vec<FieldType>),
    Record(Record),
}

/// One demand of a `#[rule]`. It refers to a field by its index in the record.
pub struct Rule {
    pub when: Option<(Code, Condition)>,
    pub demand: Demand,
    pub message: Vec<Piece>,
    pub help: String,
    pub code: Option<String>,
}

/// An expression of the user's, rewritten to reach fields through `__field_N` references.
#[derive(Clone)]
pub struct Code {
    pub tokens: TokenStream,
    pub fields: Vec<usize>,
}

impl Code {
    /// The reference through which the code reaches a field.
    pub fn binding(field: usize) -> Ident {
        quote::format_ident!("__field_{field}")
    }
}

/// What a rule asks for.
pub enum Demand {
    /// A number of these fields must be set.
    Count(Count, Vec<usize>),
    /// This must be true. The pieces show it in a message.
    Holds(Code, Vec<Piece>),
    /// This function must accept the fields. The excerpt names it.
    With(Box<Expr>, Excerpt),
    /// As `With`, and the function also takes a context of this type.
    Context(Box<Expr>, Excerpt, Box<Type>),
}

/// How many of a rule's fields must be set.
#[derive(Clone, Copy)]
pub enum Count {
    Requires,
    Forbids,
    AtMostOne,
    ExactlyOne,
    AtLeastOne,
}

/// The `when` of a rule, taken apart as far as a schema can state it.
#[derive(Clone)]
pub enum Condition {
    IsTrue(usize),
    IsSome(usize),
    /// A field, a constant, and the constant as it was written.
    Equals(usize, Box<Expr>, String),
    Not(Box<Condition>),
    And(Box<Condition>, Box<Condition>),
    Or(Box<Condition>, Box<Condition>),
    Code(Vec<Piece>),
}

/// A part of a message. Fields are kept apart, so that the runtime can use the input's names.
#[derive(Clone)]
pub enum Piece {
    Text(Excerpt),
    Field(usize),
}

/// Text from a declaration, as it is written and with its literals masked.
#[derive(Clone, Default)]
pub struct Excerpt {
    pub written: String,
    pub masked: String,
}

impl Excerpt {
    /// Text that has no literal.
    pub fn plain(text: &str) -> Self {
        Self {
            written: text.into(),
            masked: text.into(),
        }
    }
}
