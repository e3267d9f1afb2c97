//! The moves made on one level, and a cursor that walks them both ways.

use thiserror::Error;

use super::{Loss, Rules, Status};

/// Kept positions cost about this many bytes a move.
const BYTES_PER_MOVE: usize = 2048;
const WIDEST_CHECKPOINT_GAP: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move<A> {
    Act(A),
    /// Recorded, but not counted as a move.
    GiveUp,
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum Refused {
    #[error("{0}")]
    ByTheRules(String),
    #[error("the level is over")]
    Over,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("this loss is final")]
    Final,
    #[error("finish this level first")]
    Unfinished,
    #[error("there is no further level")]
    LastLevel,
}

#[derive(Clone)]
pub struct History<G: Rules> {
    /// Undone moves too, until a different one replaces them.
    moves: Vec<Move<G::Action>>,
    cursor: usize,
    position: G,
    /// The position after every `gap`th move, from the start.
    checkpoints: Vec<G>,
    gap: usize,
}

impl<G: Rules> History<G> {
    pub fn new(start: G) -> Self {
        let gap = (start.weight() / BYTES_PER_MOVE).clamp(1, WIDEST_CHECKPOINT_GAP);
        Self { moves: Vec::new(), cursor: 0, position: start.clone(), checkpoints: vec![start], gap }
    }

    pub fn position(&self) -> &G {
        &self.position
    }

    pub fn status(&self) -> Status {
        if self.gave_up() { Status::Lost(Loss::GaveUp) } else { self.position.status() }
    }

    pub fn moves(&self) -> &[Move<G::Action>] {
        &self.moves
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// The moves that count toward the score.
    pub fn score(&self) -> usize {
        self.cursor - usize::from(self.gave_up())
    }

    fn gave_up(&self) -> bool {
        self.moves[..self.cursor].last() == Some(&Move::GiveUp)
    }

    /// What an action would lead to, without playing it.
    pub fn preview(&self, action: &G::Action) -> Result<(G, Vec<G::Event>), Refused> {
        if self.status() != Status::Playing {
            return Err(Refused::Over);
        }
        self.position.apply(action).map_err(|refusal| Refused::ByTheRules(refusal.to_string()))
    }

    pub fn play(&mut self, played: Move<G::Action>) -> Result<Vec<G::Event>, Refused> {
        let events = self.advance(&played)?;
        if self.moves.get(self.cursor - 1) != Some(&played) {
            self.moves.truncate(self.cursor - 1);
            self.checkpoints.truncate((self.cursor - 1) / self.gap + 1);
            self.moves.push(played);
        }
        if self.cursor == self.checkpoints.len() * self.gap {
            self.checkpoints.push(self.position.clone());
        }
        Ok(events)
    }

    fn advance(&mut self, played: &Move<G::Action>) -> Result<Vec<G::Event>, Refused> {
        let events = match played {
            Move::Act(action) => {
                let (position, events) = self.preview(action)?;
                self.position = position;
                events
            }
            Move::GiveUp if self.status() == Status::Playing => Vec::new(),
            Move::GiveUp => return Err(Refused::Over),
        };
        self.cursor += 1;
        Ok(events)
    }

    pub fn undo(&mut self) -> Result<(), Refused> {
        self.seek(self.cursor.checked_sub(1).ok_or(Refused::NothingToUndo)?);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<Vec<G::Event>, Refused> {
        let next = self.moves.get(self.cursor).cloned().ok_or(Refused::NothingToRedo)?;
        self.advance(&next)
    }

    /// Goes to the position after `cursor` moves, or after the last one. Later moves stay, for redo.
    pub fn seek(&mut self, cursor: usize) {
        let checkpoint = cursor.min(self.moves.len()) / self.gap;
        self.position = self.checkpoints[checkpoint].clone();
        self.cursor = checkpoint * self.gap;
        while self.cursor < cursor && self.redo().is_ok() {}
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;
    use crate::engine::Level;
    use crate::text::Flaw;

    /// Remembers every digit played, and claims to be heavy enough for a checkpoint every third move.
    #[derive(Clone)]
    struct Digits(u64);

    impl Rules for Digits {
        const NAME: &'static str = "digits";
        type Action = u64;
        type Event = ();
        type Refusal = Infallible;

        fn read(_: &str) -> Result<Vec<Level<Self>>, Flaw> {
            Err(Flaw::new(1, "no files"))
        }

        fn apply(&self, digit: &u64) -> Result<(Self, Vec<()>), Infallible> {
            Ok((Self(self.0 * 10 + digit), Vec::new()))
        }

        fn status(&self) -> Status {
            Status::Playing
        }

        fn weight(&self) -> usize {
            3 * BYTES_PER_MOVE
        }
    }

    fn after(digits: impl IntoIterator<Item = u64>) -> History<Digits> {
        let mut history = History::new(Digits(0));
        for digit in digits {
            history.play(Move::Act(digit)).unwrap();
        }
        history
    }

    #[test]
    fn a_heavy_game_keeps_checkpoints_and_still_reaches_every_position() {
        let mut history = after(1..=7);
        assert_eq!(history.checkpoints.len(), 3);
        for expected in [123_456, 12_345, 1234, 123, 12, 1, 0] {
            history.undo().unwrap();
            assert_eq!(history.position().0, expected);
        }
        assert_eq!(history.undo(), Err(Refused::NothingToUndo));
    }

    #[test]
    fn a_different_move_replaces_the_undone_ones_and_their_checkpoints() {
        let mut history = after(1..=7);
        history.seek(2);
        history.play(Move::Act(9)).unwrap();
        assert_eq!(history.redo(), Err(Refused::NothingToRedo));
        history.play(Move::Act(8)).unwrap();
        history.undo().unwrap();
        assert_eq!(history.position().0, 129);
    }

    #[test]
    fn giving_up_ends_the_level_costs_no_move_and_can_be_undone() {
        let mut history = after([1]);
        history.play(Move::GiveUp).unwrap();
        assert_eq!((history.status(), history.score()), (Status::Lost(Loss::GaveUp), 1));
        assert_eq!(history.play(Move::Act(2)), Err(Refused::Over));
        history.undo().unwrap();
        assert_eq!((history.status(), history.score()), (Status::Playing, 1));
    }
}
