//! Writes several files as one text with the same meaning.

use crate::parse::key::Key;
use crate::parse::marks::TWICE_ENCODED_BOM;
use crate::parse::{Document, File, Line};
use crate::prelude::*;

pub fn join(document: &Document) -> Vec<u8> {
    let mut text = Vec::new();
    for (position, file) in document.files.iter().enumerate() {
        if position == 0 {
            // Records above a first group hold for every agent, so all of them go to the top.
            let first_group = first_group_start(document, file);
            text.extend(&document.text[file.text.start as usize..first_group]);
            for line in document.files[1..].iter().flat_map(|file| preamble(document, file)) {
                if line.fields.kind == Key::Other {
                    end_line(&mut text);
                    text.extend(&document[line.whole]);
                    text.push(b'\n');
                }
            }
            text.extend(&document.text[first_group..file.text.end as usize]);
        } else {
            end_line(&mut text);
            if ends_in_open_group(document, &document.files[position - 1]) {
                text.extend(b"Disallow:\n");
            }
            text.push(b'\n');
            append_with_preamble_disabled(document, file, &mut text);
        }
    }
    // Text that merely looks like a byte-order mark must not be read as one.
    if matches!(text[..], [0xEF | 0xFE | 0xFF, ..]) || text.starts_with(TWICE_ENCODED_BOM) {
        text.insert(0, b'\n');
    }
    text
}

/// The lines above a file's first group.
fn preamble<'d>(document: &'d Document, file: &File) -> &'d [Line] {
    let lines = document.lines_of(file);
    lines.split(|line| line.fields.kind == Key::UserAgent).next().unwrap_or_default()
}

fn first_group_start(document: &Document, file: &File) -> usize {
    let first = document.lines_of(file).get(preamble(document, file).len());
    first.map_or(file.text.end, |line| line.whole.start) as usize
}

fn ends_in_open_group(document: &Document, file: &File) -> bool {
    let kinds = document.lines_of(file).iter().map(|line| line.fields.kind);
    kinds.rev().find(|&kind| kind == Key::UserAgent || kind.is_rule()) == Some(Key::UserAgent)
}

/// Comments out the lines that would otherwise join the previous file's last group.
fn append_with_preamble_disabled(document: &Document, file: &File, text: &mut Vec<u8>) {
    let mut copied = file.text.start as usize;
    for line in preamble(document, file) {
        if !matches!(line.fields.kind, Key::Sitemap | Key::Unreadable) {
            text.extend(&document.text[copied..line.whole.start as usize]);
            text.extend(b"# ");
            copied = line.whole.start as usize;
        }
    }
    text.extend(&document.text[copied..file.text.end as usize]);
}

fn end_line(text: &mut Vec<u8>) {
    if text.last().is_some_and(|&byte| byte != b'\n') {
        text.push(b'\n');
    }
}
