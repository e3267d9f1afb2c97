//! Everything that is read from or kept on disk.

mod folders;
mod reading;

pub use folders::config_folder;
pub use reading::{list_files, read_levels, read_text};
