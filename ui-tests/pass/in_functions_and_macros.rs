#![deny(warnings)]

use typefence::prelude::*;

macro_rules! declare {
    ($(#[$doc:meta])* $name:ident { $field:ident: $ty:ty = $default:expr, at most $most:literal }, $id:ident = $regex:literal) => {
        #[pattern($regex, trim)]
        struct $id(String);

        #[boundary]
        $(#[$doc])*
        #[rule(when = $field == Some($most), requires(id))]
        struct $name {
            #[field(default = $default, le = $most)]
            $field: $ty,
            id: Option<$id>,
        }
    };
}

fn main() {
    const LIMIT: usize = 2;
    declare!(
        /// Documented.
        Retry { tries: Option<u8> = 1, at most 3 },
        Id = "[a-z]+"
    );

    #[boundary]
    struct Policy {
        #[field(max_length = LIMIT)]
        retries: Vec<Retry>,
    }

    let policy = Policy::from_json(r#"{"retries": [{}]}"#).unwrap();
    assert_eq!(policy.retries[0].tries, Some(1));
    assert!(Retry::from_json(r#"{"tries": 3}"#).is_err());
    assert_eq!(Retry::schema().get("description").unwrap(), "Documented.");
}
