//! The chase on a terminal.

use std::collections::{BTreeMap, BTreeSet};

use crate::pty::Terminal;
use crate::sandbox::Sandbox;

#[test]
fn every_ending_says_what_happened_on_small_and_large_terminals() {
    for size in [(80, 24), (200, 60)] {
        for (map, keys, heading, line) in [
            ("o.O", "dd", "You win!", "Won in 2 moves"),
            ("o.xO", "d", "Caught!", "Lost after 1 move: caught"),
            (".ox.\n###O", "a", "Surrounded!", "Lost after 1 move: surrounded"),
            ("o.O", "d9", "You gave up", "Lost after 1 move: you gave up"),
        ] {
            let sandbox = Sandbox::with_map(map);
            let mut terminal = Terminal::sized(&sandbox, "--level map", size);
            terminal.see("Moves 0").send(keys).see(heading).see(line).send("r").see("Moves 0");
        }
    }
}

#[test]
fn the_users_command_offers_a_new_map() {
    let sandbox = Sandbox::new();
    let mut terminal =
        Terminal::game(&sandbox, "--enemiesCount=10 --wallsCount=10 --size=30 --profile=production --seed=5");
    terminal.see("Seed 5").send("9").see("n New map").send("n").see("Seed 6");
}

#[test]
fn the_whole_default_field_is_in_view_at_80x24_beside_a_close_up() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("--seed 5 --json", "").objects().remove(0)["board"].take();
    let mut terminal = Terminal::game(&sandbox, "--seed 5");
    let (left, top) = terminal.see("Can catch").see("Only blocks").locate("▀");
    let pixel = |x: u16, y: u16| {
        let character = terminal.screen().cell(top + y / 2, left + x).unwrap();
        if y.is_multiple_of(2) { character.fgcolor() } else { character.bgcolor() }
    };
    let mut colors: BTreeMap<(char, bool), BTreeSet<String>> = BTreeMap::new();
    for (y, row) in (0..).zip(board.as_array().unwrap()) {
        for (x, piece) in (0..).zip(row.as_str().unwrap().chars()) {
            let square = ".x".contains(piece) && (x + y) % 2 == 0;
            colors.entry((piece, square)).or_default().insert(format!("{:?}", pixel(x, y)));
        }
    }
    let different: BTreeSet<_> = colors.values().flatten().collect();
    assert_eq!((colors.len(), different.len()), (7, 7), "{colors:?}");
    assert!(terminal.find("o  ").is_some_and(|(column, _)| column > left + 30));
}

#[test]
fn without_colour_the_view_scrolls_and_glyphs_tell_the_squares_and_the_kinds_apart() {
    let sandbox = Sandbox::with_map("o..x\n...x\nO...");
    Terminal::shell(&sandbox, "NO_COLOR=1 exec $GAME --level map", (80, 8)).see("│o · x │").see("│ · X │");
    let mut terminal = Terminal::shell(&sandbox, "NO_COLOR=1 exec $GAME --seed 5", (80, 24));
    assert!(!terminal.see("z Zoom").see("x Only blocks").text().contains('▀'));
}

#[test]
fn a_small_field_grows_to_fill_a_large_terminal() {
    let mut terminal = Terminal::sized(&Sandbox::new(), "--seed 1 --size 10 --enemies 2", (200, 60));
    let (_, top) = terminal.locate("╭");
    let (_, bottom) = terminal.locate("╰");
    assert!(bottom - top > 45);
}

#[test]
fn shift_with_an_arrow_runs_and_the_mouse_looks_and_walks() {
    let sandbox = Sandbox::with_map("o.....\n.....#\n....#O");
    let mut terminal = Terminal::sized(&sandbox, "--level map", (80, 8));
    let (column, row) = terminal.locate("│o");
    terminal.send("\x1b[1;2C").see("Moves 5").send("u").see("Moves 0");
    let [x, y] = [column + 2 + 2 * 2, row + 1 + 2];
    terminal.send(&format!("\x1b[<35;{x};{y}M")).see("4 moves.").see("Moves 0");
    terminal.send(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")).see("Moves 4");
}

#[test]
fn an_ending_explains_the_loss_and_leaves_the_board_in_view() {
    let sandbox = Sandbox::with_map(".o...\n..#..\nOx...");
    let mut terminal = Terminal::game(&sandbox, "--level map");
    terminal.see("Moves 0").send("ddda").see("Caught!").see("Move 3 lost it");
    assert!(terminal.locate("╰").1 < terminal.locate("Caught!").1);
    terminal.send("t").see("↓2 ←3").send("b").see("Moves 2").send("ssaaa").see("with some help");
}

#[test]
fn what_lies_beyond_the_view_is_marked_on_the_frame() {
    let sandbox = Sandbox::with_map(&format!("o....\n{}.x...\n{}...O.", ".....\n".repeat(20), ".....\n".repeat(20)));
    sandbox.write("plain.toml", "player.color = 'NONE'\nempty.color = 'NONE'");
    let mut terminal = Terminal::game(&sandbox, "--level map --profile plain.toml");
    terminal.see("╰╌╌X4╌╌O+╌╌╯").send("s").see("╰╌╌X3╌╌O+╌╌╯");
}

#[test]
fn a_field_of_a_thousand_scrolls() {
    let mut rows = vec![".".repeat(1000); 1000];
    rows[0] = "o".into();
    rows[1] = format!("{}O", ".".repeat(90));
    let sandbox = Sandbox::with_map(&rows.join("\n"));
    let mut terminal = Terminal::game(&sandbox, "--level map");
    terminal.see("Moves 0").send(&"d".repeat(85)).see("Moves 85");
    let (column, row) = terminal.find("o  ").unwrap();
    assert_eq!(terminal.find("O  "), Some((column + 10, row + 1)));
}

#[test]
fn in_development_mode_each_enemy_waits_for_8_and_every_map_stays() {
    let sandbox = Sandbox::with_map("o...x\nO...x");
    let mut terminal = Terminal::sized(&sandbox, "--level map --profile=dev", (80, 40));
    terminal.see("Moves: 0").send("d").see("column 5, row 1, 3 steps away, will step left");
    assert!(!terminal.send("?").see("an enemy is waiting").text().contains("row 2"));
    terminal.send("8").see("column 5, row 2, 4 steps away").send("8").see(". P . E . G . . E .").send("9");
    assert_eq!(terminal.exit().code(), Some(0));
    assert_eq!(terminal.see("you gave up").text().matches("\nG . . ").count(), 5);
    let output = String::from_utf8_lossy(&terminal.output);
    assert!(!output.contains("\x1b[2J") && !output.contains("\x1b[?1049h"));
    terminal.assert_restored();
}
