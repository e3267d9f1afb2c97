//! Keys, the one table of what they do, and the player's own layout of it.

mod key;
mod keymap;
mod table;
#[cfg(test)]
mod tests;

pub use key::Key;
pub use keymap::{Binding, KeyHint, Keymap, Layout};
pub use table::{Command, ScreenKind};
