//! The dungeon through the real binary.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn json_shows_what_the_player_holds_and_a_record_keeps_it() {
    let sandbox = Sandbox::with_map(r#"{"picture": ["@a|!.>"]}"#);
    let end = sandbox.run("dungeon --level map --json --save game", "ddd.").objects().pop().unwrap();
    assert_eq!(
        end,
        json!({
            "level": 1, "moves": 4, "status": "playing", "board": ["...@.>"], "key": "a", "pushes": 0, "sword": 5, "invincible": 13,
            "goal": {"goal": "exit"}, "keys": [], "doors": [], "portals": [], "par": null, "helped": false,
        })
    );
    assert_eq!(sandbox.run("resume game --json", "").objects(), [end]);
}

#[test]
fn a_folder_is_a_campaign_in_natural_order() {
    let sandbox = Sandbox::new();
    sandbox.write("set/room10.JSON", r#"{"picture": ["@..>"]}"#);
    sandbox.write("set/room9.txt", "#@$.#");
    let lengths: Vec<_> =
        sandbox.run("dungeon solve set --json", "").objects().iter().map(|object| object["length"].clone()).collect();
    assert_eq!(lengths, [1, 3]);
}

#[test]
fn solutions_come_in_lurd_and_in_the_order_of_the_file() {
    let levels: Vec<_> = (0..12).map(|gap| format!("#@{}$.#", " ".repeat(11 - gap))).collect();
    let sandbox = Sandbox::with_map(&levels.join("\n\n"));
    let expected: Vec<_> = (0..12).map(|gap| "r".repeat(11 - gap) + "R").collect();
    let lines = sandbox.run("dungeon solve map --lurd", "").stdout;
    assert_eq!(lines.lines().skip(1).step_by(2).collect::<Vec<_>>(), expected);
    assert_eq!(sandbox.run("dungeon solve map --lurd --json --number 11", "").objects()[0]["lurd"], "rR");
}

#[cfg(unix)]
mod on_a_terminal {
    use super::Sandbox;
    use crate::pty::Terminal;

    #[test]
    fn the_checklist_is_live_and_warnings_show() {
        let goal = r#"{"goal": "AND", "subgoals": [{"goal": "exit"}, {"goal": "treasure"}]}"#;
        let sandbox = Sandbox::with_map(&format!(
            r#"{{"picture": ["@$aA1#1>"], "entities": [{{"type": "bomb"}}], "goal-condition": {goal}}}"#
        ));
        let mut terminal = Terminal::shell(&sandbox, "NO_COLOR=1 exec $GAME dungeon --level map", (80, 24));
        terminal
            .see("1 'bomb'")
            .see("ka")
            .see("Da")
            .see("[ ] Treasure: 1 left")
            .send("d")
            .see("[✓] Treasure")
            .send("d")
            .see("Key ka");
    }

    const ROOM: &str = "#######\n#     #\n#@$   #\n#     #\n#   . #\n#######";

    /// Without colours, so that the pieces can be found by their glyphs.
    fn plain_room(sandbox: &Sandbox) -> Terminal {
        Terminal::shell(sandbox, "NO_COLOR=1 exec $GAME dungeon --level map", (80, 24))
    }

    #[test]
    fn a_dragged_boulder_is_pushed_there_and_one_undo_takes_it_back() {
        let sandbox = Sandbox::with_map(ROOM);
        let mut terminal = plain_room(&sandbox);
        let [boulder, switch] = ["●", "○"].map(|glyph| terminal.locate_leftmost(glyph));
        terminal.press(boulder).drag_to(switch).see("4 pushes to there").release(switch);
        terminal.see("Won in 6 moves").see("Pushes 4").see("LURD: RRurDD").send("u").see("Moves 0");
    }

    #[test]
    fn the_cursor_takes_a_boulder_to_a_switch() {
        let sandbox = Sandbox::with_map(ROOM);
        plain_room(&sandbox).see("Pushes 0").send("\t\r\t").see("4 pushes to there").send("\r").see("Won in 6");
    }

    #[test]
    fn a_boulder_in_hand_is_dropped_when_a_run_moves_it() {
        let sandbox = Sandbox::with_map(ROOM);
        let mut terminal = plain_room(&sandbox);
        let [boulder, switch] = ["●", "○"].map(|glyph| terminal.locate_leftmost(glyph));
        terminal.press(boulder).release(boulder).see("Choose where").send("\x1b[1;2C").see("Pushes 1");
        terminal.press(switch).release(switch).see("Moves 5").see("Pushes 1");
    }

    #[test]
    fn a_stuck_boulder_is_pointed_out_at_once() {
        let sandbox = Sandbox::with_map(ROOM);
        plain_room(&sandbox).see("Pushes 0").send("sdw").see("A boulder is stuck for good").see("✗");
    }

    #[test]
    fn a_pasted_solution_is_played_from_the_start_and_printed_on_request() {
        let sandbox = Sandbox::with_map(ROOM);
        let mut terminal = Terminal::game(&sandbox, "dungeon --level map");
        terminal.see("Pushes 0").send("s").paste("uuu").see("do not fit here: at move 3, a wall");
        terminal.paste("9 q 10:29").paste("2Rur2D").see("Won in 6 moves").see("with some help");
        terminal.send("v").see("clipboard").send(" q").exit();
        assert!(terminal.text().lines().any(|line| line.trim() == "RRurDD"));
        terminal.assert_restored();
    }

    #[test]
    fn a_run_follows_a_corridor_to_the_next_branch() {
        let sandbox = Sandbox::with_map(r#####"{"picture": ["@..##", "##.#.", "##...", "####>"]}"#####);
        Terminal::game(&sandbox, "dungeon --level map")
            .see("Moves 0")
            .send("gd")
            .see("Moves 6")
            .send("s")
            .see("Won in 7");
    }

    #[test]
    fn the_list_fills_in_pars_and_explains_its_marks() {
        let sandbox = Sandbox::with_map(&format!("{ROOM}\n\n#@.$#"));
        Terminal::game(&sandbox, "dungeon --level map").see("★ won at par").see("par 6").see("no win");
    }

    #[test]
    fn a_level_can_be_skipped() {
        let sandbox = Sandbox::with_map("#@$.#\n\n#@$ .#");
        Terminal::game(&sandbox, "dungeon --level map --number 1").see("1 of 2").send("ndd").see("Won in 2");
    }

    #[test]
    fn in_real_time_enemies_keep_coming() {
        let sandbox = Sandbox::with_map(r#"{"picture": ["@.x>"]}"#);
        Terminal::game(&sandbox, "dungeon --level map --realtime").see("Paused").send(".").see("Lost after 2 moves");
        Terminal::game(&sandbox, "dungeon --level map --realtime --plain").see("Lost after 2 moves");
    }

    #[test]
    fn the_level_list_remembers_progress() {
        let sandbox = Sandbox::with_map("#@$.#\n\n#@$ .#");
        Terminal::game(&sandbox, "dungeon --level map")
            .see("0 of 2 completed")
            .send("\r")
            .see("Par 1")
            .send("dq")
            .exit();
        Terminal::game(&sandbox, "dungeon --level map")
            .see("1 of 2 completed")
            .see("best 1 ✓★◆")
            .send("\r")
            .see("2 of 2")
            .send("m")
            .see("completed");
    }
}
