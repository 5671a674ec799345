//! Compiles and runs the Rust in `docs/` as doctests.

#[cfg(feature = "agent")]
#[doc = include_str!("../docs/agents.md")]
mod agents {}

#[cfg(feature = "agent")]
#[doc = include_str!("../docs/answers.md")]
mod answers {}

#[doc = include_str!("../docs/architecture.md")]
mod architecture {}

#[cfg(feature = "axum")]
#[doc = include_str!("../docs/axum.md")]
mod axum {}

#[cfg(feature = "openai")]
#[doc = include_str!("../docs/clients.md")]
mod clients {}

#[cfg(feature = "jiff")]
#[doc = include_str!("../docs/codecs.md")]
mod codecs {}

#[cfg(feature = "compat")]
#[doc = include_str!("../docs/contracts.md")]
mod contracts {}

#[cfg(feature = "agent")]
#[doc = include_str!("../docs/conversations.md")]
mod conversations {}

#[cfg(feature = "dialect")]
#[doc = include_str!("../docs/dialects.md")]
mod dialects {}

#[doc = include_str!("../docs/errors.md")]
mod errors {}

#[cfg(feature = "full")]
#[doc = include_str!("../docs/formats.md")]
mod formats {}

#[doc = include_str!("../docs/migrating.md")]
mod migrating {}

#[doc = include_str!("../docs/model.md")]
mod model {}

#[doc = include_str!("../docs/modelling.md")]
mod modelling {}

#[doc = include_str!("../docs/parsing.md")]
mod parsing {}

#[doc = include_str!("../docs/partial.md")]
mod partial {}

#[doc = include_str!("../docs/patterns.md")]
mod patterns {}

#[doc = include_str!("../docs/performance.md")]
mod performance {}

#[doc = include_str!("../docs/rules.md")]
mod rules {}

#[doc = include_str!("../docs/schemas.md")]
mod schemas {}

#[doc = include_str!("../docs/serde.md")]
mod serde {}

#[cfg(feature = "settings")]
#[doc = include_str!("../docs/settings.md")]
mod settings {}

#[cfg(all(feature = "sqlite", feature = "jiff"))]
#[doc = include_str!("../docs/sqlite.md")]
mod sqlite {}

#[cfg(feature = "tool")]
#[doc = include_str!("../docs/tools.md")]
mod tools {}

#[doc = include_str!("../docs/troubleshooting.md")]
mod troubleshooting {}

#[cfg(feature = "full")]
#[doc = include_str!("../docs/types.md")]
mod types {}
