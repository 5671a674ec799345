//! One clap argument for each setting.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};

use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};
use heck::{ToKebabCase, ToShoutySnakeCase};
use typefence::model::Kind;
use typefence::settings::{self, Flag, Setting};
use typefence::{Boundary, echo};

/// Keeps the ids of settings apart from those of the user's own arguments.
pub const ID_PREFIX: &str = "--";

pub struct Argument {
    /// The flag without its dashes.
    long: String,
    setting: Setting,
    /// Whether its value is the path of a file that holds the setting.
    names_file: bool,
}

pub fn all<T: Boundary>() -> Vec<Argument> {
    let settings = settings::list::<T>();
    let mut taken = HashSet::from(["help".to_owned()]);
    // clap panics at two flags of one name, so the later setting is named for its variable.
    let mut name = |setting: &Setting| {
        let keys = setting.keys().join("-");
        let names = [keys.clone(), setting.variable().into(), keys + "-setting"];
        names
            .into_iter()
            .map(|name| name.to_kebab_case())
            .find(|name| taken.insert(name.clone()))
    };
    let named: Vec<_> = settings
        .into_iter()
        .filter_map(|setting| Some((name(&setting)?, setting)))
        .collect();

    let mut arguments = Vec::new();
    for (long, setting) in named {
        let file = format!("{long}-file");
        let file = (setting.holds_secret() && taken.insert(file.clone())).then_some(file);
        let argument = |long, names_file| Argument {
            long,
            setting: setting.clone(),
            names_file,
        };
        arguments.push(argument(long, false));
        arguments.extend(file.map(|file| argument(file, true)));
    }
    arguments
}

impl Argument {
    /// It is also the flag as errors show it.
    fn id(&self) -> String {
        format!("{ID_PREFIX}{}", self.long)
    }

    /// clap gets no default and no `required`, since only the loader knows the other layers.
    pub fn to_arg(&self) -> Arg {
        let arg = Arg::new(self.id()).long(&self.long);
        if self.names_file {
            let help = format!(
                "Reads --{} from a file, where other users cannot see it. [env: {}_FILE]",
                self.long.trim_end_matches("-file"),
                self.setting.variable(),
            );
            let arg = arg.value_name("PATH").value_hint(ValueHint::FilePath);
            return arg.value_parser(AnyText(Vec::new())).help(help);
        }
        let last_key = self.setting.keys().last().map_or("value", String::as_str);
        let arg = arg
            .value_name(last_key.to_shouty_snake_case())
            .help(self.help())
            .value_parser(AnyText(self.setting.choices().to_vec()))
            .hide_possible_values(true)
            // Or else clap would refuse `-33.9,18.4`, and quote a secret that starts with a dash.
            .allow_hyphen_values(true);
        match self.setting.ty().kind() {
            Kind::Boolean => arg
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("true")
                .value_name("BOOL"),
            Kind::List => arg.action(ArgAction::Append),
            _ => arg,
        }
    }

    fn help(&self) -> String {
        let setting = &self.setting;
        let default = match setting.default() {
            _ if setting.is_required() => "[required]".to_owned(),
            Some("") => "[default: \"\"]".to_owned(),
            Some(default) => format!("[default: {}]", echo::escape(default)),
            None => String::new(),
        };
        let description = setting.description();
        let stop = if description.ends_with(char::is_alphanumeric) {
            "."
        } else {
            ""
        };
        let parts = [
            format!("{description}{stop}"),
            format!("{}.", setting.values()),
            default,
            format!("[env: {}]", setting.variable()),
        ];
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        parts.join(" ")
    }

    /// There is none if the command does not have this argument.
    pub fn read(&self, matches: &ArgMatches) -> Option<Flag> {
        let values = matches.try_get_raw(&self.id()).ok()?;
        let flag = Flag::new(self.id(), &self.setting, values.into_iter().flatten());
        Some(if self.names_file {
            flag.naming_a_file()
        } else {
            flag
        })
    }
}

/// Takes any text, so that the loader reports every problem at once. The choices serve completion.
#[derive(Clone)]
struct AnyText(Vec<String>);

impl TypedValueParser for AnyText {
    type Value = OsString;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        text: &OsStr,
    ) -> Result<OsString, clap::Error> {
        // A value may start with a dash, so clap passes on the next flag if the value was left out.
        if let Some(arg) = arg
            && text.to_str().is_some_and(|text| is_flag(text, command))
        {
            let message = format!("a value is required for '{arg}' but none was supplied\n");
            return Err(clap::Error::raw(ErrorKind::InvalidValue, message).with_cmd(command));
        }
        Ok(text.to_owned())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.0.is_empty()).then(|| Box::new(self.0.iter().map(PossibleValue::new)) as _)
    }
}

/// Whether the text is one of the command's flags, or the `--` that ends them.
fn is_flag(text: &str, command: &Command) -> bool {
    let name = text.split_once('=').map_or(text, |(name, _)| name);
    let is_named = |arg: &Arg| {
        let longs = arg
            .get_long()
            .into_iter()
            .chain(arg.get_all_aliases().unwrap_or_default());
        let mut flags = longs
            .map(|long| format!("--{long}"))
            .chain(arg.get_short().map(|short| format!("-{short}")));
        flags.any(|flag| flag == name)
    };
    text == "--" || text.starts_with('-') && command.get_arguments().any(is_named)
}
