//! The manual, which starts with the [`guide`]. It exists only in the documentation.
//!
//! The [front page](crate#docs) groups these pages by task.

// Each page is a file in `docs/`. Pages link to each other by reference, as `[text][label]`, and
// define their labels at the end for readers of the repository. Markdown takes the first
// definition of a label, so `manual_links.md` goes first and points the same labels at modules.

/// Every page is always rendered. Its examples are tested if the features after its name are on.
macro_rules! pages {
    ($($name:ident $($feature:literal)*,)*) => {$(
        #[cfg(any(not(doctest), all($(feature = $feature),*)))]
        #[doc = include_str!("manual_links.md")]
        #[doc = include_str!(concat!("../docs/", stringify!($name), ".md"))]
        pub mod $name {}
    )*};
}

pages! {
    adapters,
    agents "agent",
    architecture,
    axum "axum",
    codecs "jiff",
    contracts "compat",
    errors,
    extending,
    formats "full",
    guide "axum" "settings",
    migrating,
    options,
    parsing,
    partial,
    patterns,
    performance,
    providers "openai",
    rules,
    schemas,
    settings "settings",
    sqlite "sqlite",
    tools "agent",
    translating,
    troubleshooting,
    types "full",
}
