//! The one place that changes the terminal's modes, and puts them back.

use std::io;
use std::sync::{Mutex, Once, PoisonError};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::execute;
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen};
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    FullScreen,
    /// Single keys, with output that scrolls as usual.
    Inline,
}

static ENTERED: Mutex<Option<Mode>> = Mutex::new(None);

static CAPTURES_MOUSE: AtomicBool = AtomicBool::new(false);

fn swap(mode: Option<Mode>) -> Option<Mode> {
    std::mem::replace(&mut ENTERED.lock().unwrap_or_else(PoisonError::into_inner), mode)
}

pub fn enter(mode: Mode) -> io::Result<()> {
    restore_before_panics();
    let already_entered = swap(Some(mode)).is_some();
    terminal::disable_raw_mode()?;
    terminal::enable_raw_mode()?;
    if mode == Mode::FullScreen && !already_entered {
        execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap)?;
    }
    Ok(())
}

/// Safe to call at any time, from any thread and on a terminal that has gone.
pub fn restore() {
    let Some(mode) = swap(None) else { return };
    let _ = terminal::disable_raw_mode();
    let _ = capture_mouse(false);
    if mode == Mode::FullScreen {
        let _ = execute!(io::stdout(), SetAttribute(Attribute::Reset), EnableLineWrap, Show, LeaveAlternateScreen);
    }
}

/// A panic on any thread ends the process, with its message readable on the main screen.
fn restore_before_panics() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            super::signals::grant_last_wish();
            std::process::exit(1);
        }));
    });
}

/// Without capture, the mouse selects text as usual.
pub fn capture_mouse(wanted: bool) -> io::Result<()> {
    match (CAPTURES_MOUSE.swap(wanted, Ordering::Relaxed), wanted) {
        (false, true) => execute!(io::stdout(), EnableMouseCapture),
        (true, false) => execute!(io::stdout(), DisableMouseCapture),
        _ => Ok(()),
    }
}
