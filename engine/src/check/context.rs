//! The state of one pass over an input.

use std::any::TypeId;
use std::mem;

use super::Mode;
use super::outcomes::{Outcomes, OutcomesByEnum};
use crate::json::KeyFilter;
use crate::model::{Broken, Constraint, Constraints, Record, Type};
use crate::problem::{Cause, Found, Problem, Problems, Segment, Subject};
use crate::serde_format::SerdeFormat;

/// How much a pass forgives, and how far it goes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub mode: Mode,
    pub max_problems: usize,
    pub max_depth: usize,
    /// Whether an object is refused if all its keys are ignored.
    pub requires_known_key: bool,
}

impl Limits {
    pub const DEFAULT: Self = Self {
        mode: Mode::Strict,
        max_problems: 100,
        max_depth: 128,
        requires_known_key: false,
    };
}

/// The state of one parse: its mode, its limits and the problems so far.
///
/// No path is tracked on the way in. A container takes a `mark` before each child,
/// and only when the child fails does it `locate` the new problems.
pub struct Context {
    pub mode: Mode,
    /// Whether messages must not show what was sent.
    pub(crate) conceals: bool,
    /// Whether commas separate the items of a list that comes as text, if that is declared.
    pub(crate) split: Option<bool>,
    /// Whether untagged unions are passed over, during the first trial of an outer one.
    pub(crate) is_shallow: bool,
    /// Whether a variant is only being tried, so that its problems will be counted and dropped.
    pub(crate) is_trial: bool,
    /// Whether another variant may read the value in hand again, if the one on trial fails.
    pub(crate) has_rival: bool,
    /// How many variants have been tried in vain, which tells what a search has cost.
    pub(crate) lost_trials: usize,
    /// How many strings deep the current value is, where JSON was sent inside a string.
    pub(crate) unpacked: u8,
    /// The format that the input is in.
    pub(crate) format: SerdeFormat,
    /// The record that owns the current object. It is set only if the record has `rest` or a
    /// flattened enum, which must know the keys that its other fields take.
    pub(crate) record: &'static Record,
    /// The variant of that record's flattened enum, where the enum is read straight from JSON text.
    pub(crate) variant: &'static Record,
    /// Whether the value in hand is inside a partial type, and so may name no `read_only` field.
    pub(crate) is_change: bool,
    pub(crate) requires_known_key: bool,
    /// How many keys no field has taken.
    pub(crate) ignored_keys: usize,
    /// The keys that were ignored, or taken by `rest` or a flattened field, during a trial.
    pub(crate) stray_keys: KeyFilter,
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
    problems: Vec<Problem>,
    /// Why the pass stopped, if that was our own doing and not the format's.
    fatal: Option<Problem>,
    outcomes: OutcomesByEnum,
}

/// What [`Context::open`] saves, and [`Context::close`] restores.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    pub(crate) mark: usize,
    pub(crate) concealed: bool,
    split: Option<bool>,
}

/// The result of trying a variant. Its problems are here, and not in the context.
pub(crate) struct Trial<T> {
    pub(crate) value: Option<T>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) count: usize,
    pub(crate) ignored_keys: usize,
}

impl<T> Trial<T> {
    pub(crate) fn fits(&self) -> bool {
        self.count == 0 && self.value.is_some()
    }
}

impl Context {
    #[inline]
    pub const fn new(limits: Limits) -> Self {
        Self {
            mode: limits.mode,
            conceals: false,
            split: None,
            is_shallow: false,
            is_trial: false,
            has_rival: false,
            lost_trials: 0,
            unpacked: 0,
            format: SerdeFormat::Json,
            record: &Record::PLAIN,
            variant: &Record::PLAIN,
            is_change: false,
            requires_known_key: limits.requires_known_key,
            ignored_keys: 0,
            stray_keys: KeyFilter::EMPTY,
            count: 0,
            max_problems: limits.max_problems,
            depth_left: limits.max_depth,
            max_depth: limits.max_depth,
            notes: None,
        }
    }

    #[inline]
    pub const fn strict() -> Self {
        Self::new(Limits::DEFAULT)
    }

    #[inline]
    pub fn takes_aliases(&self) -> bool {
        self.mode != Mode::Exact
    }

    /// Whether a string may stand for a value of another type.
    #[inline(always)]
    pub(crate) fn forgives(&self) -> bool {
        matches!(self.mode, Mode::Lenient | Mode::Text)
    }

    #[inline]
    pub fn mark(&self) -> usize {
        self.count
    }

    /// Puts `segment` in front of the path of each problem since `mark`.
    #[cold]
    pub(crate) fn locate(&mut self, mark: usize, segment: Segment<'_>) {
        let problems = self.notes().problems.iter_mut().skip(mark);
        problems.for_each(|problem| problem.move_into(segment));
    }

    /// Does what `locate` does for a field's key, which needs no masking.
    #[cold]
    pub(crate) fn locate_field(&mut self, mark: usize, key: &str) {
        let problems = self.notes().problems.iter_mut().skip(mark);
        problems.for_each(|problem| problem.path.prefix(Segment::Key(key)));
    }

    #[cold]
    pub fn push(&mut self, mut problem: Problem) {
        if self.count < self.max_problems {
            if self.conceals {
                problem.conceal();
            }
            self.notes().problems.push(problem);
        }
        self.count += 1;
    }

    /// How many more problems will be kept.
    pub(crate) fn room_for_problems(&self) -> usize {
        self.max_problems.saturating_sub(self.count)
    }

    /// Takes over the problems of a user's function.
    pub(crate) fn absorb(&mut self, problems: Problems) {
        problems
            .kept
            .into_iter()
            .for_each(|problem| self.push(problem));
        if problems.omitted > 0 {
            // A mark is an index into the kept problems, so none can be kept after a gap.
            self.max_problems = self.max_problems.min(self.count);
            self.count += problems.omitted;
        }
    }

    #[cold]
    pub fn report(&mut self, cause: Cause, found: Found) {
        self.push(Problem::new(cause, found));
    }

    #[cold]
    pub(crate) fn report_at(&mut self, key: &str, problem: impl Into<Problem>) {
        let mut problem = problem.into();
        if self.count < self.max_problems {
            problem.move_into(Segment::Key(key));
        }
        self.push(problem);
    }

    #[cold]
    pub(crate) fn report_broken(
        &mut self,
        mut broken: Broken,
        constraints: &'static Constraints,
        found: impl Fn(Constraint) -> Found,
    ) {
        while let Some(constraint) = broken.pop() {
            self.report(Cause::Broken(constraint, constraints), found(constraint));
        }
    }

    /// Reports a problem, and gives the `None` that stands for the refused value.
    #[inline]
    pub fn refuse<T>(&mut self, cause: Cause, found: Found) -> Option<T> {
        self.report(cause, found);
        None
    }

    #[inline]
    pub(crate) fn wrong_type<T>(&mut self, expected: &'static Type, found: Found) -> Option<T> {
        self.refuse(Cause::WrongType(expected), found)
    }

    /// Starts on the value of a field or a newtype. Their constraints are constants, so this and
    /// [`close`](Self::close) fold away unless the user asked for what they do.
    #[inline(always)]
    pub(crate) fn open(&mut self, constraints: &Constraints) -> Scope {
        let scope = Scope {
            mark: self.count,
            concealed: self.conceals,
            split: self.split,
        };
        if constraints.sensitive {
            self.conceals = true;
        }
        // A field's `split = false` holds whatever its newtype says.
        if constraints.split.is_some() && self.split != Some(false) {
            self.split = constraints.split;
        }
        scope
    }

    #[inline(always)]
    pub(crate) fn close(&mut self, scope: Scope, constraints: &Constraints) {
        if constraints.needs_scope {
            self.apply_options(scope, constraints);
        }
    }

    #[inline(never)]
    fn apply_options(&mut self, scope: Scope, constraints: &Constraints) {
        self.conceals = scope.concealed;
        self.split = scope.split;
        if self.count != scope.mark {
            let problems = self.notes().problems.iter_mut().skip(scope.mark);
            problems.for_each(|problem| problem.apply_options(constraints));
        }
    }

    /// Runs `read` with nothing echoed, if `conceal` is set.
    #[inline]
    pub fn concealing<T>(&mut self, conceal: bool, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.conceals;
        self.conceals |= conceal;
        let value = read(self);
        self.conceals = outer;
        value
    }

    pub fn in_mode<T>(&mut self, mode: Mode, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.mode, mode);
        let value = read(self);
        self.mode = outer;
        value
    }

    /// Runs `read` on something other than the value at its path, such as the key.
    #[inline]
    pub(crate) fn about<T>(&mut self, subject: Subject, read: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.count;
        let value = read(self);
        if self.count != mark {
            for problem in self.notes().problems.iter_mut().skip(mark) {
                problem.details_mut().subjects.push(subject);
            }
        }
        value
    }

    /// Runs `read` one level deeper, or ends the pass if that is too deep.
    #[inline]
    pub(crate) fn nested<T, E: serde::de::Error>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.depth_left == 0 {
            return Err(self.stop(Cause::TooDeep(self.max_depth)));
        }
        self.depth_left -= 1;
        let value = read(self);
        self.depth_left += 1;
        value
    }

    /// Checks a value built in Rust that the wire holds one level deeper.
    #[inline]
    pub(crate) fn inside<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.depth_left;
        self.depth_left = outer.saturating_sub(1);
        let value = check(self);
        self.depth_left = outer;
        value
    }

    /// How many more levels may nest, and the cause to report for a value that needs more.
    pub(crate) fn depth_left(&self) -> (usize, Cause) {
        (self.depth_left, Cause::TooDeep(self.max_depth))
    }

    /// Ends the pass. Only the format's own error can unwind it, so this makes one, and whoever
    /// began the pass swaps it for the problem that [`take_fatal`](Self::take_fatal) gives.
    #[cold]
    pub(crate) fn stop<E: serde::de::Error>(&mut self, cause: Cause) -> E {
        let error = E::custom(cause.code());
        self.notes().fatal = Some(cause.into());
        error
    }

    /// Notes why the format's own error ends the pass, unless there is a reason already.
    #[cold]
    pub(crate) fn explain(&mut self, cause: Cause) {
        self.notes().fatal.get_or_insert_with(|| cause.into());
    }

    pub fn take_fatal(&mut self) -> Option<Problem> {
        self.notes.as_mut()?.fatal.take()
    }

    /// Runs `read` and hands back its problems instead of keeping them. It counts them all, and
    /// records the first `kept`, whatever the user's limit.
    #[inline]
    pub(crate) fn trial<T>(
        &mut self,
        kept: usize,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Trial<T> {
        let mut problems = Vec::new();
        self.swap_problems(&mut problems);
        let outer_count = mem::take(&mut self.count);
        let outer_max = mem::replace(&mut self.max_problems, kept);
        let was_trial = mem::replace(&mut self.is_trial, true);
        let ignored_before = mem::take(&mut self.ignored_keys);
        let value = read(self);
        let count = mem::replace(&mut self.count, outer_count);
        let ignored_keys = mem::replace(&mut self.ignored_keys, ignored_before);
        self.max_problems = outer_max;
        self.is_trial = was_trial;
        self.swap_problems(&mut problems);
        Trial {
            value,
            problems,
            count,
            ignored_keys,
        }
    }

    #[inline]
    fn swap_problems(&mut self, problems: &mut Vec<Problem>) {
        if let Some(notes) = &mut self.notes {
            mem::swap(&mut notes.problems, problems);
        }
    }

    /// What has been remembered of this enum in this mode.
    #[inline]
    pub(crate) fn outcomes(&self, union: TypeId) -> Option<&Outcomes> {
        self.notes.as_ref()?.outcomes.get(union, self.mode)
    }

    pub(crate) fn outcomes_mut(&mut self, union: TypeId) -> &mut Outcomes {
        let mode = self.mode;
        self.notes().outcomes.get_or_insert(union, mode)
    }

    /// Runs `read` on a buffer that is about to be freed. Outcomes are remembered by address, and a
    /// later buffer may reuse these, so what `read` remembers is dropped.
    #[inline]
    pub(crate) fn with_temporary_buffer<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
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
    pub fn finish<T>(self, value: Option<T>) -> Result<T, Problems> {
        match value {
            Some(value) if self.count == 0 => Ok(value),
            _ => Err(self.into_problems()),
        }
    }

    #[cold]
    pub fn into_problems(mut self) -> Problems {
        let kept = mem::take(&mut self.notes().problems);
        let omitted = self.count - kept.len();
        Problems { kept, omitted }
    }
}
