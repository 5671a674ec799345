//! Binding the fields of a struct one by one.

use std::fmt;

use sqlx::Encode;
use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use typefence::model::{self, Kind, Omit, Type};
use typefence::tree::{Node, Tree};
use typefence::{Boundary, Code, Error, Errors, Segment};

use crate::backend::{self, Backend};
use crate::{row, stored};

/// One field of a struct as a parameter. [`field`] makes it.
#[derive(Clone)]
pub struct Field {
    owner: Type,
    name: String,
    ty: Type,
    value: Result<Node, Errors>,
}

/// Binds the field with this key or name in the form that a row of `T` is read in. Unlike
/// [`Sql`](crate::Sql), it knows the field's codec, and the computed fields.
///
/// A name that `T` lacks fails the query. So does a `write_only` field, which nothing writes.
pub fn field<T: Boundary>(value: &T, name: &str) -> Field {
    let owner = model::of::<T>();
    let key = row::key_of(owner, name);
    let refusal = |error: Error| Err(Errors::from(error.at(name)).about(owner));
    let declared = row::fields(owner).find(|field| field.key() == key);
    // A `rest` map would take any name, and so hide a misspelt one.
    let is_of_enum = |field: model::Field| row::member(field.ty(), key).is_some();
    let is_declared =
        declared.is_some() || owner.rest().is_none() || owner.flattened_enums().any(is_of_enum);
    let ty = member(owner, key).filter(|_| is_declared);
    let value = match declared.map(model::Field::omit) {
        _ if ty.is_none() => refusal(Error::new(Code::UnknownField, "is not a field")),
        Some(Omit::Always) => {
            let message = "is write_only, so bind the field itself";
            refusal(stored::fault(Code::Custom, "write_only", message))
        }
        _ => Tree::exposed(value).map(|tree| match tree.get(Segment::Key(key)) {
            Some(member) => member.node().clone(),
            None => omitted(owner, key),
        }),
    };
    Field {
        owner,
        name: name.into(),
        ty: ty.unwrap_or(owner),
        value,
    }
}

/// Checks that the database can hold each field of a struct, or else the value as a whole.
///
/// A valid value may still have text with U+0000, or an integer beyond 64 bits. sqlx reports that
/// only as text, when the query runs. Call this first to tell the sender which field is at fault.
///
/// ```
/// use typefence::prelude::*;
///
/// #[boundary]
/// struct Counter {
///     hits: u64,
/// }
///
/// let counter = Counter::from_json(r#"{"hits": 18446744073709551615}"#)?;
/// assert_eq!(
///     typefence_sqlx::storable::<sqlx::Sqlite>(&counter).unwrap_err().to_string(),
///     "Counter is invalid:\n- hits: does not fit a signed integer of 64 bits",
/// );
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// # Errors
///
/// One problem for each field that could not be bound.
pub fn storable<DB: Backend>(value: &impl Boundary) -> Result<(), Errors> {
    fn type_of<T: Boundary>(_: &T) -> Type {
        model::of::<T>()
    }
    let problem = |node, ty| {
        let error = DB::bind(node, ty, &mut DB::buffer()).err()?;
        Some(backend::problem(error))
    };
    let owner = type_of(value);
    let problems = match Tree::exposed(value)?.into_node() {
        Node::Object(entries) if owner.kind() == Kind::Struct => {
            Vec::from_iter(entries.into_iter().filter_map(|(key, value)| {
                Some(problem(value.into_node(), member(owner, &key)?)?.at(&key))
            }))
        }
        whole => Vec::from_iter(problem(whole, owner)),
    };
    Errors::collect(problems).map_err(|errors| errors.about(owner))
}

fn member(owner: Type, key: &str) -> Option<Type> {
    let computed = owner.computed().find(|field| field.key() == key);
    computed
        .map(model::Field::ty)
        .or_else(|| row::member(owner, key))
}

/// The value of a field whose key is not written: its default, or else null.
fn omitted(owner: Type, key: &str) -> Node {
    let omits_default = |field: &model::Field| field.omit() == Omit::Default;
    let field = owner.field(key).filter(omits_default);
    let default = field.and_then(|field| field.default()?.expose());
    Tree::from(default.unwrap_or_default()).into_node()
}

impl<DB: Backend> sqlx::Type<DB> for Field {
    /// sqlx asks [`Encode::produces`] first, which knows the field.
    fn type_info() -> DB::TypeInfo {
        backend::type_info::<String, DB>(None)
    }
}

impl<DB: Backend> Encode<'_, DB> for Field {
    fn encode_by_ref(&self, buffer: &mut DB::ArgumentBuffer) -> Result<IsNull, BoxDynError> {
        DB::bind(self.value.clone()?, self.ty, buffer).map_err(|error| {
            let errors = Errors::from(backend::problem(error).at(&self.name));
            errors.about(self.owner).into()
        })
    }

    fn produces(&self) -> Option<DB::TypeInfo> {
        Some(DB::parameter_type(self.ty, None))
    }
}

/// Shows no value, as it may be a secret.
impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Field").field(&self.name).finish()
    }
}
