use typefence::prelude::*;

#[boundary(fields_derive(bon::Builder))]
struct Server {
    #[field(min_length = 1)]
    #[builder(into)]
    host: String,
    port: Option<u16>,
}

#[test]
fn bon_builds_the_fields_and_new_checks_them() {
    let server = Server::new(ServerFields::builder().port(80).host("db").build()).unwrap();
    assert_eq!((server.host.as_str(), server.port), ("db", Some(80)));
    assert!(Server::new(ServerFields::builder().host("").build()).is_err());
}
