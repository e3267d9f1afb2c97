//! The flags and the work that the commands of several games share.

mod generate;
mod options;
mod play;
mod solve;
mod stored;

pub use generate::CountOption;
pub use options::{at_least_one, OutputOptions, SeedOption};
pub use play::PlayOptions;
pub use solve::SolveCommand;
pub use stored::{RecordOptions, Stored};
