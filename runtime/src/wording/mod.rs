//! The English of every problem. Nothing else words one.

mod expected;
mod format;
mod rule;

use std::fmt;

pub(crate) use expected::expected;
use typefence_engine::echo;
use typefence_engine::model::{Bound, Constraint, Constraints, Number};
use typefence_engine::problem::{Cause, Found, Problem, Reason, Subject, Syntax, SyntaxFault};

use crate::facts::{Unit, ends, help, suggestion};

/// What is wrong, without the path.
pub(crate) fn message(problem: &Problem) -> String {
    let Some(details) = problem.details() else {
        return complaint(problem);
    };
    if let Some(reworded) = &details.reworded {
        return reworded.clone();
    }
    let message = match details.wording.message {
        Some(own) => echo::escape(own),
        None => {
            let mut complaint = complaint(problem);
            // Another crate's message is no predicate that a subject could stand before.
            if matches!(problem.cause, Cause::Undecodable(Some(_))) && !details.subjects.is_empty()
            {
                complaint = format!("cannot be read: {complaint}");
            }
            details.subjects.iter().fold(complaint, with_subject)
        }
    };
    match help(details) {
        Some(help) => format!("{message}. {}{}", echo::escape(help), details.note),
        None => message + &details.note,
    }
}

fn with_subject(complaint: String, subject: &Subject) -> String {
    match subject {
        Subject::Key => format!("the key {complaint}"),
        Subject::Default => format!("its default {complaint}"),
    }
}

fn complaint(problem: &Problem) -> String {
    let sent = problem.found();
    let hint = did_you_mean(problem);
    let found = FoundSuffix(sent);
    match &problem.cause {
        Cause::WrongType(ty) => format!("must be {}{found}", expected(ty)),
        Cause::Missing => "is required".into(),
        Cause::MissingTag(tags) => {
            format!("is required, and must be {}", expected::choices(tags, sent))
        }
        Cause::UnknownField(_) => format!("unknown field{hint}"),
        Cause::DuplicateKey => "is given more than once".into(),
        Cause::Removed(advice) => format!("was removed; {}", echo::escape(advice)),
        Cause::ReadOnly => "is read-only, and cannot be changed".into(),
        Cause::ResetsSkipped => {
            "cannot be changed without resetting a `skip` field; declare its struct `partial`".into()
        }
        Cause::NoKnownKey => "has none of the keys that were asked for".into(),

        Cause::NotAChoice(choices) => {
            format!("must be {}{found}{hint}", expected::choices(choices, sent))
        }
        Cause::NoVariant(union) => {
            let verdict = if matches!(sent, Found::Object) {
                " that fits none"
            } else {
                ""
            };
            format!("must be {}{found}{verdict}", expected::variants(union))
        }
        Cause::UnitAsObject(name) => {
            format!("must be the string {}, found an object", echo::quote(name))
        }
        Cause::DataAsString(name) => {
            format!(
                "must be an object, as in {{{}: ..}}, found a string",
                echo::quote(name)
            )
        }
        Cause::SecondKey => "unknown field; this object takes one key, the variant's name".into(),

        Cause::NoVariantKey(tags) => format!("must have as a key {}", expected::choices(tags, sent)),
        Cause::NotOther => "must hold a value whose tag is that of no other variant".into(),
        Cause::TakenKey => "is a key that this object already has a use for".into(),

        Cause::BeyondLimit(_, all) => {
            let ends = all.written_limits().map(|(end, text)| format!("{} {text}", relation_of(end)));
            format!("must be {}{found}", Vec::from_iter(ends).join(" and "))
        }
        Cause::UnreadableLimit(end, _) => format!("cannot be checked, as its `{}` is no value of its type", end.name()),
        Cause::WrongContext(name) => format!("cannot be verified without a context of type `{name}`"),
        Cause::Undecodable(None) => "cannot be read".into(),
        Cause::Undecodable(Some(detail)) => echo::message(detail),
        Cause::Lossy => "would be read back as another value; round it to what its codec writes".into(),
        Cause::Broken(constraint, constraints) => broken(*constraint, constraints, problem),
        Cause::OutsideType { .. } => format!("must be {}{found}", range(&problem.cause)),
        Cause::Zero => "must not be zero".into(),
        Cause::NotFinite => format!("must be a finite number{found}"),
        Cause::InexactInteger => {
            format!("must be written in full, with no fraction or exponent{found}")
        }
        Cause::NeedsPrecision => format!(
            "must fit in 64 bits{found}: a `Value` would round it, unless serde_json has its feature `arbitrary_precision`"
        ),
        Cause::LoneSurrogate => "has half of a surrogate pair, which is no character".into(),
        Cause::GroupedDigits => format!(
            "must be an integer{found}: the point may separate thousands; write the digits alone"
        ),
        Cause::RoundedDigits => format!(
            "must be an integer{found}: a number with an exponent may have been rounded, as spreadsheets do; write all its digits"
        ),
        Cause::WrongCount(count) => {
            format!("must have exactly {}{found}", counted(*count, Unit::Items))
        }
        Cause::Format(grammar, Reason::NoUnit) => {
            let seconds = if let Found::Text(number) = sent {
                number.trim()
            } else {
                "5"
            };
            let expected = format::expected(grammar);
            let reason = format::reason(Reason::NoUnit);
            format!("must be {expected}{found}{reason}; for seconds, write {seconds}s")
        }
        Cause::Format(grammar, reason) => {
            format!(
                "must be {}{found}{}",
                format::expected(grammar),
                format::reason(*reason)
            )
        }
        Cause::Unwritable(grammar, reason) => {
            format!(
                "cannot be written as {}{}",
                format::noun(grammar.format),
                format::reason(*reason)
            )
        }
        Cause::NotUtf8 => "must be valid UTF-8".into(),
        Cause::HoldsNan => "must not hold a NaN".into(),
        Cause::Mask => "is the mask that stands for a secret; give the secret itself".into(),
        Cause::AbsentPatch => {
            "`Patch::Absent` can only be written as a field that is left out".into()
        }
        Cause::Rule(rule, record) => rule::complaint(rule, record, problem),

        Cause::NestedJson { detail, is_list } => {
            let advice = r#"; a list that starts with [ is written as in ["a", "b"]"#;
            format!(
                "is a string that holds invalid JSON: {detail}{}",
                if *is_list { advice } else { "" }
            )
        }
        Cause::SkippedIndex => {
            "is missing, but a later item is given; number the items from 0, with no gap".into()
        }

        Cause::TooDeep(levels) => format!("must not nest more than {levels} levels deep"),
        Cause::TooLarge(bytes) => format!("must be at most {bytes} bytes long{found}"),
        Cause::ReservedKey => "an object starts with a key that serde reserves".into(),
        Cause::Undescribed => "this format does not describe its values, so it cannot hold an untagged or a flattened enum, a `Value`, or a key that is no field's".into(),
        Cause::Syntax(fault) => syntax(fault),

        Cause::Withheld(_) => "fails a check whose message would give a secret away".into(),
        Cause::OwnMessage(_, message) => echo::escape(message),
        Cause::ForeignMessage(_, message) => echo::message(message),
    }
}

fn broken(constraint: Constraint, constraints: &Constraints, problem: &Problem) -> String {
    let sent = problem.found();
    let found = FoundSuffix(sent);
    let unit = Unit::of(constraints);
    let min = constraints.min_length;
    let max = constraints.max_length;
    match constraint {
        Constraint::Ge | Constraint::Gt | Constraint::Le | Constraint::Lt => {
            format!("must be {}{found}", range(&problem.cause))
        }
        Constraint::MultipleOf => {
            let step = constraints.multiple_of.unwrap_or(Number::Int(1));
            format!("must be a multiple of {step}{found}")
        }
        Constraint::MinLength | Constraint::MaxLength if min == max => {
            format!("must have exactly {}{found}", counted(min, unit))
        }
        Constraint::MinLength if min == 1 => "must not be empty".into(),
        Constraint::MinLength => format!("must have at least {}{found}", counted(min, unit)),
        Constraint::MaxLength => format!("must have at most {}{found}", counted(max, unit)),
        Constraint::MinBytes => format!(
            "must have at least {}{found}",
            counted(constraints.min_bytes, Unit::Bytes)
        ),
        Constraint::MaxBytes => format!(
            "must have at most {}{found}",
            counted(constraints.max_bytes, Unit::Bytes)
        ),
        Constraint::Pattern => {
            let source = constraints.pattern.map_or("", |pattern| pattern.source);
            let example = (constraints.text_example())
                .map(|text| format!(" (such as {})", echo::quote(text)));
            format!("must match {source}{}{found}", example.unwrap_or_default())
        }
        Constraint::Unique => match sent {
            Found::Nothing => "must not repeat an item".into(),
            Found::Index(index) => format!("must not repeat an item, as [{index}] does"),
            _ => format!("must not repeat an item{found} again"),
        },
        Constraint::Trim => format!("must not start or end with white space{found}"),
        Constraint::Lowercase => format!("must be in lower case{found}"),
        Constraint::Uppercase => format!("must be in upper case{found}"),
        Constraint::Normalize => format!("must be in its normal form{found}"),
        Constraint::Check => unreachable!("a function words its own problem"),
    }
}

/// `at least 1`, or `at least 1 and less than 5`.
fn range(cause: &Cause) -> String {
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
    format!("{} {}", relation_of(bound.constraint()), bound.limit)
}

fn relation_of(end: Constraint) -> &'static str {
    match end {
        Constraint::Ge => "at least",
        Constraint::Gt => "greater than",
        Constraint::Le => "at most",
        _ => "less than",
    }
}

fn syntax(
    Syntax {
        line,
        column,
        fault,
    }: &Syntax,
) -> String {
    let position = format!("line {line}, column {column}");
    match fault {
        SyntaxFault::Invalid(detail) => format!("invalid JSON at {position}: {detail}"),
        SyntaxFault::Truncated => format!("the JSON stops before its end, at {position}"),
        SyntaxFault::NotUtf8 => format!("invalid UTF-8 at {position}"),
    }
}

/// The end of a message: `, found 42`, or nothing.
struct FoundSuffix<'a>(&'a Found);

impl fmt::Display for FoundSuffix<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown: &dyn fmt::Display = match self.0 {
            Found::Nothing | Found::Index(_) | Found::Set(_) => return Ok(()),
            Found::Null => &"null",
            Found::Boolean(boolean) => boolean,
            Found::Integer(int) => int,
            Found::Float(float) => &Number::Float(*float),
            Found::Digits(digits) => &echo::escape(digits),
            Found::Text(text) => &echo::quote(text),
            Found::Bytes => &"raw bytes",
            Found::Array => &"an array",
            Found::Object => &"an object",
            Found::EmptyObject => &"an empty object",
            Found::Count(count) => count,
        };
        f.write_str(", found ")?;
        shown.fmt(f)
    }
}

fn did_you_mean(problem: &Problem) -> String {
    suggestion(problem).map_or_else(String::new, |name| {
        format!("; did you mean {}?", echo::quote(name))
    })
}

fn counted(count: usize, unit: Unit) -> String {
    let (one, several) = match unit {
        Unit::Characters => ("character", "characters"),
        Unit::Base64Characters => ("character of base64", "characters of base64"),
        Unit::Bytes => ("byte", "bytes"),
        Unit::Items => ("item", "items"),
        Unit::Entries => ("entry", "entries"),
    };
    format!("{count} {}", if count == 1 { one } else { several })
}
