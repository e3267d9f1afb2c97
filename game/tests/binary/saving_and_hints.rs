//! What the engine gives every puzzle on a terminal.

use rustix::process::Signal;

use crate::pty::{ENTER, LEFT, RIGHT, Terminal};
use crate::sandbox::Sandbox;

const OPEN: &str = "o.....\n.....O";

fn saved_moves(sandbox: &Sandbox) -> Option<u64> {
    let run = sandbox.run("resume --json", "");
    (run.code == Some(0)).then(|| run.objects()[0]["moves"].as_u64())?
}

#[test]
fn quitting_closing_and_killing_lose_nothing() {
    let sandbox = Sandbox::with_map(OPEN);
    Terminal::game(&sandbox, "--level map").see("Moves 0").send("dq").see("game resume").exit();
    Terminal::game(&sandbox, "resume").see("Moves 1").send("d").see("Moves 2").close().exit();
    let mut terminal = Terminal::game(&sandbox, "resume");
    terminal
        .see("Moves 2")
        .send("d")
        .wait_until("the save", |_| saved_moves(&sandbox) == Some(3))
        .signal(Signal::KILL)
        .exit();
    Terminal::game(&sandbox, "resume").see("Moves 3").send("uuu").see("Moves 0");
}

#[test]
fn continue_lists_every_waiting_game_to_resume_or_discard() {
    let sandbox = Sandbox::with_map(OPEN);
    Terminal::game(&sandbox, "--level map").see("Moves 0").send("ddq").exit();
    let mut terminal = Terminal::game(&sandbox, "dungeon --number 2");
    assert!(!terminal.see("Moves 0").text().contains("waiting"));
    terminal.send(".").see("Moves 1").send("mm").open("Continue").see("Chase: map").see("Dungeon: The storeroom");
    terminal.see("▀").send("x").see("Discarded").see("▸ Chase: map").send(ENTER).see("Moves 2");
    assert_eq!(sandbox.path("data/waiting").read_dir().unwrap().count(), 1);
    assert_eq!(sandbox.path("data/discarded").read_dir().unwrap().count(), 1);
}

#[test]
fn resuming_a_named_record_again_and_again_piles_up_no_copies() {
    let sandbox = Sandbox::with_map(OPEN);
    for arguments in ["--level map --save game", "resume game", "resume game"] {
        Terminal::game(&sandbox, arguments).see("Moves").send("dq").exit();
    }
    assert_eq!((sandbox.path("data/waiting").read_dir().unwrap().count(), saved_moves(&sandbox)), (1, Some(3)));
}

#[test]
fn a_shown_win_does_not_count_after_a_resume() {
    let sandbox = Sandbox::with_map("o.O");
    Terminal::game(&sandbox, "--level map").see("Moves 0").send("p").see("You win!").send("uq").exit();
    Terminal::game(&sandbox, "resume").see("Moves 1").send("y").see("You win!").send("q").exit();
    assert!(sandbox.run("scores", "").stdout.contains("No game has ended"));
    Terminal::game(&sandbox, "--level map").see("Par 2").send("dd").see("with some help").send("q").exit();
    assert!(sandbox.run("scores", "").stdout.contains("won 1, best 2*"));
}

#[test]
fn real_time_goes_on_after_a_resume() {
    let sandbox = Sandbox::with_map(r#"{"picture": ["@....x>"]}"#);
    sandbox.run("dungeon --level map --realtime --save game", "q");
    Terminal::game(&sandbox, "resume game").see("Paused").send(".").see("Caught!");
}

#[test]
fn two_copies_that_resume_one_named_record_both_keep_their_game() {
    let sandbox = Sandbox::with_map(OPEN);
    sandbox.run("--level map --save game.record", "d");
    let [mut first, mut second] = [(); 2].map(|()| Terminal::game(&sandbox, "resume game.record"));
    first.see("Moves 1");
    second.see("Moves 1");
    first.send("dq").exit();
    second.send("sdq").see("game resume game-2.record").exit();
    let moves = |name| sandbox.run(&format!("resume {name} --json"), "").objects()[0]["moves"].clone();
    assert_eq!([moves("game.record"), moves("game-2.record")], [2, 3]);
}

#[test]
fn an_unwritable_data_folder_is_said_and_the_game_goes_on() {
    let sandbox = Sandbox::with_map(OPEN);
    sandbox.write("data", "a file in the way");
    Terminal::game(&sandbox, "--level map").see("Moves 0").send("d").see("Cannot save").send("dddds").see("You win!");
}

#[test]
fn a_hint_points_the_way_or_back_to_the_last_win() {
    let sandbox = Sandbox::with_map("O.o....x.\n#####.###");
    let mut terminal = Terminal::game(&sandbox, "--level map");
    terminal.see("Par 2").send("h").see("Hint: go left").see("O ← o").send("dd").see("Moves 2");
    terminal.send("d").see("An enemy is in the way").send("h").see("from here takes 4 moves");
    sandbox.write("map", "O.o...x");
    let mut terminal = Terminal::game(&sandbox, "--level map");
    terminal.see("Par 2").send("dd").see("Caught!").send("h").see("can be won is 1 move back");
    terminal.send("p").see("You win!").see("Won in 4 moves");
}

#[test]
fn a_key_cancels_the_thinking() {
    let mut rows = vec![".".repeat(2000); 2000];
    rows[0] = "o".into();
    rows[1999] = format!("{}.x\n{0}xO", ".".repeat(1998));
    let sandbox = Sandbox::with_map(&rows.join("\n"));
    Terminal::game(&sandbox, "--level map").see("Moves 0").send("h").see("Thinking").send(" ").see("Stopped.");
}

#[test]
fn a_replay_plays_pauses_steps_and_changes_speed() {
    let sandbox = Sandbox::with_map(OPEN);
    sandbox.run("--level map --save game", "ddddds");
    let mut terminal = Terminal::game(&sandbox, "replay game");
    terminal.see("Won in 6 moves").send(LEFT).send(LEFT).see("Step 4 of 6").send(RIGHT).see("Step 5 of 6");
    terminal
        .send("r--")
        .see("paused 1/s")
        .send("  ")
        .see("Step 0 of 6")
        .send("+++++ ")
        .see("30/s")
        .see("Won in 6 moves");
}

#[test]
fn show_me_works_after_giving_up_and_a_hint() {
    let sandbox = Sandbox::with_map("o.O");
    Terminal::game(&sandbox, "--level map").see("Moves 0").send("9h").see("Hint: go right").send("p").see("You win!");
}

#[test]
fn two_windows_on_one_game_both_keep_their_moves() {
    let sandbox = Sandbox::with_map(OPEN);
    Terminal::game(&sandbox, "--level map").see("Moves 0").send("dq").exit();
    let mut windows = [(); 2].map(|()| Terminal::game(&sandbox, "resume"));
    for window in &mut windows {
        window.see("Moves 1");
    }
    for (window, keys) in windows.iter_mut().zip(["sq", "dq"]) {
        window.send(keys).exit();
    }
    assert_eq!(sandbox.path("data/waiting").read_dir().unwrap().count(), 2);
}

#[test]
fn a_new_map_leaves_a_resumed_file_alone() {
    let sandbox = Sandbox::new();
    sandbox.run("--seed 5 --save game", "9");
    Terminal::game(&sandbox, "resume game").see("Seed 5").send("n").see("Seed 6").send("9q").exit();
    assert!(sandbox.read("game").contains("seed: 5"));
}
