//! Shrinking a draft one part at a time, through values that the parser still takes.

use std::{fmt, iter};

use proptest::strategy::ValueTree;

use crate::dice::Dice;
use crate::draft::{Address, DraftValue, PartsForm, ValueDraft};
use crate::draw::Generator;
use crate::given::{Target, UserStrategy};
use crate::text;

type Drafts = Box<dyn Iterator<Item = ValueDraft>>;

/// A generated value, as proptest shrinks it.
pub struct Shrinker<V> {
    /// The simplest draft that is known to fail the test, and its value.
    best: (ValueDraft, V),
    /// The simpler draft that is being tested.
    trial: Option<(ValueDraft, V)>,
    /// The value of a draft, if it is one that the strategy may give.
    value_of: fn(&ValueDraft) -> Option<V>,
    strategies: Vec<(Target, UserStrategy)>,
    /// Each part of the best draft, and the index of the one that is being shrunk.
    addresses: Vec<Address>,
    index: usize,
    /// What is still to be tried for that part, once that has been worked out.
    untried: Option<Drafts>,
    /// Whether anything has shrunk in this pass, which may let an earlier part shrink in the next.
    has_shrunk: bool,
}

impl<V> Shrinker<V> {
    pub(crate) fn new(
        best: (ValueDraft, V),
        value_of: fn(&ValueDraft) -> Option<V>,
        strategies: &[(Target, UserStrategy)],
    ) -> Self {
        Self {
            addresses: best.0.addresses(),
            best,
            trial: None,
            value_of,
            strategies: strategies.to_vec(),
            index: 0,
            untried: None,
            has_shrunk: false,
        }
    }

    fn next_trial(&mut self) -> Option<(ValueDraft, V)> {
        loop {
            let Some(address) = self.addresses.get(self.index) else {
                if !std::mem::take(&mut self.has_shrunk) {
                    return None;
                }
                self.index = 0;
                continue;
            };
            let part = self.best.0.get(address);
            let untried = self
                .untried
                .get_or_insert_with(|| simpler(part, &self.strategies));
            for new in untried {
                let mut draft = self.best.0.clone();
                draft.set(address, new);
                if let Some(value) = (self.value_of)(&draft) {
                    return Some((draft, value));
                }
            }
            self.index += 1;
            self.untried = None;
        }
    }
}

impl<V: Clone + fmt::Debug> ValueTree for Shrinker<V> {
    type Value = V;

    fn current(&self) -> V {
        self.trial.as_ref().unwrap_or(&self.best).1.clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(failed) = self.trial.take() {
            self.addresses = failed.0.addresses();
            self.best = failed;
            self.untried = None;
            self.has_shrunk = true;
        }
        self.trial = self.next_trial();
        self.trial.is_some()
    }

    /// When nothing is left to try, the last move is back to the best value.
    fn complicate(&mut self) -> bool {
        let was_trying = self.trial.is_some();
        if was_trying {
            self.trial = self.next_trial();
        }
        was_trying
    }
}

impl<V: fmt::Debug> fmt::Debug for Shrinker<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Shrinker").field(&self.best.1).finish()
    }
}

/// What could stand in place of a part, with the greatest change first.
fn simpler(part: &ValueDraft, strategies: &[(Target, UserStrategy)]) -> Drafts {
    let shapes: Box<dyn Iterator<Item = DraftValue>> = match &part.shape {
        DraftValue::UserValue(given) => {
            let simpler = given.simpler().filter(|new| new.node != given.node);
            let drafts: Vec<_> = simpler
                .map(|new| part.with(DraftValue::UserValue(new)))
                .collect();
            return Box::new(drafts.into_iter());
        }
        DraftValue::Stepped(count) => Box::new(count.simpler().map(DraftValue::Stepped)),
        DraftValue::Float(float) => Box::new(float.simpler().map(DraftValue::Float)),
        DraftValue::Text(text) => Box::new(text::simpler(text).map(DraftValue::Text)),
        DraftValue::Parts(form @ (PartsForm::List | PartsForm::Map), parts) => {
            Box::new(shorter(*form, parts.clone()))
        }
        _ => Box::new(iter::empty()),
    };
    let generator = Generator::new(Dice::simplest(), strategies);
    let simplest = (!part.is_simplest).then(|| generator.simplest(&part.place).ok());
    let simplest = simplest.flatten().filter(|new| new.node() != part.node());
    let inner = of_own_type(part);
    let part = part.clone();
    let changed = shapes.map(move |shape| part.with(shape));
    Box::new(simplest.into_iter().chain(inner).chain(changed))
}

fn shorter(form: PartsForm, parts: Vec<ValueDraft>) -> impl Iterator<Item = DraftValue> {
    let width = if form == PartsForm::Map { 2 } else { 1 };
    text::runs(parts.len() / width).map(move |run| {
        let kept = [&parts[..run.start * width], &parts[run.end * width..]];
        DraftValue::Parts(form, kept.concat())
    })
}

/// The values of a part's own type inside it, such as the branches of a tree.
fn of_own_type(part: &ValueDraft) -> Vec<ValueDraft> {
    let Some(id) = part.place.ty.id() else {
        return Vec::new();
    };
    let inside = part.addresses().into_iter().skip(1);
    let inside = inside.map(|address| part.get(&address));
    let alike = inside.filter(|inner| inner.place.ty.id() == Some(id) && inner.node().is_some());
    alike.cloned().collect()
}
