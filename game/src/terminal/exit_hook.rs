//! Tidying up when the process ends without unwinding.

use std::sync::OnceLock;

static EXIT_HOOK: OnceLock<fn()> = OnceLock::new();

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
