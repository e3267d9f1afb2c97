//! Every reader against seeded mutations of a valid file: none may panic, and what is accepted must read back the same.

use crate::chase::Chase;
use crate::dungeon::Dungeon;
use crate::engine::{Budget, Puzzle, Record, Snapshot, solve};
use crate::parking::Parking;
use crate::profile::Profile;
use crate::scene::View;
use crate::store::Scores;
use crate::testing::assert_survives_mutation;

fn assert_levels_survive<G: View + Puzzle>(valid: &str) {
    assert_survives_mutation(valid, |text| {
        let levels = G::read(text).unwrap_or_default();
        for level in &levels {
            assert_eq!(G::read(&level.text).unwrap()[0].start.rows(), level.start.rows(), "{text}");
            solve(&level.start, Budget::new(50));
        }
        !levels.is_empty()
    });
}

#[test]
fn chase_maps() {
    assert_levels_survive::<Chase>("; one\no..#\n.x O\n\noO");
}

#[test]
fn dungeons() {
    assert_levels_survive::<Dungeon>(
        r#"{"width": 9, "picture": ["@a|A1#1.0_", "x#$!>"], "entities": [{"type": "key", "x": 1, "y": 1, "id": "7"},],
        "goal-condition": {"goal": "AND", "subgoals": [{"goal": "exit"}, {"goal": "boulders"}]}}"#,
    );
}

#[test]
fn sokoban_collections() {
    assert_levels_survive::<Dungeon>("; 1\n#####\n#@$.#\n# * #\n#####\nTitle: One\n\n#+$ #");
}

#[test]
fn lots() {
    assert_levels_survive::<Parking>("Level 1\n5 6\n++++++\n+  a +\n+**a @\n+bb  +\n++++++\n\n1 4\n**.@");
    assert_levels_survive::<Parking>("2 xoooooooBoooAABoooooooooooCCoooooooo 9");
}

#[test]
fn profiles() {
    for (name, valid) in [
        ("a.toml", "mode = 'dev'\n[wall]\nchar = \"🧱\"\ncolor = 33"),
        ("a.properties", "wall.char = \\u2605\nenemy.color : #102030"),
    ] {
        assert_survives_mutation(valid, |text| Profile::read(name, text).is_ok());
    }
}

#[test]
fn records() {
    let valid = include_str!("../tests/fixtures/chase-format-1.record");
    assert_survives_mutation(valid, |text| {
        let session = Record::read(text).and_then(|record| record.session::<Chase>());
        session.inspect(|session| assert_eq!(Snapshot::of(session).to_text(), valid)).is_ok()
    });
}

#[test]
fn scores() {
    let valid = include_str!("../tests/fixtures/scores-format-1.json");
    assert_eq!(Scores::read(valid).unwrap().to_text(), valid);
    assert_survives_mutation(valid, |text| {
        Scores::read(text).inspect(|scores| assert_eq!(Scores::read(&scores.to_text()).as_ref(), Ok(scores))).is_ok()
    });
}
