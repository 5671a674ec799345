//! The document agrees with the parser for requests, and with the writer for responses.

use std::fmt::Debug;

use proptest::test_runner::{Config, RngSeed, TestRunner};
use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::{Errors, Mode, Parser};
use typefence_proptest::{any, invalid};
use typefence_utoipa::{ErrorBody, Output, ProblemDetails};

use crate::types::*;
use crate::{REQUEST, RESPONSE, document, validator};

fn runner() -> TestRunner {
    TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..Config::default()
    })
}

fn agrees<T: Boundary + Clone + Debug>(document: &Value) {
    let request = validator(document, REQUEST);
    let response = validator(document, RESPONSE);
    let check = |value: T| {
        let written: Value = value.to_json().unwrap().parse().unwrap();
        assert_eq!(
            response.validate(&written).map_err(|why| why.to_string()),
            Ok(())
        );
        // What is stored lacks the `write_only` field.
        let mut sent = json!(typefence::Exposed(&value));
        if typefence::model::of::<T>().field("password").is_some() {
            sent["password"] = json!("");
        }
        Parser::new().mode(Mode::Exact).value::<T>(&sent).unwrap();
        assert_eq!(
            request.validate(&sent).map_err(|why| why.to_string()),
            Ok(())
        );
        Ok(())
    };
    runner().run(&any::<T>(), check).unwrap();
    let check = |(json, path)| {
        assert!(!request.is_valid(&json), "{path} in {json}");
        Ok(())
    };
    runner().run(&invalid::<T>(), check).unwrap();
}

#[test]
fn a_struct_with_every_kind_of_field() {
    agrees::<Order>(
        &document!(request_body = Order, responses((status = 200, body = Output<Order>))),
    );
}

#[test]
fn a_partial_struct() {
    agrees::<OrderPartial>(
        &document!(request_body = OrderPartial, responses((status = 200, body = Output<OrderPartial>))),
    );
}

#[test]
fn generic_and_recursive_types() {
    agrees::<Page<Payment>>(&document!(
        request_body = Page<Payment>,
        responses((status = 200, body = Output<Page<Payment>>))
    ));
    agrees::<Vec<Wrapped>>(&document!(
        request_body = Vec<Wrapped>,
        responses((status = 200, body = Output<Vec<Wrapped>>))
    ));
}

#[test]
fn a_response_is_held_to_what_is_written() {
    let document = document!(responses((status = 200, body = Output<Order>)));
    let order = &document["components"]["schemas"]["Output_Order"];
    assert!(
        order["required"]
            .as_array()
            .unwrap()
            .contains(&json!("gift"))
    );
    assert_eq!(order["properties"]["count"]["type"], "integer");
    assert_eq!(order["properties"]["token"]["const"], "**********");
    assert!(order["properties"].get("password").is_none());
}

#[test]
fn the_error_bodies_fit_their_schemas() {
    let errors: Errors = (Parser::new().max_problems(1).json::<Line>("{}")).unwrap_err();
    let plain = validator(
        &document!(responses((status = 200, body = ErrorBody))),
        RESPONSE,
    );
    let details = validator(
        &document!(responses((status = 200, body = ProblemDetails))),
        RESPONSE,
    );
    let bodies = [json!(errors), errors.problem_details(422)];
    assert_eq!(
        bodies.each_ref().map(|body| plain.is_valid(body)),
        [true, false]
    );
    assert_eq!(
        bodies.each_ref().map(|body| details.is_valid(body)),
        [false, true]
    );
}
