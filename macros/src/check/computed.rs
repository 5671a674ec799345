//! `computed(total: u64 = sum)`.

use syn::ext::IdentExt;

use super::field::Owner;
use super::names::Names;
use super::{item, via};
use crate::faults::Faults;
use crate::model::Computed;
use crate::options::attributes::ComputedFieldOptions;
use crate::options::values::ComputedField;
use crate::options::{self, OptionList, read};
use crate::syntax::attrs;

pub fn computed(
    field: ComputedField,
    owner: &Owner<'_>,
    names: &mut Names,
    faults: &mut Faults,
) -> Computed {
    let mut list = OptionList::of_attributes(&field.attrs, "field", faults);
    list.forbid(
        &["alias"],
        "has no use on a field that is never read",
        faults,
    );
    let options: ComputedFieldOptions = options::parse(list, faults);

    let name = field.ident.unraw().to_string();
    let rename = read::text(options.rename, faults);
    let key = names.claim_name(&field.ident, owner.style.field(&name), rename, faults);
    let request = via::Request {
        serde: options.serde,
        schema: options.schema,
        with: options.with,
        looks_at_items: false,
    };
    let via = via::choose(Some(&field.ty), request, faults);
    Computed {
        name,
        key,
        description: attrs::description(&field.attrs),
        typed: item::typed(&field.ty, via, owner.generics),
        function: Some(field.function),
    }
}
