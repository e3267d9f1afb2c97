use chase_logic::Pos;

use super::bots::{Strategy, champion, cheapest, greedy, random};
use super::protocol::{self, Heard};
use super::referee::{Bot, Brain};
use super::rules::Step;
use super::tournament::{Tournament, seating};
use super::{Paint, level, standings};
use crate::engine::{Random, Rules, Session, Status, random_stream};
use crate::scene::View;

fn after(size: u16, steps: &[&str]) -> Paint {
    let mut paint = Paint::new(size, 2, std::sync::Arc::default());
    steps.iter().for_each(|step| paint.play(step.parse().unwrap()));
    paint
}

#[test]
fn pawns_start_in_the_corners_and_paint_what_they_enter() {
    assert_eq!(after(3, &[]).rows(), ["Y.B", "...", "R.G"]);
    let paint = after(3, &["1 -1", "-1 0", "0 0", "0 1", "1 1"]);
    assert_eq!((paint.rows(), paint.scores), (vec!["y.B".into(), "Yr.".into(), "rGR".into()], [3, 1, 1, 2]));
}

#[test]
fn a_move_off_the_board_or_onto_a_pawn_stays_and_a_tie_is_shared() {
    let paint = after(2, &["1 0", "1 1", "-1 1", "0 -1", "0 0", "0 0", "0 0", "0 0"]);
    assert_eq!(
        (paint.rows(), paint.status(), paint.leaders()),
        (vec!["YB".into(), "RG".into()], Status::Won, vec![0, 1, 2, 3])
    );
}

#[test]
fn the_protocol_is_as_documented() {
    let paint = after(3, &["1 -1"]);
    let lines = [protocol::start(&paint, 1, 7), protocol::turn(&paint), protocol::end(&paint)];
    assert_eq!(lines.concat(), "start 1 3 2 green 7\nturn 1 2 2 Y.B.R.r.G\nend 2 1 1 1\n");
    let heard = ["5 1 -1\r", "4 0 0", "5 2 0", "5 1 1 1", "5 cells left", "READY"].map(|line| protocol::hear(line, 5));
    assert_eq!(
        heard,
        [
            Heard::Answer(Step::new(1, -1)),
            Heard::Late,
            Heard::Malformed,
            Heard::Malformed,
            Heard::Chatter,
            Heard::Ready
        ]
    );
}

#[test]
fn greedy_takes_a_rival_then_a_blank_then_heads_for_the_nearest_gain() {
    let random = &mut random_stream(1, 0);
    let mut paint = after(5, &[]);
    paint.cells.fill(Some(0));
    paint.cells[22] = None;
    assert_eq!(greedy(&paint, random).dx, 1);
    paint.cells[15] = None;
    assert_eq!(greedy(&paint, random), Step::new(0, -1));
    paint.cells[21] = Some(2);
    assert_eq!(greedy(&paint, random), Step::new(1, 0));
}

#[test]
fn every_bot_gets_every_seat_equally_often() {
    for bots in 4..=9 {
        let mut counts = vec![[0; 4]; bots];
        for seated in (0..4 * bots as u64).map(|game| seating(bots, game, 3)) {
            assert_eq!(std::collections::BTreeSet::from(seated).len(), 4);
            (0..4).for_each(|seat| counts[seated[seat]][seat] += 1);
        }
        assert_eq!(counts, vec![[4; 4]; bots]);
    }
}

#[test]
fn the_interval_is_wilsons() {
    assert_eq!(standings::wilson(0.5, 100.0).map(|bound| (bound * 1000.0).round() as u32), [404, 596]);
}

#[test]
fn a_match_keeps_the_engines_contract() {
    let session = Session::new([level::level(after(10, &[]))], 0);
    crate::contract::assert_contract(session, Step::MOVES.to_vec());
}

fn win_rate(bot: Strategy, rivals: Strategy, games: u64) -> f64 {
    let bots =
        [bot, rivals, rivals, rivals].map(|strategy| Bot { name: String::new(), brain: Brain::BuiltIn(strategy) });
    let tournament = Tournament {
        bots: bots.into(),
        start: Paint::new(10, 100, std::sync::Arc::default()),
        games,
        seed: 9,
        timeout: None,
    };
    tournament.play(|| ()).unwrap().to_json(&["bot"])[0]["win_rate"].as_f64().unwrap()
}

#[test]
fn greedy_beats_random() {
    assert!(win_rate(greedy, random, 1000) >= 0.95);
}

/// Greedy, but with its ties and its idle moves aimed at `target`.
fn drawn_to(paint: &Paint, random: &mut Random, victim: Option<usize>, target: Pos) -> Step {
    let worth = |cell| match paint.owner(cell) {
        owner if owner == Some(paint.seat()) => 3,
        None => 2,
        owner => u32::from(owner != victim),
    };
    cheapest(paint, random, |cell| 100 * worth(cell) + cell.manhattan(target) / 3)
}

#[test]
#[ignore = "slow"]
fn slow_champion_beats_greedy_and_styles_that_it_does_not_model() {
    let styles: [(&str, Strategy, f64); 5] = [
        ("greedy", greedy, 0.75),
        (
            "attacks the leader",
            |paint, random| {
                let leader = (0..4).filter(|&seat| seat != paint.seat()).max_by_key(|&seat| paint.scores[seat]);
                cheapest(paint, random, |cell| {
                    paint
                        .owner(cell)
                        .map_or(2, |owner| if owner == paint.seat() { 3 } else { u32::from(Some(owner) != leader) })
                })
            },
            0.4,
        ),
        ("keeps to its corner", |paint, random| drawn_to(paint, random, None, after(10, &[]).pawns[paint.seat()]), 0.4),
        ("holds the middle", |paint, random| drawn_to(paint, random, None, Pos::new(5, 5)), 0.4),
        (
            "prefers blank cells",
            |paint, random| {
                cheapest(paint, random, |cell| {
                    paint.owner(cell).map_or(0, |owner| 1 + u32::from(owner == paint.seat()))
                })
            },
            0.4,
        ),
    ];
    for (style, rivals, least) in styles {
        let rate = win_rate(champion, rivals, 60);
        println!("{style}: {rate}");
        assert!(rate >= least, "{style}: {rate}");
    }
}

#[test]
fn an_answer_survives_mutation() {
    crate::testing::assert_survives_mutation("12 -1 1", |line| {
        let Heard::Answer(step) = protocol::hear(line, 12) else { return false };
        assert_eq!(protocol::hear(&format!("12 {step}"), 12), Heard::Answer(step));
        true
    });
}
