//! Records through pipes: `--save`, `resume` and `replay`.

use serde_json::json;

use crate::sandbox::Sandbox;

const FORMAT_1: &str = include_str!("../fixtures/chase-format-1.record");
const FORMAT_2: &str = include_str!("../fixtures/chase-format-2.record");
const MAPS: &str = "oO\n\no...\n.#..\nx#.O\n\nOo";

#[test]
fn a_saved_game_resumes_without_its_level_file_and_saves_back() {
    let sandbox = Sandbox::with_map(MAPS);
    let played = sandbox.run("--level map --save game --json", "dndd9uu").objects();
    assert_eq!(sandbox.read("game"), FORMAT_2);
    sandbox.write("map", "");
    let resumed = sandbox.run("resume game --json", "ddss").objects();
    assert_eq!((&resumed[0], &resumed[4]["status"]), (played.last().unwrap(), &json!("won")));
    assert_eq!(sandbox.run("replay game --json", "").objects()[1..], resumed);
    assert!(sandbox.run("replay game", "").last_line().starts_with("Won in 5 moves"));
}

#[test]
fn a_record_cut_short_anywhere_is_refused() {
    let sandbox = Sandbox::new();
    for record in [FORMAT_1, FORMAT_2] {
        for length in (0..record.trim_end().len()).step_by(7) {
            sandbox.write("cut", &record[..length]);
            sandbox.run("resume cut", "").assert_refused("cut: line ");
        }
    }
}

#[test]
fn a_last_line_that_a_crash_tore_costs_only_its_own_move() {
    let sandbox = Sandbox::new();
    let torn = FORMAT_2.replace("saved: 0000000016", "saved: 0000000009");
    sandbox.write("game", &torn[..torn.len() - 4]);
    assert_eq!(sandbox.run("resume game --json", "").objects()[0]["moves"], 2);
}

#[test]
fn a_line_that_is_changed_or_dropped_is_refused_with_its_place() {
    let sandbox = Sandbox::new();
    for (from, to) in [("move d 65", "move s 65"), ("move d 65d29778\n", "")] {
        sandbox.write("game", FORMAT_2.replace(from, to));
        sandbox.run("resume game", "").assert_refused("game: line 31: this line, or one before it");
    }
}

#[test]
fn an_edited_or_newer_record_is_refused_with_its_place_and_kept() {
    let sandbox = Sandbox::with_map(MAPS);
    for (from, to, words) in [
        ("record 1", "record 3", "line 1: the record has format 3, from a newer release"),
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

#[test]
fn a_hint_in_line_mode_is_recorded() {
    let sandbox = Sandbox::with_map("o.O");
    sandbox.run("--level map --save game --json", "h");
    assert!(sandbox.read("game").contains("help hint"));
}

#[test]
fn a_resumed_game_still_gives_the_command_that_shares_its_map() {
    let sandbox = Sandbox::with_map(MAPS);
    for arguments in ["--level map --number 2", "--seed=4 --size=9 --enemies=2 --walls=3 --difficulty=hard"] {
        sandbox.run(&format!("{arguments} --save game"), "");
        assert!(sandbox.run("resume game", "").stdout.contains(&format!("This map: game {arguments}\n")));
    }
}

#[test]
fn a_record_may_be_larger_than_the_limit_of_other_files() {
    let sandbox = Sandbox::with_map(include_str!("../fixtures/four-huge-maps.txt"));
    assert_eq!(sandbox.run("--level map --save game --json", "9").objects()[1]["reason"], "gave-up");
    assert!(sandbox.path("game").metadata().unwrap().len() > 64 << 20);
    assert_eq!(sandbox.run("resume game --json", "").objects()[0]["reason"], "gave-up");
}

#[test]
fn saving_over_a_record_keeps_the_old_one_beside_it_and_says_where() {
    let sandbox = Sandbox::with_map(MAPS);
    for (old, kept_as) in [(FORMAT_1, "game-2.record"), (FORMAT_2, "game-3.record")] {
        sandbox.write("game.record", old);
        let run = sandbox.run("--level map --save game.record", "");
        assert!(run.code == Some(0) && run.stderr.contains(kept_as), "{}", run.stderr);
        assert_eq!(sandbox.read(kept_as), old);
    }
    assert_eq!(sandbox.run("--level map --save game.record", "").stderr, "", "the same start needs no copy");
}

#[test]
#[cfg(unix)]
fn a_save_clears_what_a_killed_one_left_behind() {
    let sandbox = Sandbox::with_map(MAPS);
    for name in [".saving-a1B2c3", ".saving-d4E5f6/copies/level.txt", ".saving-notes"] {
        sandbox.write(name, "");
    }
    sandbox.run("--level map --save game", "");
    let exists = [".saving-a1B2c3", ".saving-d4E5f6", ".saving-notes"].map(|name| sandbox.path(name).exists());
    assert_eq!(exists, [false, false, true]);
}

#[test]
#[cfg(unix)]
fn a_save_goes_through_a_dangling_link_and_leaves_it_a_link() {
    let sandbox = Sandbox::with_map(MAPS);
    sandbox.write("store/.keep", "");
    std::os::unix::fs::symlink("store/game", sandbox.path("link")).unwrap();
    sandbox.run("--level map --save link", "d");
    assert!(sandbox.path("link").is_symlink() && sandbox.read("store/game").contains("move d"));
}

#[test]
fn a_name_with_a_no_break_space_does_not_spoil_its_record() {
    let sandbox = Sandbox::new();
    sandbox.write("my\u{a0}map", MAPS);
    sandbox.run("--level . --save game", "").last_line();
    assert_eq!(sandbox.run("resume game --json", "").objects()[0]["moves"], 0);
}
