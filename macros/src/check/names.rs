//! Wire names, of which no two may be the same.

use proc_macro2::Span;
use syn::{Ident, LitStr};

use crate::faults::Faults;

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

    /// Claims the name of a field or a variant: its `rename`, or else `styled`.
    pub fn claim_name(
        &mut self,
        ident: &Ident,
        styled: String,
        rename: Option<LitStr>,
        faults: &mut Faults,
    ) -> String {
        let (name, span) = match rename {
            Some(rename) => (rename.value(), rename.span()),
            None => (styled, ident.span()),
        };
        self.claim(&name, &format!("`{ident}`"), span, faults);
        name
    }

    /// Claims the aliases of a field or a variant, and returns those that were free.
    pub fn claim_aliases(
        &mut self,
        ident: &Ident,
        mut aliases: Vec<LitStr>,
        faults: &mut Faults,
    ) -> Vec<String> {
        let owner = format!("`{ident}`");
        aliases.retain(|alias| self.claim(&alias.value(), &owner, alias.span(), faults));
        aliases.iter().map(LitStr::value).collect()
    }
}
