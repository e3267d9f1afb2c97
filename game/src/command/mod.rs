//! The flags and the work that the commands of several games share.

mod options;
mod play;

pub use options::{OutputOptions, SeedOption};
pub use play::PlayOptions;
