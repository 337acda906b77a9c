//! The macro's arguments, as sources and a configured compiler.

use std::env;
use std::path::PathBuf;

use proc_macro2::{Group, Span, TokenStream};
use robots_build::{Compiler, Dialect, Layout, Lints, Source};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, Result, Token};

use crate::value::Value;

const OPTIONS: &str = "`agent`, `dialect`, `layout`, `families`, `explain`, `crawlers`, \
    `records`, `origin`, `lints` and `text`";
const USAGE: &str = "give one source: `\"robots.txt\"`, `[\"a.txt\", \"b.txt\"]` or `text = \"…\"`";
const SWITCH: &[(&str, bool)] = &[("on", true), ("off", false), ("true", true), ("false", false)];

pub struct Input {
    /// The path of the facade crate, whatever its user calls it.
    pub facade: TokenStream,
    pub compiler: Compiler,
    pub sources: Vec<Source>,
    /// The absolute paths of the sources that are files.
    pub paths: Vec<String>,
    /// Where messages about the sources point.
    pub span: Span,
}

impl Parse for Input {
    fn parse(stream: ParseStream<'_>) -> Result<Self> {
        let facade = stream.parse::<Group>()?.stream();
        let (compiler, span) = (Compiler::new(), Span::call_site());
        let mut input = Self { facade, compiler, sources: Vec::new(), paths: Vec::new(), span };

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
                    input.set(&name, &value)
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
            None if input.sources.is_empty() => Err(Error::new(input.span, USAGE)),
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
            None => Value::Word(Ident::new("on", name.span())),
        };
        Ok(Self::Option(name, value))
    }
}

impl Input {
    fn start_sources(&mut self, span: Span) -> Result<()> {
        self.span = span;
        if self.sources.is_empty() { Ok(()) } else { Err(Error::new(span, USAGE)) }
    }

    fn add_files(&mut self, paths: &Value) -> Result<()> {
        self.start_sources(paths.span())?;
        let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default();
        for value in paths.items() {
            let given = value.text("robots!(\"robots.txt\")")?;
            let path = package.join(&given);
            let source = Source::read(&path).map_err(|error| {
                let hint = if path.exists() {
                    ""
                } else {
                    "\na relative path starts at the package's Cargo.toml"
                };
                Error::new(value.span(), format!("{error}{hint}"))
            })?;
            self.sources.push(Source::new(given, source.bytes()));
            self.paths.push(path.to_string_lossy().into_owned());
        }
        Ok(())
    }

    fn set(&mut self, name: &Ident, value: &Value) -> Result<()> {
        let compiler = self.compiler.clone();
        let list = |example: &str| -> Result<Vec<String>> {
            let text = |item: &Value| match item {
                Value::Word(word) if name == "crawlers" && word == "common" => Ok(word.to_string()),
                _ => item.text(example),
            };
            value.items().iter().map(text).collect()
        };
        let compiler = match name.to_string().as_str() {
            "text" => {
                self.start_sources(value.span())?;
                self.sources.push(Source::new("text", value.text("text = \"User-agent: *\"")?));
                compiler
            }
            "agent" => compiler.agent(value.text("agent = \"FooBot\"")?),
            "dialect" => {
                compiler.dialect(value.one_of(
                    name,
                    &[("standard", Dialect::Standard), ("google", Dialect::Google)],
                )?)
            }
            "layout" => compiler
                .layout(value.one_of(name, &[("fast", Layout::Fast), ("small", Layout::Small)])?),
            "families" => compiler.families(value.one_of(name, SWITCH)?),
            "explain" => compiler.explain(value.one_of(name, SWITCH)?),
            "crawlers" => compiler.crawlers(list("crawlers = [common, \"FooBot\"]")?),
            "records" => compiler.records(list("records = [\"Content-Signal\"]")?),
            "origin" => compiler.origin(value.text("origin = \"https://example.com\"")?),
            "lints" => compiler.lints(value.one_of(
                name,
                &[("allow", Lints::Allow), ("warn", Lints::Warn), ("deny", Lints::Deny)],
            )?),
            _ => {
                let message = format!("`{name}` is not an option; the options are {OPTIONS}");
                return Err(Error::new(name.span(), message));
            }
        };
        // With no sources, only this option can be at fault.
        compiler.join(&[]).map_err(|error| Error::new(value.span(), error))?;
        self.compiler = compiler;
        Ok(())
    }
}
