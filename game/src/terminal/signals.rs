//! Signals and a closed terminal, turned into messages.

use std::sync::OnceLock;

pub const INTERRUPT: i32 = 2;
/// How long a program that was told to stop may take to tidy up.
const GRACE: std::time::Duration = std::time::Duration::from_secs(3);

/// Kept beside the queue of input, so that a stop overtakes the keys that wait there.
static STOP: OnceLock<i32> = OnceLock::new();

static EXIT_HOOK: OnceLock<fn()> = OnceLock::new();

/// Only the first request counts.
pub fn request_stop(signal: i32) {
    STOP.get_or_init(|| signal);
}

/// The signal that asked for a stop, if any has.
pub fn stop_requested() -> Option<i32> {
    STOP.get().copied()
}

/// Sets what must happen even when a panic or an ignored stop ends the process without unwinding.
#[cfg(unix)]
pub fn before_forced_exit(hook: fn()) {
    EXIT_HOOK.get_or_init(|| hook);
}

/// Runs what was given to [`before_forced_exit`].
pub fn run_exit_hook() {
    if let Some(hook) = EXIT_HOOK.get() {
        hook();
    }
}

#[derive(Clone, Copy)]
#[cfg_attr(not(unix), expect(dead_code))]
pub enum Notice {
    Stop,
    Continued,
}

#[cfg(unix)]
pub use unix::{die_of, is_in_background, survive_size_limit, suspend, watch, watch_for_hang_up};

#[cfg(unix)]
mod unix {
    use std::io::{self, IsTerminal};
    use std::thread;
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::process::{Signal, kill_current_process_group};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::{emulate_default_handler, raise};

    use super::{GRACE, Notice, request_stop, run_exit_hook};
    use crate::terminal::modes;

    const TIME_TO_RESTORE: Duration = Duration::from_millis(150);

    /// After a [`Notice::Stop`] the process ends within the grace time, even if nobody acts on it.
    pub fn watch(notify: impl Fn(Notice) + Send + 'static) -> io::Result<()> {
        let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT, SIGCONT])?;
        if !ignores_hang_up() {
            signals.add_signal(SIGHUP)?;
        }
        thread::spawn(move || {
            for signal in &mut signals {
                if signal == SIGCONT {
                    notify(Notice::Continued);
                } else {
                    request_stop(signal);
                    notify(Notice::Stop);
                    thread::sleep(GRACE);
                    force_exit(signal);
                }
            }
        });
        Ok(())
    }

    /// A write past the limit on a file's size then fails, as one to a full disk does, and does not end the process.
    pub fn survive_size_limit() {
        let _ = signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default());
    }

    /// As under `nohup`. Where the system does not tell, a process with no terminal leaves the signal as it found it.
    fn ignores_hang_up() -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        mask.map_or_else(|| !io::stdout().is_terminal(), |mask| mask & 1 << (SIGHUP - 1) != 0)
    }

    /// The modes are restored on a thread of their own, since a terminal that takes no output would block it.
    fn force_exit(signal: i32) -> ! {
        thread::spawn(modes::restore);
        run_exit_hook();
        thread::sleep(TIME_TO_RESTORE);
        die_of(signal)
    }

    /// A terminal can close without a SIGHUP reaching us, and crossterm would then read it for ever.
    pub fn watch_for_hang_up() {
        thread::spawn(|| {
            let input = io::stdin();
            let mut watched = [PollFd::new(&input, PollFlags::empty())];
            while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
            if watched[0].revents().contains(PollFlags::HUP) {
                let _ = raise(if ignores_hang_up() { SIGTERM } else { SIGHUP });
            }
        });
    }

    /// Touching the terminal's modes from there would stop the process again.
    pub fn is_in_background() -> bool {
        let foreground_group = rustix::termios::tcgetpgrp(io::stdin());
        foreground_group.is_ok_and(|group| group != rustix::process::getpgrp())
    }

    /// Returns when the shell continues the job.
    pub fn suspend() {
        let _ = kill_current_process_group(Signal::TSTP);
    }

    /// Ends the process so that its parent sees the signal as the cause.
    pub fn die_of(signal: i32) -> ! {
        let _ = emulate_default_handler(signal);
        std::process::exit(1)
    }
}

#[cfg(not(unix))]
pub use elsewhere::{die_of, is_in_background, survive_size_limit, suspend, watch, watch_for_hang_up};

#[cfg(not(unix))]
mod elsewhere {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::thread;
    use std::time::Duration;

    use super::{GRACE, INTERRUPT, Notice, request_stop};

    const CHECK_INTERVAL: Duration = Duration::from_millis(100);

    /// Only Ctrl-C is heard here.
    pub fn watch(notify: impl Fn(Notice) + Send + 'static) -> std::io::Result<()> {
        let is_interrupted = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(INTERRUPT, is_interrupted.clone())?;
        thread::spawn(move || {
            while !is_interrupted.load(Ordering::Relaxed) {
                thread::sleep(CHECK_INTERVAL);
            }
            request_stop(INTERRUPT);
            notify(Notice::Stop);
            thread::sleep(GRACE);
            crate::terminal::modes::restore();
            die_of(INTERRUPT)
        });
        Ok(())
    }

    pub fn watch_for_hang_up() {}

    pub fn survive_size_limit() {}

    pub fn is_in_background() -> bool {
        false
    }

    pub fn suspend() {}

    pub fn die_of(_: i32) -> ! {
        std::process::exit(1)
    }
}
