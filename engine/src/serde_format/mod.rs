//! What each serde format can do.
//!
//! serde tells only whether a format is for people to read. All else that the decoder and the
//! encoder need to know is in the table here, and `detect` finds a format's row.

mod detect;

pub(crate) use detect::{
    is_flatten_buffer, is_json_key, is_json_text, is_json_text_map, is_our_writer, tracks_path,
};

/// A kind of serde format, which decides what typefence asks of it.
///
/// typefence knows the usual crates by the names of their error types. For any other, tell
/// `Parser::serde_format` which of these it is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SerdeFormat {
    /// JSON.
    Json,
    /// TOML, which has no null.
    Toml,
    /// YAML, from a reader that gives all 128 bits of an integer when it is asked for them.
    Yaml,
    /// A query string or a form, which is text and may repeat a key.
    Query,
    /// CSV, whose rows all have the same columns of text.
    Csv,
    /// The segments of a URL's path, which are text.
    UrlPath,
    /// Any other format for people to read.
    OtherText,
    /// A binary format that names every field and type, such as CBOR or BSON.
    Cbor,
    /// MessagePack, which names types but may write a struct as an array.
    MessagePack,
    /// Any other binary format. It is taken to name no field or type, like postcard.
    OtherBinary,
}

/// One row of the table.
#[derive(Clone, Copy)]
pub(crate) struct Capabilities {
    pub(crate) is_binary: bool,
    /// It can say what comes next, so it can be asked for any type, and buffered.
    pub(crate) is_self_describing: bool,
    /// It tells a number from text, so it never has to guess.
    pub(crate) has_types: bool,
    /// It may write a struct as its values alone, in order.
    pub(crate) is_positional: bool,
    /// It writes a null by leaving its key out.
    pub(crate) drops_null: bool,
    /// It guesses a type or fails unless it is asked for text.
    pub(crate) needs_text_hint: bool,
    /// It may give a lone scalar, such as a map's key, as text unless it is asked for its type.
    pub(crate) needs_scalar_hint: bool,
    /// It rounds an integer of more than 64 bits unless it is asked for one.
    pub(crate) needs_wide_hint: bool,
    /// A number reaches us with the digits that were typed, so it can be read as text.
    pub(crate) keeps_digits: bool,
    /// Every row has the same columns, and a cell holds no struct.
    pub(crate) is_table: bool,
    /// It spells a list by repeating a key, and follows the customs of HTML forms.
    pub(crate) is_form: bool,
}

impl Capabilities {
    /// What any format for people can be trusted to do. Each row lists how it differs.
    const TEXT: Self = Self {
        is_binary: false,
        is_self_describing: true,
        has_types: false,
        is_positional: false,
        drops_null: false,
        needs_text_hint: false,
        needs_scalar_hint: true,
        needs_wide_hint: false,
        keeps_digits: false,
        is_table: false,
        is_form: false,
    };

    /// Whether an array in the input may stand for a struct.
    #[inline(always)]
    pub(crate) const fn packs_structs(self) -> bool {
        self.is_positional && self.is_self_describing
    }
}

impl SerdeFormat {
    /// The table. Once inlined, it folds to a constant wherever the format is one.
    #[inline(always)]
    pub(crate) const fn capabilities(self) -> Capabilities {
        const TEXT: Capabilities = Capabilities::TEXT;
        match self {
            Self::Json => Capabilities {
                has_types: true,
                needs_scalar_hint: false,
                keeps_digits: true,
                ..TEXT
            },
            Self::Toml => Capabilities {
                has_types: true,
                drops_null: true,
                ..TEXT
            },
            Self::Yaml => Capabilities {
                needs_wide_hint: true,
                ..TEXT
            },
            Self::Query => Capabilities {
                drops_null: true,
                is_form: true,
                ..TEXT
            },
            Self::Csv => Capabilities {
                needs_text_hint: true,
                is_table: true,
                ..TEXT
            },
            Self::UrlPath => Capabilities {
                needs_text_hint: true,
                ..TEXT
            },
            Self::OtherText => TEXT,
            Self::Cbor => Capabilities {
                is_binary: true,
                has_types: true,
                needs_scalar_hint: false,
                ..TEXT
            },
            Self::MessagePack => Capabilities {
                is_binary: true,
                has_types: true,
                is_positional: true,
                ..TEXT
            },
            Self::OtherBinary => Capabilities {
                is_binary: true,
                is_self_describing: false,
                is_positional: true,
                ..TEXT
            },
        }
    }
}
