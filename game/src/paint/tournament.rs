//! Many matches, on every core.
//!
//! Shuffles take the even streams of the seed and matches the odd ones, so no result depends on which thread gets to a
//! match first.

use std::fmt::Write;
use std::time::Duration;

use rand::RngCore;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::Paint;
use super::referee::{Bot, Referee, Report};
use super::standings::{Standings, Summary};
use crate::engine::random_stream;
use crate::failure::Failure;
use crate::text::printable;

/// The matches are cut into at least this many batches, so that no core idles while another has a long one left.
const FEWEST_BATCHES: usize = 500;

pub struct Tournament {
    /// At least four.
    pub bots: Vec<Bot>,
    pub start: Paint,
    pub games: u64,
    pub seed: u64,
    pub timeout: Option<Duration>,
}

/// Four games in a row turn one table through the four seats. Tables are dealt from a shuffled deck of the bots, going
/// round it until each has sat at four, and then it is shuffled again.
pub fn seating(bots: usize, game: u64, seed: u64) -> [usize; 4] {
    let tables_per_deck = if bots.is_multiple_of(4) { bots / 4 } else { bots } as u64;
    let table = game / 4;
    let mut deck: Vec<_> = (0..bots).collect();
    deck.shuffle(&mut random_stream(seed, 2 * (table / tables_per_deck)));
    let first_dealt = 4 * (table % tables_per_deck) as usize;
    let rotation = (game % 4) as usize;
    std::array::from_fn(|seat| {
        let dealt = first_dealt + (seat + rotation) % 4;
        deck[dealt % bots]
    })
}

impl Tournament {
    pub fn play(&self, finished_one: impl Fn() + Sync) -> Result<Standings, Failure> {
        let games = self.games as usize;
        let empty_standings = || Standings::new(self.bots.len());
        let add_match = |mut standings: Standings, game: usize| {
            self.play_match(game as u64, &mut standings)?;
            finished_one();
            Ok(standings)
        };
        (0..games)
            .into_par_iter()
            .with_max_len((games / FEWEST_BATCHES).max(1))
            .try_fold(empty_standings, add_match)
            .try_reduce(empty_standings, |left, right| Ok(left.merged(&right)))
    }

    fn play_match(&self, game: u64, standings: &mut Standings) -> Result<(), Failure> {
        let seating = seating(self.bots.len(), game, self.seed);
        let bots = seating.map(|bot| &self.bots[bot]);
        let seed = random_stream(self.seed, 2 * game + 1).next_u32().into();
        let mut paint = self.start.clone();
        let mut referee = Referee::seat(bots, &paint, seed, self.timeout)?;
        referee.play_out(&mut paint, |_| ())?;
        let faults = referee.reports.each_ref().map(Report::faults);
        standings.add(seating, &paint, faults);
        Ok(())
    }
}

/// The best first.
pub fn table(mut bots: Vec<Summary>) -> String {
    const NAME_HEADING: &str = "bot";
    bots.sort_by(|left, right| right.win_rate.total_cmp(&left.win_rate));
    let longest_name = bots.iter().map(|bot| printable(&bot.name).chars().count()).max().unwrap_or(0);
    let width = longest_name.max(NAME_HEADING.len());
    let mut table =
        format!("{NAME_HEADING:width$}   games     wins    rate   95% interval  mean score  rating  faults\n");
    for bot in &bots {
        let Summary { games, wins, mean_score, rating, faults, .. } = bot;
        let name = printable(&bot.name);
        let rate = 100.0 * bot.win_rate;
        let [low, high] = bot.win_rate_interval.map(|bound| 100.0 * bound);
        let _ = write!(table, "{name:width$} {games:7} {wins:8.1} {rate:6.1}% {low:6.1} to {high:4.1}");
        let _ = writeln!(table, " {mean_score:11.1} {rating:7} {faults:7}");
    }
    table
}
