//! A match on the screen. The referee works on a thread of its own, so a slow bot never delays a key.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use ratatui::buffer::Buffer;

use super::Paint;
use super::referee::{Referee, Report, Wait};
use super::rules::{COLOURS, Step};
use crate::engine::{Command, Rules, Session, Status};
use crate::profile::Profile;
use crate::scene::{Fact, Key, Reaction, Setting, View, outcome};
use crate::terminal::draw::{Dialog, Dressing, Help, Message, Stage, Tone};
use crate::terminal::pace::Pace;
use crate::terminal::{Input, Leave, Screen, Waker};

const LOG_LINES_SHOWN: usize = 12;

/// Dropping it ends the bots.
struct Bench {
    positions: Option<Sender<Paint>>,
    answers: Receiver<(Step, [Report; 4])>,
    wait: Wait,
    thread: Option<JoinHandle<()>>,
}

impl Bench {
    fn start(mut referee: Referee, waker: Waker) -> Self {
        let ((positions, inbox), (outbox, answers)) = (mpsc::channel::<Paint>(), mpsc::channel());
        let wait = referee.wait.clone();
        let thread = thread::spawn(move || {
            referee.await_ready();
            for paint in inbox {
                if paint.status() != Status::Playing {
                    return referee.dismiss(&paint);
                }
                let _ = outbox.send((referee.ask(&paint), referee.reports.clone()));
                waker.wake();
            }
        });
        Self { positions: Some(positions), answers, wait, thread: Some(thread) }
    }

    fn show(&self, paint: &Paint) {
        let _ = self.positions.as_ref().map(|positions| positions.send(paint.clone()));
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        self.positions = None;
        self.wait.call_off();
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

pub struct Match<'a> {
    pub session: Session<Paint>,
    profile: &'a Profile,
    humans: [bool; 4],
    bench: Bench,
    is_asking: bool,
    /// A person's move that was made while the bots were still at theirs.
    early_key: Option<Key>,
    reports: [Report; 4],
    message: Message,
    pace: Pace,
    stage: Stage,
    help: Help,
}

impl<'a> Match<'a> {
    pub fn new(
        session: Session<Paint>,
        referee: Referee,
        humans: [bool; 4],
        profile: &'a Profile,
        waker: Waker,
    ) -> Self {
        let pace = Pace::new(if humans.contains(&true) { 60 } else { Paint::REPLAY_SPEED });
        let (is_asking, early_key, reports, message, stage, help) = Default::default();
        Self {
            session,
            profile,
            humans,
            bench: Bench::start(referee, waker),
            is_asking,
            early_key,
            reports,
            message,
            pace,
            stage,
            help,
        }
    }

    fn paint(&self) -> &Paint {
        self.session.history.position()
    }

    /// `Some(true)` on a person's turn, and `None` once the match is over.
    fn turn(&self) -> Option<bool> {
        (self.paint().status() == Status::Playing).then(|| self.humans[self.paint().seat()])
    }

    fn can_ask(&self) -> bool {
        self.turn() == Some(false) && !self.is_asking && !self.help.is_open()
    }

    fn ask(&mut self) {
        if self.can_ask() {
            self.bench.show(self.paint());
            self.is_asking = true;
        }
    }

    fn play(&mut self, step: Step) {
        let _ = self.session.perform(Command::Act(step));
        match self.turn() {
            None => self.bench.show(self.paint()),
            Some(true) => self.early_key.take().into_iter().for_each(|key| self.press(key)),
            Some(false) => {}
        }
    }

    fn tick(&mut self) {
        if let Ok((step, reports)) = self.bench.answers.try_recv() {
            let seat = self.paint().seat();
            if let Some(line) =
                reports[seat].log.lines.back().filter(|_| reports[seat].log.lines != self.reports[seat].log.lines)
            {
                self.message = Message::plain(format!("{}: {line:.66}", COLOURS[seat]));
            }
            (self.reports, self.is_asking) = (reports, false);
            self.play(step);
        }
        if self.can_ask() && self.pace.take_step() {
            self.ask();
        }
    }

    fn press(&mut self, key: Key) {
        match (self.paint().react(&mut (), key), self.turn(), key) {
            (Reaction::Act(step), Some(true), _) => {
                self.message = Message::default();
                self.play(step);
            }
            (Reaction::Refused(why), Some(true), _) => self.message = Message::bad(why),
            (Reaction::Act(_) | Reaction::Refused(_), ..) => self.early_key = Some(key),
            (.., Key::Enter) => {
                self.pace.pause();
                self.ask();
            }
            (.., Key::Tab) => self.help = Help::new("Logs", (0..4).map(|seat| self.log(seat))),
            (.., Key::Char('?')) => self.help = Help::new(Paint::TITLE, Paint::HELP),
            (.., Key::Char('z')) => self.stage.zoomed_out ^= true,
            _ => self.pace.handle(key),
        }
    }

    fn log(&self, seat: usize) -> String {
        let Report { timeouts, malformed, absences, log, .. } = &self.reports[seat];
        let head = format!(
            "{} ({}): {timeouts} late, {malformed} malformed, {absences} after a crash",
            COLOURS[seat],
            self.paint().names[seat]
        );
        let lines = log.lines.iter().skip(log.lines.len().saturating_sub(LOG_LINES_SHOWN));
        lines.fold(head, |text, line| text + "\n  " + line)
    }

    fn dressing(&self) -> Dressing {
        let mut keys =
            if self.turn().is_some() { [&self.pace.keys()[..], &[("Enter", "Step")]].concat() } else { Vec::new() };
        keys.extend([("Tab", "Logs"), ("m", "Menu"), ("?", "Rules"), ("q", "Quit")]);
        let faults = self
            .reports
            .iter()
            .zip(["R", "G", "B", "Y"])
            .map(|(report, letter)| format!("{letter} {}", report.faults()));
        let message = match self.turn() {
            Some(true) if self.message.tone != Tone::Bad => Message::plain(format!(
                "Your move, {}: arrows or wasd, diagonals i↖ o↗ k↙ l↘, or . to stay",
                COLOURS[self.paint().seat()]
            )),
            Some(false) if self.is_asking && self.paint().turns < 4 && self.message.text.is_empty() => {
                Message::plain("Waiting for the bots…")
            }
            _ => self.message.clone(),
        };
        let heading = if self.paint().leaders().len() > 1 {
            "A tie!".into()
        } else {
            format!("{} wins!", COLOURS[self.paint().leaders()[0]].to_uppercase())
        };
        Dressing {
            title: Paint::TITLE.into(),
            facts: vec![self.pace.fact(), Fact::value("Faults", faults.collect::<Vec<_>>().join("  "))],
            message,
            keys,
            dialog: self.turn().is_none().then(|| Dialog {
                heading,
                tone: Tone::Good,
                lines: vec![outcome(&self.session)],
                keys: Vec::new(),
            }),
            has_buttons: false,
        }
    }
}

impl Screen for Match<'_> {
    type Outcome = Leave;

    fn draw(&mut self, buffer: &mut Buffer) {
        let (dressing, setting) = (self.dressing(), Setting::new(self.profile, &self.session));
        let mut scene = self.session.history.position().scene(&setting);
        scene.focus = self.paint().pawns[self.humans.iter().position(|&is_human| is_human).unwrap_or(0)];
        self.stage.draw(buffer, &scene, &dressing);
        self.help.draw(buffer);
    }

    fn handle(&mut self, input: Input) -> Option<Leave> {
        match self.help.filter(input)? {
            Input::Key(key) if let Some(leave) = Leave::by(key) => return Some(leave),
            Input::Key(key) => self.press(key),
            _ => self.tick(),
        }
        None
    }

    fn deadline(&self) -> Option<Instant> {
        self.pace.deadline().filter(|_| self.can_ask())
    }
}
