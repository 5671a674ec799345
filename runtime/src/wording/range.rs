//! The ends of the range that a number missed.

use typefence_engine::model::{Bound, Constraint, Constraints, Kind, Number};
use typefence_engine::problem::Cause;

/// The end that the number is beyond, and the other one if a message should give it too.
pub(super) fn ends(cause: &Cause) -> Option<(Bound, Option<Bound>)> {
    let (broken, constraints) = match *cause {
        Cause::Broken(Constraint::Ge | Constraint::Gt, all) => (all.lower?, all),
        Cause::Broken(Constraint::Le | Constraint::Lt, all) => (all.upper?, all),
        Cause::OutsideType {
            ty,
            constraints,
            is_low,
        } => {
            let limit = match ty.kind {
                Kind::Integer { min, max, .. } => Number::Int(if is_low { min } else { max }),
                Kind::Float { max } => Number::Float(if is_low { -max } else { max }),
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
    let (other, own) = match broken.is_lower {
        true => (constraints.upper, sealed.upper),
        false => (constraints.lower, sealed.lower),
    };
    Some((
        broken,
        other.filter(|end| own.is_none_or(|own| !own.excludes(end.limit))),
    ))
}

/// `at least 1`, or `at least 1 and less than 5`.
pub(super) fn words(cause: &Cause) -> String {
    match ends(cause) {
        Some((only, None)) => relation(only),
        Some((lower, Some(upper))) if lower.is_lower => {
            format!("{} and {}", relation(lower), relation(upper))
        }
        Some((upper, Some(lower))) => format!("{} and {}", relation(lower), relation(upper)),
        None => String::new(),
    }
}

fn relation(bound: Bound) -> String {
    let relation = match (bound.is_lower, bound.is_exclusive) {
        (true, false) => "at least",
        (true, true) => "greater than",
        (false, false) => "at most",
        (false, true) => "less than",
    };
    format!("{relation} {}", bound.limit)
}
