use std::any::{Any, TypeId};
use std::collections::BTreeMap;

use typefence::codec::Codec;
use typefence::prelude::*;
use typefence::serde_json::{self, json};
use typefence::types::Patch;
use typefence::{Error, Errors, Lenient, Verified, model, verify};

use crate::support::{lines, problems, schema};

struct Document(&'static str);

fn is_quoted(citation: &CitationFields, document: &Document) -> Result<(), Error> {
    if document.0.contains(&citation.quote) {
        Ok(())
    } else {
        Err(Error::custom(format!("{} is not there", citation.quote)).at("quote"))
    }
}

#[boundary]
#[rule(context = Document, when = !quote.is_empty(), with = is_quoted, code = "unquoted")]
struct Citation {
    quote: String,
}

#[boundary]
struct Boxed(Box<Citation>);

#[boundary(tag = "kind")]
enum Internal {
    Cited(Citation),
}

#[boundary]
enum External {
    One(Citation),
    Pair(u8, Citation),
}

#[boundary(tag = "kind", content = "data")]
enum Adjacent {
    Named { cited: Citation },
}

#[boundary(untagged)]
enum Untagged {
    Cited(Citation),
}

#[boundary]
struct Answer {
    #[field(flatten)]
    own: Citation,
    list: Vec<Option<Boxed>>,
    map: BTreeMap<String, (Internal, External, External)>,
    patch: Patch<Lenient<Adjacent>>,
    #[field(write_only)]
    hidden: Untagged,
    #[field(sensitive)]
    private: Citation,
    #[field(rest)]
    rest: BTreeMap<String, Citation>,
}

fn answer() -> Answer {
    let cited = json!({"quote": "x"});
    Answer::from_value(&json!({
        "quote": "x", "list": [null, cited], "hidden": cited, "private": cited, "more": cited,
        "map": {"a": [{"kind": "Cited", "quote": "x"}, {"One": cited}, {"Pair": [1, cited]}]},
        "patch": {"kind": "Named", "data": {"cited": cited}},
    }))
    .unwrap()
}

#[test]
fn every_rule_inside_is_run_with_its_path() {
    let errors = verify(answer(), &Document("abc")).unwrap_err();
    assert!(
        errors
            .iter()
            .all(|error| error.custom_code() == Some("unquoted"))
    );
    assert_eq!(
        Vec::from_iter(errors.iter().map(ToString::to_string)),
        [
            "quote: x is not there",
            "list[1].quote: x is not there",
            "map.a[0].quote: x is not there",
            "map.a[1].One.quote: x is not there",
            "map.a[2].Pair[1].quote: x is not there",
            "patch.data.cited.quote: x is not there",
            "hidden.quote: fails a check whose message would give a secret away",
            "private.quote: fails a check whose message would give a secret away",
            "more.quote: x is not there",
        ],
    );
}

#[test]
fn a_value_that_passes_is_verified() {
    let verified: Verified<Answer> = verify(answer(), &Document("xyz")).unwrap();
    assert_eq!(
        serde_json::to_string(&verified).unwrap(),
        verified.to_json().unwrap()
    );
    assert_eq!(verified.into_inner(), answer());
    assert!(
        verify(
            Citation::from_json(r#"{"quote":""}"#).unwrap(),
            &Document("")
        )
        .is_ok()
    );
}

#[test]
fn another_type_of_context_is_an_error() {
    let cited = Vec::<Citation>::from_json(r#"[{"quote":"x"}]"#).unwrap();
    assert_eq!(
        lines(verify(cited, &"xyz")),
        ["[0]: cannot be verified without a context of type `Document` [rule]"]
    );
}

#[test]
fn the_model_has_the_rule_and_the_schema_does_not() {
    let ty = model::of::<Citation>();
    let rule = ty.context_rules().next().unwrap();
    assert_eq!(
        (rule.context(), rule.code().as_deref(), ty.rules().count()),
        (Some("Document"), Some("is_quoted"), 0)
    );
    assert!(schema::<Citation>().get("description").is_none());
}

#[test]
fn each_rule_gets_the_context_of_its_type() {
    #[boundary]
    #[rule(context = usize, with = |note, most| (note.cited.len() <= *most).then_some(()).ok_or("cites too much"))]
    struct Note {
        cited: Vec<Citation>,
    }
    let note = Note::from_json(r#"{"cited": [{"quote": "x"}]}"#).unwrap();
    let verify = |contexts: &[&dyn Any]| typefence::verify_all(note.clone(), contexts);
    assert!(verify(&[&Document("x"), &1_usize]).is_ok());
    assert_eq!(verify(&[&0_usize, &Document("y")]).unwrap_err().len(), 2);
    assert!(verify(&[&Document("x")]).is_err());

    let rule = model::of::<Note>().context_rules().next().unwrap();
    assert_eq!(rule.context_id(), Some(TypeId::of::<usize>()));
}

#[boundary]
#[rule(context = u8, with = |seat: &SeatFields, rows: &u8| if seat.row <= *rows { Ok(()) } else { Err("is outside") })]
struct Seat {
    row: u8,
}

/// A row alone, which crosses the wire as a seat.
struct AsSeat;

impl Codec<u8> for AsSeat {
    type Wire = Seat;
    type Error = Errors;

    fn decode(seat: Seat) -> Result<u8, Errors> {
        Ok(seat.row)
    }

    fn encode(row: &u8) -> Seat {
        Seat::new(SeatFields::new(*row)).unwrap()
    }
}

#[boundary(partial)]
#[rule(exactly_one(loose, coded, listed))]
struct Ticket {
    #[field(lenient, check = |seat| if seat.row == 13 { Err("is unlucky") } else { Ok(()) })]
    loose: Option<Seat>,
    #[field(with = AsSeat)]
    coded: Option<u8>,
    #[field(default, each(with = AsSeat))]
    listed: Vec<u8>,
    #[field(skip, default)]
    scans: u8,
}

#[test]
fn each_way_of_a_field_counts_in_rules_and_is_verified() {
    for (json, path) in [
        (r#"{"loose":{"row":"9"}}"#, "loose"),
        (r#"{"coded":{"row":9}}"#, "coded"),
        (r#"{"listed":[{"row":1},{"row":9}]}"#, "listed[1]"),
    ] {
        let ticket = Ticket::from_json(json).unwrap();
        assert_eq!(
            Ticket::new(ticket.clone().into_fields()).as_ref(),
            Ok(&ticket)
        );
        assert!(verify(ticket.clone(), &9_u8).is_ok());
        let outside = [format!("{path}: is outside [rule]")];
        assert_eq!(lines(verify(ticket, &8_u8)), outside);
        assert_eq!(
            lines(verify(TicketPartial::from_json(json).unwrap(), &8_u8)),
            outside
        );
    }
    assert_eq!(problems::<Ticket>("{}").len(), 1);
    assert_eq!(
        problems::<Ticket>(r#"{"loose":{"row":"13"}}"#),
        ["loose: is unlucky [custom]"]
    );
}

#[test]
fn a_skipped_field_is_kept_by_update_and_shown_by_debug() {
    let mut ticket = Ticket::from_json(r#"{"coded":{"row":1}}"#).unwrap();
    ticket.update(|fields| fields.scans = 2).unwrap();
    assert_eq!(
        format!("{ticket:?}"),
        "Ticket { loose: None, coded: Some(1), listed: [], scans: 2 }"
    );
}
