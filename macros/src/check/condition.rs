//! Recognizing the conditions that a schema can state.

use quote::ToTokens;
use syn::{BinOp, Expr, Pat, UnOp};

use super::scope::{Matches, Scope};
use super::wording;
use crate::model::Condition;
use crate::syntax::{last_name, literal, without_parens};

pub fn of(expr: &Expr, scope: Scope<'_>) -> Condition {
    recognize(without_parens(expr), scope).unwrap_or_else(|| {
        Condition::Code(wording::pieces(
            without_parens(expr).to_token_stream(),
            scope,
        ))
    })
}

fn recognize(expr: &Expr, scope: Scope<'_>) -> Option<Condition> {
    let boxed = |expr| Box::new(of(expr, scope));
    Some(match expr {
        Expr::Path(_) => Condition::IsTrue(scope.field(expr)?),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => {
            Condition::Not(boxed(&unary.expr))
        }
        Expr::MethodCall(call) => {
            let is_some = Condition::IsSome(scope.field(&call.receiver)?);
            match &*call.method.to_string() {
                "is_some" => is_some,
                "is_none" => Condition::Not(is_some.into()),
                _ => return None,
            }
        }
        Expr::Binary(binary) => {
            let left = &*binary.left;
            let right = &*binary.right;
            let comparison = || {
                let field_first = field(left, scope).and_then(|field| equals(field, right));
                field_first.or_else(|| equals(field(right, scope)?, left))
            };
            match binary.op {
                BinOp::And(_) => Condition::And(boxed(left), boxed(right)),
                BinOp::Or(_) => Condition::Or(boxed(left), boxed(right)),
                BinOp::Eq(_) => comparison()?,
                BinOp::Ne(_) => Condition::Not(comparison()?.into()),
                _ => return None,
            }
        }
        Expr::Macro(call) => {
            let matches = Matches::of(&call.mac).filter(|matches| matches.guard.is_none())?;
            one_of(field(&matches.value, scope)?, &matches.pattern)?
        }
        _ => return None,
    })
}

/// A field, or what a newtype holds, which is the same on the wire.
fn field(expr: &Expr, scope: Scope<'_>) -> Option<usize> {
    match without_parens(expr) {
        Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => field(&unary.expr, scope),
        _ => scope.field(expr),
    }
}

fn one_of(field: usize, pattern: &Pat) -> Option<Condition> {
    if let Pat::Or(cases) = pattern {
        let cases: Option<Vec<_>> = cases.cases.iter().map(|case| one_of(field, case)).collect();
        return cases?
            .into_iter()
            .reduce(|left, right| Condition::Or(left.into(), right.into()));
    }
    equals(field, &syn::parse2(pattern.to_token_stream()).ok()?)
}

fn equals(field: usize, value: &Expr) -> Option<Condition> {
    let value = without_parens(value);
    let written = wording::text(value.to_token_stream());
    if written == "None" {
        return Some(Condition::Not(Condition::IsSome(field).into()));
    }
    // A bare literal keeps its own type, which need not be the field's.
    let constant = match some(value) {
        Some(inner) if literal::parse(inner).is_some() => inner,
        _ => value,
    };
    is_constant(constant).then(|| Condition::Equals(field, constant.clone().into(), written))
}

/// What is inside `Some(..)`.
fn some(expr: &Expr) -> Option<&Expr> {
    match without_parens(expr) {
        Expr::Call(call) if call.func.to_token_stream().to_string() == "Some" => call.args.first(),
        _ => None,
    }
}

fn is_constant(expr: &Expr) -> bool {
    match without_parens(expr) {
        Expr::Path(path) => last_name(&path.path).starts_with(char::is_uppercase),
        Expr::Macro(call) => last_name(&call.mac.path) == "lit",
        Expr::Array(_) => false,
        expr => literal::parse(expr).is_some() || some(expr).is_some_and(is_constant),
    }
}
