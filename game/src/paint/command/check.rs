//! `game paint check`: a short match against random bots, and advice from it.

use std::io::{self, Write};

use clap::Args;

use super::setup::{DEFAULT_ROUNDS, DEFAULT_SIZE, TimeoutOption, built_in, prepare_headless, starting_position};
use crate::engine::{Rules, Status};
use crate::failure::Failure;
use crate::paint::Paint;
use crate::paint::check::{MOST_FAULTS, advice};
use crate::paint::referee::{Bot, Referee, Report};
use crate::paint::rules::Step;
use crate::terminal::stop_requested;

/// The seat of the bot that is checked.
const RED: usize = 0;
const SEED: u64 = 1;

#[derive(Args)]
pub struct CheckOptions {
    bot: Bot,
    #[command(flatten)]
    timeout: TimeoutOption,
}

pub fn run(options: &CheckOptions) -> Result<(), Failure> {
    prepare_headless(std::slice::from_ref(&options.bot))?;
    let rival = built_in("random");
    let bots = [&options.bot, &rival, &rival, &rival];
    let mut paint = starting_position(DEFAULT_SIZE, DEFAULT_ROUNDS, bots);
    let mut referee = Referee::seat(bots, &paint, SEED, options.timeout.limit())?;
    let steps_off_board = play_trial(&mut referee, &mut paint)?;
    print_findings(&paint, &referee.reports[RED], steps_off_board)?;
    Ok(())
}

/// Plays until the match ends or red has too many faults. Returns how often red stepped off the board.
fn play_trial(referee: &mut Referee, paint: &mut Paint) -> Result<u32, Failure> {
    let mut steps_off_board = 0;
    referee.await_ready();
    while paint.status() == Status::Playing && referee.reports[RED].faults() < MOST_FAULTS {
        let step = referee.ask(paint);
        if let Some(signal) = stop_requested() {
            return Err(Failure::Signal(signal));
        }
        if paint.seat() == RED && leaves_board(paint, step) {
            steps_off_board += 1;
        }
        paint.play(step);
    }
    referee.dismiss(paint);
    Ok(steps_off_board)
}

fn leaves_board(paint: &Paint, step: Step) -> bool {
    let pawn = paint.pawns[paint.seat()];
    let x = pawn.x.wrapping_add_signed(step.dx);
    let y = pawn.y.wrapping_add_signed(step.dy);
    x >= paint.size || y >= paint.size
}

fn print_findings(end: &Paint, report: &Report, steps_off_board: u32) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    writeln!(
        stdout,
        "Your bot played as red to round {}. Score: {}. Faults: {}.",
        end.round(),
        end.scores[RED],
        report.faults()
    )?;
    let findings = advice(report, steps_off_board);
    for finding in &findings {
        writeln!(stdout, "- {finding}")?;
    }
    if !report.log.lines.is_empty() {
        writeln!(stdout, "Its log ends:")?;
        for line in &report.log.lines {
            writeln!(stdout, "    {line}")?;
        }
    }
    if findings.is_empty() {
        writeln!(stdout, "All is well: it is ready for a match.")?;
    }
    Ok(())
}
