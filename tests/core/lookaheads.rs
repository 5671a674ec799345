//! Lookaheads and `(?i)` in declarations.

use typefence::prelude::*;
use typefence::serde_json::json;

#[pattern(r"^(?=.*[0-9])(?!admin).{8,}$")]
struct Login(String);

#[pattern(r"(?i)inc-\d+", trim)]
struct Ticket(String);

#[boundary]
struct Account {
    login: Login,
    #[field(each(pattern = "(?i)(?!root$)[a-z]+"))]
    groups: Vec<String>,
}

#[test]
fn literals_and_new_agree() {
    const LOGIN: Login = lit!(Login, "operator7");
    const TICKET: Ticket = lit!(Ticket, "Inc-7");
    assert_eq!(Login::new("operator7"), Ok(LOGIN));
    assert_eq!(Ticket::new(" Inc-7 "), Ok(TICKET));
}

#[test]
fn the_schema_and_the_parser_agree() {
    let schema = jsonschema::validator_for(Account::schema().as_value()).unwrap();
    for (login, group, is_valid) in [
        ("operator7", "Roots", true),
        ("Admin1234", "ops", true),
        ("admin1234", "ops", false),
        ("operators", "ops", false),
        ("short7", "ops", false),
        ("operator7", "ROOT", false),
    ] {
        let input = json!({"login": login, "groups": [group]});
        assert_eq!(Account::from_value(&input).is_ok(), is_valid, "{input}");
        assert_eq!(schema.is_valid(&input), is_valid, "{input}");
    }
}
