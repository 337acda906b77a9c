//! The compiler behind functions that JavaScript can call. `src/compiler.ts` is the other half.
//!
//! A request and its reply are both a list of fields, each a little-endian u32 length and that many
//! bytes. A request starts with the names of the options that JavaScript has taken for itself. Then
//! come the number of options, and for each its name, the number of its words and the words.
//! A reply starts with the number of its fields, and the message of an error if there
//! was one. The function that is called says what else they have.

#[cfg(feature = "command")]
mod command;
#[cfg_attr(feature = "command", path = "for_builds.rs")]
#[cfg_attr(not(feature = "command"), path = "for_crawlers.rs")]
mod front;

use std::cell::RefCell;

use robots_compile::internal::options::{Shape, Spec};
use robots_compile::internal::text::visible;

/// The fields of a reply, or the message of an error.
type Reply = Result<Vec<Vec<u8>>, String>;

thread_local! {
    /// The request, and then its reply.
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request, and returns where to write it.
#[unsafe(no_mangle)]
pub extern "C" fn prepare(len: usize) -> *mut u8 {
    BUFFER.set(vec![0; len]);
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// Answers the request with `call`, which gets the fields after the options. Returns where the reply is.
fn answer(call: impl FnOnce(front::Compiler, &[&[u8]]) -> Reply) -> *const u8 {
    let request = BUFFER.take();
    let mut rest = &request[..];
    let mut fields = std::iter::from_fn(|| {
        let len = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
        rest.split_off(..len as usize)
    });
    let reply = match read_options(&mut fields).and_then(|it| call(it, &Vec::from_iter(fields))) {
        Ok(fields) => [Vec::new()].into_iter().chain(fields).collect(),
        Err(message) => vec![message.into_bytes()],
    };
    let mut bytes = Vec::from((reply.len() as u32).to_le_bytes());
    for field in reply {
        bytes.extend((field.len() as u32).to_le_bytes());
        bytes.extend(field);
    }
    BUFFER.set(bytes);
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}

fn read_options<'r>(
    fields: &mut impl Iterator<Item = &'r [u8]>,
) -> Result<front::Compiler, String> {
    let mut text = || String::from_utf8_lossy(fields.next().unwrap_or_default()).into_owned();
    let mut compiler = front::Compiler::new();
    let own_names = text();
    for _ in 0..text().parse().unwrap_or(0) {
        let name = text();
        let count = text().parse().unwrap_or(0);
        let words = Vec::from_iter((0..count).map(|_| text()));
        let given = visible(words.join(","));
        let Some(spec) = front::specs().find(|spec| camel_case(spec.name) == name) else {
            let taken = front::specs().filter(|spec| spec.is_for(front::PRODUCT));
            let names = own_names.split_terminator(',').map(String::from);
            let names = Vec::from_iter(names.chain(taken.map(|it| camel_case(it.name)))).join(", ");
            return Err(format!("`{}` is not an option; the options are {names}", visible(name)));
        };
        if !front::set(&mut compiler, spec.name, words) {
            return Err(format!("`{given}` is not valid for `{name}`: give {}", expected(spec)));
        }
    }
    Ok(compiler)
}

/// An option's name as JavaScript spells it.
fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |all, word| all + &word[..1].to_ascii_uppercase() + &word[1..])
}

fn expected(spec: Spec) -> String {
    match spec.shape {
        Shape::Switch { .. } => "true or false".to_owned(),
        Shape::Choice { names, .. } => format!("one of {}", names.join(", ")),
        _ => format!("a value such as {}", spec.example),
    }
}
