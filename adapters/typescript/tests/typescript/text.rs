//! What a module says in its comments, and what it must not say.

use typefence::prelude::*;
use typefence_typescript::Module;

use crate::zoo::{Hostile, Position, ProfilePartial, ServerOnly, Wide};

fn zod<T: Boundary>() -> String {
    Module::new().add::<T>().zod().unwrap()
}

#[test]
fn what_only_the_server_checks_is_noted() {
    let module = zod::<ServerOnly>();
    let notes = module
        .lines()
        .filter_map(|line| line.trim().strip_prefix("// Only the server checks "));
    assert_eq!(
        Vec::from_iter(notes),
        [
            "this rule: low <= even must hold.",
            "this rule: digits must be set when pin is given.",
            "this with its `check` function.",
            "`pattern = \"^[0-9]{4}$\"`.",
            "this with its `normalize` function.",
            "that the codec `AsText` can read it.",
            "`ge = \"100\"`.",
            "that the codec `UnixMillis` can read it.",
            "`ge = \"2020-01-01T00:00:00Z\"`.",
            "the format `human_duration`.",
            "that the codec `HumanDuration` can read it.",
            "`le = \"500ms\"`.",
            "this value, which it reads leniently.",
        ],
    );
}

#[test]
fn a_read_only_field_inside_a_change_is_left_to_the_server() {
    assert!(zod::<ProfilePartial>().contains(
        "// Only the server checks that this names no read-only field.\n  seat: change(SeatSchema)"
    ));
}

#[test]
fn a_bound_that_the_browser_could_misread_is_left_to_the_server() {
    #[boundary(ge = jiff::Timestamp::MIN)]
    struct Opening(jiff::Timestamp);

    assert!(zod::<Opening>().contains(
        "// Only the server checks `ge = \"-009999-01-02T01:59:59Z\"`.\n\
         export const OpeningSchema = timestamp();"
    ));
}

#[test]
fn no_secret_and_no_computed_default_is_exported() {
    fn today() -> String {
        "Thursday".into()
    }

    #[boundary]
    struct Key {
        #[field(default = "hunter1")]
        key: Secret,
    }

    #[boundary]
    #[rule(requires(day), when = pin == "hunter5")]
    struct Settings {
        #[field(default = "hunter2", example = "hunter6")]
        password: Secret,
        #[field(sensitive, default = "hunter3")]
        pin: String,
        #[field(write_only, default = "hunter4")]
        token: String,
        #[field(default = Key::new(KeyFields::new()).unwrap())]
        nested: Key,
        #[field(default = "https://me:hunter7@example.com")]
        url: url::Url,
        #[field(default = today())]
        day: String,
    }

    let module = zod::<Settings>();
    assert!(
        !module.contains("hunter") && !module.contains("Thursday"),
        "{module}"
    );
    assert!(module.contains("  day: z.string().optional(),"));
}

#[test]
fn an_integer_that_can_pass_2_to_the_53_is_noted() {
    #[boundary]
    struct Count(Vec<u64>);

    #[boundary(le = 9_007_199_254_740_991)]
    struct Bounded(u64);

    let note = "An integer here may pass 2^53, beyond which JavaScript rounds it.";
    assert!(zod::<Wide>().contains(&format!("  /** {note} */\n  narrow: number;")));
    assert!(zod::<Count>().contains(&format!("/** {note} */\nexport type Count = number[];")));
    assert!(!zod::<Bounded>().contains(note));
    // Filled in by the browser, this default would reach the server rounded.
    assert!(zod::<Wide>().contains("limit: wideInt().min(0).max(2 ** 64).optional(),"));
}

#[test]
fn a_doc_comment_cannot_end_itself_or_give_orders() {
    assert!(zod::<Hostile>().contains(
        "/**\n * Ends a comment: *\\/ export const broken = 1; /*\n * \\@ts-expect-error\n */\n"
    ));
}

#[test]
fn a_variants_comment_stands_once_even_if_it_is_alone() {
    #[boundary]
    enum Step {
        /// Does nothing.
        Wait,
        Pay(Payment),
    }

    #[boundary(tag = "kind")]
    enum Payment {
        /// Notes and coins.
        Cash,
    }

    let module = zod::<Step>();
    assert!(module.contains("Step =\n  /** Does nothing. */\n  | \"Wait\"\n"));
    assert!(module.contains("Payment =\n  /** Notes and coins. */\n  | { kind: \"Cash\" };"));
}

#[test]
fn what_is_deprecated_is_marked() {
    let module = zod::<Position>();
    let row = "  /**\n   * Counts from one.\n   * @deprecated use lineNumber\n   */\n  row";
    assert_eq!(module.matches(row).count(), 2, "{module}");
    assert!(module.contains("  /** @deprecated */\n  | { event: \"Tap\" }"));
}

#[test]
fn the_readme_shows_what_is_generated() {
    #[boundary]
    struct Line {
        #[field(pattern = "[A-Z]{3}", message = "must be three capitals")]
        sku: String,
        /// How many units.
        #[field(ge = 1, le = 100, default = 1)]
        quantity: u8,
    }

    let module = zod::<Line>();
    let exports = &module[module.find("export").unwrap()..];
    assert!(include_str!("../../README.md").contains(&format!("```ts\n{exports}```")));
}
