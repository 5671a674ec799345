//! Each refusal says what is wrong, then the fix.

use super::regex::compile;

#[track_caller]
fn refuses(source: &str, problem: &str, fix: &str) {
    let Err(error) = compile(source) else {
        panic!("{source} compiled");
    };
    let (said_problem, said_fix) = error.split_once("; ").unwrap();
    assert!(
        said_problem.contains(problem) && said_fix.contains(fix),
        "{error}"
    );
    assert!(!error.starts_with(char::is_uppercase), "{error}");
}

#[test]
fn what_an_automaton_cannot_do() {
    for source in ["(?<=a)b", "(?<!a)b"] {
        refuses(source, "lookbehind", "`check` function");
    }
    for source in [r"(a)\1", r"(?<n>a)\k<n>", "(?P<n>a)(?P=n)"] {
        refuses(source, "backreferences", "`check` function");
    }
    refuses(r"\ba", r"word boundary `\b`", "remove it");
    refuses(r"a\B", r"word boundary `\B`", "remove it");
}

#[test]
fn a_lookahead_that_is_not_at_the_start() {
    for source in [
        "a(?=b)b",
        "((?!a).)*",
        "(?=a)*a",
        "(?=(?!b)a)a",
        "((?=a).)b",
        "a|b(?!c)",
        "a?(?=b)b",
    ] {
        refuses(source, "only at the start", "`check` function");
    }
    refuses("(?=a", "`(` is never closed", "add `)`");
    refuses("(?=a)b", "matches nothing", "the whole text");
    refuses(r"^(?=.*\d)", "matches nothing", "the whole text");
}

#[test]
fn what_dialects_read_differently() {
    for source in [
        "a(?i)b",
        "(?i:a)",
        "(?i)(?i)a",
        "(?is)a",
        "(?-i)a",
        "a|(?i)b",
    ] {
        refuses(source, "one `(?i)` at the start", "`[a-zA-Z]`");
    }
    refuses("(?s:.)", "no inline flags", r"`[\s\S]`");
    refuses("(?x)a", "no inline flags", "without them");
    refuses("[[:alpha:]]", "no POSIX class `[:alpha:]`", "`[A-Za-z]`");
    refuses(
        "[:punct:]",
        "no POSIX class `[:punct:]`",
        "list its characters",
    );
    refuses("[a-z&&[^b]]", "no class operation `&&`", r"`\&`");
    refuses(r"[\w--a]", "no class operation `--`", r"`\-`");
    refuses("[a~~b]", "no class operation `~~`", r"`\~`");
    refuses("[a[b]]", "cannot be nested", r"`\[`");
    refuses("[]a]", "matches nothing", r"`\]`");
    refuses("[^]a]", "`]` closes nothing", r"`\]`");
    refuses(r"\<a", "word boundary", "write `<`");
    refuses(r"a\Z", "differs between dialects", "`$`");
    refuses(r"\012", "octal", r"`\x1B`");
    refuses("a{,3}", "no minimum", "`{0,3}`");
    refuses("a++", "follows another quantifier", "remove it");
}

#[test]
fn malformed_structure() {
    refuses("(a", "`(` is never closed", "add `)`");
    refuses("a)", "`)` closes no group", r"`\)`");
    refuses("[a", "`[` is never closed", "add `]`");
    refuses("[a-", "`[` is never closed", "add `]`");
    refuses("a}", "`}` closes nothing", r"`\}`");
    refuses("a{x}", "`{` starts no count", r"`\{`");
    refuses("a{3,2}", "counts backwards", "`{2,3}`");
    refuses("*a", "nothing to repeat", r"`\*`");
    refuses("^+", "nothing to repeat", r"`\+`");
    refuses("(?>a)", "no known group", "`(?:..)`");
    refuses("(?<a b>c)", "name is malformed", "`(?<name>..)`");
    refuses("[z-a]", "`z-a` runs backwards", "swap its ends");
    refuses(r"[\w-.]", r"`\w-.` has a class at one end", r"`\-`");
}

#[test]
fn malformed_escapes() {
    refuses(r"a\", "ends in a backslash", r"`\\`");
    refuses(r"\q", r"`\q` is not a known escape", "remove the backslash");
    refuses(r"\c1", "needs a letter", r"`\cJ`");
    refuses(r"\x4", r"`\x` is malformed", "2 hexadecimal digits");
    refuses(r"\u{41", r"`\u` is malformed", "4 hexadecimal digits");
    refuses(
        r"\uD800",
        r"`\uD800` is not a character",
        "whole code point",
    );
    refuses(r"\u{110000}", "is not a character", "whole code point");
    refuses(r"\p{L", "needs a name in braces", r"`\p{L}`");
    for name in ["", "Klingon", "Hyphen", "Age=6.0", "gc=Greek", "sc!=Greek"] {
        refuses(
            &format!(r"\p{{{name}}}"),
            "not a supported Unicode property",
            r"`\p{Lu}`",
        );
    }
}

#[test]
fn what_matches_nothing() {
    refuses("a$b", "matches nothing", r"`\$`");
    refuses("a^b", "matches nothing", r"`\^`");
    refuses(r"[^\s\S]", "matches nothing", "list its characters");
    refuses(r"\P{Any}", "matches nothing", "remove it");
}

#[test]
fn what_is_too_big() {
    for source in [
        "[ab]*a[ab]{30}",
        "(a?){5000}",
        "(((){9999}){9999}){9999}",
        "a{99999999999999999999}",
        "(abcdefghijklmnopqrstuvwxyz){200}",
        &r"\p{L}".repeat(1000),
        &"a".repeat(1_000_000),
        &(('a'..='z')
            .map(|c| format!("(?=.*{c})"))
            .collect::<String>()
            + ".*"),
        &format!("{}({}(?=a)a)", "(?=a)".repeat(2000), "a|".repeat(5000)),
        &format!("(?i){}", r"[\0-\u{10FFFF}]".repeat(1000)),
    ] {
        refuses(source, "too big", "`max_length`");
    }
}

#[test]
fn deep_nesting() {
    let nested = |depth| format!("{}a{}", "(b|c".repeat(depth), ")?".repeat(depth));
    assert!(compile(&nested(50)).is_ok());
    refuses(&nested(51), "nested more than 50 deep", "remove");
    refuses(&"(".repeat(30_000), "nested more than 50 deep", "remove");
}
