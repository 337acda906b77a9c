//! Reads a dictionary of RFC 9651, which is what a `Content-Usage` holds.

use core::ops::Range;

use crate::prelude::*;

/// Where a key and its value are, without the value's parameters. A key alone has an empty value.
pub type Pair = (Range<usize>, Range<usize>);

/// The members of the dictionary in `text`, or the position at which it stops being one.
pub fn parse(text: &[u8]) -> Result<Vec<Pair>, usize> {
    let mut parser = Parser { text, at: 0 };
    parser.members().ok_or(parser.at)
}

struct Parser<'t> {
    text: &'t [u8],
    at: usize,
}

impl<'t> Parser<'t> {
    fn members(&mut self) -> Option<Vec<Pair>> {
        let mut members = Vec::new();
        let is_space = |byte| matches!(byte, b' ' | b'\t');
        while self.at < self.text.len() {
            if !members.is_empty() {
                self.expect(b',')?;
                self.run(is_space);
            }
            let key = self.key()?;
            let has_value = self.eat(b'=');
            let start = self.at;
            if has_value {
                if self.eat(b'(') { self.inner_list() } else { self.bare_item() }?;
            }
            members.push((key, start..self.at));
            self.parameters()?;
            self.run(is_space);
        }
        Some(members)
    }

    fn key(&mut self) -> Option<Range<usize>> {
        let start = self.at;
        matches!(self.text.get(start)?, b'a'..=b'z' | b'*').then_some(())?;
        self.run(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b'.' | b'*'));
        Some(start..self.at)
    }

    fn parameters(&mut self) -> Option<()> {
        while self.eat(b';') {
            self.run(|byte| byte == b' ');
            self.key()?;
            if self.eat(b'=') {
                self.bare_item()?;
            }
        }
        Some(())
    }

    fn inner_list(&mut self) -> Option<()> {
        self.run(|byte| byte == b' ');
        while !self.eat(b')') {
            self.bare_item()?;
            self.parameters()?;
            let is_separated = !self.run(|byte| byte == b' ').is_empty();
            (is_separated || self.text.get(self.at) == Some(&b')')).then_some(())?;
        }
        Some(())
    }

    fn bare_item(&mut self) -> Option<()> {
        if matches!(self.text.get(self.at)?, b'a'..=b'z' | b'A'..=b'Z' | b'*') {
            self.run(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~:/".contains(&byte));
            Some(())
        } else if self.eat(b'"') {
            self.string()
        } else if self.eat(b':') {
            // Padding may be left out, but it can stand only at the end, and must fill a group of four.
            let digits =
                self.run(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte)).len();
            let padding = self.run(|byte| byte == b'=').len();
            (digits % 4 != 1 && padding <= digits.wrapping_neg() % 4).then_some(())?;
            self.expect(b':')
        } else if self.eat(b'?') {
            self.expect(b'0').or_else(|| self.expect(b'1'))
        } else if self.eat(b'%') {
            self.display_string()
        } else {
            let is_date = self.eat(b'@');
            self.eat(b'-');
            let whole = self.run(|byte| byte.is_ascii_digit()).len();
            let fraction = (!is_date && self.eat(b'.')).then(|| self.run(|it| it.is_ascii_digit()));
            matches!((whole, fraction.map(<[u8]>::len)), (1..=15, None) | (1..=12, Some(1..=3)))
                .then_some(())
        }
    }

    fn string(&mut self) -> Option<()> {
        loop {
            self.run(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\');
            if !self.eat(b'\\') {
                return self.expect(b'"');
            }
            self.expect(b'"').or_else(|| self.expect(b'\\'))?;
        }
    }

    /// Its escapes have lower-case digits, and spell UTF-8.
    fn display_string(&mut self) -> Option<()> {
        self.expect(b'"')?;
        let mut decoded = Vec::new();
        loop {
            decoded.extend(self.run(|byte| matches!(byte, b' '..=b'~') && !b"\"%".contains(&byte)));
            if !self.eat(b'%') {
                return str::from_utf8(&decoded).ok().and_then(|_| self.expect(b'"'));
            }
            let digits = self.text.get(self.at..self.at + 2)?;
            let is_lower = !digits.iter().any(u8::is_ascii_uppercase);
            decoded.push(robots_core::internal::escaped_octet(digits).filter(|_| is_lower)?);
            self.at += 2;
        }
    }

    fn run(&mut self, is_in: impl Fn(u8) -> bool) -> &'t [u8] {
        let rest = &self.text[self.at..];
        let run = &rest[..rest.iter().take_while(|&&byte| is_in(byte)).count()];
        self.at += run.len();
        run
    }

    fn eat(&mut self, byte: u8) -> bool {
        self.expect(byte).is_some()
    }

    fn expect(&mut self, byte: u8) -> Option<()> {
        (self.text.get(self.at) == Some(&byte)).then(|| self.at += 1)
    }
}
