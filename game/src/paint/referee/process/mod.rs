//! A bot's process, behind pipes that never block and buffers that never grow past a bound.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

use super::{Log, Wait};
use crate::paint::protocol::LONGEST_LINE;
use crate::terminal::{before_forced_exit, stop_requested};
use std::sync::OnceLock;

/// The longest that a wait goes without looking whether the match has been called off.
const GLANCE: Duration = Duration::from_millis(50);

/// A quick bot answers in less time than it takes to fall asleep and wake, so the referee stays up this long.
const EAGERNESS: Duration = Duration::from_micros(150);

/// The bytes of one stream, cut into lines. A line past the limit is reported in its place.
#[derive(Default)]
struct Splitter {
    partial: Vec<u8>,
    is_overlong: bool,
}

impl Splitter {
    /// Reads once, and returns whether the stream is still open.
    fn read(&mut self, stream: &mut impl Read, mut line: impl FnMut(String)) -> bool {
        let mut bytes = [0; 8192];
        let count = match stream.read(&mut bytes) {
            Err(error) => return matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted),
            Ok(count) => count,
        };
        let last_words: &[u8] = if self.partial.is_empty() { b"" } else { b"\n" };
        for piece in if count == 0 { last_words } else { &bytes[..count] }.split_inclusive(|&byte| byte == b'\n') {
            self.is_overlong |= self.partial.len() + piece.len() > LONGEST_LINE + 1;
            if !self.is_overlong {
                self.partial.extend(piece);
            }
            if piece.ends_with(b"\n") {
                let text = String::from_utf8_lossy(&self.partial);
                line(
                    if self.is_overlong { "(a line longer than the limit of 64 KiB)" } else { text.trim_end() }.into(),
                );
                *self = Self::default();
            }
        }
        count > 0
    }
}

pub struct Process {
    child: Child,
    input: Option<ChildStdin>,
    output: Option<ChildStdout>,
    errors: Option<ChildStderr>,
    splitters: [Splitter; 2],
    /// What is left of the last line sent.
    unsent: Vec<u8>,
    heard: VecDeque<String>,
}

impl Process {
    /// It gets a process group of its own, so that its children can be ended with it.
    pub fn start(words: &[String]) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
        let mut child = command.spawn()?;
        let (input, output, errors) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (splitters, unsent, heard) = Default::default();
        let process = Self { child, input, output, errors, splitters, unsent, heard };
        process.watched().iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        process.input.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        Ok(process)
    }

    fn watched(&self) -> Vec<PollFd<'_>> {
        let input = self.input.iter().filter(|_| !self.unsent.is_empty()).map(|pipe| PollFd::new(pipe, PollFlags::OUT));
        let output = self.output.iter().map(|pipe| PollFd::new(pipe, PollFlags::IN));
        output.chain(self.errors.iter().map(|pipe| PollFd::new(pipe, PollFlags::IN))).chain(input).collect()
    }

    /// A bot that has not taken in the last line yet misses this one.
    pub fn send(&mut self, line: String) {
        self.flush();
        if self.unsent.is_empty() {
            self.unsent = line.into_bytes();
            self.flush();
        }
    }

    fn flush(&mut self) {
        let Some(input) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) else { return };
        match input.write(&self.unsent) {
            Ok(count) => drop(self.unsent.drain(..count)),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.input = None,
            Err(_) => {}
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line of standard output. Standard error goes to `log` meanwhile.
    pub fn receive(&mut self, wait: &Wait, log: &mut Log) -> Result<String, super::Silence> {
        let (started, mut has_looked) = (Instant::now(), false);
        loop {
            if let Some(line) = self.heard.pop_front() {
                return Ok(line);
            }
            let left = wait.deadline.map_or(GLANCE, |deadline| deadline.saturating_duration_since(Instant::now()));
            if self.output.is_none() {
                return Err(super::Silence::Gone);
            } else if (left.is_zero() && has_looked) || wait.is_called_off() || stop_requested().is_some() {
                return Err(super::Silence::Timeout);
            }
            let is_eager = started.elapsed() < EAGERNESS;
            let ready = poll(
                &mut self.watched(),
                Timespec::try_from(if is_eager { Duration::ZERO } else { left.min(GLANCE) }).ok().as_ref(),
            );
            if ready == Ok(0) && is_eager {
                std::thread::yield_now();
                continue;
            }
            self.flush();
            self.errors.take_if(|errors| !self.splitters[1].read(errors, |line| log.add(&line)));
            self.output.take_if(|output| !self.splitters[0].read(output, |line| self.heard.push_back(line)));
            if ready == Ok(0) && self.child.try_wait().is_ok_and(|status| status.is_some()) {
                self.output = None;
            }
            has_looked = true;
        }
    }

    /// Takes in what a bot wrote as it died.
    pub fn read_last_words(&mut self, log: &mut Log) {
        for _ in 0..16 {
            self.errors.take_if(|errors| !self.splitters[1].read(errors, |line| log.add(&line)));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let group = Pid::from_child(&self.child);
        let _ = kill_process_group(group, Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
        while waitpgid(group, WaitOptions::empty()).is_ok() {}
    }
}

/// While this lives, processes that leave their bot's group still descend from this one. They end when it is dropped.
pub struct Orphanage(());

/// Children that this process had before any bot, such as a `tee` that the shell put on its output.
static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

impl Orphanage {
    pub fn open() -> Self {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        INHERITED.get_or_init(children);
        before_forced_exit(end_descendants);
        Self(())
    }
}

impl Drop for Orphanage {
    fn drop(&mut self) {
        end_descendants();
    }
}

fn children() -> Vec<Pid> {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists: Vec<_> =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.iter().flat_map(|list| list.split_whitespace()).filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}

fn end_descendants() {
    const MOST_GENERATIONS: usize = 100;
    let is_ours = |child: &Pid| INHERITED.get().is_some_and(|inherited| !inherited.contains(child));
    for _ in 0..MOST_GENERATIONS {
        let mut children = children();
        children.retain(|child| is_ours(child) && rustix::process::kill_process(*child, Signal::KILL).is_ok());
        if children.is_empty() {
            break;
        }
        for child in children {
            let _ = rustix::process::waitpid(Some(child), WaitOptions::empty());
        }
    }
}
