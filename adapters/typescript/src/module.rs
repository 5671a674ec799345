//! The types to export, and the text of their module.

use std::any::type_name;
use std::path::Path;

use typefence::model::{self, Type};
use typefence::{Boundary, Errors};

use crate::file::{self, HEADER};
use crate::names::{Names, Rename};
use crate::types::TypeWriter;
use crate::walk;
use crate::zod::SchemaWriter;

/// A TypeScript module of the types that are added, and of every declared type inside them.
///
/// ```
/// use typefence::prelude::*;
/// use typefence_typescript::Module;
///
/// #[pattern("[A-Z]{3}")]
/// struct Currency(String);
///
/// let module = Module::new().add::<Currency>();
/// assert!(module.types()?.contains("export type Currency = string;"));
/// assert!(module.zod()?.contains("export const CurrencySchema = z.string().regex(/^[A-Z]{3}$/u);"));
/// # Ok::<(), typefence::Errors>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Module {
    roots: Vec<Type>,
    renames: Vec<Rename>,
}

impl Module {
    /// A module with no types.
    pub fn new() -> Self {
        Self::default()
    }

    /// Exports `T` and each declared type inside it. The order of the calls does not matter.
    pub fn add<T: Boundary>(mut self) -> Self {
        self.roots.push(model::of::<T>());
        self
    }

    /// Like [`add`](Self::add), but the declared type `T` has this name wherever it stands.
    ///
    /// ```
    /// # #[typefence::boundary] struct Page<T> { items: Vec<T> }
    /// let module = typefence_typescript::Module::new().add_as::<Page<String>>("Words");
    /// assert!(module.types()?.contains("export interface Words {"));
    /// # Ok::<(), typefence::Errors>(())
    /// ```
    pub fn add_as<T: Boundary>(mut self, name: &str) -> Self {
        self.renames.push(Rename {
            id: model::of::<T>().id(),
            rust_name: type_name::<T>(),
            name: name.into(),
        });
        self.add::<T>()
    }

    /// A module of declarations alone, which imports nothing. `Order` is what the server writes,
    /// and `OrderInput` is what it reads.
    ///
    /// # Errors
    ///
    /// Each name that two types share, or that TypeScript cannot take.
    pub fn types(&self) -> Result<String, Errors> {
        let (declared, names) = self.declared()?;
        let types = TypeWriter::new(&names, &declared);
        let mut blocks = vec![HEADER.to_owned()];
        blocks.extend(declared.iter().flat_map(|&ty| types.declarations(ty)));
        blocks.extend(types.helper());
        Ok(join(&blocks))
    }

    /// A module of the [declarations](Self::types), each with a Zod schema of what the server reads,
    /// such as `OrderSchema`.
    ///
    /// # Errors
    ///
    /// Those of [`types`](Self::types).
    pub fn zod(&self) -> Result<String, Errors> {
        let (declared, names) = self.declared()?;
        let types = TypeWriter::new(&names, &declared);
        let mut schemas = SchemaWriter::new(&names, &types);
        let mut blocks = vec![HEADER.to_owned(), r#"import * as z from "zod";"#.to_owned()];
        for &ty in &declared {
            blocks.extend(types.declarations(ty));
            blocks.push(schemas.declaration(ty));
        }
        blocks.extend(types.helper());
        blocks.extend(schemas.helpers());
        Ok(join(&blocks))
    }

    /// Checks that the file holds what [`zod`](Self::zod) gives. With `TYPEFENCE_CONTRACTS=write` in
    /// the environment, it writes the file instead.
    ///
    /// # Errors
    ///
    /// Those of [`types`](Self::types), and a file that is stale, is missing or cannot be written. A
    /// file that this crate did not generate is never overwritten.
    pub fn check(&self, path: impl AsRef<Path>) -> Result<(), Errors> {
        file::check(path.as_ref(), &self.zod()?)
    }

    /// Like [`check`](Self::check), for a file that holds what [`types`](Self::types) gives.
    ///
    /// # Errors
    ///
    /// Those of [`check`](Self::check).
    pub fn check_types(&self, path: impl AsRef<Path>) -> Result<(), Errors> {
        file::check(path.as_ref(), &self.types()?)
    }

    /// The declared types in the order of the module, and their names.
    fn declared(&self) -> Result<(Vec<Type>, Names), Errors> {
        let mut declared = walk::declared(&self.roots);
        declared.sort_by_key(|ty| ty.rust_name());
        let names = Names::new(&declared, &self.renames)?;
        declared.sort_by_key(|&ty| names.of(ty));
        Ok((walk::declared(&declared), names))
    }
}

fn join(blocks: &[String]) -> String {
    blocks.join("\n\n") + "\n"
}
