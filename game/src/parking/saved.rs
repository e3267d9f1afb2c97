//! Saved games: three texts, in the format that players already have.

use super::rules::Slide;
use super::{Parking, level};
use crate::engine::{Command, Level, Move, Rules, Session, Status};
use crate::text::{Flaw, counted, numbered_lines, quoted};

pub const FILES: [&str; 3] = ["level.txt", "history.txt", "punctuation.txt"];
const HIGHEST_LEVEL: usize = 10_000;

/// After a win, it is the start of the next level that is saved.
pub fn write(session: &Session<Parking>) -> Result<[String; 3], String> {
    let mut session = session.clone();
    if session.history.status() == Status::Won {
        session.perform(Command::NextLevel).map_err(|_| "the game is finished, so there is nothing left to save")?;
    }
    let played = &session.history.moves()[..session.history.score()];
    let history = played.iter().filter_map(|played| {
        if let Move::Act(slide) = played { Some(format!("{}\n", slide.reversed())) } else { None }
    });
    let board = level::write(&format!("Level {}", session.number()), session.history.position());
    Ok([board, history.collect(), format!("{}\n{}\n", session.total(), session.history.score())])
}

/// The game, in its place in `campaign`. An error names the file at fault.
pub fn read(
    [board, history, scores]: &[String; 3],
    mut campaign: Vec<Level<Parking>>,
) -> Result<Session<Parking>, (&'static str, Flaw)> {
    let saved = Parking::read(board).map_err(|flaw| (FILES[0], flaw))?.swap_remove(0);
    let number = level_number(&saved.title).map_err(|flaw| (FILES[0], flaw))?;
    let (start, slides) = unwind(saved.start, history).map_err(|flaw| (FILES[1], flaw))?;
    let earlier_score = earlier_score(scores, slides.len()).map_err(|flaw| (FILES[2], flaw))?;
    let own = level::level(&format!("Level {number}"), start);
    campaign.resize(campaign.len().max(number), own.clone());
    if campaign[number - 1].start != own.start {
        campaign[number - 1] = own;
    }
    let mut session = Session::new(campaign, number - 1);
    session.finished.extend((earlier_score > 0).then_some(earlier_score));
    for slide in slides {
        session.perform(Command::Act(slide)).map_err(|refused| (FILES[1], Flaw::new(1, refused)))?;
    }
    Ok(session)
}

fn level_number(name: &str) -> Result<usize, Flaw> {
    let digits =
        name.split(|character: char| !character.is_ascii_digit()).find(|digits| !digits.is_empty()).unwrap_or("1");
    let number = digits.parse().ok().filter(|&number| number <= HIGHEST_LEVEL);
    number
        .map(|number: usize| number.max(1))
        .ok_or_else(|| Flaw::new(1, format!("the level's number is past the limit of {HIGHEST_LEVEL}")))
}

/// The level's start, and the slides that lead from it to `position`.
fn unwind(mut position: Parking, history: &str) -> Result<(Parking, Vec<Slide>), Flaw> {
    let mut slides = Vec::new();
    for (number, line) in
        numbered_lines(history).filter(|(_, line)| !line.is_empty()).collect::<Vec<_>>().into_iter().rev()
    {
        let back: Slide = line.parse().map_err(|why| Flaw::new(number, format!("{}: {why}", quoted(line))))?;
        let misfit = |why: &dyn std::fmt::Display| {
            Flaw::new(number, format!("{} does not fit the saved board: {why}", quoted(line)))
        };
        position = position.slid(back).map_err(|why| misfit(&why))?;
        if position.status() == Status::Won {
            return Err(misfit(&"the red car would have come from the exit"));
        }
        slides.push(back.reversed());
    }
    slides.reverse();
    Ok((position, slides))
}

fn earlier_score(scores: &str, slides: usize) -> Result<usize, Flaw> {
    let number = |(line, text): (usize, &str)| {
        text.trim()
            .parse::<u32>()
            .map(|score| (line, score as usize))
            .map_err(|_| Flaw::new(line, format!("{} is not a score", quoted(text))))
    };
    match numbered_lines(scores).filter(|(_, line)| !line.is_empty()).map(number).collect::<Result<Vec<_>, _>>()?[..] {
        [_, (line, level)] if level != slides => Err(Flaw::new(
            line,
            format!("the level score is {level}, but the history has {}", counted(slides, "slide")),
        )),
        [(line, total), (_, level)] => {
            total.checked_sub(level).ok_or_else(|| Flaw::new(line, "the total score is less than the level score"))
        }
        _ => Err(Flaw::new(1, "there must be two lines: the total score, then the level score")),
    }
}
