use typefence::prelude::*;
use typefence_typescript::Module;

use crate::zoo::{Flat, Line, Page, Tree};

mod shop {
    #[typefence::boundary]
    pub struct Item {}

    #[typefence::boundary]
    pub struct ItemInput {}
}

mod bank {
    #[typefence::boundary]
    pub struct Item {}
}

fn exported(module: &Module) -> Vec<String> {
    let types = module.types().unwrap();
    let exports = types.lines().filter(|line| line.starts_with("export"));
    exports
        .map(|line| line.split(' ').nth(2).unwrap().into())
        .collect()
}

fn fault(module: &Module) -> String {
    let errors = module.zod().unwrap_err();
    errors.iter().next().unwrap().message().into()
}

#[test]
fn a_generic_type_is_named_for_its_arguments() {
    let module = Module::new().add::<Vec<Page<(u8, Option<Line>)>>>();
    let page = "PageOfU8OptionLine";
    assert_eq!(
        exported(&module),
        [
            "Sku",
            "Size",
            "Line",
            "LineInput",
            page,
            &format!("{page}Input")
        ]
    );
}

#[test]
fn the_order_of_adding_does_not_matter() {
    let forward = Module::new().add::<Tree>().add::<Flat>().add::<Line>();
    let backward = Module::new()
        .add::<Line>()
        .add::<Flat>()
        .add::<Tree>()
        .add::<Line>();
    assert_eq!(forward.zod().unwrap(), backward.zod().unwrap());
}

#[test]
fn two_types_of_one_name_are_an_error_whose_advice_works() {
    let module = Module::new().add::<shop::Item>().add::<bank::Item>();
    assert_eq!(
        module.types().unwrap_err().to_string(),
        "The TypeScript module cannot be generated:\n\
         - `typescript::names::shop::Item` needs the name Item, and so does `typescript::names::bank::Item`; \
         rename it with `.add_as::<typescript::names::shop::Item>(\"OtherName\")`",
    );
    let module = module.add_as::<shop::Item>("Product");
    assert_eq!(
        exported(&module),
        ["Item", "ItemInput", "Product", "ProductInput"]
    );
}

#[test]
fn a_name_may_not_be_that_of_another_types_input() {
    let module = Module::new().add::<shop::Item>().add::<shop::ItemInput>();
    assert!(fault(&module).contains("needs the name ItemInput"));
}

#[test]
fn a_reserved_word_gets_a_capital() {
    #[boundary(title = "delete")]
    struct Removal(bool);

    assert_eq!(exported(&Module::new().add::<Removal>()), ["Delete"]);
}

#[test]
fn a_name_that_is_given_must_be_one_for_one_declared_type() {
    for name in ["", "class", "1st", "A = 1; //"] {
        assert!(fault(&Module::new().add_as::<Line>(name)).contains("cannot be named"));
    }
    assert!(fault(&Module::new().add_as::<Line>("A").add_as::<Line>("B")).contains("two names"));
    assert!(fault(&Module::new().add_as::<Vec<Line>>("Lines")).contains("wrap it in a newtype"));
}
