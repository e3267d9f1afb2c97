//! Everything that is read from or kept on disk.

mod atomic;
mod drafts;
mod file_set;
mod folders;
mod formats;
mod kept;
mod levels;
mod reading;
mod record_file;
mod saver;
mod scores;

pub use atomic::{is_same_place, write_atomically};
pub use drafts::{DraftFile, KeptDraft, Target};
pub use file_set::{read_set, write_set};
pub use folders::{DataFolder, config_folder};
pub use kept::KeptGame;
pub use levels::{Broken, Collection, FileOrder, read_levels, read_text_of_levels};
pub use reading::{list_entries, list_files, natural_key, read_level_bytes, read_text, try_read_text};
pub use record_file::{RecordSource, free_name_beside, put_aside};
pub use saver::{Progress, Save, Saver};
pub use scores::{Best, DailyResult, GameScores, ScoreEvent, ScoreEventKind, Scores, Win};
