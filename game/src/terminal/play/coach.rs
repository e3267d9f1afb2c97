//! The solver's part in a game: par, hints and "show me".

use std::time::{Duration, Instant};

use super::thought::Thought;
use crate::engine::{Advice, Command, History, Level, Puzzle, Solution, Status, Verdict, advise, solve};
use crate::scene::View;
use crate::terminal::Waker;
use crate::terminal::draw::{Message, Tone};

/// Nobody asked for par, so it gets only this share of a budget.
const PAR_BUDGET_DIVISOR: u64 = 20;
const DEMONSTRATION_PAUSE: Duration = Duration::from_millis(220);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Hint,
    Demonstration,
}

/// What the coach wants done.
pub enum News<A> {
    Say(Message),
    GoBackTo(usize),
    Play(A),
}

pub struct Coach<G: Puzzle> {
    waker: Waker,
    pub par: Option<usize>,
    assessing: Option<Thought<Verdict<G::Action>>>,
    advising: Option<Thought<Advice<G::Action>>>,
    request: Option<Request>,
    /// A win from the current position, kept while the player follows it so that hints never go round in circles.
    plan: Option<Solution<G::Action>>,
    next_demonstrated: Option<Instant>,
}

impl<G: Puzzle + View> Coach<G> {
    pub fn new(level: &Level<G>, waker: Waker) -> Self {
        let start = level.start.clone();
        let units = G::DEFAULT_BUDGET / PAR_BUDGET_DIVISOR;
        let assessing =
            level.par.is_none().then(|| Thought::start(units, waker.clone(), move |budget| solve(&start, budget)));
        Self { waker, par: level.par, assessing, advising: None, request: None, plan: None, next_demonstrated: None }
    }

    pub fn ask(&mut self, request: Request, history: &History<G>) -> Message {
        self.request = Some(request);
        if history.status() == Status::Playing
            && let Some(message) = self.present_plan()
        {
            return message;
        }
        self.plan = None;
        let history = history.clone();
        self.advising =
            Some(Thought::start(G::DEFAULT_BUDGET, self.waker.clone(), move |budget| advise(&history, &budget)));
        Message::plain("Thinking… any key cancels.")
    }

    fn present_plan(&mut self) -> Option<Message> {
        let plan = self.plan.as_ref()?;
        if self.request == Some(Request::Hint) {
            return Some(Message::plain(plan.sentence(G::describe)));
        }
        self.next_demonstrated = Some(Instant::now() + 2 * DEMONSTRATION_PAUSE);
        Some(Message::plain("Showing a win. Any key takes over."))
    }

    /// Stops thinking or showing, and returns whether there was anything to stop.
    pub fn interrupt(&mut self) -> bool {
        self.request = None;
        self.advising.take().is_some() | self.next_demonstrated.take().is_some()
    }

    pub fn is_showing(&self) -> bool {
        self.request == Some(Request::Demonstration)
    }

    pub fn is_busy(&self) -> bool {
        self.advising.is_some() || self.next_demonstrated.is_some()
    }

    /// To be told of every command that was carried out.
    pub fn follow(&mut self, command: &Command<G::Action>) {
        match (&mut self.plan, command) {
            (Some(plan), Command::Act(action)) if plan.moves.len() > 1 && plan.moves[0] == *action => {
                plan.moves.remove(0);
            }
            _ => (self.plan, self.next_demonstrated) = (None, None),
        }
    }

    pub fn hinted(&self) -> Option<&G::Action> {
        self.plan.as_ref().filter(|_| self.request == Some(Request::Hint))?.moves.first()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.next_demonstrated
    }

    pub fn news(&mut self) -> Vec<News<G::Action>> {
        let mut news = Vec::new();
        if let Some(verdict) = Thought::take(&mut self.assessing) {
            self.par = verdict.par();
            news.extend((verdict == Verdict::Impossible).then(|| News::Say(Message::bad("this level cannot be won"))));
        }
        if let Some(advice) = Thought::take(&mut self.advising) {
            let way_out = if advice.rescue.is_some() { " Undo with u, or watch the win with p." } else { "" };
            let sentence = advice.sentence(G::describe) + way_out;
            let wants_win = self.request == Some(Request::Demonstration) || advice.rescue.is_none();
            if let Some((cursor, win)) = advice.into_win().filter(|_| wants_win) {
                news.extend((self.request == Some(Request::Demonstration)).then_some(News::GoBackTo(cursor)));
                self.plan = Some(win);
            }
            news.push(News::Say(self.present_plan().unwrap_or(Message { text: sentence, tone: Tone::Bad })));
        }
        if self.next_demonstrated.is_some_and(|due| due <= Instant::now()) {
            let next = self.plan.as_ref().and_then(|plan| plan.moves.first().cloned());
            self.next_demonstrated = next.is_some().then(|| Instant::now() + DEMONSTRATION_PAUSE);
            news.extend(next.map(News::Play));
            if self.plan.as_ref().is_some_and(|plan| plan.moves.len() == 1) {
                news.push(News::Say(Message::default()));
            }
        }
        news
    }
}
