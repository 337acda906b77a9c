//! The macro's arguments, as sources and a configured compiler.

use std::env;
use std::fmt::Display;
use std::path::{self, Path, PathBuf};

use proc_macro2::{Group, Span, TokenStream};
use robots_build::internal::{SiteFolder, portable_name, specs};
use robots_build::{Compiler, Source};
use robots_compile::internal::options::{Product, Shape};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, Result, Token};

use crate::value::Value;

const USAGE: &str = "give one source: `\"robots.txt\"`, `[\"a.txt\", \"b.txt\"]` or `text = \"…\"`";

pub struct Input {
    /// The path of the facade crate, whatever its user calls it.
    pub facade: TokenStream,
    pub compiler: Compiler,
    pub sources: Vec<Source>,
    /// The files of `sites = "folder"`, in place of sources.
    pub sites: SiteFolder,
    /// The absolute paths of the files that are read.
    pub paths: Vec<String>,
    /// Where messages about the sources point.
    pub span: Span,
}

impl Input {
    /// The `product` is `None` for `robots_txt!`, which takes the options of any other macro.
    pub fn parse(stream: ParseStream<'_>, product: Option<Product>) -> Result<Self> {
        let facade = stream.parse::<Group>()?.stream();
        let compiler = Compiler::new();
        let span = Span::call_site();
        let mut input = Self {
            facade,
            compiler,
            sources: Vec::new(),
            sites: SiteFolder::default(),
            paths: Vec::new(),
            span,
        };

        let mut results = Vec::new();
        let mut seen: Vec<Ident> = Vec::new();
        for argument in stream.parse_terminated(Argument::parse, Token![,])? {
            results.push(match argument {
                Argument::Files(paths) => input.add_files(&paths),
                Argument::Option(name, _) if seen.contains(&name) => {
                    Err(Error::new(name.span(), format!("`{name}` is given twice; remove one")))
                }
                Argument::Option(name, value) => {
                    seen.push(name.clone());
                    input.set(&name, &value, product)
                }
            });
        }
        // Every mistake is reported at once.
        let mut errors = results.into_iter().filter_map(Result::err);
        match errors.next() {
            Some(mut first) => {
                first.extend(errors);
                Err(first)
            }
            None if !input.has_source() && input.compiler.options().block.is_empty() => {
                Err(Error::new(input.span, USAGE))
            }
            None => Ok(input),
        }
    }
}

enum Argument {
    Files(Value),
    Option(Ident, Value),
}

impl Parse for Argument {
    fn parse(stream: ParseStream<'_>) -> Result<Self> {
        if !stream.peek(Ident::peek_any) {
            return stream
                .parse()
                .map(Self::Files)
                .map_err(|error| Error::new(error.span(), USAGE));
        }
        let name = Ident::parse_any(stream)?;
        if stream.peek(Token![!]) {
            return Err(Error::new(
                name.span(),
                format!("another macro can't be expanded here; {USAGE}"),
            ));
        }
        let value = match stream.parse::<Option<Token![=]>>()? {
            Some(_) => stream.parse()?,
            None => Value::Word("on".to_owned(), name.span()),
        };
        Ok(Self::Option(name, value))
    }
}

impl Input {
    /// The sources, for a macro that takes no `sites`.
    pub fn files_of_one_site(&self) -> Result<&[Source]> {
        if self.sites.files.is_empty() {
            Ok(&self.sources)
        } else {
            Err(self.error("only `robots!` takes `sites`"))
        }
    }

    /// An error that points at the sources.
    pub fn error(&self, message: impl Display) -> Error {
        Error::new(self.span, message)
    }

    fn has_source(&self) -> bool {
        !self.sources.is_empty() || !self.sites.files.is_empty()
    }

    fn start_sources(&mut self, span: Span) -> Result<()> {
        self.span = span;
        if self.has_source() { Err(Error::new(span, USAGE)) } else { Ok(()) }
    }

    fn add_files(&mut self, paths: &Value) -> Result<()> {
        self.start_sources(paths.span())?;
        for value in paths.items() {
            let example = "robots!(\"robots.txt\")";
            let source = read(value, example, |path| Source::read(path))?;
            let name = portable_name(value.text(example)?.as_ref());
            self.paths.push(source.name().to_owned());
            self.sources.push(Source::new(name, source.bytes()));
        }
        Ok(())
    }

    fn set(&mut self, name: &Ident, value: &Value, product: Option<Product>) -> Result<()> {
        if name == "text" {
            self.start_sources(value.span())?;
            self.sources.push(Source::new("text", value.text("text = \"User-agent: *\"")?));
            return Ok(());
        }
        if name == "sites" {
            self.start_sources(value.span())?;
            self.sites = read(value, "sites = \"folder\"", SiteFolder::read)?;
            self.paths
                .extend(self.sites.files.iter().map(|it| it.path.to_string_lossy().into_owned()));
            return Ok(());
        }
        let Some(spec) = specs().find(|spec| name == spec.name) else {
            let taken = specs().filter(|spec| product.is_none_or(|it| spec.is_for(it)));
            let sites = (product == Some(Product::Table)).then_some("sites");
            let names = in_ticks(taken.map(|spec| spec.name).chain(sites));
            let message = format!("`{name}` is not an option; the options are {names} and `text`");
            return Err(Error::new(name.span(), message));
        };
        let mut compiler = self.compiler.clone();
        if !compiler.set(spec.name, value.words(&spec)?) {
            let names = match spec.shape {
                Shape::Number => {
                    return Err(Error::new(value.span(), "expected a number of bytes"));
                }
                Shape::Choice { names, .. } => in_ticks(names),
                _ => in_ticks(["on", "off", "true", "false"]),
            };
            return Err(Error::new(value.span(), format!("`{name}` takes one of {names}")));
        }
        // With no sources, only this option can be at fault, or the earlier one that it goes with.
        compiler.join(&[]).map_err(|error| Error::new(value.span(), error))?;
        self.compiler = compiler;
        Ok(())
    }
}

/// Reads the file or folder that `value` names. `example` shows how to name one.
fn read<T>(
    value: &Value,
    example: &str,
    read: impl Fn(&Path) -> std::result::Result<T, robots_build::Error>,
) -> Result<T> {
    let package = env::var_os("CARGO_MANIFEST_DIR");
    let hint = match package {
        Some(_) => {
            "\na relative path starts at the package's Cargo.toml, which is in CARGO_MANIFEST_DIR"
        }
        None => {
            "\nCARGO_MANIFEST_DIR is not set, so a relative path starts at the compiler's folder"
        }
    };
    let path = PathBuf::from(package.unwrap_or_default()).join(value.text(example)?);
    // The expansion names the file for `include_bytes!`, which would start at the Rust file's folder.
    let path = path::absolute(&path).unwrap_or(path);
    read(&path).map_err(|error| {
        Error::new(value.span(), format!("{error}{}", if path.exists() { "" } else { hint }))
    })
}

fn in_ticks<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
    Vec::from_iter(names.into_iter().map(|name| format!("`{name}`"))).join(", ")
}
