//! What a terminal can show, and fitting a frame to it.

mod characters;
mod depth;
mod few_colors;

pub use characters::{Characters, to_ascii};
pub use depth::Depth;
use ratatui::buffer::Buffer;

use crate::profile::Profile;

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<String> {
    let value = std::env::var_os(name)?;
    Some(value.to_string_lossy().into_owned()).filter(|value| !value.is_empty())
}

/// For the full screen. It may be done again when the characters change.
pub fn fit_profile(profile: &mut Profile, characters: Characters) {
    let has_few_colors = matches!(Depth::of_stdout(), Depth::Eight | Depth::Sixteen);
    profile.allows_sprites = !has_few_colors && !characters.is_ascii();
    if has_few_colors && !profile.development {
        few_colors::adapt(profile);
    }
}

pub fn fit(frame: &mut Buffer, depth: Depth, is_ascii: bool) {
    if is_ascii {
        characters::fit_to_ascii(frame);
    }
    for cell in &mut frame.content {
        depth.fit(cell);
    }
}
