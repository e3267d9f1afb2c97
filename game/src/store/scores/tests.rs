use jiff::civil::{Date, date};

use super::event::{Occasion, Subject};
use super::game::HELP_REMEMBERED_SECONDS;
use super::*;
use crate::engine::{Level, Stars};

const WON: ScoreEventKind = ScoreEventKind::Won(Win { moves: 12, par: Some(10), helped: false });
const WON_WITH_HELP: ScoreEventKind = ScoreEventKind::Won(Win { moves: 10, par: Some(10), helped: true });
const CHRISTMAS: Date = date(2026, 12, 25);

fn note(scores: &mut GameScores, map: &str, occasion: &Occasion, kinds: &[ScoreEventKind]) {
    for &kind in kinds {
        let level = Level::new((), map.into()).id();
        scores.add(Some(Subject { level, stars: Some(scores.suited_stars()), occasion: occasion.clone() }), kind, 0);
    }
}

fn medals_after(kinds: &[ScoreEventKind], seconds_later: u64, later_deeds: &[ScoreEventKind]) -> [bool; 3] {
    let mut scores = GameScores::default();
    note(&mut scores, "a", &Occasion::Listed("A".into()), kinds);
    scores.forget_old_help(seconds_later);
    note(&mut scores, "a", &Occasion::Listed("A".into()), later_deeds);
    scores.levels.values().next().unwrap().medals(None)
}

#[test]
fn a_level_remembers_help_for_a_day() {
    assert_eq!(medals_after(&[ScoreEventKind::Helped], HELP_REMEMBERED_SECONDS - 1, &[WON]), [true, false, false]);
    assert_eq!(medals_after(&[ScoreEventKind::Helped], HELP_REMEMBERED_SECONDS, &[WON]), [true, false, true]);
}

#[test]
fn medals_may_come_from_different_wins() {
    assert_eq!(medals_after(&[WON], 0, &[WON_WITH_HELP]), [true; 3]);
}

#[test]
fn a_day_has_one_result_which_stands_once_it_is_won() {
    let mut scores = GameScores::default();
    let tries = [
        ScoreEventKind::Began,
        ScoreEventKind::Lost,
        ScoreEventKind::Began,
        ScoreEventKind::Began,
        WON,
        ScoreEventKind::Began,
        ScoreEventKind::Helped,
        WON_WITH_HELP,
    ];
    note(&mut scores, "a", &Occasion::Daily(CHRISTMAS), &tries);
    let day = &scores.daily[&CHRISTMAS];
    assert_eq!((day.tries, day.helped, day.win.as_ref().unwrap().moves), (3, false, 12));
    assert_eq!((scores.wins, scores.losses), (1, 1));
}

#[test]
fn a_run_of_days_lasts_until_a_whole_day_is_missed() {
    let mut scores = GameScores::default();
    for day in [21, 23, 24] {
        note(&mut scores, "a", &Occasion::Daily(date(2026, 12, day)), &[WON]);
    }
    assert_eq!([24, 25, 26].map(|day| scores.run_of_days(date(2026, 12, day))), [2, 2, 0]);
}

#[test]
fn the_suited_stars_rise_with_wins_without_help_and_fall_with_lost_maps() {
    let mut scores = GameScores::default();
    let mut stars_after = |map, kinds: &[ScoreEventKind]| {
        note(&mut scores, map, &Occasion::Generated, kinds);
        scores.suited_stars().count()
    };
    assert_eq!(stars_after("a", &[WON_WITH_HELP; 4]), 1);
    assert_eq!(stars_after("b", &[WON; 9]), 1, "many wins on one map count as one");
    assert_eq!(stars_after("c", &[WON]), 2);
    assert_eq!(stars_after("d", &[ScoreEventKind::Lost; 9]), 2, "and so do many losses");
    assert_eq!(stars_after("e", &[ScoreEventKind::Lost]), 1);
    assert_eq!(["f", "g", "h", "i", "j", "k", "l"].map(|map| stars_after(map, &[WON])), [2, 3, 3, 4, 5, 5, 5]);
    assert_eq!(scores.by_stars[&Stars::ONE].wins_without_help, 11);
}

#[test]
fn a_days_map_that_is_won_days_later_fills_no_gap() {
    let mut scores = GameScores::default();
    let subject = Subject { level: Level::new((), "a".into()).id(), stars: None, occasion: Occasion::Daily(CHRISTMAS) };
    let new_year = 1_798_761_600;
    scores.add(Some(subject), WON, new_year);
    assert_eq!((scores.wins, scores.daily.len()), (1, 0));
}

#[test]
fn format_1_gives_its_daily_maps_and_its_streak_and_keeps_every_row() {
    let scores = Scores::read(include_str!("../../../tests/fixtures/scores-format-1-series.json")).unwrap();
    let chase = &scores.games["chase"];
    assert_eq!((chase.run_of_days(CHRISTMAS), chase.longest_streak, chase.levels.len()), (1, 2, 4));
}
