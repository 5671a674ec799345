//! Normalizers and constraints.

use typefence::model::{Constraint, Format, Kind, Sample, Type};
use typefence::serde_json::Value;

use super::measures;
use super::notes::Notes;
use crate::code::{Code, code};
use crate::{literal, numbers, walk};

/// One call that follows a schema.
enum Check {
    /// One of Zod's own. It is a `method` of Zod's string, number or array, and a `function` that
    /// any other schema takes.
    Zod {
        method: &'static str,
        function: &'static str,
        argument: Code,
    },
    Helper(&'static str, Vec<Code>),
    /// A test of `value` that runs once the format has passed, and what a value must be.
    Test(Code, String),
}

/// Any text, once normalized. `None` if no normalizer is declared in this place.
pub fn normalized(ty: Type) -> Option<Code> {
    let helper = |constraint: Constraint| match constraint.name() {
        name @ ("trim" | "lowercase" | "uppercase") => Some(Code::helper(name, [])),
        _ => None,
    };
    let normalizers = Vec::from_iter(own_constraints(ty).into_iter().filter_map(helper));
    (!normalizers.is_empty()).then(|| Code::from("z.string()").method("check", normalizers))
}

/// Adds the constraints that are declared in this place.
pub fn constrained(mut schema: Code, ty: Type, message: Option<&str>, notes: &mut Notes) -> Code {
    let inner = ty.inner();
    if let Some(codec) = ty
        .codec_name()
        .filter(|_| !inner.is_some_and(Type::has_codec))
    {
        let name = codec
            .split('<')
            .next()
            .and_then(|path| path.rsplit("::").next());
        notes.add(&format!(
            "that the codec `{}` can read it",
            name.unwrap_or(codec)
        ));
    }
    if ty.is_secret() && !inner.is_some_and(Type::is_secret) {
        schema = schema.check(Code::helper("unmasked", []));
    }
    // A constraint holds of what the function returns. A newtype's null would reach the check too.
    let is_out_of_reach =
        ty.constraint("normalize").is_some() || inner.is_some_and(Type::is_nullable);
    let mut checks = Vec::new();
    for constraint in own_constraints(ty) {
        let name = constraint.name();
        let argument = constraint.value();
        match (
            name,
            check(ty, name, &argument).filter(|_| !is_out_of_reach),
        ) {
            (_, Some(check)) => checks.push(check),
            ("trim" | "lowercase" | "uppercase", _) => {}
            ("check" | "normalize", _) => notes.add(&format!("this with its `{name}` function")),
            ("unique", _) => notes.add("`unique`"),
            _ => notes.add(&format!("`{name} = {argument}`")),
        }
    }
    if ty.id().is_none() {
        add_limits_of_type(ty, &mut checks);
    }
    checks.into_iter().fold(schema, |schema, check| {
        let error = message.map(literal::string);
        match check {
            Check::Zod {
                method, argument, ..
            } if ty.id().is_none() => schema.method(method, [argument].into_iter().chain(error)),
            Check::Zod {
                function, argument, ..
            } => schema.check(Code::call(function, [argument].into_iter().chain(error))),
            Check::Helper(name, arguments) => {
                schema.check(Code::helper(name, arguments.into_iter().chain(error)))
            }
            Check::Test(test, demand) => {
                let error = error.unwrap_or_else(|| literal::string(&format!("must be {demand}")));
                schema.method(
                    "refine",
                    [
                        code!["(value) => ", test],
                        Code::helper("onceValid", [error]),
                    ],
                )
            }
        }
    })
}

/// Those of the place, without those of the declared type, whose own schema has them.
fn own_constraints(ty: Type) -> Vec<Constraint> {
    let mut all = ty.constraints();
    let declared = ty.inner().filter(|_| ty.id().is_some());
    all.truncate(all.len() - declared.map_or(0, |inner| inner.constraints().len()));
    all
}

/// `None` if the browser cannot check it.
fn check(ty: Type, name: &str, argument: &Value) -> Option<Check> {
    let number = literal::value(argument);
    let helper = |name| Check::Helper(name, vec![number.clone()]);
    Some(match (name, ty.kind()) {
        // These look at the Rust value, which the wire need not resemble.
        ("ge" | "gt" | "le" | "lt" | "multiple_of", _) if ty.has_codec() => return None,
        ("ge" | "gt" | "le" | "lt" | "multiple_of", Kind::Text) => measured(ty, name, argument)?,
        // Rounding may take a value onto a bound that it was short of, or off a multiple.
        ("gt", _) if numbers::would_round(argument) => zod("min", "z.gte", number),
        ("lt", _) if numbers::would_round(argument) => zod("max", "z.lte", number),
        ("multiple_of", _) if numbers::is_wide(ty) => Check::Test(
            code!["!Number.isSafeInteger(value) || value % ", number, " === 0"],
            format!("a multiple of {argument}"),
        ),
        ("ge", _) => zod("min", "z.gte", number),
        ("gt", _) => zod("gt", "z.gt", number),
        ("le", _) => zod("max", "z.lte", number),
        ("lt", _) => zod("lt", "z.lt", number),
        ("multiple_of", _) => zod("multipleOf", "z.multipleOf", number),
        ("min_length", Kind::Map) => helper("minEntries"),
        ("max_length", Kind::Map) => helper("maxEntries"),
        ("min_length", Kind::Text) if *argument != 1 => helper("minLength"),
        ("max_length", Kind::Text) => helper("maxLength"),
        ("min_length", _) => zod("min", "z.minLength", number),
        ("max_length", _) => zod("max", "z.maxLength", number),
        ("min_bytes", _) => Check::Test(
            code![bytes(ty), " >= ", number],
            format!("at least {argument} bytes long"),
        ),
        ("max_bytes", _) => Check::Test(
            code![bytes(ty), " <= ", number],
            format!("at most {argument} bytes long"),
        ),
        ("pattern", _) => zod("regex", "z.regex", literal::regex(argument.as_str()?)),
        ("unique", _) => unique(ty)?,
        _ => return None,
    })
}

fn zod(method: &'static str, function: &'static str, argument: Code) -> Check {
    Check::Zod {
        method,
        function,
        argument,
    }
}

/// A bound on text that stands for a quantity.
fn measured(ty: Type, name: &str, bound: &Value) -> Option<Check> {
    let bound = bound
        .as_str()
        .map_or_else(|| bound.to_string(), str::to_owned);
    let (measure, limit) = measures::of(ty.format()?, &bound)?;
    let (operator, end, words) = match name {
        "ge" => (" >= ", "", "at least"),
        "gt" => (" > ", "", "more than"),
        "le" => (" <= ", "", "at most"),
        "lt" => (" < ", "", "less than"),
        _ => (" % ", " === 0n", "a multiple of"),
    };
    let value = Code::helper(measure, ["value".into()]);
    let limit = Code::helper(measure, [literal::string(&limit)]);
    Some(Check::Test(
        code![value, operator, limit, end],
        format!("{words} {bound}"),
    ))
}

fn bytes(ty: Type) -> Code {
    match ty.format() {
        Some(Format::Base64 | Format::Base64Url) => Code::helper("decodedBytes", ["value".into()]),
        Some(Format::Hex) => "value.length / 2".into(),
        _ => Code::helper("utf8Bytes", ["value".into()]),
    }
}

/// Items that are sent alike may still differ, if a function makes one of their defaults.
fn unique(list: Type) -> Option<Check> {
    let computes_default =
        |ty: Type| (ty.fields()).any(|field| field.default().is_some_and(Sample::is_computed));
    (!walk::holds(list, computes_default)).then(|| Check::Helper("unique", Vec::new()))
}

/// Adds what the Rust type itself refuses, unless a constraint refuses it too.
fn add_limits_of_type(ty: Type, checks: &mut Vec<Check>) {
    if let (Some(range), Some(allowed)) = (ty.integer_range(), numbers::allowed(ty)) {
        let is_stated = |name, end| {
            let bound = ty
                .constraint(name)
                .and_then(|bound| bound.as_number()?.as_i128());
            bound == Some(end)
        };
        let (min, max) = range.into_inner();
        if min == *allowed.start() && !is_stated("ge", min) {
            checks.insert(0, zod("min", "z.gte", end_of_range(min)));
        }
        if max == *allowed.end() && !is_stated("le", max) {
            // The range of a `u128` goes on past what the model can count.
            let is_u128 = max == i128::MAX && min >= 0;
            let max = if is_u128 {
                "2 ** 128".into()
            } else {
                end_of_range(max)
            };
            checks.push(zod("max", "z.lte", max));
        }
        if ty.is_non_zero() && min < 0 {
            checks.push(Check::Test("value !== 0".into(), "other than 0".into()));
        }
    }
    if let Some(length) = ty.fixed_length() {
        checks.push(zod("length", "z.length", length.to_string().into()));
    }
    if ty.is_set() && ty.constraint("unique").is_none() {
        checks.extend(unique(ty));
    }
}

/// The least or the greatest value of an integer type, as JavaScript would round it.
fn end_of_range(end: i128) -> Code {
    let bits = end.unsigned_abs().next_power_of_two().ilog2();
    if numbers::is_safe(end) {
        end.to_string().into()
    } else if end < 0 {
        format!("-(2 ** {bits})").into()
    } else {
        format!("2 ** {bits}").into()
    }
}
