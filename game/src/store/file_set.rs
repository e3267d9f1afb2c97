//! Files in one folder that are replaced together or not at all.
//!
//! The old ones are first copied to a hidden folder. While that folder exists it is what readers see, so a write that
//! is cut short anywhere has not happened.

use std::fs;
use std::io;
use std::path::Path;

use super::{read_text, write_atomically};
use crate::failure::Failure;

const EARLIER: &str = ".earlier-save";

/// Names are found in any letter case.
fn locate(folder: &Path, name: &str) -> std::path::PathBuf {
    let files = super::list_files(folder).unwrap_or_default();
    let other_case =
        files.into_iter().find(|path| path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name)));
    other_case.filter(|_| !folder.join(name).exists()).unwrap_or_else(|| folder.join(name))
}

/// `None` if nothing is saved: the files are all empty or all missing.
pub fn read_set<const N: usize>(folder: &Path, names: [&str; N]) -> Result<Option<[String; N]>, Failure> {
    let (_lock, earlier) = (lock(folder), folder.join(EARLIER));
    let paths = names.map(|name| locate(if earlier.is_dir() { &earlier } else { folder }, name));
    if paths.iter().all(|path| !path.exists()) {
        return Ok(None);
    }
    let texts = paths.iter().map(|path| read_text(path)).collect::<Result<Vec<_>, _>>()?;
    Ok(texts.try_into().ok().filter(|texts: &[String; N]| texts.iter().any(|text| !text.trim().is_empty())))
}

pub fn write_set(folder: &Path, files: &[(&str, &str)]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let _lock = lock(folder);
    write_in_steps(folder, files, || Ok(())).inspect_err(|_| drop(roll_back(folder)))
}

/// Where the system can lock a folder, two copies of the game take turns.
fn lock(folder: &Path) -> Option<fs::File> {
    fs::File::open(folder).ok().filter(|folder| folder.lock().is_ok())
}

/// Puts the earlier files back, so that other programs see them too.
fn roll_back(folder: &Path) -> io::Result<()> {
    let (earlier, scratch) = (folder.join(EARLIER), tempfile::Builder::new().prefix(".saving-").tempdir_in(folder)?);
    for copy in super::list_files(&earlier)? {
        let name = copy.file_name().unwrap_or_default().to_string_lossy();
        fs::copy(&copy, scratch.path().join(&*name))?;
        fs::rename(scratch.path().join(&*name), locate(folder, &name))?;
    }
    fs::rename(earlier, scratch.path().join(EARLIER))
}

/// `may_go_on` is asked before each step, so that a test can cut the write short.
fn write_in_steps(
    folder: &Path,
    files: &[(&str, &str)],
    mut may_go_on: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    let (earlier, scratch) = (folder.join(EARLIER), tempfile::Builder::new().prefix(".saving-").tempdir_in(folder)?);
    let copies = scratch.path().join("copies");
    if !earlier.is_dir() {
        fs::create_dir(&copies)?;
        for (name, old) in files.iter().map(|&(name, _)| (name, locate(folder, name))).filter(|(_, old)| old.exists()) {
            may_go_on()?;
            fs::copy(old, copies.join(name))?;
            fs::File::open(copies.join(name))?.sync_all()?;
        }
        may_go_on()?;
        fs::rename(&copies, &earlier)?;
    }
    for &(name, text) in files {
        may_go_on()?;
        write_atomically(&locate(folder, name), text)?;
    }
    may_go_on()?;
    fs::rename(earlier, copies)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_cut_short_at_any_step_leaves_the_earlier_files_whole() {
        let folder = tempfile::tempdir().unwrap();
        let read = || read_set(folder.path(), ["a", "b"]).unwrap();
        for (earlier, new) in [(None, "old"), (Some(["old", "old"].map(String::from)), "new")] {
            let finished_after = (0..99).find(|&allowed| {
                let mut steps = 0..allowed;
                let may_go_on = || steps.next().map(drop).ok_or(io::ErrorKind::Interrupted.into());
                let finished = write_in_steps(folder.path(), &[("a", new), ("b", new)], may_go_on).is_ok();
                assert_eq!(read(), if finished { Some([new, new].map(String::from)) } else { earlier.clone() });
                finished
            });
            assert!(finished_after >= Some(3));
        }
        let mut read_only = fs::metadata(folder.path().join("b")).unwrap().permissions();
        read_only.set_readonly(true);
        fs::set_permissions(folder.path().join("b"), read_only).unwrap();
        assert!(write_set(folder.path(), &[("a", "newer"), ("b", "newer")]).is_err());
        assert_eq!(fs::read_to_string(folder.path().join("a")).unwrap(), "new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}
