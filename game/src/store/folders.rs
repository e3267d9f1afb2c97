//! Where the platform keeps a program's files.

use std::path::PathBuf;

use etcetera::BaseStrategy;

const APPLICATION: &str = "chase-game";

pub fn config_folder() -> Option<PathBuf> {
    Some(etcetera::base_strategy::choose_native_strategy().ok()?.config_dir().join(APPLICATION))
}

pub fn data_folder() -> std::io::Result<PathBuf> {
    match std::env::var_os("GAME_DATA_DIR").filter(|folder| !folder.is_empty()) {
        Some(folder) => Ok(folder.into()),
        None => Ok(etcetera::base_strategy::choose_native_strategy()
            .map_err(std::io::Error::other)?
            .data_dir()
            .join(APPLICATION)),
    }
}
