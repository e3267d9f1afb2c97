//! Reading files and folders of levels.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::engine::{Level, Origin, Rules};
use crate::failure::{Failure, warn};
use crate::text::decode;

pub const LARGEST_FILE: u64 = 64 << 20;

/// `-` is standard input.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    read_text_within(path, LARGEST_FILE)
}

pub fn read_text_within(path: &Path, limit: u64) -> Result<String, Failure> {
    read_bytes(path, limit).map(decode).map_err(|error| Failure::in_file(path, error))
}

fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("larger than the limit of {} MiB", limit >> 20));
    let mut bytes = Vec::new();
    if path == Path::new("-") {
        io::stdin().take(limit + 1).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        if file.metadata()?.len() > limit {
            return Err(too_large());
        }
        file.take(limit + 1).read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// The visible files of a folder, with numbers in their names taken by value: `level2` before `level_10`.
pub fn list_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_file() && !name.starts_with('.') {
            files.push((natural_key(&name), entry.path()));
        }
    }
    files.sort();
    Ok(files.into_iter().map(|(_, path)| path).collect())
}

/// A part for each run of digits or of other characters. A shorter number sorts first, and any number before text.
pub fn natural_key(name: &str) -> Vec<(usize, String)> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_lowercase();
    let characters: Vec<char> = stem.chars().collect();
    let mut key = Vec::new();
    for run in characters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let text: String = run.iter().filter(|character| character.is_alphanumeric()).collect();
        if run[0].is_ascii_digit() {
            let number = text.trim_start_matches('0');
            key.push((number.len(), number.to_owned()));
        } else {
            key.push((usize::MAX, text));
        }
    }
    key
}

/// Which files of a folder hold its levels.
#[derive(Clone, Copy)]
pub enum FileFilter {
    All,
    /// Those named like `level1.txt` or `level_1.txt`, if there are any.
    Numbered,
}

fn is_numbered(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let number = name.strip_prefix("level").and_then(|rest| rest.strip_suffix(".txt"));
    number.is_some_and(|number| number.trim_start_matches('_').parse::<u32>().is_ok())
}

/// The levels of a file, or of a folder's files in order. A broken file in a folder is reported and skipped.
pub fn read_levels<G: Rules>(path: &Path, filter: FileFilter) -> Result<Vec<Level<G>>, Failure> {
    if !path.is_dir() {
        return read_level_file(path);
    }
    let mut files = list_files(path).map_err(|error| Failure::in_file(path, error))?;
    if matches!(filter, FileFilter::Numbered) && files.iter().any(|file| is_numbered(file)) {
        files.retain(|file| is_numbered(file));
    }
    let mut levels = Vec::new();
    let mut skipped = Vec::new();
    for file in files {
        match read_level_file::<G>(&file) {
            Ok(found) => levels.extend(found),
            Err(failure) => skipped.push(format!("skipped {}", failure.cause())),
        }
    }
    let Some(first) = levels.first_mut() else {
        for warning in skipped {
            warn(warning);
        }
        return Err(Failure::in_file(path, format!("this folder holds no {} level", G::NAME)));
    };
    first.warnings.splice(..0, skipped);
    Ok(levels)
}

fn read_level_file<G: Rules>(path: &Path) -> Result<Vec<Level<G>>, Failure> {
    let mut levels = G::read(&read_text(path)?).map_err(|flaw| Failure::in_file(path, flaw))?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let several = levels.len() > 1;
    for (number, level) in (1..).zip(&mut levels) {
        if level.title.is_empty() {
            level.title = if several { format!("{stem} {number}") } else { stem.to_string() };
        }
        level.origin = Origin::File { path: path.to_owned(), number };
        for warning in &mut level.warnings {
            *warning = format!("{}: {warning}", path.display());
        }
    }
    Ok(levels)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_sort_by_the_numbers_in_their_names() {
        let mut names = ["level_10.txt", "Level2.TXT", "level_1.txt", "level003.txt"];
        names.sort_by_key(|name| natural_key(name));
        assert_eq!(names, ["level_1.txt", "Level2.TXT", "level003.txt", "level_10.txt"]);
    }
}
