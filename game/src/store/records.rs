//! Where records go: the file that `--save` names, and the games kept in the data folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::{data_folder, list_files, read_text, write_atomically};
use crate::engine::{Record, Rules, Session, Snapshot, Status};
use crate::failure::Failure;

const WAITING: &str = "waiting";
const FINISHED: &str = "finished";
const FINISHED_GAMES_KEPT: usize = 100;

/// The records in some parts of the data folder, the latest last.
fn kept(parts: &[&str]) -> Vec<PathBuf> {
    let list = |part: &&str| data_folder().and_then(|folder| list_files(&folder.join(part))).unwrap_or_default();
    let mut files: Vec<_> = parts.iter().flat_map(list).collect();
    files.sort_by_cached_key(|path| modified(path));
    files
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

/// The unfinished game that was played last.
pub fn waiting_game() -> Option<PathBuf> {
    kept(&[WAITING]).pop()
}

pub fn last_game() -> Option<PathBuf> {
    kept(&[WAITING, FINISHED]).pop()
}

/// The files that one game is written to.
#[derive(Clone, Default)]
pub struct Saver {
    named: Option<PathBuf>,
    /// The named file is one game that was resumed, and takes no other.
    is_resumed: bool,
    keeps: bool,
    /// In the data folder, once there is something to keep.
    kept: Option<PathBuf>,
    /// When this process last saw that file change. If another has written it since, the two games part ways.
    kept_at: Option<SystemTime>,
}

/// One state of a game, ready to be written on any thread.
pub struct Save {
    text: Box<dyn FnOnce() -> String + Send>,
    game: &'static str,
    is_finished: bool,
    /// Nothing has been played, so there is nothing to keep.
    is_fresh: bool,
}

impl Save {
    pub fn of<G: Rules>(session: &Session<G>) -> Self {
        let snapshot = Snapshot::of(session);
        let is_fresh = session.history.moves().is_empty() && session.finished.is_empty();
        let is_finished = session.history.status() != Status::Playing && !session.level_waits();
        Self { text: Box::new(move || snapshot.to_text()), game: G::NAME, is_finished, is_fresh }
    }

    /// For a level that the player has left for good.
    pub fn abandoned(self) -> Self {
        Self { is_finished: true, ..self }
    }
}

impl Saver {
    /// Refuses a file that holds anything but a whole record.
    pub fn to_file(path: &Path) -> Result<Self, Failure> {
        if fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0) {
            let text = read_text(path)?;
            let whole = Record::read(&text).and_then(|record| record.check_unaltered());
            whole.map_err(|flaw| {
                Failure::in_file(path, format!("{flaw}; it is left as it is, so save under another name"))
            })?;
        }
        Ok(Self { named: Some(path.to_owned()), ..Self::default() })
    }

    /// Saves back to the record that a game was resumed from.
    pub fn back_to(path: &Path) -> Self {
        let folder = fs::canonicalize(path).ok().and_then(|path| Some(path.parent()?.to_owned()));
        let is_kept = |part| data_folder().and_then(|data| fs::canonicalize(data.join(part))).ok() == folder;
        if !path.is_file() {
            Self::default()
        } else if [WAITING, FINISHED].into_iter().any(is_kept) {
            Self { keeps: true, kept: Some(path.to_owned()), kept_at: modified(path), ..Self::default() }
        } else {
            Self { named: Some(path.to_owned()), is_resumed: true, ..Self::default() }
        }
    }

    /// Keeps the game in the data folder too, where a bare `resume` finds it.
    pub fn keeping(self) -> Self {
        Self { keeps: true, ..self }
    }

    pub fn is_active(&self) -> bool {
        self.keeps || self.named.is_some()
    }

    pub fn kept_path(&self) -> Option<&Path> {
        self.kept.as_deref()
    }

    /// Later saves are another game, and leave the kept one alone.
    pub fn start_another(&mut self) {
        self.kept = None;
        self.named.take_if(|_| self.is_resumed);
    }

    /// On an error the earlier files stay as they were.
    pub fn write(&mut self, save: Save) -> Result<(), String> {
        let text = (save.text)();
        let named = self.named.as_ref().map_or(Ok(()), |path| {
            write_atomically(path, &text)
                .map_err(|error| format!("cannot save to {}: {}", path.display(), bare(&error)))
        });
        if self.keeps && (self.kept.is_some() || !save.is_fresh) {
            self.keep(save.game, &text, save.is_finished)
                .map_err(|error| format!("cannot save in the data folder: {error}"))?;
        }
        named
    }

    /// Copies of a resumed file share a name, so that they do not pile up.
    fn new_name(&self, game: &str) -> String {
        if let Some(path) = self.named.as_ref().filter(|_| self.is_resumed).and_then(|path| fs::canonicalize(path).ok())
        {
            return format!("{game}-{:08x}.record", crc32fast::hash(path.as_os_str().as_encoded_bytes()));
        }
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        format!("{game}-{now}-{}.record", std::process::id())
    }

    fn keep(&mut self, game: &str, text: &str, is_finished: bool) -> std::io::Result<()> {
        let folder = data_folder()?.join(if is_finished { FINISHED } else { WAITING });
        fs::create_dir_all(&folder)?;
        let earlier = self.kept.take().filter(|earlier| modified(earlier).is_some_and(|at| Some(at) == self.kept_at));
        let name =
            earlier.as_deref().and_then(Path::file_name).map_or_else(|| self.new_name(game).into(), ToOwned::to_owned);
        let path = self.kept.insert(folder.join(name));
        if let Some(earlier) = earlier {
            fs::rename(earlier, &path)?;
        }
        write_atomically(path, text)?;
        self.kept_at = modified(path);
        if is_finished {
            kept(&[FINISHED])
                .iter()
                .rev()
                .skip(FINISHED_GAMES_KEPT)
                .filter(|old| is_whole(old))
                .try_for_each(fs::remove_file)?;
        }
        Ok(())
    }
}

fn is_whole(path: &Path) -> bool {
    read_text(path).is_ok_and(|text| Record::read(&text).and_then(|record| record.check_unaltered()).is_ok())
}

/// Without the name of the temporary file.
fn bare(error: &std::io::Error) -> String {
    error.to_string().split(" at path ").next().unwrap_or_default().to_owned()
}
