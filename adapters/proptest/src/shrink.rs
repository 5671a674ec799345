//! Shrinking a draft one part at a time, through values that the parser still takes.

use std::{fmt, iter};

use proptest::strategy::ValueTree;

use crate::dice::Dice;
use crate::draft::{Address, Draft, Form, Shape};
use crate::draw::Drawer;
use crate::given::{Source, Target};
use crate::text;

type Drafts = Box<dyn Iterator<Item = Draft>>;

/// A generated value, as proptest shrinks it.
pub struct Shrinker<V> {
    /// The simplest draft that is known to fail the test, and its value.
    best: (Draft, V),
    /// The simpler draft that is being tested.
    trial: Option<(Draft, V)>,
    /// The value of a draft, if it is one that the strategy may give.
    value_of: fn(&Draft) -> Option<V>,
    sources: Vec<(Target, Source)>,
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
        best: (Draft, V),
        value_of: fn(&Draft) -> Option<V>,
        sources: &[(Target, Source)],
    ) -> Self {
        Self {
            addresses: best.0.addresses(),
            best,
            trial: None,
            value_of,
            sources: sources.to_vec(),
            index: 0,
            untried: None,
            has_shrunk: false,
        }
    }

    fn next_trial(&mut self) -> Option<(Draft, V)> {
        loop {
            let Some(address) = self.addresses.get(self.index) else {
                if !std::mem::take(&mut self.has_shrunk) {
                    return None;
                }
                self.index = 0;
                continue;
            };
            let part = self.best.0.get(address);
            let untried = (self.untried).get_or_insert_with(|| simpler(part, &self.sources));
            for new in untried {
                let mut draft = self.best.0.clone();
                draft.set(address, new);
                if let Some(value) = (self.value_of)(&draft) {
                    return Some((draft, value));
                }
            }
            self.index = self.index + 1;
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
fn simpler(part: &Draft, sources: &[(Target, Source)]) -> Drafts {
    let shapes: Box<dyn Iterator<Item = Shape>> = match &part.shape {
        Shape::Given(given) => {
            let simpler = given.simpler().filter(|new| new.node != given.node);
            let drafts: Vec<_> = simpler.map(|new| part.with(Shape::Given(new))).collect();
            return Box::new(drafts.into_iter());
        }
        Shape::Count(count) => Box::new(count.simpler().map(Shape::Count)),
        Shape::Float(float) => Box::new(float.simpler().map(Shape::Float)),
        Shape::Text(text) => Box::new(text::simpler(text).map(Shape::Text)),
        Shape::Parts(form @ (Form::List | Form::Map), parts) => {
            Box::new(shorter(*form, parts.clone()))
        }
        _ => Box::new(iter::empty()),
    };
    let drawer = Drawer::new(Dice::simplest(), sources);
    let simplest = (!part.is_simplest).then(|| drawer.simplest(&part.place).ok());
    let simplest = simplest.flatten().filter(|new| new.node() != part.node());
    let inner = of_own_type(part);
    let part = part.clone();
    let changed = shapes.map(move |shape| part.with(shape));
    Box::new(simplest.into_iter().chain(inner).chain(changed))
}

fn shorter(form: Form, parts: Vec<Draft>) -> impl Iterator<Item = Shape> {
    let width = if form == Form::Map { 2 } else { 1 };
    text::runs(parts.len() / width).map(move |run| {
        let kept = [&parts[..run.start * width], &parts[run.end * width..]];
        Shape::Parts(form, kept.concat())
    })
}

/// The values of a part's own type inside it, such as the branches of a tree.
fn of_own_type(part: &Draft) -> Vec<Draft> {
    let Some(id) = part.place.ty.id() else {
        return Vec::new();
    };
    let inside = part.addresses().into_iter().skip(1);
    let inside = inside.map(|address| part.get(&address));
    let alike = inside.filter(|inner| inner.place.ty.id() == Some(id) && inner.node().is_some());
    alike.cloned().collect()
}
