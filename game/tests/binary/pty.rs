//! A program on a pseudo-terminal, and the screen that it has drawn.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};

use crate::sandbox::{GAME, PATIENCE, Sandbox};

pub const ENTER: &str = "\r";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

const FRAME_START: &[u8] = b"\x1b[?2026h";
const FRAME_END: &[u8] = b"\x1b[?2026l";

pub struct Terminal {
    /// `None` once the window is closed.
    window: Option<Window>,
    child: Child,
    parser: vt100::Parser,
    modes_at_start: String,
    pub output: Vec<u8>,
}

struct Window {
    master: Box<dyn MasterPty + Send>,
    line: File,
}

impl Terminal {
    /// The game at 80x24.
    pub fn game(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::sized(sandbox, arguments, (80, 24))
    }

    pub fn sized(sandbox: &Sandbox, arguments: &str, size: (u16, u16)) -> Self {
        Self::shell(sandbox, &format!("exec \"$GAME\" {arguments}"), size)
    }

    /// A shell command, in which `$GAME` is the binary.
    pub fn shell(sandbox: &Sandbox, script: &str, (cols, rows): (u16, u16)) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", script]);
        command.cwd(sandbox.path(""));
        for name in ["NO_COLOR", "CLICOLOR", "COLORTERM", "LC_ALL", "LC_CTYPE", "LANG", "RUST_BACKTRACE"] {
            command.env_remove(name);
        }
        for (name, value) in
            sandbox.environment().into_iter().chain([("TERM", "xterm-256color".into()), ("GAME", GAME.into())])
        {
            command.env(name, value);
        }
        let modes_at_start = modes(&*pair.master);
        let child: Box<dyn portable_pty::Child> = pair.slave.spawn_command(command).unwrap();
        let child = *child.downcast::<Child>().ok().unwrap();
        let line = filedescriptor::FileDescriptor::dup(&pair.master.as_raw_fd().unwrap()).unwrap();
        let line = line.as_file().unwrap();
        let parser = vt100::Parser::new(rows.max(2), cols.max(2), 1000);
        Self { window: Some(Window { master: pair.master, line }), child, parser, modes_at_start, output: Vec::new() }
    }

    fn window(&mut self) -> &mut Window {
        self.window.as_mut().unwrap()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.window().line.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// As a terminal pastes: between marks if the program has asked for them.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        if self.screen().bracketed_paste() { self.send(&format!("\x1b[200~{text}\x1b[201~")) } else { self.send(text) }
    }

    pub fn press(&mut self, (column, row): (u16, u16)) -> &mut Self {
        self.send(&format!("\x1b[<0;{};{}M", column + 1, row + 1))
    }

    pub fn drag_to(&mut self, (column, row): (u16, u16)) -> &mut Self {
        self.send(&format!("\x1b[<32;{};{}M", column + 1, row + 1))
    }

    pub fn release(&mut self, (column, row): (u16, u16)) -> &mut Self {
        self.send(&format!("\x1b[<0;{};{}m", column + 1, row + 1))
    }

    /// Waits for `text`, and returns the leftmost place where it stands: on the board, and not in the legend.
    #[track_caller]
    pub fn locate_leftmost(&mut self, text: &str) -> (u16, u16) {
        self.locate(text);
        let place = |(row, line): (u16, &str)| Some((line[..line.find(text)?].chars().count() as u16, row));
        (0..).zip(self.text().lines()).filter_map(place).min().unwrap()
    }

    /// Takes in whatever arrives within `wait`, and returns how many bytes that was.
    pub fn read(&mut self, wait: Duration) -> usize {
        let Some(window) = &mut self.window else { return 0 };
        let mut bytes = [0; 8192];
        let ready = poll(&mut [PollFd::new(&window.line, PollFlags::IN)], Some(&Timespec::try_from(wait).unwrap()));
        let count = if ready == Ok(1) { window.line.read(&mut bytes).unwrap_or(0) } else { 0 };
        self.parser.process(&bytes[..count]);
        self.output.extend(&bytes[..count]);
        count
    }

    /// Whether a frame has begun to arrive, and its end has not.
    fn is_mid_frame(&self) -> bool {
        let last_mark = self.output.windows(FRAME_START.len()).rfind(|mark| [FRAME_START, FRAME_END].contains(mark));
        last_mark == Some(FRAME_START)
    }

    /// Only whole frames are looked at.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while self.is_mid_frame() && self.window.is_some() || !holds(self) {
            assert!(Instant::now() < deadline, "never saw {what}:\n{}", self.text());
            if self.read(Duration::from_millis(5)) == 0 {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        self
    }

    /// Waits for words on the screen, however many spaces lie between them.
    #[track_caller]
    pub fn see(&mut self, words: &str) -> &mut Self {
        self.wait_until(words, |terminal| {
            terminal.text().split_whitespace().collect::<Vec<_>>().join(" ").contains(words)
        })
    }

    /// Waits for `text`, and returns its column and row.
    #[track_caller]
    pub fn locate(&mut self, text: &str) -> (u16, u16) {
        self.wait_until(text, |terminal| terminal.find(text).is_some()).find(text).unwrap()
    }

    /// Goes down a menu to the entry with this label.
    #[track_caller]
    pub fn select(&mut self, label: &str) -> &mut Self {
        let is_entry = |line: &str| line.trim_start_matches([' ', '▸']).starts_with(label);
        let is_in_hand = |line: &str| line.trim_start().starts_with('▸');
        self.wait_until(label, |menu| menu.text().lines().any(is_entry) && menu.text().lines().any(is_in_hand));
        let in_hand = |text: &str| {
            Some(
                text.lines()
                    .find(|line| is_in_hand(line))?
                    .trim_start_matches([' ', '▸'])
                    .split("  ")
                    .next()?
                    .to_owned(),
            )
        };
        while !self.text().contains(&format!("▸ {label}")) {
            let before = self.text();
            let is_below = before.lines().position(is_entry) > before.lines().position(is_in_hand);
            self.send(if is_below { DOWN } else { UP });
            self.wait_until(label, |menu| in_hand(&menu.text()) != in_hand(&before));
        }
        self
    }

    #[track_caller]
    pub fn open(&mut self, label: &str) -> &mut Self {
        self.select(label).send(ENTER)
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    /// The column and row at which `text` first appears.
    pub fn find(&self, text: &str) -> Option<(u16, u16)> {
        let place = |(row, line): (u16, &str)| Some((line[..line.find(text)?].chars().count() as u16, row));
        (0..).zip(self.text().lines()).find_map(place)
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.max(2), cols.max(2));
        self.window().master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn close(&mut self) -> &mut Self {
        self.window = None;
        self
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(self.pid(), signal).unwrap();
        self
    }

    #[track_caller]
    pub fn exit(&mut self) -> ExitStatus {
        self.wait_until("the end", |terminal| terminal.child.try_wait().unwrap().is_some());
        while self.read(Duration::ZERO) > 0 {}
        self.child.wait().unwrap()
    }

    #[track_caller]
    pub fn fatal_signal(&mut self) -> Option<Signal> {
        self.exit().signal().and_then(Signal::from_named_raw)
    }

    #[track_caller]
    pub fn assert_restored(&mut self) {
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        let modes = modes(&*self.window().master);
        assert_eq!(modes, self.modes_at_start);
    }
}

fn modes(master: &dyn MasterPty) -> String {
    let termios = master.get_termios().unwrap();
    format!("{:?} {:?} {:?}", termios.input_flags, termios.output_flags, termios.local_flags)
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
