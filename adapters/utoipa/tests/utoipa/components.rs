use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence_utoipa::Output;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::types::*;
use crate::{REQUEST, document, validator};

fn names(document: &Value) -> Vec<&str> {
    let schemas = document["components"]["schemas"].as_object().unwrap();
    schemas.keys().map(String::as_str).collect()
}

#[test]
fn a_generic_type_has_one_name_wherever_it_stands() {
    #[boundary(impls(typefence_utoipa))]
    struct Shelf {
        lines: Page<Line>,
        words: Page<Vec<String>>,
    }
    let document =
        document!(request_body = Shelf, responses((status = 200, body = Page<Vec<String>>)));
    assert_eq!(
        names(&document),
        ["Line", "Page_Line", "Page_Vec_String", "Shelf"]
    );
}

#[test]
fn output_has_components_of_its_own_only_where_it_differs() {
    assert_eq!(
        names(&document!(responses((status = 200, body = Output<Page<Line>>)))),
        ["Line", "Output_Page_Line"],
    );
}

#[test]
fn a_tagged_enum_has_a_discriminator() {
    let document = document!(request_body = Event);
    let schemas = &document["components"]["schemas"];
    assert_eq!(
        schemas["Payment"]["discriminator"],
        json!({
            "propertyName": "kind",
            "mapping": {
                "cash": "#/components/schemas/Payment_cash",
                "card": "#/components/schemas/Payment_card",
            },
        }),
    );
    assert_eq!(schemas["Payment_card"]["required"], json!(["kind", "last"]));
    assert!(
        schemas["Event"].get("discriminator").is_none(),
        "it takes any tag"
    );
}

#[test]
fn types_of_one_name_are_told_apart() {
    mod old {
        #[typefence::boundary]
        pub struct Line {
            pub text: String,
        }
        #[typefence::boundary(title = "Größe of box")]
        pub struct Größe {
            pub litres: u8,
        }
    }
    #[boundary(impls(typefence_utoipa))]
    struct Both(Vec<(Line, old::Line, old::Größe)>);

    let document = document!(request_body = Both);
    let [_, titled, old, new] = names(&document)[..] else {
        panic!("{document}");
    };
    assert_eq!((titled, new), ("Gruf6udfeOfBox", "utoipa.types.Line"));
    assert!(old.ends_with(".old.Line"));
    let sent = json!([[{"sku": "ABC", "count": 1}, {"text": ""}, {"litres": 1}]]);
    assert!(validator(&document, REQUEST).is_valid(&sent));
}

#[test]
fn a_declared_type_is_a_field_of_a_derived_one() {
    #[derive(ToSchema)]
    #[allow(dead_code)]
    struct Envelope {
        sku: Option<Sku>,
        pages: Vec<Page<Line>>,
        pair: (Wrapped, u8),
    }
    let validator = validator(&document!(request_body = Envelope), REQUEST);
    let sent = |sku| json!({"sku": sku, "pages": [{"items": []}], "pair": [{"sku": "ABC", "count": 1}, 1]});
    assert!(validator.is_valid(&sent("ABC")) && !validator.is_valid(&sent("abc")));
}

#[test]
fn keywords_are_in_the_fields_that_a_modifier_reads() {
    let RefOr::T(Schema::Object(order)) = <Order as PartialSchema>::schema() else {
        panic!("a struct is an object");
    };
    assert!(
        matches!(&order.properties["lines"], RefOr::T(Schema::Array(lines)) if lines.max_items == Some(3))
    );
    assert_eq!(
        json!(order.properties["gift"]),
        json!({"type": "boolean", "default": false})
    );
    assert_eq!(
        json!(order.properties["payment"])["description"],
        "How it is paid."
    );
}
