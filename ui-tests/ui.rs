//! What must not compile, and what must compile wherever it is declared.

#[test]
fn declarations() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("fail/*.rs");
    cases.pass("pass/*.rs");
}
