//! `settings.toml`, and the screen that writes it.

use crate::pty::{LEFT, RIGHT, Terminal};
use crate::sandbox::Sandbox;

const FILE: &str = "config/chase-game/settings.toml";
const FORMAT_1: &str = include_str!("../fixtures/settings-format-1.toml");
const BACKSPACE: &str = "\x7f";

fn with_settings(text: &str) -> Sandbox {
    let sandbox = Sandbox::with_map("...\n.o.\n...\n#.O");
    sandbox.write(FILE, text);
    sandbox
}

#[test]
fn the_keys_the_key_bar_and_the_help_follow_the_settings() {
    let sandbox = with_settings(FORMAT_1);
    let mut terminal = Terminal::sized(&sandbox, "--level map", (100, 60));
    terminal.see("a Quit").see("▒").send("zq").see("Moves 2").send(BACKSPACE).see("Moves 1");
    terminal.send("?").see("zqsd/↑←↓→ Move").see("Backspace Take back a move").send("xa");
    assert!(terminal.exit().success());
}

#[test]
fn flags_beat_the_settings_and_a_seed_keeps_its_map() {
    let sandbox = with_settings(FORMAT_1);
    for (arguments, shared) in [
        ("", "--size=12 --enemies=3 --walls=10 --difficulty=easy"),
        ("--size 9 --difficulty normal", "--size=9 --enemies=3 --walls=10 Unfinished"),
        ("--seed 5", "game --seed=5 Unfinished"),
    ] {
        Terminal::sized(&sandbox, arguments, (120, 40)).see("a Quit").send("a").see(shared);
    }
    assert!(!Terminal::game(&sandbox, "--level map --profile production").see("a Quit").text().contains('▒'));
}

#[test]
fn line_mode_ignores_the_settings() {
    let sandbox = with_settings(FORMAT_1);
    let run = sandbox.run("--level map", "waq");
    assert!(run.last_line().starts_with("Unfinished after 2 moves") && !run.stdout.contains('▒'));
    assert_eq!(with_settings("keys = [").run("--level map", "").stderr, "");
}

#[test]
fn the_settings_screen_writes_the_file_and_takes_effect_at_once() {
    let sandbox = with_settings("# Mine\n");
    let mut terminal = Terminal::game(&sandbox, "menu");
    terminal.open("Settings").see("◂ production ▸").send(RIGHT).see("◂ calm ▸").see("▒");
    terminal.select("Keys").send(LEFT).see("◂ vi ▸").select("Size").send(LEFT).see("◂ 20 ▸");
    terminal.open("Single keys").open("marks").see("Press the key").send("h").see("taken by left");
    terminal.open("marks").see("Press the key").send("f").see("marks f").send("q").exit();
    let expected = "profile = \"calm\"\nkeys = \"vi\"\n\n[chase]\nsize = 20\n\n[bind]\nmarks = \"f\"\n";
    let written = sandbox.read(FILE);
    assert!(written.contains("# Mine") && written.contains(expected), "{written}");
}

#[test]
fn the_chases_menu_remembers_its_parameters() {
    let sandbox = Sandbox::new();
    Terminal::game(&sandbox, "menu").open("Chase").select("Difficulty").send(RIGHT).see("◂ hard ▸");
    Terminal::game(&sandbox, "menu").open("Chase").see("◂ hard ▸");
}

#[test]
fn a_bad_file_names_its_line_and_is_kept_while_the_game_goes_on() {
    for (text, line) in [("\nkeys = 'qwertz'", 2), ("\n\nprofile = 'nowhere'", 3), ("[chase]\nsize = 1", 2)] {
        let sandbox = with_settings(text);
        Terminal::game(&sandbox, "").see("Moves 0").see(&format!("settings.toml: line {line}")).send("q").exit();
        assert_eq!(sandbox.read(FILE), text);
    }
    let sandbox = with_settings("keys = [");
    let mut terminal = Terminal::sized(&sandbox, "menu", (120, 40));
    terminal.open("Settings").see("◂ production ▸").send(RIGHT).send("q").exit();
    assert_eq!(sandbox.read(FILE), "keys = [");
}

#[test]
fn escape_leaves_a_text_field_whatever_else_it_is_bound_to() {
    let sandbox = with_settings("[bind]\nundo = 'Esc'");
    Terminal::game(&sandbox, "chase edit").see("Place").send("t").see("Title:").send("\x1b").see("Place");
}

#[test]
fn whoever_came_through_a_menu_is_shown_the_way_back() {
    let sandbox = Sandbox::new();
    Terminal::game(&sandbox, "dungeon").see("▸").send("\r").see("Moves").see("m Menu");
}
