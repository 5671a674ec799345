//! The names of fields inside a rule's expression.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Ident, Pat, Token};

use crate::faults::{Faults, nearest, suggestion};
use crate::model::{Code, Field};
use crate::syntax::without_parens;

/// The fields that a rule can name.
#[derive(Clone, Copy)]
pub struct Scope<'a>(pub &'a [Field]);

impl Scope<'_> {
    pub fn find(self, ident: &Ident) -> Option<usize> {
        self.0.iter().position(|field| ident.unraw() == field.name)
    }

    /// The field that the expression names, if it is nothing more.
    pub fn field(self, expr: &Expr) -> Option<usize> {
        self.find(name_of(expr)?)
    }

    pub fn require(self, name: &str, span: Span, faults: &mut Faults) -> Option<usize> {
        let index = self.0.iter().position(|field| field.name == name);
        if index.is_none() {
            faults.at(
                span,
                format!(
                    "there is no field `{name}`; {}",
                    suggestion(name, &self.names())
                ),
            );
        }
        index
    }

    fn names(&self) -> Vec<&str> {
        self.0.iter().map(|field| &*field.name).collect()
    }
}

fn name_of(expr: &Expr) -> Option<&Ident> {
    match without_parens(expr) {
        Expr::Path(path) if path.qself.is_none() => path.path.get_ident(),
        _ => None,
    }
}

/// Replaces each field's name by `(*__field_N)`, which has that field's type.
pub fn rewrite(expr: &Expr, scope: Scope<'_>, faults: &mut Faults) -> Code {
    let mut rewriter = Rewriter {
        scope,
        faults,
        locals: Vec::new(),
        used: Vec::new(),
    };
    let mut expr = expr.clone();
    rewriter.visit_expr_mut(&mut expr);
    Code {
        tokens: expr.into_token_stream(),
        fields: rewriter.used,
    }
}

/// The arguments of `matches!`.
pub struct Matches {
    pub value: Expr,
    pub pattern: Pat,
    pub guard: Option<Expr>,
}

impl Matches {
    pub fn of(call: &syn::Macro) -> Option<Self> {
        (call.path.segments.last()?.ident == "matches").then(|| call.parse_body().ok())?
    }
}

impl Parse for Matches {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let value = input.parse()?;
        input.parse::<Token![,]>()?;
        let pattern = Pat::parse_multi_with_leading_vert(input)?;
        let guard = input
            .parse::<Option<Token![if]>>()?
            .map(|_| input.parse())
            .transpose()?;
        input.parse::<Option<Token![,]>>()?;
        Ok(Self {
            value,
            pattern,
            guard,
        })
    }
}

struct Rewriter<'a> {
    scope: Scope<'a>,
    faults: &'a mut Faults,
    /// The expression's own bindings, which hide fields.
    locals: Vec<Ident>,
    used: Vec<usize>,
}

impl Rewriter<'_> {
    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.locals.len();
        visit(self);
        self.locals.truncate(outer);
    }

    fn replacement(&mut self, name: &Ident) -> Option<TokenStream> {
        let text = name.unraw().to_string();
        if name == "self" {
            self.faults
                .add(name, "a rule names fields directly; remove `self.`");
        } else if self.locals.contains(name) {
            return None;
        } else if let Some(field) = self.scope.find(name) {
            self.used.push(field);
            let span = Span::call_site().located_at(name.span());
            let mut binding = Code::binding(field);
            binding.set_span(span);
            return Some(quote_spanned!(span=> (*#binding)));
        } else if text.starts_with(char::is_lowercase) {
            self.scope.require(&text, name.span(), self.faults);
        }
        None
    }

    /// An argument may be the name of a function, as in `all(is_valid)`.
    fn visit_arguments(&mut self, arguments: &mut Punctuated<Expr, Token![,]>) {
        for argument in arguments {
            let is_unlike_a_field =
                |name: &Ident| nearest(&name.unraw().to_string(), self.scope.names()).is_none();
            if !name_of(argument).is_some_and(is_unlike_a_field) {
                self.visit_expr_mut(argument);
            }
        }
    }
}

impl VisitMut for Rewriter<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Some(name) = name_of(expr) {
            if let Some(tokens) = self.replacement(&name.clone()) {
                *expr = Expr::Verbatim(tokens);
            }
            return;
        }
        match expr {
            Expr::Call(call) => self.visit_arguments(&mut call.args),
            Expr::MethodCall(call) => {
                self.visit_expr_mut(&mut call.receiver);
                self.visit_arguments(&mut call.args);
            }
            Expr::Let(binding) => {
                self.visit_expr_mut(&mut binding.expr);
                self.visit_pat_mut(&mut binding.pat);
            }
            Expr::If(branch) => {
                self.scoped(|this| {
                    this.visit_expr_mut(&mut branch.cond);
                    this.visit_block_mut(&mut branch.then_branch);
                });
                if let Some((_, otherwise)) = &mut branch.else_branch {
                    self.visit_expr_mut(otherwise);
                }
            }
            Expr::Closure(_) | Expr::Block(_) => {
                self.scoped(|this| visit_mut::visit_expr_mut(this, expr))
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.scoped(|this| visit_mut::visit_arm_mut(this, arm));
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        if let Some(init) = &mut local.init {
            self.visit_local_init_mut(init);
        }
        self.visit_pat_mut(&mut local.pat);
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        self.locals.push(pattern.ident.clone());
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        field.colon_token.get_or_insert_default();
        self.visit_expr_mut(&mut field.expr);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        if let Some(Matches {
            mut value,
            mut pattern,
            mut guard,
        }) = Matches::of(call)
        {
            self.visit_expr_mut(&mut value);
            self.scoped(|this| {
                this.visit_pat_mut(&mut pattern);
                guard
                    .iter_mut()
                    .for_each(|guard| this.visit_expr_mut(guard));
            });
            let guard = guard.iter();
            call.tokens = quote::quote!(#value, #pattern #(if #guard)*);
        } else if let Ok(mut arguments) = call.parse_body_with(Punctuated::parse_terminated) {
            self.visit_arguments(&mut arguments);
            call.tokens = arguments.into_token_stream();
        }
    }
}
