//! The chase on a terminal.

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
    terminal.see("Seed 5").send("9").see("r Try again n New map").send("n").see("Seed 6");
}

#[test]
fn danger_marks_can_be_turned_off() {
    let sandbox = Sandbox::with_map("o.xO");
    Terminal::game(&sandbox, "--level map").see("│o ! X O │").send("x").see("│o X O │");
}

#[test]
fn what_lies_beyond_the_view_is_marked_on_the_frame() {
    let sandbox = Sandbox::with_map(&format!("o....\n{}.x...\n{}...O.", ".....\n".repeat(20), ".....\n".repeat(20)));
    let mut terminal = Terminal::game(&sandbox, "--level map");
    terminal.see("╰╌╌X3╌╌O+╌╌╯").send("s").see("╰╌╌X2╌╌O+╌╌╯");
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
