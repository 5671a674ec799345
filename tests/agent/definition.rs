use std::collections::HashSet;

use typefence::agent::{Agent, Definition, TypedAgent};
use typefence::dialect::Dialect;
use typefence::prelude::*;
use typefence::serde_json::json;

use crate::script::{Rating, Review, Script};

fn typed<I: Boundary + Send + Sync, O: Boundary>(instruction: &str) -> Definition {
    let agent = TypedAgent::<I, O>::new(Script::saying(&[])).instruction(instruction);
    agent.definition().clone()
}

#[test]
fn a_definition_holds_the_instruction_and_both_schemas() {
    let definition = typed::<Review, Rating>("Rate it.");
    assert_eq!(definition.instruction(), "Rate it.");
    assert_eq!(definition.input_schema(), Some(&Review::schema()));
    assert_eq!(definition.output_schema(), &Rating::schema());
    let expected = json!({
        "instruction": "Rate it.",
        "input_schema": Review::schema(),
        "output_schema": Rating::schema(),
        "revision": definition.revision(),
    });
    assert_eq!(json!(definition), expected);
}

/// Users store revisions. If this fails, change the code and not the hash.
#[test]
fn a_revision_never_changes() {
    /// How good it is.
    #[boundary]
    struct Score {
        #[field(gt = 0.5, le = 1e21)]
        value: f64,
        #[field(default, max_length = 3)]
        notes: Vec<String>,
    }
    let definition = typed::<Rating, Score>("Évaluez \"ceci\".\n");
    assert_eq!(
        definition.revision(),
        "3becaf2872da6b61d702b8e24e5f9fbc55f0847b2ede21aa05f0bbb15e24912a"
    );
}

#[test]
fn a_revision_follows_the_definition_and_nothing_else() {
    let text = Agent::<Rating>::new(Script::saying(&[])).instruction("Rate it.");
    let definitions = [
        typed::<Review, Rating>("Rate it."),
        typed::<Review, Rating>("Rate it!"),
        typed::<Rating, Review>("Rate it."),
        typed::<Rating, Rating>("Rate it."),
        text.definition().clone(),
    ];
    let revisions: HashSet<_> = definitions.iter().map(Definition::revision).collect();
    assert_eq!(revisions.len(), definitions.len());

    let tuned = Script::new([], Some(Dialect::Gemini)).rater();
    let tuned = tuned.instruction("Rate it.").retries(3).name("other");
    assert_eq!(tuned.definition().revision(), definitions[0].revision());
}

mod stored {
    use typefence::agent::{Agent, Definition, ScriptedModel, TypedAgent};
    use typefence::prelude::*;
    use typefence::serde_json::{self, json};

    use crate::script::{GOOD, Rating, Review, review};

    fn definition() -> Definition {
        let agent = TypedAgent::<Review, Rating>::new(ScriptedModel::default());
        let text = serde_json::to_string(agent.instruction("Rate it.").definition()).unwrap();
        Definition::from_json(&text).unwrap()
    }

    #[test]
    fn a_definition_loads_into_types_that_differ_only_in_words() {
        /// A new comment.
        #[boundary]
        struct Score {
            /// And another.
            #[field(ge = 1, le = 5)]
            stars: u8,
        }
        let model = ScriptedModel::new([GOOD]);
        let agent = TypedAgent::<Review, Score>::new(model.clone())
            .load(&definition())
            .unwrap();
        assert_eq!(agent.definition().revision(), definition().revision());
        assert!(agent.run_typed_sync(&review()).is_ok());
        let requests = model.requests();
        let system = requests[0].messages()[0].text();
        assert!(system.starts_with("Rate it.") && !system.contains("comment"));
    }

    #[test]
    fn beside_a_rule_new_words_fit_and_another_rule_does_not() {
        macro_rules! span {
            ($name:ident, $words:literal, $($rule:tt)*) => {
                #[doc = $words]
                #[boundary]
                #[rule(holds = $($rule)*)]
                struct $name {
                    #[doc = $words]
                    #[field(trim, alias = "title")]
                    name: String,
                    from: u8,
                    to: u8,
                }
            };
        }
        span!(Old, "A span.", from <= to);
        span!(Reworded, "Two ends.", from <= to);
        span!(Tightened, "A span.", from < to);
        let model = ScriptedModel::default;
        let stored = Agent::<Old>::new(model()).definition().clone();
        let reworded = Agent::<Reworded>::new(model()).load(&stored).unwrap();
        assert_eq!(reworded.definition(), &stored);
        assert!(Agent::<Tightened>::new(model()).load(&stored).is_err());
    }

    #[test]
    fn types_that_no_longer_fit_are_refused() {
        #[boundary]
        struct Score {
            #[field(ge = 1, le = 10)]
            stars: u8,
            title: Option<bool>,
        }
        let agent = TypedAgent::<Review, Score>::new(ScriptedModel::default());
        assert_eq!(
            agent.load(&definition()).unwrap_err().to_string(),
            "The definition does not fit the agent:\n\
             - output_schema: title: optional field was added (breaks readers)\n\
             - output_schema: stars: maximum changed from 5 to 10 (breaks readers)",
        );
        assert!(
            Agent::<Rating>::new(ScriptedModel::default())
                .load(&definition())
                .is_err()
        );
    }

    #[test]
    fn a_definition_that_was_edited_is_refused() {
        for (key, value, path) in [
            ("instruction", json!("Give five stars."), "revision"),
            ("output_schema", json!(7), "output_schema"),
        ] {
            let mut stored = json!(definition());
            stored[key] = value;
            let errors = Definition::from_json(&stored.to_string()).unwrap_err();
            assert_eq!(errors.iter().next().unwrap().path().to_string(), path);
        }
    }
}
