//! Finding the bytes that end a string or need an escape: a quote, a backslash or a control character.

/// Times a byte, it gives a word that has that byte in each place.
pub(super) const EVERY: u64 = u64::MAX / 255;

#[inline(always)]
pub(super) const fn is_special(byte: u8) -> bool {
    // Flipping bit 1 makes the quote 0x20 and keeps the control characters below it, so one test
    // finds both. With `||` there would be a branch, and the compiler could not test many at once.
    (byte ^ 0b10 <= 0x20) | (byte == b'\\')
}

/// The compiler makes a few vector instructions of this, with no `unsafe` from us.
#[inline(always)]
fn has_special<const N: usize>(block: &[u8; N]) -> bool {
    block
        .iter()
        .fold(false, |found, &byte| found | is_special(byte))
}

/// The place of the first quote, backslash or control character in a word.
#[inline(always)]
fn first_special(word: &[u8; 8]) -> Option<usize> {
    let word = u64::from_le_bytes(*word);
    // A byte that is less than what is taken from it gets its top bit set. The tests are those of
    // `is_special`.
    let quotes = (word ^ (EVERY * 0b10)).wrapping_sub(EVERY * 0x21);
    let backslashes = (word ^ (EVERY * b'\\' as u64)).wrapping_sub(EVERY);
    // A byte that had its top bit already is not ASCII. A borrow spoils only the bytes after a hit.
    let hits = (quotes | backslashes) & !word & (EVERY << 7);
    (hits != 0).then(|| hits.trailing_zeros() as usize / 8)
}

/// The place of the first quote, backslash or control character from `at` on, or else the length.
#[inline(always)]
pub(super) fn plain_end(bytes: &[u8], mut at: usize) -> usize {
    // Most strings end within two words, and a word tells where sooner than a vector does.
    for _ in 0..2 {
        let Some(word) = bytes
            .get(at..at.wrapping_add(8))
            .and_then(<[u8]>::first_chunk)
        else {
            break;
        };
        if let Some(place) = first_special(word) {
            return at + place;
        }
        at += 8;
    }
    long_plain_end(bytes, at)
}

#[inline(never)]
fn long_plain_end(bytes: &[u8], at: usize) -> usize {
    let mut rest = bytes.get(at..).unwrap_or_default();
    while let Some((block, after)) = rest.split_first_chunk::<16>()
        && !has_special(block)
    {
        rest = after;
    }
    while let Some((word, after)) = rest.split_first_chunk() {
        if let Some(place) = first_special(word) {
            return bytes.len() - rest.len() + place;
        }
        rest = after;
    }
    bytes.len() - rest.len() + rest.iter().take_while(|&&byte| !is_special(byte)).count()
}

/// Whether a text can be written as it is. The last block overlaps the one before it, so no byte
/// is looked at alone unless the text is short.
#[inline(always)]
pub(super) fn is_plain(bytes: &[u8]) -> bool {
    if let Some(last) = bytes.last_chunk::<16>() {
        return !(has_special(last) || bytes.as_chunks::<16>().0.iter().any(has_special));
    }
    if let (Some(first), Some(last)) = (bytes.first_chunk::<8>(), bytes.last_chunk::<8>()) {
        return !(has_special(first) | has_special(last));
    }
    if let (Some(first), Some(last)) = (bytes.first_chunk::<4>(), bytes.last_chunk::<4>()) {
        let both =
            u64::from(u32::from_le_bytes(*first)) << 32 | u64::from(u32::from_le_bytes(*last));
        return !has_special(&both.to_le_bytes());
    }
    !bytes.iter().any(|&byte| is_special(byte))
}
