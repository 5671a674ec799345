//! The words for true and false in the forgiving modes.

use crate::check::Mode;

pub(crate) fn read(text: &str, mode: Mode) -> Option<bool> {
    const SPELLINGS: [(&str, &str); 4] =
        [("true", "false"), ("1", "0"), ("yes", "no"), ("on", "off")];
    let spellings = if mode == Mode::Text {
        &SPELLINGS[..]
    } else {
        &SPELLINGS[..1]
    };
    spellings.iter().find_map(|(yes, no)| {
        let is_yes = text.eq_ignore_ascii_case(yes);
        (is_yes || text.eq_ignore_ascii_case(no)).then_some(is_yes)
    })
}
