//! The list of a campaign's levels, with each one's par and the player's best.

use super::Host;
use crate::engine::{Budget, Level, Numbering, Puzzle, solve};
use crate::failure::Failure;
use crate::play::{Controller, Game, Playable};
use crate::scene::Message;
use crate::store::{Best, Saver, Scores};
use crate::terminal::draw;
use crate::terminal::menu::{Entry, Menu};
use crate::text::counted;

pub const MEDALS_EXPLAINED: &str = "✓ won  ★ won at par  ◆ won without help";

impl Host {
    /// The list, and the levels chosen from it, until the player leaves the list.
    pub fn play_from_list<G: Playable>(&mut self, game: Game<G>, saver: &mut Saver) -> Result<(), Failure> {
        self.browse(self.controller(game), None, saver)
    }

    /// The current level first, and then the list.
    pub fn play_then_list<G: Playable>(&mut self, game: Game<G>, saver: &mut Saver) -> Result<(), Failure> {
        let controller = self.play_level(self.controller(game), None, saver)?;
        let last_played = controller.session().number() - 1;
        self.browse(controller, Some(last_played), saver)
    }

    fn browse<G: Playable>(
        &mut self,
        mut controller: Controller<G>,
        mut last_played: Option<usize>,
        saver: &mut Saver,
    ) -> Result<(), Failure> {
        let levels = controller.session().levels().clone();
        let pars = quick_pars(&levels);
        while let Some(index) = self.choose_level(&levels, &pars, last_played)? {
            controller = self.play_level(controller, Some(index), saver)?;
            last_played = Some(controller.session().number() - 1);
        }
        saver.start_another();
        Ok(())
    }

    fn choose_level<G: Playable>(
        &mut self,
        levels: &[Level<G>],
        pars: &[Option<usize>],
        last_played: Option<usize>,
    ) -> Result<Option<usize>, Failure> {
        let (scores, message) = match self.data.scores() {
            Ok(scores) => (scores, None),
            Err(trouble) => (Scores::default(), Some(Message::bad(trouble))),
        };
        let bests: Vec<_> = levels.iter().map(|level| scores.of::<G>().best(&level.id())).collect();
        let title = title::<G>(&bests, pars);
        let numbering = Numbering::of(levels);
        let mut entries = Vec::new();
        for (index, level) in levels.iter().enumerate() {
            let mut entry = entry(index, numbering.number(index), level, pars[index], bests[index]);
            if !level.chapter.is_empty() && (index == 0 || levels[index - 1].chapter != level.chapter) {
                let chapter = (index..levels.len()).take_while(|&other| levels[other].chapter == level.chapter);
                let won = chapter.clone().filter(|&other| bests[other].is_some()).count();
                entry.heading = Some(format!("{}, {won} of {}", level.chapter, chapter.count()));
            }
            entries.push(entry);
        }
        let profile = self.profile();
        let mut menu = Menu::new(title, entries, |&index, buffer, area| {
            draw::preview_level(buffer, area, &levels[index], &profile)
        });
        let first_unwon = bests.iter().position(Option::is_none);
        menu.select(&last_played.or(first_unwon).unwrap_or(0));
        menu.message = message;
        Ok(self.show(&mut menu)?.map(|choice| choice.value))
    }
}

/// Finds as many missing pars as it can without a wait.
fn quick_pars<G: Puzzle>(levels: &[Level<G>]) -> Vec<Option<usize>> {
    const MOST_LEVELS: usize = 200;
    const LONGEST_TEXT: usize = 10_000;
    const BUDGET_FOR_ALL: u64 = 1_000_000;
    let par = |level: &Level<G>| {
        if level.par.is_some() || levels.len() > MOST_LEVELS || level.text.len() >= LONGEST_TEXT {
            return level.par;
        }
        solve(&level.start, Budget::new(BUDGET_FOR_ALL / levels.len() as u64)).par()
    };
    levels.iter().map(par).collect()
}

fn title<G: Playable>(bests: &[Option<&Best>], pars: &[Option<usize>]) -> String {
    let medals = bests.iter().zip(pars).filter_map(|(best, &par)| Some((*best)?.medals(par))).flatten();
    let medals = counted(medals.filter(|&is_won| is_won).count(), "medal");
    format!("{}: {} of {} completed, {medals}", G::ABOUT.title, bests.iter().flatten().count(), bests.len())
}

pub fn medal_marks(medals: [bool; 3]) -> String {
    medals.into_iter().zip(['✓', '★', '◆']).map(|(is_won, mark)| if is_won { mark } else { '·' }).collect()
}

fn entry<G>(index: usize, number: usize, level: &Level<G>, par: Option<usize>, best: Option<&Best>) -> Entry<usize> {
    let par = par.or(best.and_then(|best| best.par));
    let about = if best.is_some() { MEDALS_EXPLAINED } else { &level.intro };
    let medals = medal_marks(best.map(|best| best.medals(par)).unwrap_or_default());
    let detail = format!("{} {} {medals}", column("par", par), column("best", best.map(|best| best.moves)));
    Entry::new(index, &label(number, &level.title), about).with_detail(detail)
}

/// The number is not said twice.
fn label(number: usize, title: &str) -> String {
    if title == format!("Level {number}") { title.to_owned() } else { format!("{number:>2} {title}") }
}

fn column(label: &str, value: Option<usize>) -> String {
    match value {
        Some(value) => format!("{label} {value:<3}"),
        None => " ".repeat(label.len() + 4),
    }
}
