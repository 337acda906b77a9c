//! What counts as a name in the `standard` dialect. The compiler cuts the file's names with the
//! same code that cuts the name a caller asks about. It is `const`, so that a built-in table can be
//! checked against a name at compile time.

/// Whether `byte` can be part of a word of a name.
#[inline]
pub const fn is_name_byte(byte: u8) -> bool {
    static IS_NAME_BYTE: [bool; 256] = byte_table!(false, |byte| {
        byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-')
    });
    matches!(IS_NAME_BYTE.split_at_checked(byte as usize), Some((_, [true, ..])))
}

/// `text` with `-` for each typeset hyphen: U+2010 to U+2015, and U+2212.
pub fn plain_hyphens(mut text: &[u8]) -> impl Iterator<Item = u8> {
    core::iter::from_fn(move || {
        let (byte, rest) = match text {
            [0xE2, 0x80, 0x90..=0x95, rest @ ..] | [0xE2, 0x88, 0x92, rest @ ..] => (b'-', rest),
            [byte, rest @ ..] => (*byte, rest),
            [] => return None,
        };
        text = rest;
        Some(byte)
    })
}

/// The leading run of name bytes and spaces.
pub const fn name_run(text: &[u8]) -> &[u8] {
    let mut rest = text;
    while let [byte, after @ ..] = rest
        && (*byte == b' ' || is_name_byte(*byte))
    {
        rest = after;
    }
    match text.split_at_checked(text.len() - rest.len()) {
        Some((run, _)) => run,
        None => text,
    }
}

/// The name that starts `text`, without trailing version words. Inner spaces are not collapsed.
pub const fn cut_name(text: &[u8]) -> &[u8] {
    let mut name = name_run(text.trim_ascii_start()).trim_ascii_end();
    loop {
        let mut before_word = name;
        while let [rest @ .., last] = before_word
            && *last != b' '
        {
            before_word = rest;
        }
        match name.split_at_checked(before_word.len()) {
            Some(([_, ..], word)) if is_version(word) => name = before_word.trim_ascii_end(),
            _ => return name,
        }
    }
}

/// Whether a cut name shows that the text was a whole User-Agent header.
pub const fn is_header(name: &[u8]) -> bool {
    same_words(name, b"mozilla")
}

/// Whether two cut names are equal, but for case and the length of runs of spaces.
pub const fn same_words(mut a: &[u8], mut b: &[u8]) -> bool {
    loop {
        (a, b) = match (a, b) {
            ([], []) => return true,
            ([b' ', rest @ ..], _) if matches!(rest, [b' ', ..]) => (rest, b),
            (_, [b' ', rest @ ..]) if matches!(rest, [b' ', ..]) => (a, rest),
            ([x, a @ ..], [y, b @ ..]) if x.eq_ignore_ascii_case(y) => (a, b),
            _ => return false,
        };
    }
}

/// Whether `word` is `-`, or numbers with dots between them and perhaps a `v` before them.
const fn is_version(word: &[u8]) -> bool {
    let ([b'v' | b'V', digits @ ..] | digits) = word;
    let mut rest = digits;
    let mut is_in_number = false;
    while let [byte, after @ ..] = rest
        && (byte.is_ascii_digit() || (*byte == b'.' && is_in_number))
    {
        rest = after;
        is_in_number = *byte != b'.';
    }
    (rest.is_empty() && is_in_number) || matches!(word, b"-")
}
