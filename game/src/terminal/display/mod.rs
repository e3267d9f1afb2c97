//! What a terminal can show, and fitting a frame to it.

mod characters;
mod depth;

pub use characters::{Characters, to_ascii};
pub use depth::Depth;
use ratatui::buffer::Buffer;

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<String> {
    let value = std::env::var_os(name)?;
    Some(value.to_string_lossy().into_owned()).filter(|value| !value.is_empty())
}

pub fn fit(frame: &mut Buffer, depth: Depth, is_ascii: bool) {
    if is_ascii {
        characters::fit_to_ascii(frame);
    }
    for cell in &mut frame.content {
        depth.fit(cell);
    }
}
