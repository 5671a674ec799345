//! Finds the types inside a type.

use std::any::TypeId;
use std::collections::HashSet;

use typefence::model::Type;

/// Each declared type once, after those that it holds, unless they hold it too.
pub fn declared(roots: &[Type]) -> Vec<Type> {
    let mut found = all(roots);
    found.retain(|ty| ty.id().is_some());
    found
}

/// Whether the type, or any type inside it, passes the test.
pub fn holds(ty: Type, test: impl Fn(Type) -> bool) -> bool {
    all(&[ty]).into_iter().any(test)
}

/// Whether it is a declared type that holds itself.
pub fn is_recursive(ty: Type) -> bool {
    let inside = declared(&parts(ty));
    inside.iter().any(|inner| inner.id() == ty.id())
}

fn all(roots: &[Type]) -> Vec<Type> {
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    for &root in roots {
        visit(root, &mut seen, &mut found);
    }
    found
}

fn visit(ty: Type, seen: &mut HashSet<TypeId>, found: &mut Vec<Type>) {
    if ty.id().is_none_or(|id| seen.insert(id)) {
        for part in parts(ty) {
            visit(part, seen, found);
        }
        found.push(ty);
    }
}

fn parts(ty: Type) -> Vec<Type> {
    if let Some(inner) = ty.inner() {
        return vec![inner];
    }
    let fields = ty.fields().chain(ty.computed()).map(|field| field.ty());
    let payloads = ty.variants().filter_map(|variant| variant.payload());
    let items = ty.positions().chain(ty.key()).chain(ty.item());
    fields.chain(payloads).chain(items).collect()
}
