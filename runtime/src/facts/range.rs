//! The ends of the range that a number missed.

use typefence_engine::model::{Bound, Constraint, Constraints, Kind, Number};
use typefence_engine::problem::Cause;

/// The end that the number is beyond, and the other one if a message should give it too.
pub(crate) fn ends(cause: &Cause) -> Option<(Bound, Option<Bound>)> {
    let (broken, constraints) = match *cause {
        Cause::Broken(Constraint::Ge | Constraint::Gt, all) => (all.lower?, all),
        Cause::Broken(Constraint::Le | Constraint::Lt, all) => (all.upper?, all),
        Cause::OutsideType {
            ty,
            constraints,
            is_low,
        } => {
            let limit = match ty.kind {
                Kind::Integer { min: 0.., .. } if ty.is_wide() && !is_low => {
                    Number::Float(u128::MAX as f64)
                }
                Kind::Integer { min, max, .. } => Number::Int(if is_low { min } else { max }),
                Kind::Float { max, .. } => Number::Float(if is_low { -max } else { max }),
                _ => return None,
            };
            (
                Bound {
                    limit,
                    is_lower: is_low,
                    is_exclusive: false,
                },
                constraints,
            )
        }
        _ => return None,
    };
    // The other end would mislead if a sealed type beneath it stops short of it.
    let sealed = constraints.ty.seal().unwrap_or(Constraints::NONE);
    let (other, own) = if broken.is_lower {
        (constraints.upper, sealed.upper)
    } else {
        (constraints.lower, sealed.lower)
    };
    Some((
        broken,
        other.filter(|end| own.is_none_or(|own| !own.excludes(end.limit))),
    ))
}
