//! The flags and the work that the commands of several games share.

mod generate;
mod host;
mod options;
mod play;
mod solve;
mod stored;

pub use generate::CountOption;
pub use host::Host;
pub use options::{OutputOptions, SeedOption, at_least_one};
pub use play::{PlayOptions, built_in};
pub use solve::SolveCommand;
pub use stored::{RecordOptions, Stored};
