//! The list of a campaign's levels, with each one's par and the player's best.

use std::sync::Arc;

use super::Host;
use crate::engine::{Budget, Level, Puzzle, Session, solve};
use crate::failure::Failure;
use crate::scene::View;
use crate::store::{Best, Scores};
use crate::terminal::Leave;
use crate::terminal::draw::{self, Message};
use crate::terminal::menu::{Choice, Entry, Menu};
use crate::terminal::play::Manner;

impl Host<'_> {
    /// The level list, and the levels chosen from it, until the player leaves the list.
    pub fn campaign<G: View + Puzzle>(
        &mut self,
        levels: &Arc<[Level<G>]>,
        manner: &Manner<G>,
    ) -> Result<Leave, Failure> {
        let (mut last_played, levels) = (None, &with_pars(levels));
        loop {
            let (scores, message) = Scores::load()
                .map_or_else(|trouble| (Scores::default(), Some(Message::bad(trouble))), |scores| (scores, None));
            let bests: Vec<_> = levels.iter().map(|level| scores.best(level)).collect();
            let title = format!("{}: {} of {} completed", G::TITLE, bests.iter().flatten().count(), levels.len());
            let entries = (1..)
                .zip(levels.iter().zip(&bests))
                .map(|(number, (level, best))| entry(number, level, *best))
                .collect();
            let profile = self.profile;
            let mut menu = Menu::new(
                title,
                entries,
                Box::new(|index, buffer, area| {
                    draw::preview(buffer, area, &Session::new(levels.clone(), index), profile);
                }),
            );
            menu.selected = last_played.or(bests.iter().position(Option::is_none)).unwrap_or(0);
            menu.message = message;
            match self.console.run(&mut menu)? {
                Choice::Entry(index) => match self.play(Session::new(levels.clone(), index), manner.clone())? {
                    (Leave::Back, number) => last_played = Some(number - 1),
                    (Leave::Quit, _) => return Ok(Leave::Quit),
                },
                Choice::Back => return Ok(Leave::Back),
                Choice::Quit => return Ok(Leave::Quit),
            }
        }
    }
}

/// Finds as many missing pars as it can without a wait.
fn with_pars<G: Puzzle>(levels: &[Level<G>]) -> Arc<[Level<G>]> {
    const MOST_LEVELS: usize = 200;
    const FOR_ALL: u64 = 1_000_000;
    let is_small = |level: &Level<G>| levels.len() <= MOST_LEVELS && level.text.len() < 10_000;
    let par = |level: &Level<G>| {
        is_small(level).then(|| solve(&level.start, Budget::new(FOR_ALL / levels.len() as u64)).par())?
    };
    levels.iter().map(|level| Level { par: level.par.or_else(|| par(level)), ..level.clone() }).collect()
}

fn entry<G>(number: usize, level: &Level<G>, best: Option<&Best>) -> Entry {
    let par = level.par.or(best.and_then(|best| best.par));
    let mark = best.map_or(' ', |best| {
        if best.helped {
            '+'
        } else if Some(best.moves) == par {
            '★'
        } else {
            '✓'
        }
    });
    let column = |label, value: Option<usize>| {
        value.map_or(" ".repeat(4 + str::len(label)), |value| format!("{label} {value:<3}"))
    };
    let label = if level.title == format!("Level {number}") {
        level.title.clone()
    } else {
        format!("{number:>2} {}", level.title)
    };
    Entry {
        label,
        detail: format!("{} {} {mark}", column("par", par), column("best", best.map(|best| best.moves))),
        is_setting: false,
        about: match mark {
            '+' => "Your best had help from a hint or an undo.".into(),
            '★' => "Completed in par.".into(),
            _ => level.intro.clone(),
        },
    }
}
