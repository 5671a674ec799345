//! Text with a grammar. Zod's own schema serves only where it takes exactly what the server does.

use typefence::model::{Format, Type};
use typefence::schemars::SchemaGenerator;

use super::notes::Notes;
use crate::code::Code;
use crate::literal;

pub fn schema(ty: Type, format: Format, message: Option<&str>, notes: &mut Notes) -> Code {
    if ty.constraint("normalize").is_some() {
        return unchecked(format, notes);
    }
    let error = message.map(literal::string);
    let keywords = ty.schema(&mut SchemaGenerator::default());
    let pattern = keywords.get("pattern").and_then(|pattern| pattern.as_str());
    let is_signed = pattern.is_some_and(|pattern| pattern.starts_with("^-?"));
    let function = match format {
        Format::Date => "z.iso.date".into(),
        Format::Ipv4 => "z.ipv4".into(),
        Format::Ipv6 => "z.ipv6".into(),
        Format::Uuid => "z.guid".into(),
        Format::Base64 => Code::Helper("base64"),
        Format::Character => Code::Helper("character"),
        Format::DateTime => Code::Helper("dateTime"),
        Format::Decimal => Code::Helper("decimal"),
        Format::Duration if is_signed => Code::Helper("signedDuration"),
        Format::Duration => Code::Helper("duration"),
        Format::Email => Code::Helper("email"),
        Format::FileUrl => Code::Helper("fileUrl"),
        Format::HttpUrl => Code::Helper("httpUrl"),
        Format::IdnEmail => Code::Helper("idnEmail"),
        Format::Ip => Code::Helper("ip"),
        Format::Regex => Code::Helper("regex"),
        Format::Socket => Code::Helper("socket"),
        Format::SocketV4 => Code::Helper("socketV4"),
        Format::SocketV6 => Code::Helper("socketV6"),
        Format::Time => Code::Helper("time"),
        Format::Timestamp => Code::Helper("timestamp"),
        Format::Url => Code::Helper("url"),
        _ => {
            let Some(pattern) = pattern else {
                return unchecked(format, notes);
            };
            let text = Code::from("z.string()");
            return text.method("regex", [literal::regex(pattern)].into_iter().chain(error));
        }
    };
    Code::call(function, error)
}

fn unchecked(format: Format, notes: &mut Notes) -> Code {
    notes.add(&format!("the format `{}`", format.as_str()));
    "z.string()".into()
}
