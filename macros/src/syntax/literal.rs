//! Literals that are read like input: `3`, `-0.5`, `"http"`, `["eu", "us"]`.

use syn::{Expr, ExprUnary, Lit, UnOp};

use super::without_parens;

pub enum Literal {
    Boolean(bool),
    Integer(i128),
    Float(f64),
    Text(String),
    List(Vec<Literal>),
}

pub fn parse(expr: &Expr) -> Option<Literal> {
    Some(match without_parens(expr) {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Bool(boolean) => Literal::Boolean(boolean.value),
            Lit::Int(int) => Literal::Integer(int.base10_parse().ok()?),
            Lit::Float(float) => Literal::Float(
                float
                    .base10_parse()
                    .ok()
                    .filter(|float: &f64| float.is_finite())?,
            ),
            Lit::Str(text) => Literal::Text(text.value()),
            Lit::Char(c) => Literal::Text(c.value().into()),
            _ => return None,
        },
        Expr::Unary(ExprUnary {
            op: UnOp::Neg(_),
            expr,
            ..
        }) => match parse(expr)? {
            Literal::Integer(int) => Literal::Integer(-int),
            Literal::Float(float) => Literal::Float(-float),
            _ => return None,
        },
        Expr::Array(list) => Literal::List(list.elems.iter().map(parse).collect::<Option<_>>()?),
        _ => return None,
    })
}

/// Whether the expression is arithmetic on integer literals, which Rust would do in `i32`.
pub fn is_integer_arithmetic(expr: &Expr) -> bool {
    match without_parens(expr) {
        Expr::Lit(literal) => matches!(&literal.lit, Lit::Int(int) if int.suffix().is_empty()),
        Expr::Unary(unary) => is_integer_arithmetic(&unary.expr),
        Expr::Binary(binary) => {
            is_integer_arithmetic(&binary.left) && is_integer_arithmetic(&binary.right)
        }
        _ => false,
    }
}
