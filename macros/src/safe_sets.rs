//! The sets of text that `safe_as(..)` can name.

pub struct SafeSet {
    /// Its name in `safe_as(..)`.
    pub name: &'static str,
    /// Its trait in `typefence::safe`.
    pub trait_name: &'static str,
    pub regex: &'static str,
    /// What an error calls a member.
    pub noun: &'static str,
    /// The regex in words. It follows the noun.
    pub rule: &'static str,
}

pub const SAFE_SETS: &[SafeSet] = &[PATH_SEGMENT, URL_SEGMENT, SHELL_WORD, HEADER_VALUE];

/// A POSIX file name has no `/` or NUL. Windows also reserves the other characters here, of which
/// `:` names a drive or a stream, and drops the dots and spaces that end a name (Microsoft, "Naming
/// Files, Paths, and Namespaces"). That last rule keeps out `.` and `..` too.
const PATH_SEGMENT: SafeSet = SafeSet {
    name: "path_segment",
    trait_name: "PathSegment",
    regex: r#"(?=[^]*[^. ]$)[^\x00-\x1F/\\:*?"<>|]+"#,
    noun: "a path segment",
    rule: r#"is not empty, does not end in a dot or a space, and has no control character or any of / \ : * ? " < > |"#,
};

/// The unreserved characters of RFC 3986, section 2.3, less the dot segments of section 3.3. A
/// path allows a few more, but `:` can end a scheme, and `&`, `=` and `+` mean something in a query.
const URL_SEGMENT: SafeSet = SafeSet {
    name: "url_segment",
    trait_name: "UrlSegment",
    regex: r"(?!\.\.?$)[A-Za-z0-9._~-]+",
    noun: "a URL segment",
    rule: r#"is not empty, is not "." or "..", and has only ASCII letters, digits and - . _ ~"#,
};

/// None of these must or may need quoting by section 2.2 of the POSIX Shell Command Language,
/// outside a bracket expression. Past ASCII, what splits words depends on the locale. A leading `-`
/// would make an option.
const SHELL_WORD: SafeSet = SafeSet {
    name: "shell_word",
    trait_name: "ShellWord",
    regex: r"(?!-)[A-Za-z0-9_./:@+-]+",
    noun: "a shell word",
    rule: "is not empty, does not start with -, and has only ASCII letters, digits and _ . / : @ + -",
};

/// The `field-value` of RFC 9110, section 5.5, without the obsolete bytes past ASCII.
const HEADER_VALUE: SafeSet = SafeSet {
    name: "header_value",
    trait_name: "HeaderValue",
    regex: r"(?:[!-~](?:[ \t!-~]*[!-~])?)?",
    noun: "a header value",
    rule: "has only visible ASCII characters, and spaces or tabs between them",
};
