//! Gathering the columns of a row for the parser.

use sqlx::{Column, Row, ValueRef};
use typefence::model::{self, Field, Kind, Tagging, Type};
use typefence::serde_json::Value;
use typefence::tree::{Node, Tree};
use typefence::{Boundary, Code, Error, Errors, Segment};

use crate::backend::{Backend, PARSER};

/// Parses a whole row, and names each problem by its column.
pub fn from_row<T: Boundary, DB: Backend>(row: &DB::Row) -> Result<T, sqlx::Error> {
    let ty = model::of::<T>();
    let names: Vec<_> = row.columns().iter().map(Column::name).collect();
    let keys = names.iter().map(|name| key_of(ty, name)).collect();
    let columns = Columns::<DB> { row, keys };
    let has_member = columns.keys.iter().any(|key| member(ty, key).is_some());
    let parsed = match (ty.kind(), &names[..]) {
        (Kind::Struct | Kind::Map, _) => columns.by_name(ty),
        (Kind::Union, _) if has_member || names.len() > 1 => columns.by_name(ty),
        (Kind::Tuple, _) if ty.positions().len() == names.len() => columns.by_position(ty),
        (Kind::Tuple, _) => Err(wrong_width(ty.positions().len(), names.len())),
        (_, [name]) => PARSER
            .tree(&columns.read(0, ty))
            .map_err(|errors| errors.at(name)),
        _ => Err(wrong_width(1, names.len())),
    };
    let column_of = |path: &[Segment<'_>]| {
        let index = match path {
            [Segment::Index(index)] => *index,
            [Segment::Key(key)] => columns.position(key)?,
            _ => return None,
        };
        Some((*names.get(index)?).to_owned())
    };
    let restate = |errors: Errors| errors.map(|error| error.renamed(column_of)).about(ty);
    parsed.map_err(|errors| sqlx::Error::Decode(restate(errors).into()))
}

/// A column may have its field's name in Rust, so that `rename_all = "camelCase"` needs no `AS`.
pub fn key_of(ty: Type, column: &str) -> &str {
    match ty.field(column) {
        Some(_) => column,
        None => fields(ty)
            .find(|field| field.name() == column)
            .map_or(column, |field| field.key()),
    }
}

/// The type under a key. The name of a variant is a key too, if its enum has no tag.
pub fn member(ty: Type, key: &str) -> Option<Type> {
    let enums = ty.flattened_enums().map(Field::ty).chain([ty]);
    let mut external = enums.filter(|one| one.tagging() == Some(Tagging::External));
    (external.find_map(|one| one.variant(key)?.payload())).or_else(|| ty.member(key))
}

/// Every field that a row of the type may have a column for.
pub fn fields(ty: Type) -> impl Iterator<Item = Field> {
    let enums = ty.flattened_enums().map(Field::ty).chain([ty]);
    let payloads = (enums.flat_map(Type::variants)).filter_map(|variant| variant.payload());
    ([ty].into_iter().chain(payloads)).flat_map(|ty| ty.wire_fields().chain(ty.computed()))
}

fn wrong_width(expected: usize, found: usize) -> Errors {
    let s = if expected == 1 { "" } else { "s" };
    let error = Error::new(
        Code::Length,
        format!("must have exactly {expected} column{s}, found {found}"),
    );
    let error = error.with_param("kind", "column_count");
    error
        .with_param("bound", expected)
        .with_param("found", found)
        .into()
}

struct Columns<'r, DB: Backend> {
    row: &'r DB::Row,
    /// The key that each column stands for.
    keys: Vec<&'r str>,
}

impl<DB: Backend> Columns<'_, DB> {
    fn by_position<T: Boundary>(&self, ty: Type) -> Result<T, Errors> {
        let items = ty
            .positions()
            .enumerate()
            .map(|(index, ty)| self.read(index, ty));
        PARSER.tree(&Node::List(items.collect()).into())
    }

    fn by_name<T: Boundary>(&self, ty: Type) -> Result<T, Errors> {
        let mut members = Vec::new();
        self.add_members(ty, &mut members);
        let entries = self.keys.iter().enumerate().filter_map(|(index, &key)| {
            let own = members.iter().find(|(member, _)| *member == key);
            let ty = match (own, member(ty, key)) {
                (Some(&(_, own)), _) => own,
                // A table has the columns of all variants, and a row leaves those of the others NULL.
                (None, Some(_)) if self.is_null(index) && ty.kind() != Kind::Map => return None,
                (None, Some(other)) if other.kind() != Kind::Any => other,
                (None, None) if self.is_null(index) && is_content(ty, key) => return None,
                // Nothing says that such a column holds JSON, so its text is read as text.
                (None, known) if known.is_some() || has_other_variant(ty) => model::of::<String>(),
                // The parser refuses or ignores an unknown column, whatever it holds.
                (None, _) => return Some((key.to_owned(), Node::Null.into())),
            };
            Some((key.to_owned(), self.read(index, ty)))
        });
        PARSER.tree(&Node::Object(entries.collect()).into())
    }

    /// Adds the keys that `ty` has in this very row, each with its type.
    fn add_members(&self, ty: Type, members: &mut Vec<(&'static str, Type)>) {
        for field in ty.fields().filter(|field| !field.is_rest()) {
            if !field.is_flattened() {
                members.push((field.key(), field.ty()));
            } else if !self.is_absent(field) {
                self.add_members(field.ty(), members);
            }
        }
        match ty.tagging() {
            Some(Tagging::Internal { tag, .. }) => {
                if let Some(payload) = self.payload(ty, tag) {
                    self.add_members(payload, members);
                }
            }
            Some(Tagging::Adjacent { tag, content, .. }) => {
                members.extend(self.payload(ty, tag).map(|payload| (content, payload)));
            }
            _ => {}
        }
    }

    /// Whether a flattened `Option` has only NULLs, as after a `LEFT JOIN` that found nothing.
    fn is_absent(&self, field: Field) -> bool {
        let mut own =
            (0..self.keys.len()).filter(|&index| member(field.ty(), self.keys[index]).is_some());
        field.ty().is_optional() && own.all(|index| self.is_null(index))
    }

    /// What the variant that the row's tag names holds.
    fn payload(&self, ty: Type, tag: &str) -> Option<Type> {
        let variant = match self.position(tag).filter(|&index| !self.is_null(index)) {
            Some(index) => {
                let sent: Value = self.read(index, ty.member(tag)?).into_json();
                ty.variants().find(|variant| variant.value() == sent)
            }
            None => ty.variants().find(|variant| variant.is_default()),
        };
        variant?.payload()
    }

    fn position(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|other| *other == key)
    }

    fn is_null(&self, index: usize) -> bool {
        DB::column(self.row, index).is_ok_and(|value| value.is_null())
    }

    fn read(&self, index: usize, ty: Type) -> Tree {
        Tree::new(match DB::column(self.row, index) {
            Ok(value) => DB::read(value, ty),
            Err(error) => Error::custom(error).into(),
        })
    }
}

/// Whether the key is the `content` of the enum, or of one that is flattened into the struct.
fn is_content(ty: Type, key: &str) -> bool {
    let mut flattened = ty.fields().filter(|field| field.is_flattened());
    matches!(ty.tagging(), Some(Tagging::Adjacent { content, .. }) if content == key)
        || flattened.any(|field| is_content(field.ty(), key))
}

/// Whether a variant may keep columns that no declaration names.
fn has_other_variant(ty: Type) -> bool {
    let mut enums = ty.flattened_enums().map(Field::ty).chain([ty]);
    enums.any(|one| one.variants().any(|variant| variant.is_other()))
}
