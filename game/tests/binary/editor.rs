//! The editor and the codes through the real binary.

use crate::pty::{DOWN, ENTER, LEFT, RIGHT, Terminal};
use crate::sandbox::Sandbox;

type Cell = (u16, u16);

/// Where a cell is on the screen, on a board with so many columns.
fn place(terminal: &mut Terminal, columns: u16, (x, y): Cell) -> Cell {
    let (left, top) = terminal.locate("╭");
    let side = (terminal.locate("╮").0 - left - 1) / columns;
    (left + 1 + x * side + side / 2, top + 1 + u16::midpoint(y * side, (side - 1) / 2))
}

fn click_on(terminal: &mut Terminal, words: &str) {
    let at = terminal.locate(words);
    terminal.press(at).release(at);
}

/// Each stroke is a piece of the palette, and the cells where the button goes down and up.
fn draw(terminal: &mut Terminal, columns: u16, strokes: &[(&str, Cell, Cell)]) {
    for &(piece, from, to) in strokes {
        click_on(terminal, piece);
        terminal.see(&format!("▸{piece}"));
        let [from, to] = [from, to].map(|cell| place(terminal, columns, cell));
        terminal.press(from).drag_to(to).release(to);
    }
}

fn save_by_mouse_and_quit(terminal: &mut Terminal, par: usize) {
    terminal.see(&format!("Par {par}"));
    click_on(terminal, "v Save");
    click_on(terminal, "Enter OK");
    terminal.see("Saved to My levels");
    click_on(terminal, "q Quit");
    assert!(terminal.exit().success());
}

fn assert_won_at_par(sandbox: &Sandbox, game: &str, file: &str, keys: &str, par: usize) {
    let mut terminal = Terminal::game(sandbox, &format!("{game} --level {file}"));
    terminal.see(&format!("Par {par}")).send(keys).see(&format!("Won in {par} move")).see("That is par");
}

#[test]
fn a_chase_is_made_by_keyboard() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "chase edit mine.txt");
    terminal.see("It still needs a player and a goal").send("2 ddd3 ").see("Par 3").send("a1 ssssss4 ").see("Par 5 ★");
    terminal.send("tСтена Q").see("Title: Стена Q").send(ENTER).send("v").see("Saved").send("q").exit();
    assert!(sandbox.read("mine.txt").starts_with("; Стена Q\n"));
    assert_won_at_par(&sandbox, "chase", "mine.txt", "dwdds", 5);
}

#[test]
fn a_chase_is_made_by_mouse() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "chase edit");
    let strokes =
        [("Player", (1, 1), (1, 1)), ("Goal", (3, 1), (3, 1)), ("Wall", (2, 0), (2, 2)), ("Enemy", (13, 13), (13, 13))];
    draw(&mut terminal, 14, &strokes);
    save_by_mouse_and_quit(&mut terminal, 6);
    assert_won_at_par(&sandbox, "chase", "data/levels/chase/level.txt", "ssddww", 6);
}

#[test]
fn a_dungeon_is_made_by_keyboard() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "dungeon edit mine.json");
    terminal
        .see("It still needs a player")
        .send("2 d4 dd5 ")
        .see("Par 2")
        .send("s3 kexit and bolders\r")
        .see("'bolders' is no goal");
    terminal
        .send(&"\x7f".repeat(5))
        .send("ulders\r")
        .see("Par 4")
        .send("oPush first.\rv")
        .see("Saved")
        .send("q")
        .exit();
    assert!(sandbox.read("mine.json").contains("\"intro\": \"Push first.\""));
    assert_won_at_par(&sandbox, "dungeon", "mine.json", "ddsd", 4);
}

#[test]
fn a_dungeon_is_made_by_mouse() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "dungeon edit");
    draw(&mut terminal, 11, &[("Player", (1, 1), (1, 1)), ("Wall", (3, 1), (3, 5)), ("Exit", (4, 1), (4, 1))]);
    terminal.see("cannot be won: the exit is walled off");
    draw(&mut terminal, 11, &[("Door", (3, 1), (3, 1)), ("Key", (5, 5), (5, 5)), ("Wall", (5, 5), (1, 2))]);
    save_by_mouse_and_quit(&mut terminal, 5);
    assert_won_at_par(&sandbox, "dungeon", "data/levels/dungeon/level.json", "swddd", 5);
}

const OUT_OF_THE_LOT: &str = "\t \x1b[1;2B \t \x1b[1;2C";

#[test]
fn a_lot_is_made_by_keyboard() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "parking edit mine.txt");
    terminal.see("It still needs a red car and an exit").send(&format!("2 {LEFT} {}3 ", RIGHT.repeat(4))).see("Par 1");
    terminal.send(&format!("{LEFT}{LEFT}1 {DOWN} ")).see("Par 2").send("v").see("Saved").send("q").exit();
    assert_won_at_par(&sandbox, "parking", "mine.txt", OUT_OF_THE_LOT, 2);
}

#[test]
fn a_lot_is_made_by_mouse() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::game(&sandbox, "parking edit");
    draw(&mut terminal, 8, &[("Red car", (1, 3), (2, 3)), ("Exit", (7, 3), (7, 3)), ("Vehicle", (4, 1), (4, 3))]);
    save_by_mouse_and_quit(&mut terminal, 2);
    assert_won_at_par(&sandbox, "parking", "data/levels/parking/level.txt", OUT_OF_THE_LOT, 2);
}

#[test]
fn a_closed_terminal_loses_no_draft_and_leaving_asks_first() {
    let sandbox = Sandbox::with_map("o..O\n");
    Terminal::game(&sandbox, "chase edit map").see("Par 3").send(" ").see("walled off").close().exit();
    let mut terminal = Terminal::game(&sandbox, "chase edit map");
    terminal.see("the draft that you left").see("walled off").send("q").open("Go on editing").see("walled off");
    terminal.send("q").open("Discard").exit();
    assert_eq!(sandbox.read("map"), "o..O\n");
    Terminal::game(&sandbox, "chase edit map").see("Par 3").send("q").exit();
    assert_eq!(sandbox.path("data/drafts/chase").read_dir().unwrap().count(), 0);
}

#[test]
fn the_first_format_of_drafts_and_codes_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("data/drafts/dungeon/1.draft", include_str!("../fixtures/dungeon-format-1.draft"));
    Terminal::game(&sandbox, "dungeon edit").see("Kept").see("Par 4");
    for line in include_str!("../fixtures/codes-format-1.txt").lines() {
        let (code, board) = line.split_once(' ').unwrap();
        assert_eq!(sandbox.run(&format!("play {code} --json"), "").objects()[0]["board"].to_string(), board);
    }
}

#[test]
fn a_level_is_edited_from_play_tried_out_and_saved_in_its_place() {
    let sandbox = Sandbox::with_map("; A\n#@$.#\n\n; B\n#@$  .#\n");
    let mut terminal = Terminal::game(&sandbox, "dungeon --level map --number 2");
    terminal.see("Pushes 0").send("e").see("Par 3").send("dd").send("ga ").see("Par 2");
    terminal.send("h").see("Move 2 of 2").send(" p").see("Back to the editor").send("dd").see("Won in 2");
    terminal.send("e").see("not saved").send("v").see("Saved to the file map").send("m").see("Pushes 0");
    assert_eq!(sandbox.read("map"), "; A\n#@$.#\n\n; B\n#@$ . #\n");
}

#[test]
fn what_a_file_cannot_hold_is_offered_another_name() {
    let sandbox = Sandbox::new();
    sandbox.write("set.xsb", "#@ $.#\n");
    let mut terminal = Terminal::game(&sandbox, "dungeon edit set.xsb");
    terminal.see("Par 2").send("a3 v").see("write set.xsb: a Sokoban level has only").see("Save as: set");
    terminal.send(".xsb\r").see("exists already").send("\x7f\x7f\x7f\x7f\r").see("Saved to My levels as set.json");
    terminal.send("m").open("Dungeon").see("My levels").open("My levels").open("set").see("Par 1");
    assert_eq!(sandbox.read("set.xsb"), "#@ $.#\n");
}

#[test]
fn a_file_that_has_changed_meanwhile_is_left_alone() {
    let sandbox = Sandbox::with_map("o..O\n");
    for changed in ["; Renamed\no..O\n", "oO\n"] {
        let mut terminal = Terminal::game(&sandbox, "chase edit map --seed 1");
        terminal.see("Par ");
        sandbox.write("map", changed);
        terminal.send("v").see("has been changed there");
        assert_eq!(sandbox.read("map"), changed);
    }
}

#[test]
fn a_default_map_has_a_short_code_that_plays_it() {
    let sandbox = Sandbox::new();
    for seed in 0..10 {
        let map = sandbox.run(&format!("chase generate --seed {seed}"), "").stdout;
        let line = sandbox.run("chase share -", map.clone()).stdout;
        let code = line.trim_end().strip_prefix("game play ").unwrap();
        assert!(code.len() <= 120);
        let state = sandbox.run(&format!("play {code} --json"), "").objects().remove(0);
        assert_eq!(state["board"], serde_json::json!(map.lines().collect::<Vec<_>>()));
        sandbox.run(&format!("play {} --json", &code[..code.len() - 1]), "").assert_refused("cut short or mistyped");
    }
}

#[test]
fn a_key_in_play_gives_the_code_and_a_streak_has_no_editor() {
    let sandbox = Sandbox::with_map("1 4\n**.@\n");
    let mut terminal = Terminal::game(&sandbox, "parking --level map");
    terminal.see("Par 1").send("f").see("game play p1").send(" q").exit();
    let line = terminal.text().lines().find(|line| line.starts_with("game play")).unwrap().to_owned();
    assert_eq!(sandbox.run("play - --plain", line).code, Some(0));
    Terminal::game(&sandbox, "--streak").see("Moves 0").send("e").see("gives no help");
}

#[test]
fn a_draft_is_never_dropped_unasked_or_kept_only_in_words() {
    let sandbox = Sandbox::new();
    Terminal::game(&sandbox, "chase edit").see("still needs").send(" q").open("Keep as a draft").exit();
    Terminal::game(&sandbox, "chase edit").see("the draft that you left").send("uq").see("before leaving?");
    let sandbox = Sandbox::new();
    sandbox.write("data/drafts", "");
    let mut terminal = Terminal::game(&sandbox, "chase edit");
    terminal
        .see("still needs")
        .send(" ")
        .see("cannot be kept")
        .send("dq")
        .open("Keep as a draft")
        .see("cannot be kept");
}

#[test]
fn a_damaged_draft_is_listed_and_a_half_drawn_vehicle_is_not_saved() {
    let sandbox = Sandbox::with_map("2 5\n**..@\n.....\n");
    let draft =
        r#"{"board":{"width":2,"height":1,"cells":[[0,0,{"vehicle":"\u001b"}]]},"title":"","intro":"","extra":null}"#;
    sandbox.write("data/drafts/parking/1.draft", format!(r#"{{"version":1,"target":null,"draft":{draft}}}"#));
    Terminal::game(&sandbox, "parking").open("My levels").select("1.draft").see("what no parking level can");
    Terminal::game(&sandbox, "parking edit map").see("Par 1").send(" ").see("other end").send("v").see("Saved");
    assert_eq!(sandbox.read("map"), "2 5\n**..@\n.....\n");
}

#[test]
fn a_resumed_level_whose_file_is_gone_is_edited_as_a_copy() {
    let sandbox = Sandbox::with_map("o..O");
    sandbox.run("--level map --save game", "d").last_line();
    std::fs::remove_file(sandbox.path("map")).unwrap();
    Terminal::game(&sandbox, "resume game").see("Moves 1").send("e").see("Place").see("Par 3");
}
