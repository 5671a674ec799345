#![doc = include_str!("../README.md")]

mod argument;
mod clash;

use std::marker::PhantomData;
use std::{fmt, vec};

use clap::{ArgMatches, Args, Command, CommandFactory, FromArgMatches, Parser};
use heck::ToKebabCase;
use typefence::settings::Flag;
use typefence::{Boundary, model};

/// What a command line says about the settings `T`. Give it to
/// [`Loader::flags`](typefence::settings::Loader::flags), which checks it with the other layers.
///
/// It is a whole [`clap::Parser`], and also [`clap::Args`] that join a command of your own.
pub struct Flags<T> {
    flags: Vec<Flag>,
    settings: PhantomData<fn() -> T>,
}

impl<T: Boundary> Flags<T> {
    /// The flags in the matches of a command that [`Args::augment_args`] added them to.
    #[must_use]
    pub fn from_matches(matches: &ArgMatches) -> Self {
        let arguments = argument::all::<T>();
        Self {
            flags: arguments
                .iter()
                .filter_map(|one| one.read(matches))
                .collect(),
            settings: PhantomData,
        }
    }
}

impl<T: Boundary> Args for Flags<T> {
    fn augment_args(command: Command) -> Command {
        let arguments = argument::all::<T>();
        let command = command.args(arguments.iter().map(argument::Argument::to_arg));
        command.defer(clash::refuse)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Boundary> FromArgMatches for Flags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self::from_matches(matches))
    }

    /// Of two flags for one setting, the loader takes the later.
    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.flags.extend(Self::from_matches(matches));
        Ok(())
    }
}

impl<T: Boundary> CommandFactory for Flags<T> {
    fn command() -> Command {
        let ty = model::of::<T>();
        let command = Command::new(ty.name().unwrap_or("settings").to_kebab_case());
        Self::augment_args(match ty.description() {
            "" => command,
            about => command.about(about),
        })
    }

    fn command_for_update() -> Command {
        Self::command()
    }
}

impl<T: Boundary> Parser for Flags<T> {}

impl<T> IntoIterator for Flags<T> {
    type Item = Flag;
    type IntoIter = vec::IntoIter<Flag>;

    fn into_iter(self) -> Self::IntoIter {
        self.flags.into_iter()
    }
}

impl<T> Clone for Flags<T> {
    fn clone(&self) -> Self {
        let flags = self.flags.clone();
        Self { flags, ..*self }
    }
}

/// Shows no value, as any may be a secret.
impl<T> fmt::Debug for Flags<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.flags).finish()
    }
}
