//! The layers, and loading them.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use super::assignment::UnknownVariable;
use super::expand::VariableExpander;
use super::flag::{self, Flag};
use super::gather::Gathered;
use super::{Loaded, defaults, input, layers, restate, warnings};
use crate::{Boundary, Code, Error, Errors, Parser, model};

/// Loads a `T` from layers. A later layer wins, and nested values merge key by key.
///
/// Nothing is read before [`load`](Self::load), and the environment is never written.
///
/// ```
/// use typefence::prelude::*;
/// use typefence::settings::Loader;
///
/// #[boundary(env_prefix = "APP_")]
/// pub struct Settings {
///     #[field(default = 8080)]
///     pub port: u16,
/// }
///
/// let settings = Loader::<Settings>::new()
///     .optional_file("app.toml")
///     .dotenv(".env")
///     .env()
///     .vars([("APP_PORT", "80")])
///     .load()?;
/// assert_eq!(settings.port, 80);
/// # Ok::<(), typefence::Errors>(())
/// ```
#[must_use]
pub struct Loader<T> {
    layers: Vec<Layer>,
    denies_unknown: bool,
    expands: bool,
    settings: PhantomData<fn() -> T>,
}

#[derive(Clone, Debug)]
enum Layer {
    File(PathBuf),
    OptionalFile(PathBuf),
    Dotenv(PathBuf),
    SecretsDir(PathBuf),
    Env,
    Vars(Pairs),
    Flags(Vec<Flag>),
}

#[derive(Clone)]
struct Pairs(Vec<(OsString, OsString)>);

/// Loads a `T` from the environment alone. A [`Loader`] also gives warnings and a report.
///
/// # Errors
///
/// Every problem, each under the name of its variable.
pub fn from_env<T: Boundary>() -> Result<T, Errors> {
    Loader::new().env().load().map(Loaded::into_inner)
}

impl<T: Boundary> Loader<T> {
    /// A loader with no layers, which gives the defaults.
    pub const fn new() -> Self {
        Self {
            layers: Vec::new(),
            denies_unknown: false,
            expands: true,
            settings: PhantomData,
        }
    }

    /// Adds a file that must exist. Its name ends in `.toml`, `.json`, `.yaml` or `.yml`.
    pub fn file(self, path: impl AsRef<Path>) -> Self {
        self.with(Layer::File(path.as_ref().into()))
    }

    /// Adds a [`file`](Self::file) that need not exist.
    pub fn optional_file(self, path: impl AsRef<Path>) -> Self {
        self.with(Layer::OptionalFile(path.as_ref().into()))
    }

    /// Adds a file of `NAME=value` lines, which need not exist.
    ///
    /// `${NAME}` and `${NAME:-default}` are expanded outside single quotes. A name is sought in the
    /// lines before it and in the [`env`](Self::env) and [`vars`](Self::vars) layers, of which the
    /// later wins, and then in the environment. One that is not set, and has no default, is an error.
    ///
    /// ```
    /// use typefence::prelude::*;
    /// use typefence::settings::Loader;
    ///
    /// #[boundary]
    /// pub struct Settings {
    ///     pub db_url: String,
    /// }
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join(".env");
    /// std::fs::write(&path, "DB_HOST=db\nDB_URL=postgres://${DB_HOST}/${DB_SCHEMA:-app}")?;
    /// let loader = Loader::<Settings>::new().dotenv(&path);
    /// assert_eq!(loader.load()?.db_url, "postgres://db/app");
    /// assert_eq!(loader.no_expansion().load()?.db_url, "postgres://${DB_HOST}/${DB_SCHEMA:-app}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dotenv(self, path: impl AsRef<Path>) -> Self {
        self.with(Layer::Dotenv(path.as_ref().into()))
    }

    /// Adds a directory in which each file is named for a variable, with or without the prefix,
    /// and holds its value. One that does not exist is a warning.
    pub fn secrets_dir(self, path: impl AsRef<Path>) -> Self {
        self.with(Layer::SecretsDir(path.as_ref().into()))
    }

    /// Adds the environment of the process.
    pub fn env(self) -> Self {
        self.with(Layer::Env)
    }

    /// Adds variables that are read as if they were the environment, for tests and overrides.
    pub fn vars(
        self,
        vars: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>,
    ) -> Self {
        let pairs = vars
            .into_iter()
            .map(|(name, value)| (name.as_ref().into(), value.as_ref().into()));
        self.with(Layer::Vars(Pairs(pairs.collect())))
    }

    /// Adds the flags of a command line. Add them last, so that they win.
    ///
    /// The `typefence-clap` crate makes them with clap, and [`Flag`] serves any other parser.
    pub fn flags(self, flags: impl IntoIterator<Item = Flag>) -> Self {
        self.with(Layer::Flags(flags.into_iter().collect()))
    }

    /// Makes an unknown variable with the prefix an error instead of a warning.
    pub const fn deny_unknown(mut self) -> Self {
        self.denies_unknown = true;
        self
    }

    /// Keeps each `$` in every [`dotenv`](Self::dotenv) file as it is typed.
    pub const fn no_expansion(mut self) -> Self {
        self.expands = false;
        self
    }

    /// Reads every layer and checks the result.
    ///
    /// # Errors
    ///
    /// Every problem, each under the name of its variable, or its key and file.
    pub fn load(&self) -> Result<Loaded<T>, Errors> {
        let mut gathered = Gathered::new(model::of::<T>());
        let refuse = |errors: Errors, omitted| errors.capped(omitted).about(model::of::<T>());
        Errors::collect(gathered.variables.collisions.clone())
            .map_err(|errors| refuse(errors, 0))?;
        let mut expander = self.expands.then(|| self.expander());
        let unread = (1..).zip(&self.layers).map(|(number, layer)| {
            layer.read(
                &mut gathered,
                expander.as_mut().map(|expander| (expander, number)),
            )
        });
        let mut problems: Vec<_> = unread.filter_map(Result::err).flatten().collect();
        let is_partial = !problems.is_empty();
        problems.append(&mut gathered.problems);
        if self.denies_unknown {
            problems.extend(
                gathered
                    .unknown_variables
                    .drain(..)
                    .map(|unknown| unknown.problem()),
            );
        }
        defaults::fill(&mut gathered.tree, model::of::<T>());

        let parsed = Parser::new().tree::<T>(&input::of(&gathered.tree, gathered.ty));
        let mut omitted = 0;
        if let Err(errors) = &parsed {
            omitted = errors.omitted();
            let restated = errors
                .iter()
                .map(|error| restate::restate(error.clone(), &gathered));
            let mut causes: Vec<_> = restated
                .filter(|error| !follows_from(error, &problems, is_partial))
                .collect();
            // Errors whose values are withheld may come out alike.
            causes.dedup_by(|a, b| a == b && a.path().segments().count() == 1);
            problems.extend(causes);
        }
        Errors::collect(problems).map_err(|errors| refuse(errors, omitted))?;
        let unknown_variables = gathered
            .unknown_variables
            .iter()
            .map(UnknownVariable::warning);
        let warnings = unknown_variables
            .chain(gathered.warnings)
            .chain(warnings::of(&gathered.tree, gathered.ty))
            .collect();
        Loaded::new(parsed?, &gathered.tree, warnings)
    }

    /// The variables that references can use before any file is read. Layers count from 1.
    fn expander(&self) -> VariableExpander {
        let mut expander = VariableExpander::default();
        expander.define_all(0, std::env::vars_os());
        for (number, layer) in (1..).zip(&self.layers) {
            match layer {
                Layer::Env => expander.define_all(number, std::env::vars_os()),
                Layer::Vars(pairs) => expander.define_all(number, pairs.0.iter().cloned()),
                _ => {}
            }
        }
        expander
    }

    fn with(mut self, layer: Layer) -> Self {
        self.layers.push(layer);
        self
    }
}

/// Whether a setting may seem absent only because it, or a whole layer, could not be read.
fn follows_from(error: &Error, causes: &[Error], is_partial: bool) -> bool {
    let is_unread = |cause: &Error| !cause.path().is_root() && cause.path() == error.path();
    matches!(error.code(), Code::Missing | Code::Rule)
        && (is_partial || causes.iter().any(is_unread))
}

impl Layer {
    fn read(
        &self,
        gathered: &mut Gathered,
        expansion: layers::Expansion<'_>,
    ) -> Result<(), Errors> {
        match self {
            Self::File(path) => layers::file(gathered, path, true)?,
            Self::OptionalFile(path) => layers::file(gathered, path, false)?,
            Self::Dotenv(path) => layers::dotenv(gathered, path, expansion)?,
            Self::SecretsDir(path) => layers::secrets(gathered, path)?,
            Self::Env => layers::environment(gathered, std::env::vars_os()),
            Self::Vars(pairs) => layers::environment(gathered, pairs.0.iter().cloned()),
            Self::Flags(flags) => flag::read(gathered, flags),
        }
        Ok(())
    }
}

impl<T: Boundary> Default for Loader<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for Loader<T> {
    fn clone(&self) -> Self {
        let layers = self.layers.clone();
        Self { layers, ..*self }
    }
}

impl<T> fmt::Debug for Loader<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader")
            .field("layers", &self.layers)
            .field("denies_unknown", &self.denies_unknown)
            .field("expands", &self.expands)
            .finish()
    }
}

/// Only how many, as any value may be a secret, and a name may hold the key of a sensitive map.
impl fmt::Debug for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} pairs", self.0.len())
    }
}
