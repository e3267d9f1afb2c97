//! The two file formats of a profile, both read as a flat list of settings.

use java_properties::{LineContent, PropertiesIter};
use toml::de::{DeTable, DeValue};

use crate::text::{Flaw, line_of};

#[derive(Debug)]
pub struct Setting {
    pub line: usize,
    /// Dotted, in lower case.
    pub key: String,
    pub value: String,
}

pub fn read_toml(text: &str) -> Result<Vec<Setting>, Flaw> {
    let table = DeTable::parse(text).map_err(|error| {
        let cause = format!("{} (a setting looks like: enemy.color = \"RED\")", error.message());
        Flaw::at(text, error.span().map_or(0, |span| span.start), cause)
    })?;
    let mut found = Vec::new();
    flatten(table.get_ref(), "", &mut found);
    found.sort_by_key(|&(offset, ..)| offset);
    let (mut line, mut counted) = (1, 0);
    let settings = found.into_iter().map(|(offset, key, value)| {
        line += line_of(&text[counted..], offset - counted) - 1;
        counted = offset;
        let value = match value {
            DeValue::String(string) => string.to_string(),
            _ => text[offset..].split([',', '}', '#', '\n']).next().unwrap_or_default().trim().to_owned(),
        };
        Setting { line, key, value }
    });
    Ok(settings.collect())
}

fn flatten<'a>(table: &'a DeTable<'a>, prefix: &str, found: &mut Vec<(usize, String, &'a DeValue<'a>)>) {
    for (key, value) in table {
        let key = format!("{prefix}{}", key.get_ref().to_lowercase());
        match value.get_ref() {
            DeValue::Table(inner) => flatten(inner, &format!("{key}."), found),
            leaf => found.push((value.span().start, key, leaf)),
        }
    }
}

pub fn read_properties(text: &str) -> Result<Vec<Setting>, Flaw> {
    let text = join_surrogate_escapes(text);
    let mut settings = Vec::new();
    for line in PropertiesIter::new_with_encoding(text.as_bytes(), encoding_rs::UTF_8) {
        let line = line.map_err(|error| Flaw::new(error.line_number().unwrap_or(1), &error))?;
        if let LineContent::KVPair(key, value) = line.content() {
            let value = unquoted(value.trim()).to_owned();
            settings.push(Setting { line: line.line_number(), key: key.to_lowercase(), value });
        }
    }
    Ok(settings)
}

/// Java writes an emoji as two `\u` escapes, which the parser would refuse one by one.
fn join_surrogate_escapes(mut rest: &str) -> String {
    let unit = |text: &str, at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut joined = String::new();
    while let Some(at) = rest.find("\\u") {
        let pair = unit(rest, at).zip(unit(rest, at + 6));
        let emoji = pair.and_then(|pair| char::decode_utf16(<[u16; 2]>::from(pair)).next()?.ok());
        joined += &rest[..at];
        if let Some(emoji) = emoji.filter(|emoji| emoji.len_utf16() == 2) {
            joined.push(emoji);
            rest = &rest[at + 12..];
        } else {
            joined += "\\u";
            rest = &rest[at + 2..];
        }
    }
    joined + rest
}

fn unquoted(value: &str) -> &str {
    ['\'', '"'].iter().find_map(|&quote| value.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(value)
}
