//! Running the checks of constants as plain functions.

/// Each expression must be refused with a message that holds the text, or pass if there is none.
macro_rules! table {
    ($($check:expr => $text:literal,)*) => {$(
        let message = std::panic::catch_unwind(|| _ = $check).err().map(|panic| match panic.downcast::<String>() {
            Ok(text) => *text,
            Err(_) => unreachable!("a refusal is formatted"),
        });
        let is_right = message.as_ref().map_or($text.is_empty(), |message| !$text.is_empty() && message.contains($text));
        assert!(is_right, "{}: {message:?}", stringify!($check));
    )*};
}
pub(crate) use table;
