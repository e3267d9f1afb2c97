use std::collections::BTreeSet;

use chase_logic::Direction;
use proptest::prelude::*;

use super::rules::{Refusal, Slide};
use super::{Parking, command, generate, level, saved};
use crate::engine::{Budget, Command, Puzzle, Rules, Session, Status, Verdict, solve};
use crate::scene::View;
use crate::store::{read_levels, read_set};
use crate::testing::{corpus, corpus_table, played, seeded, start};

const LOT: &str = "Level 1\n6 6\n++++++\n+  a +\n+**a @\n+    +\n+bb  +\n++++++\n";

/// `rows` are separated by `/`.
fn lot(rows: &str) -> String {
    format!("{} {}\n{}", rows.split('/').count(), rows.find('/').unwrap_or(rows.len()), rows.replace('/', "\n"))
}

fn slide(rows: &str, slide: &str) -> Result<String, Refusal> {
    start::<Parking>(&lot(rows)).slid(slide.parse().unwrap()).map(|parking| parking.rows().join("/").replace(' ', "."))
}

fn solved(parking: &Parking) -> Verdict<Slide> {
    let verdict = solve(parking, Budget::new(Parking::DEFAULT_BUDGET));
    if let Verdict::Solved(solution) = &verdict {
        assert_eq!(played(parking, solution.moves.clone()).status(), Status::Won);
    }
    verdict
}

#[test]
fn a_vehicle_slides_any_free_distance_along_its_length() {
    assert_eq!(slide("aa.../**..@", "A3r"), Ok("...aa/**..@".into()));
}

#[test]
fn the_red_car_stops_in_the_exit_on_any_side() {
    assert_eq!(slide("**.@.", "* 9 R"), Ok("..**.".into()));
    assert_eq!(slide("@.**", "* 2 L"), Ok("**..".into()));
    assert_eq!(slide("@/*/*", "* 1 U"), Ok("*/*/.".into()));
    assert_eq!(slide("*/*/./@", "* 99999999999 D"), Ok("././*/*".into()));
}

#[test]
fn each_refusal_has_its_reason() {
    for (text, refusal) in [
        ("z 1 L", Refusal::Unknown('z')),
        ("a 1 U", Refusal::Sideways),
        ("a 0 L", Refusal::Zero),
        ("a 1 L", Refusal::Wall),
        ("a 1 R", Refusal::Exit),
        ("b 1 R", Refusal::RedCar),
        ("* 1 L", Refusal::Vehicle('b')),
        ("* 1 R", Refusal::Wall),
    ] {
        assert_eq!(slide("aa@../bb**+", text), Err(refusal), "{text}");
    }
}

#[test]
fn each_way_a_level_can_be_wrong_has_its_own_error() {
    for (text, message) in [
        (" \n".into(), "line 1: the file is empty"),
        ("Name".into(), "line 1: the dimensions are missing"),
        ("Name\n8 x".into(), "line 2: bad dimensions '8 x'"),
        ("Name\n65 8".into(), "line 2: the lot is larger than the limit of 64"),
        (LOT.replace("6 6", "7 6"), "line 2: the lot has 6 rows, but the dimensions say 7"),
        (LOT.replace("+    +", "+   +"), "line 6: this row has 5 columns"),
        (lot("**?@"), "line 2: column 3: unknown character '?'"),
        (lot("**.."), "line 2: the lot has no exit"),
        (lot("**@/..@"), "line 3: the lot has 2 exits"),
        (lot("aa@"), "line 2: the lot has no red car"),
        (lot("***@"), "line 2: the red car has 3 cells"),
        (lot("**@/a.."), "line 3: vehicle a is one cell"),
        (lot("**@/aa./a.."), "line 3: vehicle a is bent"),
        (lot("**..@/aa.aa"), "line 3: vehicle a is in two pieces"),
        (format!("{}AA{}\nBB", ".".repeat(12), "o".repeat(22)), "line 2: a Rush Hour puzzle is 36 characters"),
    ] {
        let flaw = Parking::read(&text).unwrap_err().to_string();
        assert!(flaw.starts_with(message), "{flaw}");
    }
}

#[test]
fn indented_nameless_and_one_line_levels_are_read() {
    let indented: Vec<_> = LOT.lines().map(|line| format!("    {line}  ")).collect();
    for text in [indented.join("\n"), LOT.replace("Level 1\n", ""), LOT.replace("Level 1", "1 2")] {
        assert_eq!(start::<Parking>(&text), start::<Parking>(LOT));
    }
    let rush = start::<Parking>(&format!("2 xoooooooBoooAABooo{} 99", ".".repeat(18)));
    assert_eq!(rush.rows()[1..4], ["++     +", "+  b   +", "+**b   @"]);
}

#[test]
fn a_lot_with_no_way_out_is_impossible_and_a_huge_one_ends() {
    for rows in ["**+@", "**aa.@", "**./..@", "..a./**a@"] {
        assert_eq!(solved(&start(&lot(rows))), Verdict::Impossible, "{rows}");
    }
    let huge = |blocker: usize| {
        let row = |y: usize| {
            let car = char::from(b'b' + (y % 32) as u8).to_string().repeat(2 * usize::from(y < 25));
            format!(
                "{:.<60}{}{}",
                if y == 30 { "**" } else { &car },
                if y < blocker { "a" } else { "." },
                if y == 30 { "..@" } else { "..." }
            )
        };
        start::<Parking>(&lot(&(0..64).map(row).collect::<Vec<_>>().join("/")))
    };
    assert_eq!(solve(&huge(64), Budget::new(200_000)), Verdict::Unknown);
    assert_eq!(solve(&huge(31), Budget::new(200_000)).par(), Some(2));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_generated_lot_has_exactly_its_par_by_the_plain_rules(par in 2..12_usize, seed: u64) {
        let parking = generate::generate(par, seed, drop).unwrap();
        let slides = |offsets: &Vec<u8>| {
            let position = Parking { offsets: offsets.clone(), ..parking.clone() };
            let all = parking.lot.vehicles.iter().flat_map(|vehicle| (-5..=5).map(|shift| vehicle.slide(shift)));
            all.filter_map(|slide| Some(position.slid(slide).ok()?.offsets)).collect::<Vec<_>>()
        };
        let is_won = |offsets: &Vec<u8>| Parking { offsets: offsets.clone(), ..parking.clone() }.status() == Status::Won;
        prop_assert_eq!(pathfinding::prelude::bfs(&parking.offsets, slides, is_won).map(|path| path.len() - 1), Some(par));
        prop_assert_eq!(solved(&parking).par(), Some(par));
        prop_assert_eq!(start::<Parking>(&level::write("Name", &parking)), parking);
    }
}

#[test]
fn the_built_in_levels_have_their_pars_exits_on_every_side_and_some_inner_walls() {
    let campaign = command::campaign();
    assert!(campaign.len() >= 40);
    for (par, level) in (3..).zip(&campaign) {
        assert_eq!((level.par, solved(&level.start).par()), (Some(par), Some(par)));
    }
    let side = |exit| {
        Direction::ALL
            .iter()
            .position(|&way| !campaign[0].start.lot.asphalt.contains(chase_logic::Pos::step(exit, way)))
    };
    assert_eq!(campaign.iter().map(|level| side(level.start.lot.exit)).collect::<BTreeSet<_>>().len(), 4);
    assert!(campaign.iter().any(|level| level.text.matches('+').count() > 27));
}

#[test]
fn a_save_followed_by_a_load_changes_nothing() {
    let levels = Parking::read(&format!("{LOT}\n{LOT}")).unwrap();
    let mut session = Session::new(levels.clone(), 0);
    let save_after = |session: &mut Session<Parking>, slides: [&str; 2]| {
        slides.iter().for_each(|slide| drop(session.perform(Command::Act(slide.parse().unwrap())).unwrap()));
        let files = saved::write(session).unwrap();
        *session = saved::read(&files, levels.clone()).unwrap();
        assert_eq!(saved::write(session).unwrap(), files);
        files
    };
    assert_eq!(
        save_after(&mut session, ["a 2 D", "* 3 R"]),
        [LOT.replace("Level 1", "Level 2"), String::new(), "2\n0\n".into()]
    );
    assert_eq!(save_after(&mut session, ["b 2 R", "a 1 D"])[1..], ["b 2 L\na 1 U\n", "4\n2\n"]);
}

#[test]
fn a_save_that_does_not_add_up_names_its_file_and_line() {
    for (history, scores, message) in [
        ("a 1 D\nb 1 L", "2\n2", "history.txt line 2: 'b 1 L' does not fit"),
        ("what", "1\n1", "history.txt line 1: 'what'"),
        ("a 1 D", "5\n2", "punctuation.txt line 2: the level score is 2"),
        ("a 1 D", "0\n1", "punctuation.txt line 1: the total score is less"),
        ("", "0", "punctuation.txt line 1: there must be two lines"),
    ] {
        let (file, flaw) = saved::read(&[LOT, history, scores].map(String::from), Vec::new()).err().unwrap();
        assert!(format!("{file} {flaw}").starts_with(message), "{flaw}");
    }
}

#[test]
#[ignore = "reads the folder named by GAME_CORPUS"]
fn other_peoples_levels_get_their_answers() {
    let faults = [
        ("vehicle", "must be"),
        ("bad dim", "bad dimensions"),
        ("no dim", "dimensions are missing"),
        ("rows", "rows, but"),
        ("0 exits", "no exit"),
        ("2 exits", "2 exits"),
        ("no red", "no red car"),
        ("red car has", "red car has"),
        ("empty", "is empty"),
    ];
    let rows = corpus_table("parking/expected.tsv");
    assert_eq!(rows.len(), 47);
    for row in rows {
        match (read_levels::<Parking>(&corpus("parking").join(&row[0])), row[1].as_str()) {
            (Ok(levels), "impossible") => assert_eq!(solved(&levels[0].start), Verdict::Impossible),
            (Ok(levels), slides) => assert_eq!(solved(&levels[0].start).par().unwrap().to_string(), slides, "{row:?}"),
            (Err(failure), _) => {
                let words = faults.iter().find(|fault| row[2].contains(fault.0)).unwrap().1;
                assert!(failure.cause().contains(words), "{row:?}: {failure}");
            }
        }
    }
}

#[test]
#[ignore = "reads the folder named by GAME_CORPUS"]
fn other_peoples_saves_load_and_undo_to_their_start() {
    let rows = corpus_table("parking/saves.tsv");
    assert_eq!(rows.len(), 8);
    for row in rows {
        let files = read_set(&corpus("parking").join(&row[0]), saved::FILES).unwrap().unwrap();
        let mut session = saved::read(&files, command::campaign()).unwrap();
        assert_eq!([session.total(), session.history.score()].map(|score| score.to_string()), row[1..3]);
        while session.perform(Command::Undo).is_ok() {}
        assert_eq!(
            *session.history.position(),
            read_levels::<Parking>(&corpus("parking").join(&row[3])).unwrap()[0].start
        );
    }
}

#[test]
#[ignore = "reads the folder named by GAME_CORPUS"]
fn rush_hour_puzzles_take_their_stated_slides() {
    let text = std::fs::read_to_string(corpus("rush/puzzles.txt")).unwrap();
    let levels = Parking::read(&text).unwrap();
    assert_eq!(levels.len(), 59);
    for (line, level) in text.lines().zip(levels) {
        assert_eq!(solved(&level.start).par(), line[..2].parse().ok(), "{line}");
    }
}

#[test]
fn each_file_of_a_save_survives_mutation() {
    let valid = [LOT, "a 1 D\nb 2 R\n", "7\n2\n"].map(String::from);
    for index in 0..3 {
        crate::testing::assert_survives_mutation(&valid[index], |text| {
            let mut files = valid.clone();
            files[index] = text.into();
            let rewrite = |files: &[String; 3]| saved::write(&saved::read(files, Vec::new()).ok()?).ok();
            rewrite(&files).inspect(|written| assert_eq!(rewrite(written).as_ref(), Some(written))).is_some()
        });
    }
}
