//! The terminal while a game holds it: one queue of input, and frames sent as differences.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use crossterm::event::{self, Event};
use crossterm::terminal::{self, Clear, ClearType};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::keys::{self, Press};
use super::modes::{self, Mode};
use super::signals::{self, Notice};
use crate::failure::Failure;
use crate::scene::{Key, Touch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Mouse(Touch, Position),
    /// A deadline has passed, background work has news, or the size has changed.
    Tick,
}

/// Something that fills the terminal until it has an outcome.
pub trait Screen {
    type Outcome;

    fn draw(&mut self, buffer: &mut Buffer);

    fn handle(&mut self, input: Input) -> Option<Self::Outcome>;

    fn uses_mouse(&self) -> bool {
        false
    }

    /// When it next wants a tick. With `None` it costs nothing while it waits.
    fn deadline(&self) -> Option<Instant> {
        None
    }
}

enum Message {
    Terminal(io::Result<Event>),
    Signal(Notice),
    Wake,
}

/// Lets another thread ask for a tick.
#[derive(Clone)]
pub struct Waker(Sender<Message>);

impl Waker {
    pub fn wake(&self) {
        let _ = self.0.send(Message::Wake);
    }
}

/// A process opens at most one. Dropping it restores the terminal.
pub struct Console {
    mode: Mode,
    inbox: Receiver<Message>,
    waker: Waker,
    /// Taken from the inbox to see whether it was empty.
    peeked: Option<Message>,
    /// What the terminal shows, or an empty buffer when that is not known.
    shown: Buffer,
    colors: bool,
}

impl Console {
    pub fn full_screen() -> Result<Self, Failure> {
        Self::open(Mode::FullScreen)
    }

    pub fn inline() -> Result<Self, Failure> {
        Self::open(Mode::Inline)
    }

    fn open(mode: Mode) -> Result<Self, Failure> {
        let (sender, inbox) = mpsc::channel();
        let signalled = sender.clone();
        signals::watch(move |notice| drop(signalled.send(Message::Signal(notice))))?;
        let console = Self {
            mode,
            inbox,
            waker: Waker(sender.clone()),
            peeked: None,
            shown: Buffer::default(),
            colors: super::shows_colors(),
        };
        modes::enter(mode)?;
        signals::watch_for_hang_up();
        listen(sender)?;
        Ok(console)
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Frames are skipped while input waits, so a slow screen never falls behind the keys.
    pub fn run<S: Screen>(&mut self, screen: &mut S) -> Result<S::Outcome, Failure> {
        loop {
            self.peeked = self.inbox.try_recv().ok();
            if self.peeked.is_none() {
                self.show(screen)?;
            }
            #[cfg(debug_assertions)]
            provoke_fault()?;
            if let Some(outcome) = screen.handle(self.next_input(screen.deadline())?) {
                return Ok(outcome);
            }
        }
    }

    pub fn next_input(&mut self, deadline: Option<Instant>) -> Result<Input, Failure> {
        loop {
            if let Some(signal) = signals::stop_requested() {
                return Err(Failure::Signal(signal));
            }
            let message = match deadline {
                _ if self.peeked.is_some() => self.peeked.take(),
                Some(deadline) => self.inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok(),
                None => self.inbox.recv().ok(),
            };
            let press = match message {
                None | Some(Message::Wake) => return Ok(Input::Tick),
                Some(Message::Signal(Notice::Stop)) => continue,
                Some(Message::Signal(Notice::Continued)) => Press::Repaint,
                Some(Message::Terminal(event)) => match event? {
                    Event::Resize(..) => Press::Repaint,
                    Event::Key(key) if let Some(press) = keys::translate(key) => press,
                    Event::Mouse(mouse) if let Some(input) = keys::translate_mouse(mouse) => return Ok(input),
                    _ => continue,
                },
            };
            match press {
                Press::Key(key) => return Ok(Input::Key(key)),
                Press::Interrupt => continue,
                Press::Suspend => {
                    modes::restore();
                    signals::suspend();
                }
                Press::Repaint => {}
            }
            if signals::is_in_background() {
                continue;
            }
            modes::enter(self.mode)?;
            self.shown = Buffer::default();
            return Ok(Input::Tick);
        }
    }

    fn show(&mut self, screen: &mut impl Screen) -> io::Result<()> {
        modes::capture_mouse(screen.uses_mouse())?;
        let mut frame = Buffer::empty(area());
        screen.draw(&mut frame);
        if !self.colors {
            for cell in &mut frame.content {
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
        }
        let mut output = Vec::new();
        if self.shown.area != frame.area {
            crossterm::queue!(output, Clear(ClearType::All))?;
            self.shown = Buffer::empty(frame.area);
        }
        let changes = self.shown.diff(&frame);
        if !changes.is_empty() {
            CrosstermBackend::new(&mut output).draw(changes.into_iter())?;
        }
        self.shown = frame;
        let mut stdout = io::stdout().lock();
        stdout.write_all(&output)?;
        stdout.flush()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        modes::restore();
    }
}

/// Polls once first, so that crossterm watches for resizes before the first frame takes the size.
fn listen(sender: Sender<Message>) -> io::Result<()> {
    event::poll(std::time::Duration::ZERO)?;
    thread::spawn(move || {
        loop {
            let event = event::read();
            if matches!(event, Ok(Event::Mouse(mouse)) if keys::translate_mouse(mouse).is_none()) {
                continue;
            }
            let failed = event.is_err();
            if matches!(event, Ok(Event::Key(key)) if keys::translate(key) == Some(Press::Interrupt)) {
                signals::request_stop(signals::INTERRUPT);
            }
            if sender.send(Message::Terminal(event)).is_err() || failed {
                break;
            }
        }
    });
    Ok(())
}

/// A terminal that reports no size, as serial lines do, is taken to have the usual one.
fn area() -> Rect {
    let reported = terminal::window_size().map(|size| (size.columns, size.rows)).or_else(|_| terminal::size());
    let (columns, rows) = reported.ok().filter(|&size| size != (0, 0)).unwrap_or((80, 24));
    Rect::new(0, 0, columns, rows)
}

/// Lets tests see what an error or a panic leaves behind. Release builds do not have it.
#[cfg(debug_assertions)]
fn provoke_fault() -> io::Result<()> {
    match std::env::var("GAME_TEST_FAULT").as_deref() {
        Ok("panic") => panic!("provoked panic"),
        Ok("error") => Err(io::Error::other("provoked error")),
        _ => Ok(()),
    }
}
