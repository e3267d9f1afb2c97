//! Working bots for a team to start from.

use std::fs;
use std::path::Path;

use clap::ValueEnum;

use crate::failure::Failure;
use crate::store::write_atomically;
use crate::text::shell_word;

/// `[workspace]` keeps the bot apart from any Rust project around it.
const MANIFEST: &str = "[package]\nname = \"bot\"\nversion = \"0.1.0\"\nedition = \"2021\"\n\n[workspace]\n";

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    Python,
    Java,
    Rust,
}

/// Writes the bot, and returns what to tell the team. It never replaces a file.
pub fn write(language: Language, folder: &Path) -> Result<String, Failure> {
    let (runner, files): (_, &[(&str, &str)]) = match language {
        Language::Python => ("python3", &[("bot.py", include_str!("../../starters/bot.py"))]),
        Language::Java => ("java", &[("Bot.java", include_str!("../../starters/Bot.java"))]),
        Language::Rust => (
            "cargo run --quiet --release --manifest-path",
            &[("Cargo.toml", MANIFEST), ("src/main.rs", include_str!("../../starters/bot.rs"))],
        ),
    };
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name)).collect();
    if let Some(taken) = paths.iter().find(|path| path.exists()) {
        return Err(Failure::in_file(taken, "this file exists already; choose another folder"));
    }
    for (path, (_, text)) in paths.iter().zip(files) {
        let written = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| write_atomically(path, text));
        written.map_err(|error| Failure::in_file(path, error))?;
    }
    let bot = shell_word(Path::new(&format!("{runner} {}", shell_word(&paths[0]))));
    let source = paths[paths.len() - 1].display();
    Ok(format!(
        "Edit the function `choose` in {source}.\nTest it:   game paint check {bot}\nWatch it:  game paint --red {bot}"
    ))
}
