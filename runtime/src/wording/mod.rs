//! The English of every problem. Nothing else words one, and [`params`] gives the same facts as data.

mod expected;
mod format;
mod params;
mod range;
mod rule;

pub(crate) use expected::expected;
pub(crate) use params::{allowed, bound, params};
use typefence_engine::echo;
use typefence_engine::model::{Constraint, Constraints, Kind, Number};
use typefence_engine::problem::{Cause, Details, Fault, Found, Function, Problem, Subject, Syntax};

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
        None => details
            .subjects
            .iter()
            .fold(complaint(problem), with_subject),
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

/// The `help` of the `with` rule that reported the problem.
fn help(details: &Details) -> Option<&'static str> {
    match details.function {
        Some(Function::With(rule)) if !rule.help.is_empty() => Some(rule.help),
        _ => None,
    }
}

fn complaint(problem: &Problem) -> String {
    let (sent, hint) = (problem.found(), did_you_mean(problem));
    let found = found(sent);
    match &problem.cause {
        Cause::WrongType(ty) => format!("must be {}{found}", expected(ty)),
        Cause::Missing => "is required".into(),
        Cause::MissingTag(tags) => format!("is required, and must be {}", expected::choices(tags)),
        Cause::UnknownField(_) => format!("unknown field{hint}"),
        Cause::DuplicateKey => "is given more than once".into(),
        Cause::Removed(advice) => format!("was removed; {}", echo::escape(advice)),

        Cause::NotAChoice(choices) => {
            format!("must be {}{found}{hint}", expected::choices(choices))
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

        Cause::Broken(constraint, constraints) => broken(*constraint, constraints, problem),
        Cause::OutsideType { .. } => format!("must be {}{found}", range::words(&problem.cause)),
        Cause::Zero => "must not be zero".into(),
        Cause::NotFinite => format!("must be a finite number{found}"),
        Cause::InexactInteger => {
            format!("must be written in full, with no fraction or exponent{found}")
        }
        Cause::WrongCount(count) => {
            format!("must have exactly {}{found}", counted(*count, Unit::Items))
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
        Cause::CommaInPassword => {
            "has a comma inside the password of a URL; write that comma as %2C".into()
        }

        Cause::TooDeep(levels) => format!("must not nest more than {levels} levels deep"),
        Cause::TooLarge(bytes) => format!("must be at most {bytes} bytes long{found}"),
        Cause::ReservedKey => "an object starts with a key that serde reserves".into(),
        Cause::Syntax(fault) => syntax(fault),

        Cause::Stated(_, message) => echo::escape(message),
        Cause::Relayed(_, message) => echo::message(message),
    }
}

fn broken(constraint: Constraint, constraints: &Constraints, problem: &Problem) -> String {
    let sent = problem.found();
    let (found, unit) = (found(sent), Unit::of(constraints));
    let (min, max) = (constraints.min_length, constraints.max_length);
    match constraint {
        Constraint::Ge | Constraint::Gt | Constraint::Le | Constraint::Lt => {
            format!("must be {}{found}", range::words(&problem.cause))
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

fn syntax(
    Syntax {
        line,
        column,
        fault,
    }: &Syntax,
) -> String {
    let position = format!("line {line}, column {column}");
    match fault {
        Fault::Invalid(detail) => format!("invalid JSON at {position}: {detail}"),
        Fault::Truncated => format!("the JSON stops before its end, at {position}"),
        Fault::NotUtf8 => format!("invalid UTF-8 at {position}"),
    }
}

/// The end of a message: `, found 42`, or nothing.
fn found(found: &Found) -> String {
    let shown = match found {
        Found::Nothing | Found::Index(_) | Found::Set(_) => return String::new(),
        Found::Null => "null".into(),
        Found::Boolean(boolean) => boolean.to_string(),
        Found::Integer(int) => int.to_string(),
        Found::Float(float) => Number::Float(*float).to_string(),
        Found::Digits(digits) => echo::escape(digits),
        Found::Text(text) => echo::quote(text),
        Found::Bytes => "raw bytes".into(),
        Found::Array => "an array".into(),
        Found::Object => "an object".into(),
        Found::EmptyObject => "an empty object".into(),
        Found::Count(count) => count.to_string(),
    };
    format!(", found {shown}")
}

fn did_you_mean(problem: &Problem) -> String {
    suggestion(problem).map_or_else(String::new, |name| {
        format!("; did you mean {}?", echo::quote(name))
    })
}

/// The key or the name that was probably meant.
fn suggestion(problem: &Problem) -> Option<&'static str> {
    match (&problem.cause, problem.found()) {
        (Cause::UnknownField(Some(record)), Found::Text(key)) => echo::nearest(key, record.keys()),
        (Cause::NotAChoice(choices), Found::Text(name)) => echo::nearest(name, choices.names()),
        _ => None,
    }
}

/// What a length counts.
#[derive(Clone, Copy)]
enum Unit {
    Characters,
    Items,
    Entries,
}

impl Unit {
    fn of(constraints: &Constraints) -> Self {
        match constraints.ty.kind {
            Kind::List { .. } => Self::Items,
            Kind::Map { .. } => Self::Entries,
            _ => Self::Characters,
        }
    }

    /// The word for one, and for several.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Characters => ("character", "characters"),
            Self::Items => ("item", "items"),
            Self::Entries => ("entry", "entries"),
        }
    }
}

fn counted(count: usize, unit: Unit) -> String {
    let (one, several) = unit.words();
    format!("{count} {}", if count == 1 { one } else { several })
}
