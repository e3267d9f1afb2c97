//! Paint with real bot processes, written in the shell.

use std::path::Path;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::pty::Terminal;
use crate::sandbox::Sandbox;

const RIVALS: &str = "--green random --blue random --yellow random";

/// A bot that says `ready`, then runs `each_turn` with the round in `$round`.
fn bot(before: &str, each_turn: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let script = format!(
        "#!/bin/sh\necho $$ >> pids\n{before}\nread start; echo ready\nwhile read word round rest; do\n[ $word = turn ] || exit\n{each_turn}\ndone\n"
    );
    sandbox.write("script", script);
    sandbox
}

fn assert_none_left(sandbox: &Sandbox) {
    let pids = sandbox.read("pids");
    assert!(!pids.is_empty() && pids.lines().all(|pid| !Path::new("/proc").join(pid).exists()), "{pids}");
}

/// A match of three rounds, under a memory limit that a hoarding referee would pass.
fn result(sandbox: &Sandbox, options: &str) -> Value {
    let script =
        format!("ulimit -d 100000; $GAME paint --red 'sh script' {RIVALS} --rounds 3 --json {options} > result");
    assert!(Terminal::shell(sandbox, &script, (80, 24)).exit().success());
    assert_none_left(sandbox);
    serde_json::from_str(&sandbox.read("result")).unwrap()
}

#[test]
fn a_bot_that_answers_has_no_faults_whatever_else_it_prints() {
    for each_turn in ["", "echo thinking; echo $round cells left; echo note >&2", "head -c 300000 /dev/zero; echo"] {
        let result = result(&bot("", &format!("{each_turn}\necho $round 0 -1")), "--timeout-ms 20000");
        assert_eq!((&result["faults"]["red"], &result["scores"]["red"]), (&json!(0), &json!(4)), "{each_turn}");
    }
}

#[test]
fn every_kind_of_bad_bot_stays_put_with_its_faults_counted() {
    for (before, each_turn) in [
        ("exit 1", ""),
        ("", "kill -SEGV $$"),
        ("", "sleep 1000"),
        ("", "yes"),
        ("", "cat /dev/zero"),
        ("", "yes >&2"),
        ("echo ready; exec sleep 1000", ""),
        ("", "[ $round = 1 ] || echo $((round - 1)) 0 -1"),
        ("", "echo $round 7 7"),
        ("", "printf '\\377\\033[2J\\n'"),
    ] {
        let result = result(&bot(before, each_turn), "--size 100 --timeout-ms 100");
        assert_eq!((&result["faults"]["red"], &result["scores"]["red"]), (&json!(3), &json!(1)), "{before}{each_turn}");
    }
}

#[test]
fn a_bot_that_never_reads_cannot_fill_the_pipe_and_stall_the_match() {
    let sandbox = bot("echo ready; exec sleep 1000", "");
    let script = format!("$GAME paint --red 'sh script' {RIVALS} --size 100 --timeout-ms 1 --json");
    Terminal::shell(&sandbox, &script, (20000, 4)).see(r#""faults":{"red":100,"#);
}

const CHILDREN: &str = "sleep 1000 & echo $! >> pids; setsid sleep 1000 & echo $! >> pids";

#[test]
fn a_bots_children_end_with_the_match() {
    assert_eq!(result(&bot(CHILDREN, "echo $round 0 0"), "--timeout-ms 20000")["faults"]["red"], 0);
}

#[test]
fn ctrl_c_leaves_no_process_behind() {
    for command in
        ["--red 'sh script'", "--json --red 'sh script'", "tournament --games 1 --bot random --bot 'sh script'"]
    {
        let sandbox = bot(CHILDREN, "echo > asked; sleep 1000");
        let mut terminal = Terminal::game(&sandbox, &format!("paint {command} --timeout-ms 0"));
        terminal.wait_until("a turn", |_| sandbox.path("asked").exists());
        assert_eq!(terminal.send("\x03").fatal_signal(), Some(Signal::INT));
        assert_none_left(&sandbox);
    }
}

#[test]
fn bad_requests_are_refused_before_the_match() {
    let sandbox = Sandbox::new();
    sandbox.run("paint starter python mine", "");
    for (arguments, words) in [
        ("--red ./missing", "cannot start the bot './missing'"),
        ("--red human", "on a terminal"),
        ("--size 101", "2..=100"),
        ("--size 1", "2..=100"),
        ("tournament --bot greedy", "two or more"),
        ("starter python mine", "exists already"),
    ] {
        sandbox.run(&format!("paint {arguments}"), "").assert_refused(words);
    }
}

#[test]
fn check_explains_what_is_wrong() {
    for (each_turn, timeout, advice) in [
        ("echo $round 0 0", 20000, "All is well"),
        (":", 10, "Flush"),
        ("echo $round 3 4", 20000, "malformed in 5 turns"),
        ("echo oops >&2; exit", 20000, "oops"),
    ] {
        let sandbox = bot("", each_turn);
        Terminal::game(&sandbox, &format!("paint check 'sh script' --timeout-ms {timeout}")).see(advice);
    }
}

#[test]
fn one_seed_gives_one_tournament_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let script = "for n in 1 5; do RAYON_NUM_THREADS=$n $GAME paint tournament --bot a=greedy --bot b=random --seed 4 --json > $n; done";
    Terminal::shell(&sandbox, script, (80, 24)).exit();
    assert_eq!(sandbox.read("1"), sandbox.read("5"));
    let bots = serde_json::from_str::<Value>(&sandbox.read("1")).unwrap()["bots"].take();
    assert_eq!((&bots[0]["name"], &bots[0]["games"]), (&json!("a"), &json!(200)));
    assert!(bots[0]["rating"].as_i64() > bots[1]["rating"].as_i64());
}

#[test]
fn a_saved_match_replays_without_its_bots() {
    let sandbox = Sandbox::new();
    let result = sandbox.run("paint --rounds 5 --json --save match", "").objects().remove(0);
    let steps = sandbox.run("replay match --json", "").objects();
    assert_eq!((steps.len(), &steps[20]["board"], &steps[20]["scores"]), (21, &result["board"], &result["scores"]));
    Terminal::game(&sandbox, "replay match").see("Won by");
}

#[test]
fn a_person_plays_diagonals_and_a_watcher_pauses_steps_and_reads_logs() {
    let sandbox = bot("", "echo note $round >&2; echo $round 0 -1");
    let mut terminal = Terminal::game(&sandbox, &format!("paint --red human {RIVALS} --rounds 2"));
    terminal
        .see("Your move, red")
        .send("k")
        .see("in the way")
        .send("o")
        .see("red: human 2")
        .see("2 of 2")
        .see("Your move")
        .send("9")
        .see("Won by");
    let mut terminal = Terminal::game(&sandbox, &format!("paint --red 'sh script' {RIVALS} --rounds 1000"));
    terminal.see("red: note").send(" ").see("paused");
    let before = terminal.settle().text();
    terminal
        .send("\r")
        .wait_until("a step", |terminal| terminal.text() != before)
        .send("\t")
        .see("Logs")
        .see("0 malformed");
}
