//! How a game is played, apart from its levels.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use crate::engine::Session;
use crate::scene::View;
use crate::store::Saver;

pub const IDLE_TIME: Duration = Duration::from_millis(500);

/// Saves in a game's own format, and says where or why not.
pub type Export<G> = Arc<dyn Fn(&Session<G>) -> Result<String, String>>;

#[derive(Clone)]
pub struct Manner<G: View> {
    pub saver: Saver,
    /// What is played for a player who is idle for [`IDLE_TIME`].
    pub idle_action: Option<G::Action>,
    /// What `v` does.
    pub export: Option<Export<G>>,
    pub sound: bool,
}

impl<G: View> Manner<G> {
    pub fn saving(saver: Saver) -> Self {
        Self { saver, idle_action: None, export: None, sound: false }
    }

    pub fn has_save_key() -> bool {
        G::KEYS.iter().any(|&(key, _)| key == "v")
    }

    pub fn export(&self, session: &Session<G>) -> Result<String, String> {
        let export = self
            .export
            .as_ref()
            .ok_or("this game cannot be saved for loading: only one begun with New game or loaded can")?;
        export(session)
    }

    /// For a bump or a win.
    pub fn ring(&self) {
        if self.sound {
            let _ = io::stdout().write_all(b"\x07");
        }
    }
}
