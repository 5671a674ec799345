//! Our JSON reader and writer against serde_json. The fuzzer shares this file.

use typefence::serde_json::{self, Deserializer};
use typefence::tree::{Node, Tree};
use typefence::{Boundary, Code, Errors, Mode, Parser};

/// All that a caller can see of a result. `Debug` tells -0.0 from 0.0, where `==` does not.
fn seen<T: Boundary>(result: Result<T, Errors>) -> String {
    match result {
        Ok(value) => format!("{:?}", Tree::exposed(&value).map(Tree::into_json)),
        Err(errors) => format!(
            "{errors} {:?}",
            Vec::from_iter(errors.iter().map(|error| (error.code(), error.params())))
        ),
    }
}

/// The value, or the place and the kind of each problem.
fn verdict<T: Boundary>(result: &Result<T, Errors>) -> Result<&T, Vec<(String, Code)>> {
    result.as_ref().map_err(|errors| {
        let all = errors.iter();
        all.map(|error| (error.path().to_string(), error.code()))
            .collect()
    })
}

/// Whether a number is read by its digits: one that a float may round, or any that may become text.
fn needs_digits(tree: &Tree, mode: Mode) -> bool {
    match tree.node() {
        Node::Digits(digits) => {
            mode == Mode::Lenient || digits.len() > 15 || digits.parse() == Ok(0.0)
        }
        Node::List(items) => items.iter().any(|item| needs_digits(item, mode)),
        Node::Object(entries) => entries.iter().any(|(_, value)| needs_digits(value, mode)),
        _ => false,
    }
}

/// Checks that the text reads alike in every mode, and says whether it is JSON.
pub fn reads_alike<T: Boundary>(text: &str) -> bool {
    let read = serde_json::from_str::<Tree>(text);
    // serde_json refuses half of a surrogate pair even where we pass over it.
    if (read.as_ref()).is_err_and(|error| error.to_string().contains("hex escape")) {
        return false;
    }
    let Ok(tree) = read else {
        let errors = Parser::new().max_depth(127).json::<T>(text).unwrap_err();
        let last = errors.iter().last().unwrap();
        let is_malformed = [Code::Syntax, Code::Truncated, Code::Limit].contains(&last.code());
        assert!(
            is_malformed || last.params()["kind"] == "reserved_key",
            "{text} gave {errors}"
        );
        assert!(!last.to_string().contains("unreadable"), "{text}");
        return false;
    };
    for mode in [Mode::Exact, Mode::Strict, Mode::Lenient, Mode::Text] {
        let parser = Parser::new().mode(mode);
        let ours = parser.json::<T>(text);
        // serde_json hands over a float, so only our own buffer has the digits to compare with.
        let exact = parser.json_tree(text).unwrap();
        if needs_digits(&exact, mode) && verdict(&ours) == verdict(&parser.tree(&exact)) {
            continue;
        }
        let theirs = match mode {
            // Through serde, this mode takes an object for the pairs of a query.
            Mode::Text => parser.tree::<T>(&tree),
            _ => parser.deserializer(&mut Deserializer::from_str(text)),
        };
        assert_eq!(seen(ours), seen(theirs), "{text} in {mode:?}");
    }
    if let Ok(value) = T::from_json(text) {
        let theirs = serde_json::to_string(&typefence::Lenient(value.clone())).unwrap();
        assert_eq!(value.to_json().unwrap(), theirs);
    }
    true
}
