//! Java's `.properties` format.
//!
//! The `java-properties` crate is only the tests' oracle: its regex engine would take a sixth of the package's 5 MiB,
//! and it refuses an emoji written as two `\u` escapes.

use super::Setting;
use crate::text::{Flaw, quoted};

const BLANKS: [char; 3] = [' ', '\t', '\u{c}'];
const SEPARATORS: [char; 2] = ['=', ':'];

pub fn read(text: &str) -> Result<Vec<Setting>, Flaw> {
    let settings = entries(text).map(|(line, entry)| {
        let (key, value) = key_and_value(&entry);
        let plain = |text| unescaped(text).map_err(|cause| Flaw::new(line, cause));
        Ok(Setting { line, key: plain(key)?.to_lowercase(), value: unquoted(plain(value)?.trim()).to_owned() })
    });
    settings.collect()
}

/// Each entry with its continuation lines joined on, and the number of its first line.
fn entries(text: &str) -> impl Iterator<Item = (usize, String)> {
    let mut lines = (1..).zip(text.lines().map(|line| line.trim_start_matches(BLANKS)));
    let entries = std::iter::from_fn(move || {
        let (number, mut line) = lines.find(|(_, line)| !line.starts_with(['#', '!']))?;
        let mut entry = String::new();
        while let Some(start) = continued(line) {
            entry += start;
            line = lines.next().map_or("", |(_, next)| next);
        }
        Some((number, entry + line))
    });
    entries.filter(|(_, entry)| !entry.is_empty())
}

/// The line without its last backslash, if that one is not itself escaped.
fn continued(line: &str) -> Option<&str> {
    let backslashes = line.len() - line.trim_end_matches('\\').len();
    (backslashes % 2 == 1).then(|| &line[..line.len() - 1])
}

fn key_and_value(entry: &str) -> (&str, &str) {
    let mut escaped = false;
    let ends_key = |c: char| {
        let ends = !escaped && (BLANKS.contains(&c) || SEPARATORS.contains(&c));
        escaped = !escaped && c == '\\';
        ends
    };
    let (key, rest) = entry.split_at(entry.find(ends_key).unwrap_or(entry.len()));
    let rest = rest.trim_start_matches(BLANKS);
    (key, rest.strip_prefix(SEPARATORS).unwrap_or(rest))
}

fn unescaped(text: &str) -> Result<String, String> {
    let mut units = Vec::new();
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        let escaped = if c == '\\' { chars.next() } else { None };
        let plain = match escaped {
            Some('u') => {
                units.push(code_unit(&chars.by_ref().take(4).collect::<String>())?);
                continue;
            }
            Some('t') => '\t',
            Some('n') => '\n',
            Some('r') => '\r',
            Some('f') => '\u{c}',
            _ => escaped.unwrap_or(c),
        };
        units.extend_from_slice(plain.encode_utf16(&mut [0; 2]));
    }
    String::from_utf16(&units).map_err(|_| format!("{} holds half of a pair of \\u escapes", quoted(text.trim())))
}

fn code_unit(digits: &str) -> Result<u16, String> {
    let unit = u16::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 4 && !digits.starts_with('+'));
    unit.ok_or_else(|| format!("\\u needs four hexadecimal digits, not {}", quoted(digits)))
}

fn unquoted(value: &str) -> &str {
    ['\'', '"'].iter().find_map(|&quote| value.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use java_properties::{LineContent, PropertiesIter};

    use super::*;

    #[test]
    fn a_bad_escape_names_its_line_and_cause() {
        for (value, cause) in [
            (r"\u26", r"\u needs four hexadecimal digits, not '26'"),
            (r"\u+260", r"\u needs four hexadecimal digits, not '+260'"),
            (r"\u26zz", r"\u needs four hexadecimal digits, not '26zz'"),
            (r"\uD83D", r"'\uD83D' holds half of a pair of \u escapes"),
        ] {
            assert_eq!(read(&format!("a = \\\n1\nwall.char = {value}")).unwrap_err(), Flaw::new(3, cause));
        }
    }

    #[test]
    fn a_backslash_at_the_end_of_a_comment_or_the_file_joins_nothing() {
        let settings = read("# note \\\na = 1\\").unwrap();
        assert_eq!(settings, [Setting { line: 2, key: "a".into(), value: "1".into() }]);
    }

    proptest::proptest! {
        #![proptest_config(crate::testing::seeded(1000))]

        #[test]
        fn entries_read_as_the_java_properties_crate_reads_them(
            text in r"([ \t]?([#!][a =]{0,3}|[aя]([a.#]|\\[ :=\\]){0,3}[ \t=:]{0,3}([b★#=: ]|\\[tn\\b]|\\u2605|\\\n ?b){0,5})?\n){0,5}"
        ) {
            let lines = PropertiesIter::new_with_encoding(text.as_bytes(), encoding_rs::UTF_8).map(Result::unwrap);
            let expected = lines.filter_map(|line| match line.content() {
                LineContent::KVPair(key, value) => {
                    Some(Setting { line: line.line_number(), key: key.clone(), value: value.trim().to_owned() })
                }
                LineContent::Comment(_) => None,
            });
            assert_eq!(read(&text), Ok(expected.collect()));
        }
    }
}
