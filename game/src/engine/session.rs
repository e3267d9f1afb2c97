//! A campaign in progress: its levels, the scores of the finished ones and the history of the current one.

use std::sync::Arc;

use super::{History, Level, Move, Refused, Rules, Sequel, Status};

/// Everything that a player can do to a session, in either driver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command<A> {
    Act(A),
    GiveUp,
    Undo,
    Redo,
    Restart,
    NextLevel,
}

impl<A> Command<A> {
    /// The keys that all games share.
    pub fn from_key(key: char) -> Option<Self> {
        Some(match key {
            '9' => Self::GiveUp,
            'u' => Self::Undo,
            'y' => Self::Redo,
            'r' => Self::Restart,
            'n' => Self::NextLevel,
            _ => return None,
        })
    }
}

#[derive(Clone)]
pub struct Session<G: Rules> {
    pub(super) levels: Arc<[Level<G>]>,
    pub(super) current: usize,
    /// The scores of the levels won before this one.
    pub finished: Vec<usize>,
    pub history: History<G>,
    /// Whether a hint or an undo was used on this level.
    pub helped: bool,
}

impl<G: Rules> Session<G> {
    /// Starts on level `current`, from 0, which must exist.
    pub fn new(levels: impl Into<Arc<[Level<G>]>>, current: usize) -> Self {
        let levels = levels.into();
        let history = History::new(levels[current].start.clone());
        Self { levels, current, finished: Vec::new(), history, helped: false }
    }

    pub fn levels(&self) -> &Arc<[Level<G>]> {
        &self.levels
    }

    pub fn level(&self) -> &Level<G> {
        &self.levels[self.current]
    }

    /// The current level's number, from 1.
    pub fn number(&self) -> usize {
        self.current + 1
    }

    /// Returns the events that there are to show.
    pub fn perform(&mut self, command: Command<G::Action>) -> Result<Vec<G::Event>, Refused> {
        match command {
            Command::Undo | Command::Restart if self.is_final() => return Err(Refused::Final),
            Command::Act(action) => return self.history.play(Move::Act(action)),
            Command::GiveUp => return self.history.play(Move::GiveUp),
            Command::Redo => return self.history.redo().inspect(|_| self.helped = true),
            Command::Undo => {
                self.history.undo()?;
                self.helped = true;
            }
            Command::Restart => self.history.seek(0),
            Command::NextLevel => self.next_level()?,
        }
        Ok(Vec::new())
    }

    /// The score of the finished levels and the current one together.
    pub fn total(&self) -> usize {
        self.finished.iter().sum::<usize>() + self.history.score()
    }

    /// Whether the campaign goes on after this level.
    pub fn level_waits(&self) -> bool {
        self.number() < self.levels.len() || self.sequel().is_some_and(|sequel| sequel.is_earned)
    }

    /// Whether the game can make a fresh level at any time, outside any campaign.
    pub fn offers_sequel(&self) -> bool {
        self.sequel().is_some_and(|sequel| !sequel.is_earned)
    }

    fn sequel(&self) -> Option<Sequel<G>> {
        G::sequel(self.level(), self.history.status())
    }

    pub fn is_final(&self) -> bool {
        matches!(self.history.status(), Status::Lost(_)) && G::is_loss_final(self.level())
    }

    fn next_level(&mut self) -> Result<(), Refused> {
        match self.sequel() {
            Some(Sequel { is_earned: true, make }) => {
                self.levels = self.levels.iter().cloned().chain([make()]).collect()
            }
            Some(Sequel { make, .. }) => {
                *self = Self::new([make()], 0);
                return Ok(());
            }
            None => {}
        }
        if !self.level_waits() {
            return Err(Refused::LastLevel);
        }
        match self.history.status() {
            Status::Playing => return Err(Refused::Unfinished),
            Status::Won => self.finished.push(self.history.score()),
            Status::Lost(_) if G::MUST_WIN_TO_GO_ON => return Err(Refused::Unfinished),
            Status::Lost(_) => {}
        }
        let finished = std::mem::take(&mut self.finished);
        *self = Self { finished, ..Self::new(self.levels.clone(), self.current + 1) };
        Ok(())
    }
}
