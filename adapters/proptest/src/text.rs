//! Text, with its lengths, its pattern and its format.

use std::iter;
use std::ops::RangeInclusive;

use typefence::model::{Format, Type};

use crate::dice::Dice;
use crate::pattern::Pattern;

/// The longest text that is made only to reach a bound.
const MAX_LENGTH: usize = 4096;
const ANY: &str = "(?s).*";

pub fn draw(ty: Type, dice: &mut Dice) -> String {
    let declared = ty.constraints().into_iter();
    let declared = declared
        .filter(|constraint| constraint.name() == "pattern")
        .filter_map(|constraint| Some(constraint.value().as_str()?.to_owned()));
    // Where there are several, text from one must happen to match the others.
    let source = dice.pick(declared.chain(ty.format().and_then(grammar)));
    let pattern = source.and_then(|source| Pattern::of(&source));
    let Some(pattern) = pattern.or_else(|| Pattern::of(ANY)) else {
        return String::new();
    };
    let (shortest, longest) = pattern.lengths();
    let allowed = characters(ty);
    let allowed = shortest.max(*allowed.start())..=longest.min(*allowed.end());
    pattern.draw(dice.length(allowed, 24, MAX_LENGTH), dice)
}

/// The lengths that `min_length` and `max_length` allow, of text or of a collection.
pub fn lengths(ty: Type) -> RangeInclusive<usize> {
    limits(ty, "min_length", "max_length")
}

/// The numbers of items that a list or a map may have.
pub fn item_counts(ty: Type) -> RangeInclusive<usize> {
    ty.fixed_length()
        .map_or(lengths(ty), |length| length..=length)
}

fn limits(ty: Type, min: &str, max: &str) -> RangeInclusive<usize> {
    let all = ty.constraints();
    let arguments = |name| {
        let named = all.iter().filter(move |one| one.name() == name);
        named.filter_map(|one| usize::try_from(one.value().as_u64()?).ok())
    };
    arguments(min).max().unwrap_or(0)..=arguments(max).min().unwrap_or(usize::MAX)
}

/// The lengths of text, given also its limits in bytes.
pub fn characters(ty: Type) -> RangeInclusive<usize> {
    let encoded = |bytes: usize| match ty.format() {
        Some(Format::Base64) => bytes.div_ceil(3).saturating_mul(4),
        Some(Format::Base64Url) => bytes.saturating_mul(4).div_ceil(3),
        Some(Format::Hex) => bytes.saturating_mul(2),
        _ => bytes,
    };
    let (min, max) = lengths(ty).into_inner();
    let (min_bytes, max_bytes) = limits(ty, "min_bytes", "max_bytes").into_inner();
    min.max(encoded(min_bytes))..=max.min(encoded(max_bytes))
}

/// A pattern for the usual text of a format.
fn grammar(format: Format) -> Option<String> {
    let byte = "(?:[0-9]|[1-9][0-9]|1[0-9]{2}|2[0-4][0-9]|25[0-5])";
    let port = "(?:[0-9]|[1-9][0-9]{1,3}|[1-5][0-9]{4}|65535)";
    let v4 = format!(r"{byte}(?:\.{byte}){{3}}");
    let v6 = "(?:::1?|[0-9a-f]{1,4}::[0-9a-f]{1,4}|[0-9a-f]{1,4}(?::[0-9a-f]{1,4}){7})";
    // This domain is reserved, so a test that uses such a value reaches nobody.
    let host = r"[a-z][a-z0-9]{0,40}\.example";
    let path = "(?:/[a-zA-Z0-9_~-]*)+";
    Some(match format {
        Format::Base64 => {
            let c = "[A-Za-z0-9+/]";
            format!("(?:{c}{{4}})*(?:{c}{{3}}{c}|{c}[AQgw]==|{c}{c}[AEIMQUYcgkosw048]=)?")
        }
        Format::Base64Url => {
            let c = "[A-Za-z0-9_-]";
            format!("(?:{c}{{4}})*(?:{c}[AQgw]|{c}{c}[AEIMQUYcgkosw048])?")
        }
        Format::Character => "(?s).".into(),
        Format::Email => format!(r"[a-zA-Z0-9_+-]{{1,30}}(?:\.[a-z0-9]{{1,30}})?@{host}"),
        Format::FileUrl => format!("file:///[a-z]{path}"),
        Format::Hex => "(?:[0-9a-f]{2})*".into(),
        Format::HttpUrl => format!(r"https?://{host}(?::{port})?{path}(?:\?[a-z]+=[a-z0-9]*)?"),
        Format::IdnEmail => format!("[a-z0-9à-öа-я一-丈]{{1,20}}@(?:[à-ö]{{1,9}}\\.)?{host}"),
        Format::Url => format!("(?:https|ftp|redis)://{host}(?::{port})?{path}"),
        Format::Ip => format!("{v4}|{v6}"),
        Format::Ipv4 => v4,
        Format::Ipv6 => v6.into(),
        Format::Regex => r"\^?(?:(?:[a-z0-9.]|\[a-z\]|\\d)[*+?]?)*\$?".into(),
        Format::Socket => format!(r"(?:{v4}|\[{v6}\]):{port}"),
        Format::SocketV4 => format!("{v4}:{port}"),
        Format::SocketV6 => format!(r"\[{v6}\]:{port}"),
        Format::Uuid => "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}".into(),
        _ => return None,
    })
}

/// Runs of the indexes below `length`, from the longest to the shortest.
pub fn runs(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let sizes = iter::successors(Some(length), |size| Some(size / 2));
    sizes
        .take_while(|&size| size > 0)
        .flat_map(move |size| (0..length / size).map(move |index| index * size..(index + 1) * size))
}

/// Shorter text, and then text with plainer characters.
pub fn simpler(text: &str) -> impl Iterator<Item = String> + use<> {
    const PLAINEST: [char; 3] = ['a', '0', 'A'];
    let rank = |c: char| PLAINEST.iter().position(|&plain| plain == c);
    let chars: Vec<_> = text.chars().collect();
    let length = chars.len();
    let whole = chars.clone();
    let shorter =
        runs(length).map(move |run| whole[..run.start].iter().chain(&whole[run.end..]).collect());
    let changes = runs(length).flat_map(|run| PLAINEST.map(|c| (run.clone(), c)));
    let plainer = changes.filter_map(move |(run, plain)| {
        let mut changed = chars.clone();
        for c in &mut changed[run] {
            if rank(*c).is_none() || rank(*c) > rank(plain) {
                *c = plain;
            }
        }
        (changed != chars).then(|| changed.into_iter().collect())
    });
    shorter.chain(plainer)
}
