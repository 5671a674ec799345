//! Has darling fill a struct, and turns its errors into our advice.

use darling::FromMeta;
use darling::ast::NestedMeta;
use darling::util::path_to_string;
use proc_macro2::Span;
use syn::{Ident, Meta};

use super::OptionList;
use super::attributes::{OF_FIELDS_AND_VARIANTS, OF_RULES, OF_TYPES};
use super::constraints::{LIMITS, NON_LIMITS, OF_VALUES};
use crate::faults::{Faults, suggestion};
use crate::syntax::hints;

/// Parses the options that `T` takes, and notes a fault for each of the others.
pub fn parse<T: FromMeta>(OptionList(items): OptionList, faults: &mut Faults) -> T {
    if let Ok(options) = T::from_list(&items) {
        return options;
    }
    // darling gives no struct if an option is unknown or repeated. So that one build still shows
    // every fault, we offer it the options one by one, and go on without those that it refuses.
    let mut accepted = Vec::new();
    for item in items {
        accepted.push(item);
        if T::from_list(&accepted).is_err()
            && let Some(refused) = accepted.pop()
        {
            report::<T>(refused, faults);
        }
    }
    T::from_list(&accepted).expect("no option is required, and these were accepted")
}

/// Says why darling refused an option. Its errors do not tell their kind, but a bad value stays
/// inside its `Given`, so only these causes are left.
fn report<T: FromMeta>(refused: NestedMeta, faults: &mut Faults) {
    let option = match refused {
        NestedMeta::Meta(option) => option,
        NestedMeta::NameValueInvalidExpr(option) => return faults.push(option.error),
        NestedMeta::Lit(literal) => {
            return faults.add(literal, "expected an option, such as `pattern = \"..\"`");
        }
    };
    let name = path_to_string(option.path());
    let known = names_of::<T>();
    faults.offer(option.path(), &known);
    let message = if takes::<T>(option.clone()) {
        format!("`{name}` is given twice; keep one")
    } else if let Some(advice) = hints::for_option(&name, &known) {
        format!("unknown option `{name}`; {advice}")
    } else {
        format!("unknown option `{name}`; {}", suggestion(&name, &known))
    };
    faults.add(option.path(), message);
}

fn takes<T: FromMeta>(option: Meta) -> bool {
    T::from_list(&[NestedMeta::Meta(option)]).is_ok()
}

/// The options that `T` takes. darling cannot list them, so it is asked about each of ours.
fn names_of<T: FromMeta>() -> Vec<&'static str> {
    let flag = |name| Meta::Path(Ident::new(name, Span::call_site()).into());
    let mut names = [
        OF_TYPES,
        OF_FIELDS_AND_VARIANTS,
        OF_RULES,
        OF_VALUES,
        LIMITS,
        NON_LIMITS,
    ]
    .concat();
    names.retain(|name| takes::<T>(flag(name)));
    names
}

#[cfg(test)]
mod tests {
    use super::super::attributes::*;
    use super::*;

    /// The `Debug` form of darling's error for an unknown option is the one place that has a
    /// struct's names. It is no stable API, so only this test reads it.
    fn assert_all_are_offered<T: FromMeta>() {
        let unknown = NestedMeta::Meta(syn::parse_quote!(unknown));
        let error = format!("{:?}", T::from_list(&[unknown]).err().unwrap());
        let (_, rest) = error.split_once("alts: {").unwrap();
        let (list, _) = rest.split_once('}').unwrap();
        let declared = Vec::from_iter(list.split(", ").map(|name| name.trim_matches('"')));
        let mut offered = names_of::<T>();
        offered.sort_unstable();
        assert_eq!(offered, declared);
    }

    #[test]
    fn advice_offers_every_option() {
        assert_all_are_offered::<TypeOptions<StructOptions>>();
        assert_all_are_offered::<TypeOptions<NewtypeOptions>>();
        assert_all_are_offered::<TypeOptions<EnumOptions>>();
        assert_all_are_offered::<TypeOptions<ClosedEnumOptions>>();
        assert_all_are_offered::<TypeOptions<PatternOptions>>();
        assert_all_are_offered::<FieldOptions>();
        assert_all_are_offered::<VariantOptions>();
        assert_all_are_offered::<RuleOptions>();
    }
}
