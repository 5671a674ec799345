//! Carrying problems through other code that keeps only their text.
//!
//! A serde type or a codec may hold a declared type. serde turns that type's errors into a string,
//! and a codec's error is only `Display`. So while such code runs, errors that are displayed leave
//! their problems with the thread, and the caller takes them if it gets the same text back.

use std::cell::Cell;
use std::fmt::Display;

use super::Problems;
use crate::serde_format;

thread_local! {
    /// Whether [`listen`] is running.
    static IS_LISTENING: Cell<bool> = const { Cell::new(false) };
    static OFFER: Cell<Option<Box<Offer>>> = const { Cell::new(None) };
}

struct Offer {
    text: String,
    problems: Problems,
    /// Whether the paths start where the caller can tell, and not at some unknown depth below.
    is_placed: bool,
}

/// Runs other code. If that fails, [`take`] must follow.
#[inline]
pub(crate) fn listen<T, E>(run: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    let was_listening = IS_LISTENING.replace(true);
    let result = run();
    IS_LISTENING.set(was_listening);
    if result.is_ok() {
        OFFER.take();
    }
    result
}

/// Leaves the problems that `shown` puts in words, if anyone is listening.
pub fn offer(shown: &dyn Display, problems: impl FnOnce() -> Problems) {
    // Displaying it here must not lead to another offer.
    if IS_LISTENING.replace(false) {
        OFFER.set(Some(Box::new(Offer {
            text: shown.to_string(),
            problems: problems(),
            is_placed: true,
        })));
        IS_LISTENING.set(true);
    }
}

/// Says which deserializer the last offer was read from. Only ours tracks the path to a value: a
/// buffer of serde's, as under `flatten` or `tag`, does not.
#[inline]
pub fn note_source<D>() {
    if !serde_format::tracks_path::<D>() {
        mark_unplaced();
    }
}

#[cold]
fn mark_unplaced() {
    if IS_LISTENING.get() {
        let offer = OFFER.take();
        OFFER.set(offer.map(|offer| {
            Box::new(Offer {
                is_placed: false,
                ..*offer
            })
        }));
    }
}

/// The problems that `message` was made from, if it was. With `conceal`, they show nothing of the
/// input.
#[cold]
pub(crate) fn take(message: &str, conceal: bool) -> Option<Problems> {
    let mut offer = OFFER.take().filter(|offer| message.contains(&offer.text))?;
    for problem in &mut offer.problems.kept {
        if conceal {
            problem.withhold();
        }
        if !offer.is_placed {
            problem.move_path_to_note();
        }
    }
    Some(offer.problems)
}
