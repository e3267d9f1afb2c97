//! The real binary, through pipes and a pseudo-terminal.

mod chase_lines;
#[cfg(unix)]
mod chase_screen;
#[cfg(unix)]
mod pty;
mod sandbox;
#[cfg(unix)]
mod terminal;
