//! What the controller tells the scores and the record.

use super::Controller;
use crate::engine::{Help, Scored};
use crate::play::{Effect, Playable};
use crate::store::{Progress, Save, ScoreEvent, ScoreEventKind, Win};

/// The controller's copy of the scores is never stored, so the age of help does not matter in it.
const ANY_TIME: u64 = 0;

impl<G: Playable> Controller<G> {
    /// A win that the solver showed is not the player's: it is marked as counted, and never is.
    pub(super) fn score(&mut self) {
        let Some(scored) = self.session().attempt().unscored_ending() else { return };
        self.game.session.mark_scored(scored);
        if self.advisor.is_showing() {
            return;
        }
        let win = Win { moves: self.session().score(), par: self.par, helped: self.session().attempt().is_helped() };
        self.report(if scored == Scored::AsWin { ScoreEventKind::Won(win) } else { ScoreEventKind::Lost });
    }

    pub(super) fn report(&mut self, kind: ScoreEventKind) {
        let event = ScoreEvent::on(self.session(), self.game.setup.campaign, kind);
        self.scores.add(event.clone(), ANY_TIME);
        self.effects.push(Effect::Score(event));
    }

    /// The scores hear of it once for each visit to a level.
    pub(super) fn note_help(&mut self, help: Help) {
        self.game.session.note_help(help);
        if !self.has_reported_help {
            self.has_reported_help = true;
            self.report(ScoreEventKind::Helped);
        }
    }

    pub(super) fn save(&mut self) {
        let progress = if self.session().is_untouched() {
            Progress::Untouched
        } else if self.game.is_over() && !self.session().has_level_put_aside() {
            Progress::Finished
        } else {
            Progress::Waiting
        };
        self.save_as(progress);
    }

    pub(super) fn save_as(&mut self, progress: Progress) {
        self.effects.push(Effect::Save(Save { changes: self.game.take_changes(), progress }));
    }
}
