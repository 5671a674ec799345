use std::any::TypeId;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::mem;

use compact_str::{ToCompactString, format_compact};

use crate::error::{Found, Problem, echo};
use crate::model::{Number, Type};
use crate::{Code, Error, Errors, Mode, Parser, Segment};

/// The state of one parse: its mode, its limits and the problems so far.
///
/// No path is tracked on the way in. A container takes a `mark` before each child,
/// and only when the child fails does it `locate` the new problems.
pub struct Context {
    pub(crate) mode: Mode,
    /// Whether messages must not show what was sent.
    pub(crate) conceals: bool,
    /// Whether untagged unions are passed over, during the first trial of an outer one.
    pub(crate) is_shallow: bool,
    /// Whether problems will only be weighed and thrown away.
    pub(crate) is_trial: bool,
    /// How many times over the value in hand was unpacked from a string.
    pub(super) unpacked: u8,
    /// All problems, whether kept or not.
    count: usize,
    max_problems: usize,
    depth_left: usize,
    max_depth: usize,
    /// Allocated on first use, so that a valid parse has nothing to set up or drop.
    notes: Option<Box<Notes>>,
}

#[derive(Default)]
struct Notes {
    problems: Vec<Error>,
    is_too_deep: bool,
    /// What each untagged union made of each buffered node, by the node's address.
    outcomes: BTreeMap<(usize, TypeId, u8), Outcome>,
}

#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    InProgress,
    Matched(usize),
    /// With the nearest variant, if there is one.
    Failed(Option<usize>),
}

/// What came of an attempt whose problems were set aside.
pub(crate) struct Trial<T> {
    pub(crate) value: Option<T>,
    pub(crate) problems: Vec<Error>,
    pub(crate) count: usize,
}

impl Context {
    #[inline]
    pub(crate) fn new(parser: &Parser) -> Self {
        Self {
            mode: parser.mode,
            conceals: false,
            is_shallow: false,
            is_trial: false,
            unpacked: 0,
            count: 0,
            max_problems: parser.max_problems,
            depth_left: parser.max_depth,
            max_depth: parser.max_depth,
            notes: None,
        }
    }

    #[inline]
    pub(crate) fn strict() -> Self {
        Self::new(&Parser::new())
    }

    #[inline]
    pub fn takes_aliases(&self) -> bool {
        self.mode != Mode::Exact
    }

    #[inline]
    pub(crate) fn mark(&self) -> usize {
        self.count
    }

    /// Puts `segment` in front of the path of each problem since `mark`.
    #[cold]
    pub(crate) fn locate(&mut self, mark: usize, segment: Segment<'_>) {
        let problems = self.notes().problems.iter_mut().skip(mark);
        problems.for_each(|error| error.path.prefix(segment));
    }

    #[cold]
    pub(crate) fn push(&mut self, error: Error) {
        if self.count < self.max_problems {
            self.notes().problems.push(error);
        }
        self.count += 1;
    }

    /// Takes over the problems of a user's check.
    pub(crate) fn absorb(&mut self, errors: Errors) {
        let omitted = errors.omitted();
        errors.into_iter().for_each(|error| self.push(error));
        if omitted > 0 {
            self.max_problems = self.max_problems.min(self.count);
            self.count += omitted;
        }
    }

    #[cold]
    pub(crate) fn report(&mut self, problem: Problem) {
        self.push(Error::of(problem));
    }

    #[cold]
    pub(crate) fn report_at(&mut self, key: &str, problem: Problem) {
        let mut error = Error::of(problem);
        if self.count < self.max_problems {
            error = error.at(key);
        }
        self.push(error);
    }

    #[inline]
    pub(crate) fn refuse<T>(&mut self, problem: Problem) -> Option<T> {
        self.report(problem);
        None
    }

    #[inline]
    pub(crate) fn mistyped<T>(&mut self, expected: &'static Type, found: Found) -> Option<T> {
        self.refuse(Problem::Mistyped(expected, found))
    }

    #[cold]
    pub(crate) fn echo(&self, json: &dyn Display) -> Found {
        self.reveal(|| Found::Plain(format_compact!("{json}")))
    }

    #[cold]
    pub(crate) fn echo_integer(&self, int: i128) -> Found {
        self.reveal(|| Found::Plain(int.to_compact_string()))
    }

    #[cold]
    pub(crate) fn echo_float(&self, float: f64) -> Found {
        self.echo(&Number::Float(float))
    }

    #[cold]
    pub(crate) fn echo_text(&self, text: &str) -> Found {
        self.reveal(|| Found::Text(echo::clip(&echo::mask_url_passwords(text))))
    }

    fn reveal(&self, found: impl FnOnce() -> Found) -> Found {
        if self.conceals {
            Found::Concealed
        } else {
            found()
        }
    }

    /// Runs `read` with nothing echoed, if `conceal` is set.
    #[inline]
    pub(crate) fn concealing<T>(&mut self, conceal: bool, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.conceals;
        self.conceals |= conceal;
        let value = read(self);
        self.conceals = outer;
        value
    }

    pub(crate) fn in_mode<T>(&mut self, mode: Mode, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.mode, mode);
        let value = read(self);
        self.mode = outer;
        value
    }

    /// Runs `read` on something other than the value at its path, such as the key, and starts
    /// each message with `subject` to say so.
    pub(crate) fn speaking_of<T>(&mut self, subject: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.count;
        let value = read(self);
        if self.count != mark {
            for error in self.notes().problems.iter_mut().skip(mark) {
                error.reword(format!("{subject} {}", error.message()));
            }
        }
        value
    }

    /// Runs `read` one level deeper, or ends the parse if that is too deep.
    #[inline]
    pub(super) fn nested<T, E: serde::de::Error>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.depth_left == 0 {
            self.notes().is_too_deep = true;
            return Err(E::custom(self.too_deep()));
        }
        self.depth_left -= 1;
        let value = read(self);
        self.depth_left += 1;
        value
    }

    #[cold]
    fn too_deep(&self) -> Error {
        let message = format!("must not nest more than {} levels deep", self.max_depth);
        Error::new(Code::Limit, message)
    }

    /// Runs `read` and hands back its problems instead of keeping them.
    pub(crate) fn trial<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Trial<T> {
        // Enough to tell which variant is nearest, whatever the user's limit.
        const KEPT: usize = 32;
        let kept = mem::take(&mut self.notes().problems);
        let outer = (self.count, self.max_problems, self.is_trial);
        (self.count, self.max_problems, self.is_trial) = (0, KEPT, true);
        let value = read(self);
        let count = self.count;
        (self.count, self.max_problems, self.is_trial) = outer;
        let problems = mem::replace(&mut self.notes().problems, kept);
        Trial {
            value,
            problems,
            count,
        }
    }

    pub(crate) fn outcome(&mut self, address: usize, union: TypeId) -> Option<Outcome> {
        let key = (address, union, self.mode as u8);
        self.notes().outcomes.get(&key).copied()
    }

    pub(crate) fn remember(&mut self, address: usize, union: TypeId, outcome: Outcome) {
        let key = (address, union, self.mode as u8);
        self.notes().outcomes.insert(key, outcome);
    }

    /// Runs `read` on a buffer that is about to be freed, whose addresses may then be reused.
    #[inline]
    pub(crate) fn on_temporary<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.notes.as_mut()).map(|notes| mem::take(&mut notes.outcomes));
        let value = read(self);
        if let Some(notes) = &mut self.notes {
            notes.outcomes = outer.unwrap_or_default();
        }
        value
    }

    fn notes(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }

    #[inline]
    pub(crate) fn conclude<T>(self, value: Option<T>, ty: &'static Type) -> Result<T, Errors> {
        match value {
            Some(value) if self.count == 0 => Ok(value),
            _ => Err(self.into_errors(ty)),
        }
    }

    #[cold]
    pub(crate) fn into_errors(mut self, ty: &'static Type) -> Errors {
        let problems = mem::take(&mut self.notes().problems);
        let omitted = self.count - problems.len();
        Errors::from_parts(problems, omitted).of(ty)
    }

    /// Ends a parse that could not go on. Earlier problems are dropped: they have no paths yet,
    /// and may only be symptoms of the fault.
    #[cold]
    pub(crate) fn abandon(mut self, cause: Error, ty: &'static Type) -> Errors {
        let is_too_deep = self.notes().is_too_deep;
        Errors::from(if is_too_deep { self.too_deep() } else { cause }).of(ty)
    }
}
