//! Everything that is read from or kept on disk.

mod atomic;
mod file_set;
mod folders;
mod reading;
mod records;
mod scores;

pub use atomic::write_atomically;
pub use file_set::{read_set, write_set};
pub use folders::config_folder;
pub use folders::data_folder;
pub use reading::{list_files, natural_key, read_levels, read_text};
pub use records::{Save, Saver, last_game, waiting_game};
pub use scores::{Best, Ending, Scores};
