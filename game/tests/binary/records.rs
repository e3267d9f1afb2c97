//! Records through pipes: `--save`, `resume` and `replay`.

use serde_json::json;

use crate::sandbox::Sandbox;

const FORMAT_1: &str = include_str!("../fixtures/chase-format-1.record");
const MAPS: &str = "oO\n\no...\n.#..\nx#.O\n\nOo";

#[test]
fn a_record_of_format_1_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("old", FORMAT_1);
    let objects = sandbox.run("resume old --json", "yy").objects();
    assert_eq!(objects[0], json!({"level": 2, "moves": 1, "status": "playing", "board": [".o..", "x#..", ".#.O"]}));
    assert_eq!((&objects[1]["moves"], &objects[2]["reason"]), (&json!(2), &json!("gave-up")));
}

#[test]
fn a_saved_game_resumes_without_its_level_file_and_saves_back() {
    let sandbox = Sandbox::with_map(MAPS);
    let played = sandbox.run("--level map --save game --json", "dndd9uu").objects();
    assert_eq!(sandbox.read("game"), FORMAT_1);
    sandbox.write("map", "");
    let resumed = sandbox.run("resume game --json", "ddss").objects();
    assert_eq!((&resumed[0], &resumed[4]["status"]), (played.last().unwrap(), &json!("won")));
    assert_eq!(sandbox.run("replay game --json", "").objects()[1..], resumed);
    assert!(sandbox.run("replay game", "").last_line().starts_with("Won in 5 moves"));
}

#[test]
fn a_record_cut_short_anywhere_is_refused() {
    let sandbox = Sandbox::new();
    for length in (0..FORMAT_1.trim_end().len()).step_by(7) {
        sandbox.write("cut", &FORMAT_1[..length]);
        sandbox.run("resume cut", "").assert_refused("cut: line ");
    }
}

#[test]
fn an_edited_or_newer_record_is_refused_with_its_place_and_kept() {
    let sandbox = Sandbox::with_map(MAPS);
    for (from, to, words) in [
        ("record 1", "record 2", "line 1: the record has format 2, from a newer release"),
        ("cursor: 1", "cursor: 0", "line 2: the block from here to line 8 was changed"),
        ("| x#.O", "| .#.O", "line 13: the block from here to line 18 was changed"),
        ("| x#.O", "| ?#.O", "line 17: column 1"),
        ("| d\n| d", "| d\n| s", "line 25: the move 's' cannot be played: a wall is in the way"),
        ("game: chase", "game: chess", "line 3: there is no game 'chess'"),
    ] {
        let edited = FORMAT_1.replace(from, to);
        sandbox.write("game", &edited);
        sandbox.run("resume game", "d").assert_refused(words);
        sandbox.run("--level map --save game", "d").assert_refused("left as it is");
        assert_eq!(sandbox.read("game"), edited);
    }
}

#[test]
fn saving_never_replaces_another_kind_of_file() {
    let sandbox = Sandbox::with_map(MAPS);
    sandbox.run("--level map --save map", "").assert_refused("not a record");
    sandbox.run("--level map --save nowhere/game", "").assert_refused("cannot save to nowhere/game");
    sandbox.run("resume", "").assert_refused("no game has been saved");
    assert_eq!(sandbox.read("map"), MAPS);
}

#[test]
#[cfg(unix)]
fn a_failed_write_keeps_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("game", FORMAT_1);
    let script = "trap '' XFSZ; ulimit -f 0; echo d | $GAME resume game";
    crate::pty::Terminal::shell(&sandbox, script, (80, 24))
        .see("warning: cannot save to game")
        .see("Unfinished after 2");
    assert_eq!((sandbox.read("game").as_str(), sandbox.path("").read_dir().unwrap().count()), (FORMAT_1, 1));
}
