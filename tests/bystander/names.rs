//! Names of the user's own beside glob imports, into which features bring the same names.

use typefence::types::*;
use typefence::*;

pub mod agent {
    pub struct Own;
}

pub mod axum {
    pub struct Own;
}

pub mod settings {
    pub struct Own;
}

#[pattern(".+@.+")]
pub struct Email(String);

#[boundary]
pub struct Regex {
    pub source: Bytes,
}

pub use agent::Own as OwnAgent;
pub use axum::Own as OwnAxum;
pub use settings::Own as OwnSettings;

pub fn own_names_win(email: Email) -> (settings::Own, String) {
    (settings::Own, email.into_string())
}

/// Two globs that bring one name are an error, so the prelude must be the same with any feature.
pub mod beside_the_prelude {
    use typefence::prelude::*;

    use self::own::*;

    mod own {
        pub use ::axum::Router;

        pub use crate::names::{Email, Regex, agent, axum, settings};
    }

    pub fn own_names_win(_: (agent::Own, axum::Own, settings::Own, Router, Regex)) -> bool {
        Email::from_json("null").is_err()
    }
}
