//! Line mode: keys from standard input, and a board or a JSON object after each.

mod printer;
mod words;

use std::io;

pub use printer::Printer;
use words::Words;

use super::Console;
use super::play::Manner;
use crate::engine::{Budget, Command, Puzzle, Refused, Session, Status, Verdict, advise, solve};
use crate::failure::{Failure, warn};
use crate::profile::Profile;
use crate::scene::{View, outcome};
use crate::store::Save;
use crate::text::quoted;

pub struct Lines<'a, G: View + Puzzle> {
    manner: Manner<G>,
    pub session: Session<G>,
    printer: Printer<'a>,
    words: Words,
    /// Development mode: announced events wait for `8`.
    confirms: bool,
}

#[derive(PartialEq, Eq)]
enum Flow {
    GoOn,
    Quit,
}

/// What the player said to an announced event.
enum Answer {
    Confirm,
    GiveUp,
    Quit,
}

impl<'a, G: View + Puzzle> Lines<'a, G> {
    pub fn new(session: Session<G>, profile: &'a Profile, json: bool, manner: Manner<G>) -> Result<Self, Failure> {
        let confirms = profile.development && G::HAS_DEVELOPMENT_MODE && !json;
        let (words, newline) = if confirms && super::is_interactive() {
            (Words::Presses(Console::inline()?), "\r\n")
        } else if G::READS_LINES {
            (Words::Lines(io::stdin()), "\n")
        } else {
            (Words::Characters(io::stdin()), "\n")
        };
        let words = match &manner.idle_action {
            Some(action) => words.or_when_idle(action.to_string()),
            None => words,
        };
        Ok(Self { manner, session, printer: Printer { profile, json, newline }, words, confirms })
    }

    pub fn run(&mut self) -> Result<(), Failure> {
        self.warn_if_impossible();
        self.printer.say(&self.key_list())?;
        self.printer.state(&self.session)?;
        while self.session.history.status() == Status::Playing || self.session.level_waits() {
            match self.words.next()? {
                Some(word) if self.obey(&word)? == Flow::GoOn => {}
                _ => break,
            }
        }
        Ok(G::epilogue(&self.session)
            .into_iter()
            .chain([outcome(&self.session)])
            .try_for_each(|line| self.printer.say(&line))?)
    }

    fn key_list(&self) -> String {
        let confirm = if self.confirms { "8 confirm, " } else { "" };
        format!("{}. Keys: {}, {confirm}u undo, y redo, r restart, h hint, 9 give up, q quit.", G::TITLE, G::LINE_KEYS)
    }

    fn obey(&mut self, word: &str) -> Result<Flow, Failure> {
        let command = match word.parse().ok().and_then(Command::from_key) {
            _ if word == "q" => return Ok(Flow::Quit),
            _ if word == "h" => return Ok(self.hint().map(|()| Flow::GoOn)?),
            _ if word == "v" && Manner::<G>::has_save_key() => return Ok(self.export().map(|()| Flow::GoOn)?),
            _ if word == "8" => Err("no enemy is waiting for 8".to_owned()),
            Some(Command::NextLevel) if !self.session.level_waits() => Err(Refused::LastLevel.to_string()),
            Some(command) => Ok(command),
            None => word.parse().map(Command::Act).map_err(|why| format!("{} means nothing here: {why}", quoted(word))),
        };
        match command {
            Ok(Command::Act(action)) if self.confirms => return self.act_step_by_step(action),
            Ok(command) => {
                let done = self.perform(command);
                self.report(done)?;
            }
            Err(why) => self.printer.refuse(&why)?,
        }
        Ok(Flow::GoOn)
    }

    fn perform(&mut self, command: Command<G::Action>) -> Result<Vec<G::Event>, Refused> {
        let changes_level = command == Command::NextLevel;
        let done = self.session.perform(command);
        if matches!(done, Err(Refused::ByTheRules(_))) || (done.is_ok() && self.session.history.status() == Status::Won)
        {
            self.manner.ring();
        }
        let events = done?;
        if changes_level {
            self.warn_if_impossible();
        }
        if self.manner.saver.is_active()
            && let Err(trouble) = self.manner.saver.write(Save::of(&self.session))
        {
            warn(trouble);
        }
        Ok(events)
    }

    fn export(&self) -> io::Result<()> {
        let place = match self.manner.export(&self.session) {
            Ok(place) => place,
            Err(why) => return self.printer.refuse(&why),
        };
        let mut state = printer::state_object(&self.session);
        state["saved"] = place.as_str().into();
        self.printer.answer(&state, &format!("Saved to {place}"))
    }

    /// A glance is enough for the levels that people write by mistake.
    fn warn_if_impossible(&self) {
        const GLANCE: u64 = 100_000;
        let level = self.session.level();
        if G::MUST_WIN_TO_GO_ON
            && level.par.is_none()
            && solve(&level.start, Budget::new(GLANCE)) == Verdict::Impossible
        {
            warn(format_args!("level {} is impossible: it cannot be won", self.session.number()));
        }
    }

    fn hint(&mut self) -> io::Result<()> {
        self.session.helped = true;
        let (history, budget) = (&self.session.history, Budget::new(G::DEFAULT_BUDGET));
        if self.printer.json {
            return self.printer.answer(&solve(history.position(), budget).to_json(), "");
        }
        self.printer.say(&advise(history, &budget).sentence(G::describe))
    }

    fn report(&self, done: Result<Vec<G::Event>, Refused>) -> io::Result<()> {
        let events = match done {
            Ok(events) => events,
            Err(refused) => return self.printer.refuse(&refused.to_string()),
        };
        self.printer.state(&self.session)?;
        G::narrate(&events).map_or(Ok(()), |line| self.printer.say(&line))?;
        self.invite_to_next_level()
    }

    fn invite_to_next_level(&self) -> io::Result<()> {
        if self.session.history.status() == Status::Playing || !self.session.level_waits() {
            return Ok(());
        }
        self.printer.say(&format!("Level {}: {} Press n for the next.", self.session.number(), outcome(&self.session)))
    }

    /// A round that is left half way still counts, unless it would have ended the game unseen.
    fn act_step_by_step(&mut self, action: G::Action) -> Result<Flow, Failure> {
        let (end, events) = match self.session.history.preview(&action) {
            Ok(preview) => preview,
            Err(refused) => return Ok(self.report(Err(refused)).map(|()| Flow::GoOn)?),
        };
        let answer = self.confirm_each(&end, &events)?;
        if matches!(answer, Answer::Confirm) || end.status() == Status::Playing {
            self.perform(Command::Act(action)).map_err(Failure::input)?;
        }
        match answer {
            Answer::Confirm => Ok(self.invite_to_next_level().map(|()| Flow::GoOn)?),
            Answer::GiveUp => self.obey("9"),
            Answer::Quit => Ok(Flow::Quit),
        }
    }

    fn confirm_each(&mut self, end: &G, events: &[G::Event]) -> Result<Answer, Failure> {
        let moves = self.session.history.score() + 1;
        for (done, event) in events.iter().enumerate() {
            let before = end.before(&events[done..]);
            self.printer.board(&self.session, before.as_ref().unwrap_or(end), moves, Some(event))?;
            let Some(announcement) = G::announce(event) else { continue };
            self.printer.say(&format!("{announcement} Press 8 to confirm."))?;
            loop {
                match self.words.next()?.as_deref() {
                    Some("8") => break,
                    Some("9") => return Ok(Answer::GiveUp),
                    Some("q") | None => return Ok(Answer::Quit),
                    Some(_) => self.printer.refuse("an enemy is waiting; 8 confirms, 9 gives up and q quits")?,
                }
            }
        }
        self.printer.board(&self.session, end, moves, None)?;
        Ok(Answer::Confirm)
    }
}
