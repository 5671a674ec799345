//! `safe_as(..)` and `subset_of`, which are claims that the macro must prove.

use proc_macro2::Span;
use syn::{Expr, Ident};

use crate::faults::{Faults, suggestion};
use crate::model::{Constraint, Constraints, Tag};
use crate::options::read;
use crate::options::values::{Given, List, Text};
use crate::regex::{self, Case, Compiled, Normalizers, Size, Values, Verdict};
use crate::safe_sets::{SAFE_SETS, SafeSet};
use crate::syntax::literal::{self, Literal};

/// What a declaration says of all its values.
pub struct Claims(Vec<Claim>);

/// That every value matches a regex.
struct Claim {
    span: Span,
    regex: Compiled,
    /// `subset_of` has none.
    set: Option<&'static SafeSet>,
}

impl Claims {
    pub fn new(
        safe_as: Vec<Given<List<Ident>>>,
        subset_of: Option<Given<Text>>,
        faults: &mut Faults,
    ) -> Self {
        let mut claims = Self(Vec::new());
        for name in read::items(safe_as, faults) {
            match SAFE_SETS.iter().find(|set| name == set.name) {
                Some(_) if claims.safe_sets().iter().any(|set| name == set.name) => {
                    faults.add(&name, format!("`{name}` is given twice; keep one"));
                }
                Some(set) => claims.0.push(Claim {
                    span: name.span(),
                    regex: regex::compile(set.regex).expect("a safe set is a valid regex"),
                    set: Some(set),
                }),
                None => {
                    let known = Vec::from_iter(SAFE_SETS.iter().map(|set| set.name));
                    let advice = suggestion(&name.to_string(), &known);
                    faults.add(&name, format!("unknown claim `{name}`; {advice}"));
                }
            }
        }
        if let Some(source) = read::text(subset_of, faults) {
            match regex::compile(&source.value()) {
                Ok(regex) => claims.0.push(Claim {
                    span: source.span(),
                    regex,
                    set: None,
                }),
                Err(message) => faults.add(source, message),
            }
        }
        claims
    }

    /// The sets that are claimed, proved or not. A failed proof stops the build, and its trait
    /// spares the user an error at each use.
    pub fn safe_sets(&self) -> Vec<&'static SafeSet> {
        self.0.iter().filter_map(|claim| claim.set).collect()
    }

    pub fn prove_of_pattern(&self, constraints: &Constraints, faults: &mut Faults) {
        // Without a pattern, there is a fault already.
        let Some(values) = values(constraints) else {
            return;
        };
        for claim in &self.0 {
            let message = match values.prove_subset_of(&claim.regex) {
                Verdict::Proved => continue,
                Verdict::Refuted(text) => {
                    claim.refusal(&format!("it accepts {}", quoted(&text)))
                        + blind_spot(constraints)
                }
                Verdict::TooLarge => "this claim is too large to prove; replace large counts such \
                    as `{1,5000}` with `+` and set `max_length`, or lower `min_length`"
                    .into(),
            };
            faults.at(claim.span, message);
        }
    }

    /// A variant is always shown by its name, whichever alias or unknown text it was read from.
    pub fn prove_of_names(&self, tags: &[Tag], faults: &mut Faults) {
        for claim in &self.0 {
            let refused = tags.iter().filter(|tag| !claim.regex.matches(&tag.name));
            if let Some(Tag { ident, name, .. }) =
                refused.min_by_key(|tag| tag.name.chars().count())
            {
                let evidence = format!("`{ident}` is named {}", quoted(name));
                faults.at(claim.span, claim.refusal(&evidence));
            }
        }
    }
}

impl Claim {
    fn refusal(&self, evidence: &str) -> String {
        match self.set {
            Some(SafeSet { noun, rule, .. }) => {
                format!("this is not safe as {noun}: {evidence}\n{noun} {rule}")
            }
            None => format!("this is not a subset of that regex: {evidence}"),
        }
    }
}

/// What a macro can tell of a pattern type's values. To miss a constraint only adds values, so it
/// can fail a true claim, but never pass a false one.
fn values(constraints: &Constraints) -> Option<Values<'_>> {
    let mut pattern = None;
    let mut normalizers = Normalizers::default();
    let mut min = Size::ZERO;
    let mut max = Size::MAX;
    for (_, constraint) in &constraints.list {
        match constraint {
            Constraint::Pattern { compiled, .. } => pattern = Some(&**compiled),
            // These run again after a `normalize` function, so they have the last word.
            Constraint::Trim => normalizers.trim = true,
            Constraint::Lowercase => normalizers.case = Some(Case::Lower),
            Constraint::Uppercase => normalizers.case = Some(Case::Upper),
            Constraint::MinLength(bound) => min.chars = number(bound).unwrap_or(0),
            Constraint::MinBytes(bound) => min.bytes = number(bound).unwrap_or(0),
            Constraint::MaxLength(bound) => max.chars = number(bound).unwrap_or(usize::MAX),
            Constraint::MaxBytes(bound) => max.bytes = number(bound).unwrap_or(usize::MAX),
            _ => {}
        }
    }
    Some(Values {
        pattern: pattern?,
        normalizers,
        min,
        max,
    })
}

/// A note for a type that may refuse the value which the proof found.
fn blind_spot(constraints: &Constraints) -> &'static str {
    let note = |(_, constraint): &(Span, Constraint)| match constraint {
        Constraint::TextCheck(_) | Constraint::Normalize(_) => {
            Some("\nthe proof cannot see what a `check` or `normalize` function does")
        }
        Constraint::MinLength(bound)
        | Constraint::MaxLength(bound)
        | Constraint::MinBytes(bound)
        | Constraint::MaxBytes(bound)
            if number(bound).is_none() =>
        {
            Some("\nthe proof counts a length only if it is written as a number")
        }
        _ => None,
    };
    constraints.list.iter().find_map(note).unwrap_or_default()
}

fn number(bound: &Expr) -> Option<usize> {
    match literal::parse(bound)? {
        Literal::Integer(int) => int.try_into().ok(),
        _ => None,
    }
}

/// The text as a Rust literal in which every character can be seen.
fn quoted(text: &str) -> String {
    // `Debug` takes the Hangul fillers and the empty Braille cell for printable.
    const BLANKS: [char; 5] = ['\u{115F}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{FFA0}'];
    BLANKS.iter().fold(format!("{text:?}"), |shown, &blank| {
        shown.replace(blank, &blank.escape_unicode().to_string())
    })
}
