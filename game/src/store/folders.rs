//! Where the platform keeps a program's files.

use std::path::PathBuf;

use etcetera::BaseStrategy;

const APPLICATION: &str = "chase-game";

pub fn config_folder() -> Option<PathBuf> {
    Some(etcetera::base_strategy::choose_native_strategy().ok()?.config_dir().join(APPLICATION))
}
