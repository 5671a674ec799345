//! Reads each kind of layer.

use std::ffi::OsString;
use std::path::Path;
use std::rc::Rc;

use super::assignment::{Assignment, AssignmentForm};
use super::expand::{Expanded, Fault, VariableExpander};
use super::fault::{fault, not_utf8};
use super::gather::Gathered;
use super::merged::MergedTree;
use super::origin::{FileLocation, Masking, SettingOrigin};
use super::{document, dotenv, source};
use crate::{Code, Error, Errors};

/// The expander of `${..}` and the number of the layer that is being read, unless expansion is off.
pub type Expansion<'a> = Option<(&'a mut VariableExpander, usize)>;

pub fn file(gathered: &mut Gathered, path: &Path, is_required: bool) -> Result<(), Errors> {
    match document::read(path, gathered.ty).map_err(|errors| errors.map(about(path)))? {
        Some(tree) => gathered.add(MergedTree::new(tree, gathered.ty, &SettingOrigin::Implied)),
        None if is_required => return Err(about(path)(source::absent()).into()),
        None => {}
    }
    Ok(())
}

pub fn environment(gathered: &mut Gathered, pairs: impl Iterator<Item = (OsString, OsString)>) {
    let mut assignments = Vec::new();
    for (name, value) in pairs {
        let name = name.to_string_lossy();
        let text = value.to_string_lossy();
        let assignment = gathered.assignment(name.into(), None, text.into());
        if value.to_str().is_none() && gathered.resolve(&assignment.name).is_some() {
            let error = not_utf8();
            gathered.problems.push(assignment.problem(error));
        } else {
            assignments.push(assignment);
        }
    }
    gathered.assign(assignments, |_| false);
}

pub fn dotenv(
    gathered: &mut Gathered,
    path: &Path,
    mut expansion: Expansion<'_>,
) -> Result<(), Error> {
    let text = source::read(path).map_err(about(path))?.unwrap_or_default();
    let file: Rc<str> = path.to_string_lossy().into();
    let mut assignments = Vec::new();
    for line in dotenv::parse(&text) {
        let place = FileLocation {
            file: file.clone(),
            line: Some(line.number),
        };
        let read = match line.assignment {
            Ok((name, Some(value))) => read_line(gathered, name, &value, place, &mut expansion),
            Ok((name, None)) => {
                warn_of_word(gathered, &name, &place);
                continue;
            }
            Err(dotenv::Fault { kind, message }) => {
                Err(place.attach(fault(Code::Syntax, kind, message)))
            }
        };
        match read {
            Ok(assignment) => assignments.push(assignment),
            Err(error) => gathered.problems.push(error),
        }
    }
    // With no prefix to tell, the whole file is taken to be ours. A line with no value is passed
    // over, as it may be the end of a secret in base64.
    let has_no_prefix = gathered.variables.prefix.is_empty();
    gathered.assign(assignments, |line| {
        has_no_prefix && !line.value.trim_matches('=').is_empty()
    });
    Ok(())
}

fn read_line(
    gathered: &mut Gathered,
    name: String,
    value: &dotenv::Value,
    place: FileLocation,
    expansion: &mut Expansion<'_>,
) -> Result<Assignment, Error> {
    let read = match expansion {
        _ if value.is_ambiguous => Err(Fault::Backslash),
        Some((expander, _)) => expander.expand(value, &mut |name| gathered.is_secret(name)),
        None => Ok(Expanded::plain(value.text.clone())),
    };
    if let Some((expander, layer)) = expansion {
        expander.define(*layer, &name, read.clone());
    }
    let mut assignment = gathered.assignment(name, Some(place), value.text.clone());
    match read {
        Ok(Expanded { text, holds_secret }) => {
            assignment.value = text;
            // The type of a secret already hides it, and leaves its errors their causes.
            if holds_secret && !gathered.is_secret(&assignment.name) {
                assignment.masking = Some(Masking::Expanded);
            }
        }
        Err(fault) if gathered.is_read(&assignment.name) => {
            return Err(assignment.problem(fault.into_error(gathered.is_secret(&assignment.name))));
        }
        // The line is another program's. Its fault counts only if a setting refers to it.
        Err(_) => {}
    }
    Ok(assignment)
}

/// A word alone sets nothing. If it is no name, it may be a part of a secret, and is not shown.
fn warn_of_word(gathered: &mut Gathered, word: &str, place: &FileLocation) {
    let is_foreign = !word.contains(char::is_lowercase) && !gathered.has_prefix(word);
    if !is_foreign && gathered.resolve(word).is_none() {
        let complaint = "is ignored, because it has no = and is not the name of a setting";
        gathered.warn(&place.to_string(), complaint);
    }
}

pub fn secrets(gathered: &mut Gathered, directory: &Path) -> Result<(), Error> {
    let files = source::list(directory).map_err(about(directory))?;
    if files.is_none() {
        let subject = format!("the secrets directory {}", directory.display());
        gathered.warn(&subject, "does not exist");
    }
    let mut assignments = Vec::new();
    for path in files.unwrap_or_default() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = name.replace('-', "_").to_uppercase();
        let prefixed = format!("{}{name}", gathered.variables.prefix);
        let (name, form) = match (gathered.resolve(&name), gathered.resolve(&prefixed)) {
            (Some(_), _) => (name, Some(AssignmentForm::Plain)),
            (_, Some(variable)) if variable.is_value() => {
                (prefixed.clone(), Some(AssignmentForm::Unprefixed))
            }
            _ => (name, None),
        };
        let mut assignment = gathered.assignment(name, None, String::new());
        // The name of the file would give away a key that the name of the variable hides.
        let place = if assignment.shown == assignment.name {
            &path
        } else {
            directory
        };
        let file = place.to_string_lossy().into();
        assignment.place = Some(FileLocation { file, line: None });
        if let Some(form) = form {
            assignment.value = source::read_value(&path).map_err(about(place))?;
            assignments.push(Assignment { form, ..assignment });
        } else if gathered.has_prefix(&assignment.name) || gathered.resolve(&prefixed).is_some() {
            gathered.add_unknown(assignment);
        }
    }
    gathered.assign(assignments, |_| false);
    Ok(())
}

fn about(path: &Path) -> impl Fn(Error) -> Error {
    move |error| error.with_origin(&path.to_string_lossy())
}
