//! The controller's dealings with the solver: par, hints and shown wins.

use std::time::Instant;

use super::{Audience, Controller};
use crate::engine::{Advice, Campaign, Gate, Help, Refused, Status, Verdict};
use crate::play::advisor::Request;
use crate::play::solver_task::{Finding, Pending, Question};
use crate::play::{Answer, Command, Effect, Playable, SolverTask};
use crate::scene::{Message, Playback, Tone};

/// Nobody asked for par, so it gets only this share of a budget.
const PAR_BUDGET_DIVISOR: u64 = 20;
/// Enough to see that a level which somebody wrote by mistake cannot be won.
const GLANCE: u64 = 100_000;

impl<G: Playable> Controller<G> {
    fn solve(&mut self, question: Question<G>, units: u64) -> Pending {
        let (task, pending) = SolverTask::new(question, units);
        self.effects.push(Effect::Solve(task));
        pending
    }

    /// Line mode only checks a level that would bar the way if it could not be won.
    pub(super) fn find_par(&mut self) {
        self.par = self.session().level().par;
        self.finding_par = None;
        let units = match (self.audience, self.game.setup.campaign) {
            (Audience::FullScreen, _) => G::DEFAULT_BUDGET / PAR_BUDGET_DIVISOR,
            (_, Campaign::List(Gate::Win)) => GLANCE,
            _ => return,
        };
        if self.par.is_none() {
            self.finding_par = Some(self.solve(Question::Par(self.session().level().start.clone()), units));
        }
    }

    pub(super) fn ask(&mut self, request: Request, now: Instant) {
        if self.game.is_lost_for_good() {
            return self.refuse(&Refused::Final);
        }
        if self.session().status() != Status::Won {
            self.note_help(if request == Request::Hint { Help::Hint } else { Help::ShownWin });
            self.save();
        }
        self.idle_due = None;
        let has_plan = self.advisor.plan().is_some() && self.session().status() == Status::Playing;
        let question = match self.audience {
            Audience::FullScreen if has_plan => return self.present(request, now),
            Audience::FullScreen if self.session().status() == Status::Won => return self.say("You have won already."),
            Audience::FullScreen | Audience::Lines => Question::Advice(self.session().history().clone()),
            Audience::Program => Question::Verdict(self.session().position().clone()),
        };
        self.say("Thinking… any key cancels.");
        let pending = self.solve(question, G::DEFAULT_BUDGET);
        self.advisor.think(request, pending);
    }

    pub(super) fn take_answer(&mut self, answer: Answer<G>, now: Instant) {
        match answer.into_finding() {
            None => {}
            Some(Finding::Par(verdict)) => {
                self.par = verdict.par();
                if verdict == Verdict::Impossible {
                    self.effects.push(Effect::Unwinnable);
                }
            }
            Some(Finding::Verdict(verdict)) => {
                self.advisor.stop();
                self.effects.push(Effect::Advise { message: Message::default(), verdict });
            }
            Some(Finding::Advice(advice)) => {
                if let Some(request) = self.advisor.stop_thinking() {
                    self.take_advice(request, advice, now);
                }
            }
        }
    }

    fn take_advice(&mut self, request: Request, advice: Advice<G::Action>, now: Instant) {
        let mut text = advice.sentence(G::describe);
        let verdict = advice.verdict.clone();
        let has_rescue = advice.rescue.is_some();
        if self.audience == Audience::FullScreen {
            if let Some(found) = advice.into_win().filter(|_| request == Request::ShowWin || !has_rescue) {
                if request == Request::ShowWin {
                    self.go_back_to(found.cursor);
                }
                self.advisor.adopt(found.win);
                return self.present(request, now);
            }
            if has_rescue {
                let [undo, show] = [Command::Undo, Command::ShowWin].map(|command| self.keymap.key(command));
                text = format!("{text} Undo with {undo}, or watch the win with {show}.");
            }
        }
        self.effects.push(Effect::Advise { message: Message { text, tone: Tone::Bad }, verdict });
    }

    fn go_back_to(&mut self, cursor: usize) {
        if cursor != self.session().history().cursor() {
            self.game.session.seek(cursor);
            self.save();
            self.effects.push(Effect::Show(Playback::Still));
        }
    }

    fn present(&mut self, request: Request, now: Instant) {
        self.advisor.present(request, now);
        let Some(plan) = self.advisor.plan() else { return };
        match request {
            Request::Hint => self.say(plan.sentence(G::describe)),
            Request::ShowWin => self.say("Showing a win. Any key takes over."),
        }
    }
}
