/// How much a `Parser` forgives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Only what needs no normalizer or alias: the verdict of the schema.
    Exact,
    /// Declared normalizers and aliases apply, but `"3"` is never a number.
    #[default]
    Strict,
    /// Also numbers, booleans, lists and objects sent as strings, `null` for a default, and
    /// enums in any case.
    Lenient,
    /// Every scalar is text, read by its field's type, as in a query string or a CSV row.
    Text,
}
