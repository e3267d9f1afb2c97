//! `game paint`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand, value_parser};
use serde_json::json;

use super::referee::{Bot, Brain, Orphanage, Referee, Report};
use super::rules::{COLOURS, ROUNDS, SIZES};
use super::screen::Match;
use super::starter::{self, Language};
use super::tournament::{Tournament, table};
use super::view::by_colour;
use super::{Paint, check, level};
use crate::command::{Home, Host, OutputOptions, SeedOption, at_least_one, progress_bar, saver_to};
use crate::engine::{Command, Level, Rules, Session, Status};
use crate::failure::{Failure, warn};
use crate::scene::{View, outcome};
use crate::store::Save;
use crate::terminal::line::Printer;
use crate::terminal::{Leave, stop_requested, watch_for_stop};
use crate::text::printable;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct PaintCommand {
    #[command(subcommand)]
    tool: Option<Tool>,
    /// human, random, greedy, champion, or a command line that runs with your rights [default: human, or greedy
    /// without a terminal or when another seat is given]
    #[arg(long, value_name = "BOT")]
    red: Option<Bot>,
    /// [default: random]
    #[arg(long, value_name = "BOT")]
    green: Option<Bot>,
    /// [default: greedy]
    #[arg(long, value_name = "BOT")]
    blue: Option<Bot>,
    /// [default: champion]
    #[arg(long, value_name = "BOT")]
    yellow: Option<Bot>,
    #[command(flatten)]
    terms: Terms,
    /// Write the match's record to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: OutputOptions,
}

#[derive(Args)]
struct Terms {
    /// Side of the board, from 2 to 100
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(i64::from(*SIZES.start())..=i64::from(*SIZES.end())))]
    size: u16,
    /// From 1 to 10000
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=i64::from(*ROUNDS.end())))]
    rounds: u32,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    timeout: Timeout,
}

#[derive(Args)]
struct Timeout {
    /// A bot's time for a move; 0 waits for ever, for a debugger
    #[arg(long, value_name = "N", default_value_t = 200)]
    timeout_ms: u64,
}

impl Timeout {
    fn get(&self) -> Option<Duration> {
        (self.timeout_ms > 0).then(|| Duration::from_millis(self.timeout_ms))
    }
}

#[derive(Subcommand)]
enum Tool {
    /// Play many matches with the seats rotated, and rate the bots
    Tournament {
        /// Two or more; spare seats go to random
        #[arg(long = "bot", value_name = "[NAME=]BOT", required = true, value_parser = named_bot)]
        bots: Vec<Bot>,
        /// How many matches
        #[arg(long, value_name = "N", default_value_t = 200, value_parser = at_least_one)]
        games: u64,
        #[command(flatten)]
        terms: Terms,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Write a working bot to start from
    Starter { language: Language, folder: PathBuf },
    /// Play a short match and explain whatever the bot does wrong
    Check {
        bot: Bot,
        #[command(flatten)]
        timeout: Timeout,
    },
}

fn named_bot(text: &str) -> Result<Bot, &'static str> {
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    match text.split_once('=').filter(|(name, _)| is_name(name)) {
        Some((name, bot)) => Ok(Bot { name: name.to_owned(), ..bot.parse()? }),
        None => text.parse(),
    }
}

fn built_in(name: &str) -> Bot {
    name.parse().expect("the name of a built-in bot")
}

fn start(size: u16, rounds: u32, bots: [&Bot; 4]) -> Paint {
    Paint::new(size, rounds, bots.map(|bot| printable(&bot.name)).into())
}

/// Nobody can steer without a screen, and a stop must end the bots before it ends the referee.
fn prepare_unwatched<'a>(mut bots: impl Iterator<Item = &'a Bot>) -> Result<(), Failure> {
    if bots.any(|bot| matches!(bot.brain, Brain::Human)) {
        return Err(Failure::input("human plays only in a single match on a terminal"));
    }
    Ok(watch_for_stop()?)
}

impl PaintCommand {
    pub fn run(self, home: Home) -> Result<(), Failure> {
        let _orphanage = Orphanage::open();
        match &self.tool {
            Some(Tool::Tournament { bots, games, terms, json }) => hold_tournament(bots, *games, terms, *json),
            Some(Tool::Starter { language, folder }) => {
                Ok(writeln!(io::stdout(), "{}", starter::write(*language, folder)?)?)
            }
            Some(Tool::Check { bot, timeout }) => check_bot(bot, timeout.get()),
            None => self.play(home),
        }
    }

    fn play(&self, home: Home) -> Result<(), Failure> {
        let (profile, given) = (self.output.profile.load()?, [&self.red, &self.green, &self.blue, &self.yellow]);
        let red =
            if self.output.is_full_screen() && given.iter().all(|bot| bot.is_none()) { "human" } else { "greedy" };
        let bots: [Bot; 4] = std::array::from_fn(|seat| {
            given[seat].clone().unwrap_or_else(|| built_in([red, "random", "greedy", "champion"][seat]))
        });
        if !self.output.is_full_screen() {
            prepare_unwatched(bots.iter())?;
        }
        let mut paint = start(self.terms.size, self.terms.rounds, bots.each_ref());
        let mut session = Session::new([level::level(paint.clone())], 0);
        let mut referee =
            Referee::seat(bots.each_ref(), &paint, self.terms.seed.or_random(), self.terms.timeout.get())?;
        let mut saver = saver_to(self.save.as_deref(), &session)?;
        let mut save = |session: &Session<Paint>| saver.write(Save::of(session)).map_err(Failure::System);
        if self.output.is_full_screen() {
            return Host::run(&profile, false, home, |host| watch(host, session, referee, &bots, save));
        }
        let played = referee.play_out(&mut paint, |step| drop(session.perform(Command::Act(step))));
        save(&session).and(played)?;
        for (colour, report) in COLOURS.iter().zip(&referee.reports).filter(|(_, report)| report.faults() > 0) {
            let last_words = report.log.lines.back().map(|line| format!(". Its log ends: {line}")).unwrap_or_default();
            warn(format_args!("{colour} has faults, which game paint check explains{last_words}"));
        }
        let printer = Printer { profile: &profile, json: self.output.json, newline: "\n" };
        let faults = referee.reports.each_ref().map(Report::faults);
        if !self.output.json {
            printer.state(&session)?;
            (0..4).try_for_each(|seat| {
                printer.say(&format!(
                    "{} ({}): {}, faults: {}",
                    COLOURS[seat], bots[seat].name, paint.scores[seat], faults[seat]
                ))
            })?;
        }
        let winners: Vec<_> = paint.leaders().into_iter().map(|seat| COLOURS[seat]).collect();
        let result = json!({ "scores": by_colour(paint.scores), "winners": winners, "faults": by_colour(faults), "board": paint.rows() });
        Ok(printer.answer(&result, &outcome(&session))?)
    }
}

fn watch(
    host: &mut Host,
    session: Session<Paint>,
    referee: Referee,
    bots: &[Bot; 4],
    mut save: impl FnMut(&Session<Paint>) -> Result<(), Failure>,
) -> Result<Leave, Failure> {
    let humans = bots.each_ref().map(|bot| matches!(bot.brain, Brain::Human));
    let mut screen = Match::new(session, referee, humans, host.profile, host.console.waker());
    let leave = host.console.run(&mut screen);
    let end = screen.session.history.position();
    if humans.contains(&true) && end.status() == Status::Won {
        host.score(Paint::NAME, end.leaders().into_iter().any(|seat| humans[seat]));
    }
    host.parting = vec![outcome(&screen.session)];
    save(&screen.session).and(leave)
}

fn hold_tournament(entrants: &[Bot], games: u64, terms: &Terms, json: bool) -> Result<(), Failure> {
    if entrants.len() < 2 {
        return Err(Failure::input("a tournament needs two or more bots, each after a --bot"));
    }
    prepare_unwatched(entrants.iter())?;
    let mut bots = entrants.to_vec();
    bots.resize(entrants.len().max(4), built_in("random"));
    let (start, seed) = (start(terms.size, terms.rounds, [&bots[0]; 4]), terms.seed.or_random());
    let bar = progress_bar(games, "matches");
    let standings = Tournament { bots, start, games, seed, timeout: terms.timeout.get() }.play(|| {
        if !bar.is_hidden() {
            bar.inc(1);
        }
    });
    bar.finish_and_clear();
    let rows = standings?.to_json(&entrants.iter().map(|bot| bot.name.as_str()).collect::<Vec<_>>());
    let text = if json {
        json!({ "games": games, "seed": seed.to_string(), "bots": rows }).to_string()
    } else {
        format!("{}Matches: {games}. Seed: {seed}.", table(rows))
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn check_bot(bot: &Bot, timeout: Option<Duration>) -> Result<(), Failure> {
    prepare_unwatched([bot].into_iter())?;
    let rival = built_in("random");
    let bots = [bot, &rival, &rival, &rival];
    let (mut paint, mut wasted) = (start(10, 100, bots), 0);
    let mut referee = Referee::seat(bots, &paint, 1, timeout)?;
    referee.await_ready();
    while paint.status() == Status::Playing && referee.reports[0].faults() < check::MOST_FAULTS {
        let step = referee.ask(&paint);
        stop_requested().map_or(Ok(()), |signal| Err(Failure::Signal(signal)))?;
        let is_off_board = |along: u16, by| along.wrapping_add_signed(by) >= paint.size;
        wasted += u32::from(
            paint.seat() == 0 && (is_off_board(paint.pawns[0].x, step.dx) || is_off_board(paint.pawns[0].y, step.dy)),
        );
        paint.play(step);
    }
    referee.dismiss(&paint);
    let (report, mut stdout) = (&referee.reports[0], io::stdout().lock());
    writeln!(
        stdout,
        "Your bot played as red to round {}. Score: {}. Faults: {}.",
        paint.round(),
        paint.scores[0],
        report.faults()
    )?;
    let advice = check::advice(report, wasted);
    advice.iter().try_for_each(|advice| writeln!(stdout, "- {advice}"))?;
    if !report.log.lines.is_empty() {
        writeln!(stdout, "Its log ends:")?;
        report.log.lines.iter().try_for_each(|line| writeln!(stdout, "    {line}"))?;
    }
    Ok(if advice.is_empty() { writeln!(stdout, "All is well: it is ready for a match.") } else { Ok(()) }?)
}

/// A match that is under way, for a menu's picture.
pub fn sample() -> Level<Paint> {
    let bot = built_in("greedy");
    let mut paint = start(10, 25, [&bot; 4]);
    let _ = Referee::seat([&bot; 4], &paint, 1, None).and_then(|mut referee| referee.play_out(&mut paint, drop));
    level::level(paint)
}

/// A person against the three built-in bots.
pub fn from_menu(host: &mut Host) -> Result<Leave, Failure> {
    let bots = ["human", "random", "greedy", "champion"].map(built_in);
    let paint = start(10, 100, bots.each_ref());
    let referee = Referee::seat(bots.each_ref(), &paint, crate::command::random_seed(), None)?;
    watch(host, Session::new([level::level(paint)], 0), referee, &bots, |_| Ok(()))
}
