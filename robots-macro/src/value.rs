//! The right-hand side of an option.

use proc_macro2::Span;
use robots_compile::internal::crawlers::{KINDS, is_kind, typos::nearest_word};
use robots_compile::internal::options::{Shape, Spec};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Error, Ident, LitInt, LitStr, Result, Token, bracketed, token};

pub enum Value {
    /// A number, or identifiers with hyphens between them.
    Word(String, Span),
    Text(LitStr),
    List(Vec<Value>, Span),
}

impl Parse for Value {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        if input.peek(token::Bracket) {
            let items;
            let span = bracketed!(items in input).span.join();
            Ok(Self::List(
                items.parse_terminated(Self::parse, Token![,])?.into_iter().collect(),
                span,
            ))
        } else if input.peek(LitStr) {
            input.parse().map(Self::Text)
        } else if let Some(number) = input.parse::<Option<LitInt>>()? {
            Ok(Self::Word(number.base10_digits().to_owned(), number.span()))
        } else {
            let span = input.span();
            let parts =
                Punctuated::<_, Token![-]>::parse_separated_nonempty_with(input, Ident::parse_any)
                    .map_err(|error| {
                        Error::new(error.span(), "expected a word, a string or a list")
                    })?;
            if input.peek(Token![!]) {
                let message = "a literal is needed here, because another macro can't be expanded; \
                    for a value from the environment, use a build script";
                return Err(Error::new(span, message));
            }
            Ok(Self::Word(Vec::from_iter(parts.iter().map(Ident::to_string)).join("-"), span))
        }
    }
}

impl Value {
    pub fn span(&self) -> Span {
        match self {
            Self::Word(_, span) => *span,
            Self::Text(text) => text.span(),
            Self::List(_, span) => *span,
        }
    }

    /// A list's items; anything else is a list of one.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items, _) => items,
            single => std::slice::from_ref(single),
        }
    }

    /// A string. `example` is a whole option that has one.
    pub fn text(&self, example: &str) -> Result<String> {
        match self {
            Self::Text(text) => Ok(text.value()),
            _ => Err(Error::new(self.span(), format!("expected a string, as in `{example}`"))),
        }
    }

    /// The words that this value gives to the option of `spec`.
    pub fn words(&self, spec: &Spec) -> Result<Vec<String>> {
        let Spec { name, example, .. } = spec;
        match (&spec.shape, self) {
            (Shape::Text, _) => Ok(vec![self.text(&format!("{name} = {example:?}"))?]),
            (Shape::List, _) => {
                let nearest_kind = |word: &str| nearest_word(word, KINDS);
                let word = |item: &Self| match item {
                    Self::Word(word, _) if is_kind(word) => Ok(word.clone()),
                    Self::Word(word, span) if nearest_kind(word).is_some() => {
                        let meant = nearest_kind(word).unwrap_or_default();
                        Err(Error::new(
                            *span,
                            format!("`{word}` is not a kind of crawler; did you mean `{meant}`?"),
                        ))
                    }
                    _ => item.text(&format!("{name} = [{example:?}]")),
                };
                self.items().iter().map(word).collect()
            }
            (_, Self::Word(word, _)) => Ok(vec![word.clone()]),
            (_, Self::Text(text)) => Ok(vec![text.value()]),
            (_, Self::List(..)) => Ok(Vec::new()),
        }
    }
}
