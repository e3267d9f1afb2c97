//! Boards are pictures as in a level file, and results are boards as in `--json`.

use proptest::prelude::*;

use super::Dungeon;
use super::rules::{Action, Blocked};
use crate::engine::{Budget, Loss, Puzzle, Rules, Status, Verdict, solve};
use crate::scene::View;
use crate::testing::{corpus, corpus_table, keys, played, seeded, start};

const CAUGHT: Status = Status::Lost(Loss::Caught);
const EXIT: &str = r#""exit""#;

/// `rows` are separated by `/`.
fn with_goal(rows: &str, goal: &str, moves: &str) -> Dungeon {
    let rows: Vec<_> = rows.split('/').collect();
    played(&start(&format!(r#"{{"picture": {rows:?}, "goal-condition": {goal}}}"#)), keys::<Dungeon>(moves))
}

fn after(rows: &str, moves: &str) -> Dungeon {
    with_goal(rows, EXIT, moves)
}

fn play(rows: &str, moves: &str) -> String {
    after(rows, moves).rows().join("|")
}

fn refusal(rows: &str, moves: &str) -> Option<Blocked> {
    let (earlier, last) = moves.split_at(moves.len() - 1);
    after(rows, earlier).apply(&last.parse().unwrap()).err()
}

fn join(operator: &str, parts: [&str; 2]) -> String {
    format!(r#"{{"goal": "{operator}", "subgoals": [{}]}}"#, parts.join(","))
}

#[test]
fn walls_and_the_edge_block_everything() {
    assert_eq!([refusal("@#", "d"), refusal("@#", "a")], [Some(Blocked::Wall), Some(Blocked::Edge)]);
    assert_eq!([refusal("@0#", "d"), refusal("@0", "d")], [Some(Blocked::Boulder); 2]);
    assert_eq!(play("@#x", "."), "@#x");
}

#[test]
fn treasure_is_collected_on_entry() {
    assert_eq!(play("@$.$", "dd"), "..@$");
}

#[test]
fn a_second_key_or_sword_stays_where_it_is() {
    assert_eq!(play("@ab.", "ddd"), "..k@");
    assert_eq!(play("@||.", "ddd"), "..|@");
}

#[test]
fn a_door_takes_its_own_key_and_stays_open() {
    assert_eq!([refusal("@A", "d"), refusal("@bA", "dd"), refusal("@aAA", "ddd")], [Some(Blocked::Locked); 3]);
    assert_eq!(play("@aA.", "dddaa"), ".@/.");
    assert_eq!(play("@aAbBcCdD.", "ddddddddd"), ".././././@");
}

#[test]
fn a_closed_door_stops_enemies_and_an_open_one_does_not() {
    assert_eq!(play("@.Ax", "."), "@.Dx");
    assert_eq!(play("@aA.....x", "ddaa...."), "@x/......");
}

#[test]
fn a_boulder_rolls_onto_floor_switches_and_open_doors() {
    assert_eq!(play("@0._", "d"), ".@0_");
    assert_eq!(play("@0_.", "d"), ".@*.");
    assert_eq!(play("@0_.", "dd"), "..@0");
    assert_eq!(play("@aA0./.....", "ddsddwa"), "..0@.|.....");
}

#[test]
fn items_exits_doors_enemies_and_boulders_stop_a_boulder() {
    for rows in ["@0$", "@0a", "@0|", "@0!", "@0>", "@0A", "@0x", "@00."] {
        assert_eq!(refusal(rows, "d"), Some(Blocked::Boulder), "{rows}");
    }
}

#[test]
fn a_boulder_blocks_enemies_and_items_exits_and_switches_do_not() {
    assert_eq!(play("@.0x", "."), "@.0x");
    assert_eq!(play("@.$a|!>_x", "......."), "@x$k|!>_.");
}

#[test]
fn a_portal_carries_whatever_enters_it_once() {
    assert_eq!(play("@1#1.", "d."), ".O#@.");
    assert_eq!(play("@1#1.", "dda"), ".@#O.");
    assert_eq!(play("@01#1.", "d"), ".@O#0.");
    assert_eq!(play("@.1#1x", "."), "@.x#O.");
}

#[test]
fn a_boulder_on_the_far_end_blocks_a_portal() {
    assert_eq!(refusal("@01#1.", "dd"), Some(Blocked::Portal));
    assert_eq!(refusal("@01#1/..0../.....", "dassddw"), Some(Blocked::Boulder));
    assert_eq!(play("@01x#1", "d"), ".@Ox#0");
}

#[test]
fn pushing_a_boulder_off_a_portal_enters_it() {
    assert_eq!(play("@01#.1./.......", "dsdddwd"), "..@#.O0|.......");
}

#[test]
fn an_enemy_takes_a_portal_only_where_that_is_shorter() {
    assert_eq!(play("1.@.x1", "."), "O.@x.O");
    assert_eq!(play("1@....x1", "."), "x@.....O");
}

#[test]
fn enemies_queue_behind_each_other() {
    assert_eq!(play("@..xx", "."), "@.xx.");
}

#[test]
fn meeting_an_enemy_is_fatal_by_either_move_and_through_a_portal() {
    assert_eq!(play("@x.", "d"), ".x.");
    for (rows, moves) in [("@x", "d"), ("@x", "."), ("@1#1/#x#.", "d")] {
        assert_eq!(after(rows, moves).status, CAUGHT, "{rows}");
    }
}

#[test]
fn a_sword_destroys_five_enemies_and_is_gone() {
    let fought = after("@|xxxxxx", "d....");
    assert_eq!((fought.rows(), fought.sword_hits), (vec![".@x.....".into()], 0));
    assert_eq!(after("@|xxxxxx", "d.....").status, CAUGHT);
    assert_eq!(play("@|.x", "dd"), "..@.");
}

#[test]
fn a_sword_meets_every_enemy_of_a_round() {
    let fought = after("#x#/@|x/#x#", "d");
    assert_eq!((fought.rows().join("|").as_str(), fought.sword_hits), ("#.#|.@.|#.#", 2));
}

#[test]
fn a_potion_lasts_fifteen_turns_and_another_starts_again() {
    assert_eq!(play("@!x.", &format!("d{}", ".".repeat(14))), ".@.x");
    assert_eq!(play("@!x.", &format!("d{}", ".".repeat(15))), ".@x.");
    assert_eq!([after("@!.!", "dd").potion_turns, after("@!.!", "ddd").potion_turns], [13, 14]);
}

#[test]
fn enemies_flee_farthest_first_and_cost_the_sword_nothing() {
    assert_eq!(play("@!xx.", "d"), ".@.xx");
    assert_eq!(play("@!.../...x./.....", "d"), ".@...|....x|.....");
    let fought = after("@|!.#/###x#", "ddds");
    assert_eq!((fought.status, fought.enemies.len()), (Status::Playing, 0));
    assert_eq!(after("@|!...x", "dddddd").sword_hits, 5);
}

#[test]
fn each_goal_is_met_by_its_own_deed() {
    for (rows, goal, moves) in
        [("@.>", "exit", "dd"), ("@|.x", "enemies", "d."), ("@0._", "boulders", "dd"), ("@$$", "treasure", "dd")]
    {
        let goal = format!(r#"{{"goal": "{goal}"}}"#);
        assert_eq!(
            [&moves[..1], moves].map(|moves| with_goal(rows, &goal, moves).status),
            [Status::Playing, Status::Won]
        );
    }
}

#[test]
fn a_switch_counts_only_while_it_is_covered() {
    let goal = join("AND", [r#""boulders""#, r#""treasure""#]);
    assert_eq!(with_goal("@0_./..$.", &goal, "dsd").status, Status::Won);
    assert_eq!(with_goal("@0_./..$.", &goal, "dds").status, Status::Playing);
}

#[test]
fn a_goal_with_nothing_to_do_is_met_at_the_start() {
    assert_eq!(with_goal("@.>", &join("OR", [EXIT, r#""enemies""#]), "").status, Status::Won);
}

#[test]
fn the_exit_is_last_however_deep_it_lies() {
    let plain = join("AND", [EXIT, r#""treasure""#]);
    let nested = join("AND", [&join("OR", [r#""boulders""#, EXIT]), &join("OR", [r#""treasure""#, r#""enemies""#])]);
    for goal in [plain, nested] {
        let status = |moves| with_goal("@>$#_x", &goal, moves).status;
        assert_eq!(["d", "dd", "dda"].map(status), [Status::Playing, Status::Playing, Status::Won]);
    }
}

#[test]
fn standing_on_the_exit_is_not_stepping_onto_it() {
    let goal = join("AND", [EXIT, r#""enemies""#]);
    assert_eq!(
        ["dd", "dd.", "dd.ad"].map(|moves| with_goal("@|>.x", &goal, moves).status),
        [Status::Playing, Status::Playing, Status::Won]
    );
}

fn solved(dungeon: &Dungeon) -> Verdict<Action> {
    let verdict = solve(dungeon, Budget::new(Dungeon::DEFAULT_BUDGET));
    if let Verdict::Solved(solution) = &verdict {
        assert_eq!(played(dungeon, solution.moves.clone()).status, Status::Won);
    }
    verdict
}

/// Breadth first over every action, with no estimate and no pruning.
fn exhaustive(start: &Dungeon) -> Option<usize> {
    let key = |d: &Dungeon| {
        (d.player, d.boulders.clone(), d.enemies.clone(), d.gone.clone(), d.key, d.sword_hits, d.potion_turns)
    };
    let (mut seen, mut level) = (std::collections::HashSet::new(), vec![start.clone()]);
    for moves in 0.. {
        if level.is_empty() || level.iter().any(|dungeon| dungeon.status == Status::Won) {
            return (!level.is_empty()).then_some(moves);
        }
        let children = level
            .iter()
            .flat_map(|dungeon| keys::<Dungeon>("wasd.").into_iter().filter_map(|action| dungeon.apply(&action).ok()));
        level = children
            .map(|(next, _)| next)
            .filter(|next| next.status == Status::Won || (next.status != CAUGHT && seen.insert(key(next))))
            .collect();
    }
    None
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_solver_agrees_with_an_exhaustive_search(
        cells in prop_oneof![Just("@00__>##"), Just("@000__#"), Just("@*00__"), Just("@x|$>aA#0_"), Just("@0_11!x$>#"), Just("@0_111>#")]
            .prop_flat_map(|pieces| Just(format!("{pieces:.<25}").into_bytes()).prop_shuffle()),
        goal in proptest::sample::select(vec![
            r#""boulders""#.to_owned(),
            join("AND", [EXIT, &join("OR", [r#""boulders""#, r#""enemies""#])]),
            join("AND", [r#""treasure""#, r#""boulders""#]),
        ]),
    ) {
        let rows: Vec<_> = cells.chunks(5).map(String::from_utf8_lossy).collect();
        let dungeon = with_goal(&rows.join("/"), &goal, "");
        let (verdict, expected) = (solved(&dungeon), exhaustive(&dungeon));
        prop_assert_eq!((verdict.par(), verdict == Verdict::Impossible), (expected, expected.is_none()));
    }
}

#[test]
fn every_built_in_level_has_its_par() {
    let campaign = super::command::campaign();
    assert!(campaign.len() >= 15);
    for level in campaign {
        assert!(level.par.is_some() && level.warnings.is_empty(), "{}", level.title);
        assert_eq!(solved(&level.start).par(), level.par, "{}", level.title);
    }
}

#[test]
#[ignore = "reads the folder named by GAME_CORPUS"]
fn students_dungeons_behave_as_expected() {
    let rows = corpus_table("dungeon/expected.tsv");
    assert_eq!(rows.len(), 72);
    for row in rows {
        let levels = crate::store::read_levels::<Dungeon>(&corpus("dungeon").join(&row[0]));
        assert_eq!(levels.is_err(), row[1] == "invalid", "{row:?}");
        let verdict = || solved(&levels.as_ref().unwrap()[0].start);
        match row[1].as_str() {
            "loads" if row[0].starts_with("starter") => assert!(verdict().par().is_some(), "{row:?}"),
            "loads" | "invalid" => {}
            "impossible" => assert_eq!(verdict(), Verdict::Impossible, "{row:?}"),
            steps => assert_eq!(verdict().par(), steps.parse().ok(), "{row:?}"),
        }
    }
}

#[test]
#[ignore = "reads the folder named by GAME_CORPUS"]
fn microban_is_solved_in_the_known_steps() {
    let levels = crate::store::read_levels::<Dungeon>(&corpus("sokoban/microban.xsb")).unwrap();
    let verdicts: Vec<_> = levels.iter().map(|level| solved(&level.start)).collect();
    let known = corpus_table("sokoban/expected.tsv");
    assert_eq!((levels.len(), known.len()), (155, 131));
    for row in known {
        assert_eq!(verdicts[row[0].parse::<usize>().unwrap() - 1].par(), row[1].parse().ok(), "{row:?}");
    }
    assert!(!verdicts.contains(&Verdict::Impossible));
    assert!(verdicts.iter().filter(|verdict| matches!(verdict, Verdict::Solved(_))).count() >= 145);
}

#[test]
fn a_player_who_starts_on_a_boulder_is_solved_for() {
    let text = r#"{"picture": ["@._", "..."], "entities": [{"type": "boulder", "x": 0, "y": 0}, {"type": "boulder", "x": 1, "y": 0}]}"#;
    assert_eq!(solved(&start(text)).par(), Some(1));
}
