//! Why a command stops early, and the exit code that goes with it.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use thiserror::Error;

use crate::text::printable;

#[derive(Debug, Error)]
pub enum Failure {
    /// Bad arguments or a bad file.
    #[error("error: {0}")]
    Input(String),
    #[error("IllegalParametersException: {0}")]
    IllegalParameters(String),
    /// The input was fine, but the machine would not go along.
    #[error("error: {0}")]
    System(String),
    #[error("error: {0}")]
    Io(#[from] io::Error),
    #[error("stopped by signal {0}")]
    Signal(i32),
    /// The player asked to leave, from however deep in the menus.
    #[error("quit")]
    Quit,
}

impl Failure {
    pub fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", path.display()))
    }

    /// The message without its prefix, for showing inside a game.
    pub fn cause(&self) -> String {
        match self {
            Self::Input(cause) | Self::System(cause) => cause.clone(),
            Self::Io(error) => error.to_string(),
            _ => self.to_string(),
        }
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Input(_) | Self::IllegalParameters(_) => 2,
            Self::Quit => 0,
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            _ => 1,
        }
    }
}

/// Writes a line to standard error, which may be closed.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

pub fn warn(message: impl Display) {
    tell(format_args!("warning: {message}"));
}
