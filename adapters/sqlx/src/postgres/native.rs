//! The closed enums that are bound as native enums.
//!
//! `field` and `Sql` reach an enum through the model of the type that holds it, where no trait of
//! ours can be asked. So each such enum is registered when the program is linked.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::LazyLock;

use heck::ToSnakeCase;
use typefence::Boundary;
use typefence::model::{self, Type};

/// What `impls(typefence_sqlx::pg_enum)` registers.
pub struct NativeEnum(fn() -> Type);

impl NativeEnum {
    /// The entry for one enum.
    #[must_use]
    pub const fn of<T: Boundary>() -> Self {
        Self(model::of::<T>)
    }
}

inventory::collect!(NativeEnum);

/// The name in PostgreSQL of a native enum, or of the one that a newtype holds.
pub fn name(ty: Type) -> Option<&'static str> {
    static NAMES: LazyLock<HashMap<TypeId, String>> = LazyLock::new(|| {
        let types = inventory::iter::<NativeEnum>
            .into_iter()
            .map(|native| (native.0)());
        types
            .filter_map(|ty| Some((ty.id()?, ty.name()?.to_snake_case())))
            .collect()
    });
    let own = NAMES.get(&ty.id()?).map(String::as_str);
    own.or_else(|| name(ty.inner()?))
}
