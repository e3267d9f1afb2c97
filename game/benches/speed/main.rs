//! The figures of `docs/performance.md`, measured on the real binary. An argument picks sections by name.

#[cfg(target_os = "linux")]
mod chase;
#[cfg(target_os = "linux")]
mod measure;
#[cfg(target_os = "linux")]
#[path = "../../tests/binary/pty.rs"]
#[allow(dead_code)]
mod pty;
#[cfg(target_os = "linux")]
#[path = "../../tests/binary/sandbox.rs"]
#[allow(dead_code)]
mod sandbox;

#[cfg(target_os = "linux")]
fn main() {
    let sections: &[(&str, fn())] = &[("chase", chase::run)];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, run) in
        sections.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        println!("== {name}");
        run();
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("These benchmarks read /proc, so they need Linux.");
}
