//! The chase: making maps, starting up and answering keys.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::measure::{Spread, key_latency, peak_mib, timed};
use crate::pty::Terminal;
use crate::sandbox::{GAME, Sandbox};

pub fn run() {
    for difficulty in ["easy", "normal", "hard"] {
        println!("generate {difficulty}: {}", generation(difficulty));
    }
    let sandbox = Sandbox::new();
    let mut heaviest = 0.0_f64;
    let first_frames = (0..200).map(|seed| {
        let mut terminal = None;
        let (time, pid) =
            timed(|| terminal.insert(Terminal::game(&sandbox, &format!("--seed {seed}"))).see("q Quit").pid());
        heaviest = heaviest.max(peak_mib(pid.as_raw_nonzero()));
        time
    });
    println!("first frame: {}", first_frames.collect::<Spread>());
    println!("memory on the default map: at most {heaviest:.1} MiB");
    for field in ["--size 1024 --enemies 1000 --walls 200000", "--size 4096 --enemies 16777214 --walls 0"] {
        let mut terminal = None;
        let (time, pid) = timed(|| terminal.insert(Terminal::game(&sandbox, field)).see("q Quit").pid());
        println!("first frame of {field}: {time:.2?}, {:.0} MiB", peak_mib(pid.as_raw_nonzero()));
    }
    let large = "--size 1024 --enemies 1000 --walls 200000 --seed 1";
    let solution =
        sandbox.run("chase solve - --json", sandbox.run(&format!("chase generate {large}"), "").stdout).objects();
    let keys: String =
        solution[0]["moves"].as_array().unwrap().iter().take(40).filter_map(|key| key.as_str()).collect();
    println!("key on a field of 1024: {}", key_latency(&mut Terminal::game(&sandbox, large), &keys));
}

/// The gaps between the maps that one `generate` prints.
fn generation(difficulty: &str) -> Spread {
    let arguments = ["chase", "generate", "--seed=0", "--count=1000", "--difficulty", difficulty];
    let mut child = Command::new(GAME).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
    let mut rows =
        BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap).filter(|row| !row.is_empty());
    let spread = (0..1000).map(|_| timed(|| rows.nth(29).unwrap()).0).collect();
    child.wait().unwrap();
    spread
}
