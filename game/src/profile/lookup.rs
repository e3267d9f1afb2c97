//! From the word after `--profile` to a profile.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Profile;
use crate::failure::Failure;
use crate::store;
use crate::text::{decode, quoted};

pub(super) const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/profiles.rs"));
/// In the order of preference.
const EXTENSIONS: [&str; 2] = [".toml", ".properties"];

struct Candidate {
    name: String,
    path: PathBuf,
    embedded: Option<&'static [u8]>,
}

/// Takes a path, or a name to look for in `./profiles`, the configuration folder and the binary, in that order.
pub fn load(wanted: &str) -> Result<Profile, Failure> {
    let lower = wanted.to_lowercase();
    let is_path = wanted.contains(std::path::is_separator) || EXTENSIONS.iter().any(|end| lower.ends_with(end));
    if is_path {
        return read(Path::new(wanted), None);
    }
    let candidates = candidates();
    match candidates.iter().find(|candidate| candidate.name == lower) {
        Some(found) => read(&found.path, found.embedded),
        None if Path::new(wanted).is_file() => read(Path::new(wanted), None),
        None => {
            let names: BTreeSet<_> = candidates.into_iter().map(|candidate| candidate.name).collect();
            let names = Vec::from_iter(names).join(", ");
            Err(Failure::Input(format!(
                "there is no profile {}; give a file's path or one of: {names}",
                quoted(wanted)
            )))
        }
    }
}

fn read(path: &Path, embedded: Option<&[u8]>) -> Result<Profile, Failure> {
    let text = embedded.map_or_else(|| store::read_text(path), |bytes| Ok(decode(bytes.to_vec())))?;
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut profile = Profile::read(&file_name, &text).map_err(|flaw| Failure::in_file(path, flaw))?;
    for warning in &mut profile.warnings {
        *warning = format!("{}: {warning}", path.display());
    }
    Ok(profile)
}

fn candidates() -> Vec<Candidate> {
    let configured = store::config_folder().into_iter().flat_map(|folder| [folder.join("profiles"), folder]);
    let folders = [PathBuf::from("profiles")].into_iter().chain(configured);
    let on_disk = folders.map(|folder| {
        store::list_files(&folder).unwrap_or_default().into_iter().map(|path| (path, None)).collect::<Vec<_>>()
    });
    let embedded = EMBEDDED.iter().map(|&(name, bytes)| (PathBuf::from(name), Some(bytes))).collect();
    let mut candidates = Vec::new();
    for files in on_disk.chain([embedded]) {
        for extension in EXTENSIONS {
            candidates.extend(files.iter().filter_map(|(path, embedded)| {
                let file_name = path.file_name()?.to_str()?.to_lowercase();
                let name = file_name.strip_prefix("application-")?.strip_suffix(extension)?.to_owned();
                Some(Candidate { name, path: path.clone(), embedded: *embedded })
            }));
        }
    }
    candidates
}
