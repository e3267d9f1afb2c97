//! `game paint tournament`.

use std::io::{self, Write};

use clap::Args;
use serde_json::json;

use super::setup::{MatchOptions, built_in, prepare_headless, starting_position};
use crate::command::{at_least_one, progress_bar};
use crate::failure::Failure;
use crate::paint::referee::Bot;
use crate::paint::standings::{Standings, Summary};
use crate::paint::tournament::{Tournament, table};

#[derive(Args)]
pub struct TournamentOptions {
    /// Two or more; spare seats go to random
    #[arg(long = "bot", value_name = "[NAME=]BOT", required = true, value_parser = parse_named_bot)]
    bots: Vec<Bot>,
    /// How many matches
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = at_least_one)]
    games: u64,
    #[command(flatten)]
    terms: MatchOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// An `=` after anything but a name belongs to the bot's command line.
fn parse_named_bot(text: &str) -> Result<Bot, &'static str> {
    if let Some((name, bot)) = text.split_once('=')
        && is_name(name)
    {
        return Ok(Bot { name: name.to_owned(), ..bot.parse()? });
    }
    text.parse()
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
}

pub fn run(options: &TournamentOptions) -> Result<(), Failure> {
    let TournamentOptions { bots: entrants, games, terms, .. } = options;
    if entrants.len() < 2 {
        return Err(Failure::input("a tournament needs two or more bots, each after a --bot"));
    }
    prepare_headless(entrants)?;
    let seed = terms.seed.or_random();
    let tournament = Tournament {
        bots: fill_spare_seats(entrants),
        start: starting_position(terms.size, terms.rounds, [&entrants[0]; 4]),
        games: *games,
        seed,
        timeout: terms.timeout.limit(),
    };
    let standings = play_with_progress_bar(&tournament)?;
    let names: Vec<_> = entrants.iter().map(|bot| bot.name.as_str()).collect();
    let summaries = standings.summaries(&names);
    if options.json {
        let bots: Vec<_> = summaries.iter().map(Summary::to_json).collect();
        let result = json!({ "games": games, "seed": seed.to_string(), "bots": bots });
        writeln!(io::stdout(), "{result}")?;
    } else {
        writeln!(io::stdout(), "{}Matches: {games}. Seed: {seed}.", table(summaries))?;
    }
    Ok(())
}

fn fill_spare_seats(entrants: &[Bot]) -> Vec<Bot> {
    let mut bots = entrants.to_vec();
    while bots.len() < 4 {
        bots.push(built_in("random"));
    }
    bots
}

fn play_with_progress_bar(tournament: &Tournament) -> Result<Standings, Failure> {
    let bar = progress_bar(tournament.games, "matches");
    let standings = tournament.play(|| {
        if !bar.is_hidden() {
            bar.inc(1);
        }
    });
    bar.finish_and_clear();
    standings
}
