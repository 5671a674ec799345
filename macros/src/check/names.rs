//! Wire names, of which no two may be the same.

use proc_macro2::Span;

use crate::faults::Faults;
use crate::syntax::options::Options;

#[derive(Default)]
pub struct Names {
    /// Each name, and what has it.
    taken: Vec<(String, String)>,
    pub ignores_case: bool,
}

impl Names {
    /// Says whether the name was still free.
    pub fn claim(&mut self, name: &str, owner: &str, span: Span, faults: &mut Faults) -> bool {
        let key = if self.ignores_case {
            name.to_lowercase()
        } else {
            name.to_owned()
        };
        if let Some((_, other)) = self.taken.iter().find(|(taken, _)| *taken == key) {
            let message =
                format!("the wire name \"{name}\" is already taken by {other}; rename one");
            faults.at(span, message);
            return false;
        }
        self.taken.push((key, owner.to_owned()));
        true
    }

    /// Reads `rename` and `alias`, and claims the names that result. `styled` is the name without them.
    pub fn claim_options(
        &mut self,
        ident: &syn::Ident,
        styled: String,
        options: &mut Options,
        faults: &mut Faults,
    ) -> (String, Vec<String>) {
        let owner = format!("`{ident}`");
        let renamed = options.text("rename", faults);
        let (name, span) =
            renamed.map_or((styled, ident.span()), |name| (name.value(), name.span()));
        self.claim(&name, &owner, span, faults);
        let mut aliases = options.texts("alias", faults);
        aliases.retain(|alias| self.claim(&alias.value(), &owner, alias.span(), faults));
        (name, aliases.iter().map(syn::LitStr::value).collect())
    }
}
