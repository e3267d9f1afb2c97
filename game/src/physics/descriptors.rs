//! The limit on open files, which a crowd of sockets would soon reach.

/// Raises the limit as far as the system allows. A refusal only means fewer sockets.
#[cfg(unix)]
pub fn raise_descriptor_limit() {
    use rustix::process::{Resource, getrlimit, setrlimit};

    /// Some systems name no maximum, and yet refuse to lift the limit altogether.
    const WANTED_WITHOUT_MAXIMUM: u64 = 10_000;

    let mut limit = getrlimit(Resource::Nofile);
    let wanted = match limit.maximum {
        Some(maximum) => maximum,
        None => limit.current.unwrap_or(0).max(WANTED_WITHOUT_MAXIMUM),
    };
    limit.current = Some(wanted);
    let _ = setrlimit(Resource::Nofile, limit);
}

#[cfg(not(unix))]
pub fn raise_descriptor_limit() {}
