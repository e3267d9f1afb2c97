//! The layout of a record: a version line, then named blocks that each end with a checksum.

use std::fmt::Write;

use crate::text::{Flaw, numbered_lines, quoted};

pub const SIGNATURE: &str = "chase-game record";
const VERSION: u32 = 1;

pub struct Writer {
    text: String,
    checksum: crc32fast::Hasher,
}

impl Writer {
    pub fn new() -> Self {
        Self { text: format!("{SIGNATURE} {VERSION}\n"), checksum: crc32fast::Hasher::new() }
    }

    fn line(&mut self, start: &str, rest: &str) {
        let from = self.text.len();
        self.text.extend([start, rest]);
        self.text.truncate(self.text.trim_end().len().max(from));
        self.checksum.update(&self.text.as_bytes()[from..]);
        self.text.push('\n');
    }

    pub fn block<'a>(
        &mut self,
        name: &str,
        fields: &[(&str, String)],
        body: impl Iterator<Item = impl AsRef<str> + 'a>,
    ) {
        self.line("begin ", name);
        for (key, value) in fields {
            self.line(&format!("{key}: "), &crate::text::printable(value));
        }
        body.for_each(|line| self.line("| ", line.as_ref()));
        let _ = writeln!(self.text, "end {:08x}", std::mem::take(&mut self.checksum).finalize());
    }

    pub fn finish(self) -> String {
        self.text
    }
}

pub struct Block<'a> {
    pub name: &'a str,
    pub line: usize,
    pub fields: Vec<(usize, &'a str, &'a str)>,
    pub body: Vec<(usize, &'a str)>,
    /// Set if the checksum does not match.
    pub altered: Option<Flaw>,
}

impl Block<'_> {
    pub fn optional<T: std::str::FromStr>(&self, key: &str) -> Result<Option<T>, Flaw> {
        let Some(&(line, _, value)) = self.fields.iter().find(|field| field.1 == key) else { return Ok(None) };
        value.parse().map(Some).map_err(|_| Flaw::new(line, format!("{} is not a valid {key}", quoted(value))))
    }

    pub fn required<T: std::str::FromStr>(&self, key: &str) -> Result<T, Flaw> {
        self.optional(key)?.ok_or_else(|| Flaw::new(self.line, format!("this block has no '{key}'")))
    }

    pub fn line_of(&self, key: &str) -> usize {
        self.fields.iter().find(|field| field.1 == key).map_or(self.line, |field| field.0)
    }
}

pub fn read(text: &str) -> Result<Vec<Block<'_>>, Flaw> {
    let mut lines = numbered_lines(text).filter(|(_, line)| !line.is_empty());
    let (number, first) = lines.next().unwrap_or((1, ""));
    match first.strip_prefix(SIGNATURE).and_then(|version| version.trim().parse::<u64>().ok()) {
        Some(version) if version == u64::from(VERSION) => {}
        Some(version @ 2..) => {
            return Err(Flaw::new(
                number,
                format!("the record has format {version}, from a newer release; this one reads format {VERSION}"),
            ));
        }
        _ => return Err(Flaw::new(number, format!("this is not a record, which starts with '{SIGNATURE} {VERSION}'"))),
    }
    let mut blocks = Vec::new();
    while let Some((number, line)) = lines.next() {
        blocks.push(read_block(number, line, &mut lines)?);
    }
    Ok(blocks)
}

fn read_block<'a>(
    start: usize,
    first: &'a str,
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Block<'a>, Flaw> {
    let unexpected = |number, line| Flaw::new(number, format!("{} does not belong here", quoted(line)));
    let name = first.strip_prefix("begin ").ok_or_else(|| unexpected(start, first))?;
    let mut block = Block { name, line: start, fields: Vec::new(), body: Vec::new(), altered: None };
    let (mut checksum, mut last) = (crc32fast::Hasher::new(), start);
    checksum.update(first.as_bytes());
    for (number, line) in lines {
        if let Some(stated) = line.strip_prefix("end ") {
            let cause = format!("the block from here to line {number} was changed after it was saved");
            block.altered = (stated != format!("{:08x}", checksum.finalize())).then(|| Flaw::new(start, cause));
            return Ok(block);
        }
        checksum.update(line.as_bytes());
        last = number;
        match (line.strip_prefix('|'), line.split_once(':')) {
            (Some(text), _) => block.body.push((number, text.strip_prefix(' ').unwrap_or(text))),
            (None, Some((key, value))) => block.fields.push((number, key, value.trim_start())),
            (None, None) => return Err(unexpected(number, line)),
        }
    }
    Err(Flaw::new(last, "the record is cut short here"))
}
