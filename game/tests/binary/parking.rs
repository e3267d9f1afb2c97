//! Parking through the real binary.

use serde_json::json;

use crate::sandbox::Sandbox;

const LOT: &str = "Level 1\n6 6\n++++++\n+  a +\n+**a @\n+    +\n+    +\n++++++\n";

fn two_levels() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in
        [("level1.txt", LOT), ("level_2.txt", "broken"), ("level10.txt", LOT), ("notes.txt", "no level")]
    {
        sandbox.write(&format!("lots/{name}"), text);
    }
    sandbox
}

#[test]
fn a_line_is_a_slide_or_a_key_and_both_scores_follow() {
    let run = two_levels().run("parking --level lots --json", "a 1 D\nn\nA1d\n * 9 r \n* 1 L\nn\na 2 D\nu\ny\nr\n");
    assert!(run.stderr.contains("skipped lots/level_2.txt") && run.stderr.contains("notes"), "{}", run.stderr);
    let scores: Vec<_> =
        run.objects().iter().map(|object| json!([object["level_score"], object["total_score"]])).collect();
    assert_eq!(
        json!(scores),
        json!([[0, 0], [1, 1], [null, null], [2, 2], [3, 3], [null, null], [0, 3], [1, 4], [0, 3], [1, 4], [0, 3]])
    );
}

#[test]
fn v_saves_where_the_game_came_from_and_says_why_when_it_cannot() {
    let sandbox = two_levels();
    sandbox.run("parking --load data/parking", "").assert_refused("nothing is saved");
    sandbox.run("parking --level lots", "a 1 D\nv\n");
    std::fs::rename(sandbox.path("data/parking"), sandbox.path("mine")).unwrap();
    sandbox.run("parking --load mine", "a 1 D\nv\n");
    assert_eq!([sandbox.read("mine/history.txt"), sandbox.read("mine/punctuation.txt")], ["a 1 U\na 1 U\n", "2\n2\n"]);
    assert!(sandbox.run("parking --number 2", "v\n").stdout.contains("cannot be saved"));
    sandbox.write("mine/history.txt", "a 1 D\na 1 D\n");
    sandbox.run("parking --load mine", "v\n").assert_refused("history.txt: line 2");
    assert_eq!(sandbox.read("mine/history.txt"), "a 1 D\na 1 D\n");
}

#[test]
fn a_resumed_game_keeps_its_right_to_save() {
    let sandbox = two_levels();
    sandbox.run("parking --level lots --save new", "a 1 D\n");
    sandbox.run("parking --level lots --number 1 --save picked", "a 1 D\n");
    assert!(sandbox.run("resume picked", "v\n").stdout.contains("cannot be saved"));
    assert!(sandbox.run("resume new", "v\n").stdout.contains("Saved to"));
    assert_eq!(sandbox.read("data/parking/history.txt"), "a 1 U\n");
}

#[test]
fn opening_an_impossible_level_says_so() {
    assert!(Sandbox::with_map("1 4\n**+@").run("parking --level map", "").stderr.contains("impossible"));
}

#[test]
fn generated_lots_have_the_par_asked_for() {
    let sandbox = Sandbox::new();
    let lots = sandbox.run("parking generate --moves 9 --seed 1 --count 3", "").stdout;
    let lengths: Vec<_> =
        sandbox.run("parking solve - --json", lots).objects().iter().map(|object| object["length"].clone()).collect();
    assert_eq!(lengths, [9, 9, 9]);
}

#[cfg(unix)]
mod on_a_terminal {
    use super::two_levels;
    use crate::pty::{DOWN, RIGHT, Terminal};

    /// Presses on some text, moves by so many columns and rows, and lets go.
    fn drag<'a>(terminal: &'a mut Terminal, text: &str, (columns, rows): (u16, u16)) -> &'a mut Terminal {
        let (column, row) = terminal.locate(text);
        let [x, y] = [column + 1, row + 1];
        let [to_x, to_y] = [x + columns, y + rows];
        terminal.send(&format!("\x1b[<0;{x};{y}M\x1b[<32;{to_x};{y}M\x1b[<32;{to_x};{to_y}M\x1b[<0;{to_x};{to_y}m"))
    }

    #[test]
    fn a_level_is_played_by_mouse_from_the_menu() {
        let sandbox = two_levels();
        let mut terminal = Terminal::game(&sandbox, "parking --level lots --sound");
        drag(terminal.see("Load last game"), "New game", (0, 0)).see("Level score 0");
        drag(&mut terminal, "[*]", (0, 0)).send("\t");
        drag(&mut terminal, "[a]", (30, 17)).see("Level score 1");
        drag(&mut terminal, "Undo", (0, 0)).see("Level score 0");
        drag(&mut terminal, "Redo", (0, 0)).see("Level score 1").send("\t");
        drag(&mut terminal, "[*]", (50, 0)).see("Level completed").see("Total score 2");
        assert!(terminal.output.contains(&7));
        terminal.send("q").exit();
        terminal.assert_restored();
    }

    #[test]
    fn a_game_is_played_saved_and_finished_by_keyboard() {
        let sandbox = two_levels();
        let solution = [RIGHT, " ", DOWN, DOWN, "\r\t ", RIGHT, RIGHT, RIGHT].concat();
        let mut terminal = Terminal::game(&sandbox, "parking --level lots");
        terminal.see("New game").open("Load last game").see("nothing is saved").open("New game").see("Level score 0");
        terminal.send(&solution).see("Level completed").send("v").see("Saved to").send("m");
        terminal.open("Load last game").see("2 of 2");
        terminal.send(&solution).see("Congratulations").see("Your total: 4 moves");
        terminal.send("m").open("Select level").see("best 2");
    }
}

#[test]
fn a_save_of_other_levels_is_put_aside_and_one_of_the_same_is_replaced() {
    let sandbox = Sandbox::with_map("1 4\n**.@");
    assert_eq!(sandbox.run("parking", "v\nv\n").stderr, "");
    let campaign = sandbox.read("data/parking/level.txt");
    assert!(sandbox.run("parking --level map", "v\n").stderr.contains("parking-2"));
    assert_eq!(sandbox.read("data/parking-2/level.txt"), campaign);
    assert!(sandbox.read("data/parking/level.txt").contains("1 4"));
}
