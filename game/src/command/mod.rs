//! The flags and the work that the commands of several games share.

mod check;
mod clock;
mod edit;
mod generate;
mod host;
mod level_list;
mod manual;
mod options;
mod pars;
mod play;
mod preferences;
mod profile_option;
mod scores;
mod settings;
mod share;
mod solve;
mod solver_pool;
mod stored;
mod waiting;

pub use check::CheckCommand;
pub use clock::{next_daily_map, today};
pub use edit::{EditCommand, Workshop};
pub use generate::CountOption;
pub use host::{Home, Host};
pub use manual::write_manual;
pub use options::{Interface, OutputOptions, SeedOption, at_least_one, random_seed};
pub use play::{PlayOptions, RunOptions, built_in, saver_to};
pub use preferences::Preferences;
pub use profile_option::ProfileOption;
pub use scores::{Chapters, score_lines};
pub use settings::{Change, Settings};
pub use share::{CodeCommand, CodeOpener, ShareCommand};
pub use solve::{SolveCommand, Spelling};
pub use stored::{Openers, RecordOptions, Stored};
pub use waiting::continue_a_game;

/// On standard error, and only if that is a terminal.
pub fn progress_bar(length: u64, what: &'static str) -> indicatif::ProgressBar {
    let style =
        indicatif::ProgressStyle::with_template("{msg} {bar:30} {pos}/{len}, {elapsed}").expect("a valid template");
    indicatif::ProgressBar::new(length).with_style(style).with_message(what)
}
