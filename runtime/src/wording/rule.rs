//! A broken rule in words.

use typefence_engine::echo;
use typefence_engine::model::{Demand, Record, Rule};
use typefence_engine::problem::Problem;
use typefence_engine::schema::RuleWords;

use crate::facts::{name_of, set_fields};

pub(super) fn complaint(rule: &Rule, record: &Record, problem: &Problem) -> String {
    let name_of = &|key: &str| name_of(key, problem);
    let words = RuleWords { record, name_of };
    let when = words.when(rule);
    let set = set_fields(rule, &words, problem);
    let complaint = match rule.demand {
        _ if !rule.message.is_empty() => words.fill(rule.message),
        Demand::Requires(_) => format!("is required{when}"),
        Demand::Forbids(_) => format!("must not be set{when}"),
        Demand::AtMostOne(_) | Demand::ExactlyOne(_) if !set.is_empty() => {
            format!("set only one of {}{when}", echo::series(&set, "and"))
        }
        demand => words.demand(demand) + &when,
    };
    match rule.help {
        "" => complaint,
        help => format!("{}. {help}", complaint.trim_end_matches('.')),
    }
}
