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
            "level": 1, "moves": 4, "status": "playing", "board": ["...@.>"], "key": "a", "sword": 5, "invincible": 13,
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
            .see("kaDaO1▒▒O1")
            .see("[ ] Treasure: 1 left")
            .send("d")
            .see("[✓] Treasure")
            .send("d")
            .see("Key ka");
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
