//! A profile in TOML, read as a flat list of settings.

use toml::de::{DeTable, DeValue};

use super::Setting;
use crate::text::{Flaw, line_of};

pub fn read(text: &str) -> Result<Vec<Setting>, Flaw> {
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
