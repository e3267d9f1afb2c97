//! A bot's process, behind pipes that never block and buffers that never grow past a bound.

mod line_reader;
mod reaper;

use std::collections::VecDeque;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;
use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};

use self::line_reader::LineReader;
pub use self::reaper::Reaper;
use super::{Log, Program, Silence, Wait};

/// The longest that a wait goes without looking whether the match has been called off.
const LONGEST_POLL: Duration = Duration::from_millis(50);
/// A quick bot answers in less time than it takes to fall asleep and wake, so the referee stays up this long.
const SPIN_TIME: Duration = Duration::from_micros(150);
/// Bounded, since a child of the bot may go on writing.
const MOST_FINAL_READS: usize = 16;

/// Dropping it kills the bot's process group.
pub struct Process {
    child: Child,
    /// `None` once closed.
    input: Option<ChildStdin>,
    output: LineReader<ChildStdout>,
    errors: LineReader<ChildStderr>,
    /// What is left of the last line sent.
    unsent: Vec<u8>,
    /// Lines of standard output that nobody has asked for yet.
    unread: VecDeque<String>,
}

impl Process {
    /// It gets a process group of its own, so that its children can be ended with it.
    pub fn start(program: &Program) -> io::Result<Self> {
        let mut child = program
            .command()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(0)
            .spawn()?;
        let process = Self {
            input: child.stdin.take(),
            output: LineReader::new(child.stdout.take()),
            errors: LineReader::new(child.stderr.take()),
            child,
            unsent: Vec::new(),
            unread: VecDeque::new(),
        };
        process.set_nonblocking()?;
        Ok(process)
    }

    fn set_nonblocking(&self) -> io::Result<()> {
        if let Some(pipe) = self.output.pipe() {
            ioctl_fionbio(pipe, true)?;
        }
        if let Some(pipe) = self.errors.pipe() {
            ioctl_fionbio(pipe, true)?;
        }
        if let Some(pipe) = &self.input {
            ioctl_fionbio(pipe, true)?;
        }
        Ok(())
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
        if self.unsent.is_empty() {
            return;
        }
        let Some(input) = &mut self.input else { return };
        match input.write(&self.unsent) {
            Ok(count) => {
                self.unsent.drain(..count);
            }
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.close_input(),
            Err(_) => {}
        }
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok()?
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line of standard output. Standard error goes to `log` meanwhile. The pipes are read at least once even
    /// past the deadline, so that a bot is not blamed for the referee's own delay.
    pub fn receive(&mut self, wait: &Wait, log: &mut Log) -> Result<String, Silence> {
        let started = Instant::now();
        let mut has_read = false;
        loop {
            if let Some(line) = self.unread.pop_front() {
                return Ok(line);
            }
            if self.output.pipe().is_none() {
                return Err(Silence::Gone);
            }
            let time_left = wait.time_left();
            if (time_left.is_zero() && has_read) || wait.is_interrupted() {
                return Err(Silence::Timeout);
            }
            let is_spinning = started.elapsed() < SPIN_TIME;
            let timeout = if is_spinning { Duration::ZERO } else { time_left.min(LONGEST_POLL) };
            let is_idle = self.stays_idle_for(timeout);
            if is_idle && is_spinning {
                thread::yield_now();
                continue;
            }
            self.flush();
            self.read_errors(log);
            self.output.read(|line| self.unread.push_back(line));
            if is_idle {
                self.close_output_if_exited();
            }
            has_read = true;
        }
    }

    /// Waits for a pipe to be ready, and returns whether the time ran out first.
    fn stays_idle_for(&self, timeout: Duration) -> bool {
        let mut pipes = Vec::with_capacity(3);
        if let Some(output) = self.output.pipe() {
            pipes.push(PollFd::new(output, PollFlags::IN));
        }
        if let Some(errors) = self.errors.pipe() {
            pipes.push(PollFd::new(errors, PollFlags::IN));
        }
        if let Some(input) = &self.input
            && !self.unsent.is_empty()
        {
            pipes.push(PollFd::new(input, PollFlags::OUT));
        }
        let timeout = Timespec::try_from(timeout).ok();
        poll(&mut pipes, timeout.as_ref()) == Ok(0)
    }

    /// A child of the bot can hold the pipe open after the bot itself has ended.
    fn close_output_if_exited(&mut self) {
        if let Ok(Some(_)) = self.child.try_wait() {
            self.output.close();
        }
    }

    fn read_errors(&mut self, log: &mut Log) {
        self.errors.read(|line| log.add(&line));
    }

    /// Takes in what a bot wrote as it died.
    pub fn drain_errors(&mut self, log: &mut Log) {
        for _ in 0..MOST_FINAL_READS {
            self.read_errors(log);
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
