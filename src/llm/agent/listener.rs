//! Tells the caller how a run is going.

use super::allow::{self, Allowed};
use super::extract::ReplyReader;
use super::{Event, partial};
use crate::Boundary;
use crate::tree::Tree;

pub(super) type OnEvent<'a> = dyn FnMut(Event<'_>) + Send + 'a;

pub(super) struct Listener<'e, 'f, 'p> {
    pub on_event: Option<&'e mut OnEvent<'f>>,
    pub partials: Option<Partials<'p>>,
}

impl Listener<'_, '_, '_> {
    pub fn wants_pieces(&self) -> bool {
        self.on_event.is_some() || self.partials.is_some()
    }

    pub fn emit(&mut self, event: Event<'_>) {
        if let Some(on_event) = &mut self.on_event {
            on_event(event);
        }
    }

    pub fn on_piece(&mut self, piece: &str, reader: &ReplyReader<'_>, allowed: &[Allowed]) {
        self.emit(Event::Text(piece));
        if let Some(partials) = &mut self.partials {
            partials.text.push_str(piece);
            if partials.is_due() {
                partials.show(reader, allowed);
            }
        }
    }

    pub fn end_reply(&mut self, reader: &ReplyReader<'_>, allowed: &[Allowed]) {
        if let Some(partials) = &mut self.partials {
            partials.show(reader, allowed);
            partials.text.clear();
            partials.read = 0;
            partials.shown = None;
        }
    }
}

/// Parses the text so far, and delivers its value unless that equals the last one shown, which is
/// the last argument.
type Deliver<'a> = dyn FnMut(&ReplyReader<'_>, &[Allowed], &str, &mut Option<Tree>) + Send + 'a;

/// The partial values of the reply that is coming.
pub(super) struct Partials<'a> {
    deliver: Box<Deliver<'a>>,
    text: String,
    /// How long the text was when it was last read.
    read: usize,
    shown: Option<Tree>,
}

impl<'a> Partials<'a> {
    pub fn new<P: Boundary>(mut on_partial: impl FnMut(P) + Send + 'a) -> Self {
        Self {
            deliver: Box::new(move |reader, allowed, text, shown| {
                let check = |value: &P| allow::check(allowed, value);
                if let Some((value, tree)) = partial::read(reader, text, check)
                    && shown.as_ref() != Some(&tree)
                {
                    *shown = Some(tree);
                    on_partial(value);
                }
            }),
            text: String::new(),
            read: 0,
            shown: None,
        }
    }

    /// Each value is built anew, which for every piece would take quadratic time. So a long reply
    /// has to grow by a share of its length first, which makes the total linear.
    fn is_due(&self) -> bool {
        const SHORT: usize = 2048;
        const SHARE: usize = 64;

        self.text.len() - self.read > self.read.saturating_sub(SHORT) / SHARE
    }

    fn show(&mut self, reader: &ReplyReader<'_>, allowed: &[Allowed]) {
        self.read = self.text.len();
        (self.deliver)(reader, allowed, &self.text, &mut self.shown);
    }
}
