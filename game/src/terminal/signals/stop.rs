//! The request to stop, which any thread can make and see.

use std::sync::OnceLock;

pub const INTERRUPT: i32 = 2;
/// How long a program that was told to stop may take to tidy up.
pub const GRACE: std::time::Duration = std::time::Duration::from_secs(3);

/// Kept beside the queue of input, so that a stop overtakes the keys that wait there.
static STOP: OnceLock<i32> = OnceLock::new();

/// Only the first request counts.
pub fn request_stop(signal: i32) {
    STOP.get_or_init(|| signal);
}

/// The signal that asked for a stop, if any has.
pub fn stop_requested() -> Option<i32> {
    STOP.get().copied()
}

#[derive(Clone, Copy)]
#[cfg_attr(not(unix), expect(dead_code))]
pub enum Notice {
    Stop,
    Continued,
}
