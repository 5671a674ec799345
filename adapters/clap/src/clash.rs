//! A setting whose flag the command has too, which clap would meet with a panic.

use std::collections::HashSet;
use std::ffi::OsStr;

use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use clap::{Arg, Command, Error};

use crate::argument::ID_PREFIX;

/// Swaps each such flag for an argument that makes parsing fail with the reason.
///
/// This runs when the command is complete, as its own flags may be added after the settings.
pub fn refuse(command: Command) -> Command {
    let is_setting = |arg: &Arg| arg.get_id().as_str().starts_with(ID_PREFIX);
    let mut taken = HashSet::new();
    for own in command.get_arguments().filter(|arg| !is_setting(arg)) {
        let aliases = own.get_all_aliases().unwrap_or_default();
        taken.extend(own.get_long().into_iter().chain(aliases).map(str::to_owned));
    }
    if !command.is_disable_version_flag_set() {
        taken.insert("version".to_owned());
    }
    command.mut_args(|arg| match arg.get_long() {
        Some(long) if is_setting(&arg) && !taken.insert(long.to_owned()) => {
            refusal(long, &mut taken)
        }
        _ => arg,
    })
}

/// clap parses a default like any value, so this fails whatever the command line says.
fn refusal(long: &str, taken: &mut HashSet<String>) -> Arg {
    let name = format!("{long}-clash-{}", taken.len());
    taken.insert(name.clone());
    let arg = Arg::new(&name).long(name).hide(true);
    arg.default_value(long.to_owned()).value_parser(ClashError)
}

#[derive(Clone)]
struct ClashError;

impl TypedValueParser for ClashError {
    type Value = ();

    fn parse_ref(&self, command: &Command, _: Option<&Arg>, long: &OsStr) -> Result<(), Error> {
        let message = format!(
            "the flag '--{}' is both a setting's and another of this command's; rename one of them\n",
            long.display(),
        );
        Err(Error::raw(ErrorKind::ArgumentConflict, message).with_cmd(command))
    }
}
