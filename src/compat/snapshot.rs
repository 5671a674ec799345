//! Checks a type against its snapshot, which is a contract as JSON, or in format 1 a plain schema.

use std::path::Path;
use std::{env, fs, io};

use schemars::Schema;
use serde_json::Value;

use super::{Change, Side, annotation, contract, diff};
use crate::{Boundary, Code, Error, Errors, echo};

const VARIABLE: &str = "TYPEFENCE_CONTRACTS";

/// Checks that `T` breaks neither the senders nor the readers of a committed snapshot.
///
/// ```no_run
/// # #[typefence::boundary] pub struct Report {}
/// typefence::compat::check::<Report>("contracts/report.json")?;
/// # Ok::<(), typefence::Errors>(())
/// ```
///
/// With `TYPEFENCE_CONTRACTS=write` in the environment, it writes a snapshot that is missing and
/// renews one that passes, as the [`contract`] of `T`. Nothing makes it pass or overwrite a breaking
/// change: to accept one, delete the file and write it again.
///
/// # Errors
///
/// Every breaking change, or a snapshot that is missing, is no schema, is of a later format, or
/// cannot be written.
pub fn check<T: Boundary>(path: impl AsRef<Path>) -> Result<(), Errors> {
    check_snapshot(&contract::<T>(), path.as_ref(), Change::is_breaking)
}

/// Like [`check`], for a type that only travels one way: [`Side::Senders`] for a request that you
/// parse, and [`Side::Readers`] for a response that you write.
///
/// # Errors
///
/// Those of [`check`], without the changes that break only the other side.
pub fn check_for<T: Boundary>(side: Side, path: impl AsRef<Path>) -> Result<(), Errors> {
    let breaks = match side {
        Side::Senders => Change::breaks_senders,
        Side::Readers => Change::breaks_readers,
    };
    check_snapshot(&contract::<T>(), path.as_ref(), breaks)
}

fn check_snapshot(schema: &Schema, path: &Path, breaks: fn(&Change) -> bool) -> Result<(), Errors> {
    let writes = env::var_os(VARIABLE).is_some_and(|value| value == "write");
    let how = format!("run the test with {VARIABLE}=write");
    let about = |errors: Errors, fault: &str| {
        errors.with_heading(format!("The snapshot {} {fault}", path.display()))
    };
    let snapshot = read(path).map_err(|errors| about(errors, "cannot be read"))?;
    match &snapshot {
        Some(snapshot) => {
            let changes = diff(snapshot, schema).into_iter().filter(breaks);
            Errors::collect(changes.map(Error::custom)).map_err(|errors| {
                let advice = format!("once every peer is ready, delete the file and {how}");
                about(
                    errors,
                    &format!("is broken. Undo these changes or, {advice}"),
                )
            })?;
        }
        None if writes => {}
        None => {
            let advice = Error::new(Code::Missing, format!("{how}, and commit the file"));
            return Err(about(advice.into(), "does not exist"));
        }
    }
    if writes && snapshot.as_ref() != Some(schema) {
        write(path, schema).map_err(|error| about(Errors::custom(error), "cannot be written"))?;
    }
    Ok(())
}

fn read(path: &Path) -> Result<Option<Schema>, Errors> {
    let bytes = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(Errors::custom(error)),
    };
    let schema = Schema::try_from(Value::from_json_bytes(&bytes)?);
    let refusal = |_| Error::new(Code::Type, "must be a JSON Schema: an object or a boolean");
    let schema = schema.map_err(refusal)?;
    if let Err(format) = annotation::format(&schema) {
        let format = format.to_string();
        return Err(Errors::custom(format!(
            "it is of format {}, and this release reads formats 1 to {}; update typefence",
            echo::message(&format),
            annotation::FORMAT,
        )));
    }
    Ok(Some(schema))
}

fn write(path: &Path, schema: &Schema) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, format!("{:#}\n", schema.as_value()))
}
