//! The code that the macros expand to.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};
use robots_build::internal::{Embedded, compile_batches, embed, embed_sites, summary};
use robots_build::lint::Finding;
use robots_build::{Notice, Source};
use robots_compile::internal::notices;
use robots_compile::internal::options::Product;
use syn::Error;
use syn::parse::{ParseStream, Parser};

use crate::input::Input;

type Expansion = syn::Result<TokenStream>;

/// Parses the arguments, and wraps what `body` makes of them in one expression.
pub fn with(
    arguments: TokenStream,
    product: Option<Product>,
    body: fn(&Input) -> Expansion,
) -> TokenStream {
    let parser = |stream: ParseStream<'_>| Input::parse(stream, product);
    let expansion = parser.parse2(arguments).and_then(|input| {
        let body = body(&input)?;
        let paths = &input.paths;
        // These make Cargo watch the files. Nothing uses them, so they stay out of the binary.
        Ok(quote!(#(const _: &[::core::primitive::u8] = ::core::include_bytes!(#paths);)* #body))
    });
    let expansion = expansion.unwrap_or_else(Error::into_compile_error);
    quote!({ #expansion })
}

pub fn table(input: &Input) -> Expansion {
    if input.sites.files.is_empty() {
        return one_site(input, Product::Table);
    }
    let compiled = compile_batches(&input.compiler, &input.sites, |batch, compiler| {
        batch.iter().map(|file| compiler.compile_all(&[Source::read(&file.path)?])).collect()
    })
    .map_err(|it| input.error(it))?;
    let warnings = warn(input, compiled.warnings(), compiled.notices());
    Ok(wrap(input, &embed_sites(compiled.table()), &warnings))
}

pub fn dfa(input: &Input) -> Expansion {
    one_site(input, Product::Dfa)
}

pub fn guard(input: &Input) -> Expansion {
    one_site(input, Product::Guard)
}

pub fn text(input: &Input) -> Expansion {
    let text = input.compiler.join(input.files_of_one_site()?).map_err(|it| input.error(it))?;
    let text = Literal::byte_string(&text);
    // It takes the options of the macro that it stands beside, which may be a guard's.
    let warnings = warn(input, &[], &notices::of_options(input.compiler.options(), true));
    Ok(quote!(#warnings #text.as_slice()))
}

fn one_site(input: &Input, product: Product) -> Expansion {
    let embedded = embed(&input.compiler, product, input.files_of_one_site()?);
    let Embedded { compiled, code } = embedded.map_err(|error| input.error(error))?;
    let warnings = warn(input, compiled.warnings(), compiled.notices());
    Ok(wrap(input, &code, &warnings))
}

fn wrap(input: &Input, code: &str, warnings: &TokenStream) -> TokenStream {
    let facade = &input.facade;
    let code: TokenStream = code.parse().expect("valid Rust");
    quote! {
        use #facade::internal as __robots_dfa;
        #warnings
        #code
    }
}

/// On stable Rust, a macro can warn only by writing code that makes the compiler warn.
fn warn(input: &Input, findings: &[Finding], notices: &[Notice]) -> TokenStream {
    let silence = "to silence this, fix the file or add `lints = allow` to the macro";
    let lints = (!findings.is_empty()).then(|| {
        let note = format!("\n{}\n{silence}", summary(findings));
        quote_spanned! {input.span=>
            #[deprecated(note = #note)]
            const ROBOTS_TXT_LINTS: () = ();
            const _: () = ROBOTS_TXT_LINTS;
        }
    });
    // A notice never fails a build, even in a crate that denies warnings or forbids `deprecated`. So it is
    // the reason of an expectation that is never fulfilled, since this lint can't fire on a constant.
    let notices = (!notices.is_empty()).then(|| {
        let note = Vec::from_iter(notices.iter().map(Notice::to_string)).join("\n");
        quote_spanned! {input.span=>
            #[warn(warnings)]
            #[expect(no_mangle_generic_items, reason = #note)]
            const _: () = ();
        }
    });
    quote!(#lints #notices)
}
