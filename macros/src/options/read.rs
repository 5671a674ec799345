//! Takes values out of parsed options. Each function notes a bad value as a fault, and goes on.

use proc_macro2::Span;
use syn::LitStr;

use super::values::{Flag, Given, List, Text};
use crate::faults::Faults;

/// The value, with the span of the option's name.
pub fn spanned<T>(option: Option<Given<T>>, faults: &mut Faults) -> Option<(Span, T)> {
    let Given { span, value } = option?;
    Some((span, faults.keep(value)?))
}

pub fn value<T>(option: Option<Given<T>>, faults: &mut Faults) -> Option<T> {
    faults.keep(option?.value)
}

/// The values of an option that may be repeated.
pub fn values<T>(options: Vec<Given<T>>, faults: &mut Faults) -> Vec<T> {
    let results = options.into_iter().map(|given| given.value);
    results.filter_map(|value| faults.keep(value)).collect()
}

/// Where the flag is. One that was wrongly given a value still counts, so that no errors follow
/// from its absence.
pub fn flag(option: Flag, faults: &mut Faults) -> Option<Span> {
    let Given { span, value } = option?;
    faults.keep(value);
    Some(span)
}

pub fn text(option: Option<Given<Text>>, faults: &mut Faults) -> Option<LitStr> {
    value(option, faults).map(|Text(text)| text)
}

pub fn texts(options: Vec<Given<Text>>, faults: &mut Faults) -> Vec<LitStr> {
    let texts = values(options, faults).into_iter();
    texts.map(|Text(text)| text).collect()
}

pub fn string(option: Option<Given<Text>>, faults: &mut Faults) -> Option<String> {
    text(option, faults).map(|text| text.value())
}

/// The items of a list that may be repeated, as if it were one list.
pub fn items<T>(lists: Vec<Given<List<T>>>, faults: &mut Faults) -> Vec<T> {
    let lists = values(lists, faults).into_iter();
    lists.flat_map(|List(items)| items).collect()
}
