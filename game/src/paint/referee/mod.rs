//! The referee: it asks each seat for its step, and no bot can stall, crash or flood it.

#[cfg_attr(not(unix), path = "no_process.rs")]
mod process;
mod report;

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use process::Orphanage;
use process::Process;
pub use report::{Log, Report};

use super::Paint;
use super::bots::{BUILT_IN, Strategy};
use super::protocol::{self, Heard};
use super::rules::Step;
use crate::engine::{Random, Rules, Status, random_stream};
use crate::failure::Failure;
use crate::terminal::stop_requested;
use crate::text::quoted;

const TIME_TO_START: Duration = Duration::from_secs(10);
const TIME_TO_END: Duration = Duration::from_millis(100);

#[derive(Clone, Debug)]
pub enum Brain {
    Human,
    BuiltIn(Strategy),
    /// Never given to a shell.
    Command(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Bot {
    pub name: String,
    pub brain: Brain,
}

impl FromStr for Bot {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let brain = match BUILT_IN.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            Some(&(_, strategy)) => Brain::BuiltIn(strategy),
            None if text.eq_ignore_ascii_case("human") => Brain::Human,
            None => Brain::Command(
                shlex::split(text)
                    .filter(|words| !words.is_empty())
                    .ok_or("the command is empty or has an open quote")?,
            ),
        };
        Ok(Self { name: text.to_owned(), brain })
    }
}

/// How long to wait for a bot.
#[derive(Clone, Default)]
pub struct Wait {
    /// `None` waits for ever.
    deadline: Option<Instant>,
    called_off: Arc<AtomicBool>,
}

impl Wait {
    /// Ends every wait of the referee that this came from.
    pub fn call_off(&self) {
        self.called_off.store(true, Ordering::Relaxed);
    }

    fn is_called_off(&self) -> bool {
        self.called_off.load(Ordering::Relaxed)
    }

    fn is_over(&self) -> bool {
        self.is_called_off()
            || stop_requested().is_some()
            || self.deadline.is_some_and(|deadline| deadline <= Instant::now())
    }
}

enum Silence {
    Timeout,
    Gone,
}

enum Seat {
    Human,
    BuiltIn(Strategy, Box<Random>),
    Outside(Box<Process>),
    Crashed,
}

pub struct Referee {
    seats: Vec<Seat>,
    pub reports: [Report; 4],
    timeout: Option<Duration>,
    pub wait: Wait,
}

impl Referee {
    /// Starts the bots, without waiting for them.
    pub fn seat(bots: [&Bot; 4], paint: &Paint, seed: u64, timeout: Option<Duration>) -> Result<Self, Failure> {
        let seat = |(seat, bot): (usize, &Bot)| match &bot.brain {
            Brain::Human => Ok(Seat::Human),
            Brain::BuiltIn(strategy) => Ok(Seat::BuiltIn(*strategy, Box::new(random_stream(seed, seat as u64)))),
            Brain::Command(words) => {
                let cannot = |error| {
                    format!(
                        "cannot start the bot {}: {error}; a bot is human, random, greedy, champion, or a whole command in quotes such as 'python3 bot.py'",
                        quoted(&words[0])
                    )
                };
                let mut process = Process::start(words).map_err(|error| Failure::Input(cannot(error)))?;
                process.send(protocol::start(paint, seat, seed));
                Ok(Seat::Outside(Box::new(process)))
            }
        };
        let seats = bots.into_iter().enumerate().map(seat).collect::<Result<_, Failure>>()?;
        Ok(Self { seats, reports: Default::default(), timeout, wait: Wait::default() })
    }

    fn allow(&mut self, time: Option<Duration>) {
        self.wait.deadline = time.and_then(|time| Instant::now().checked_add(time));
    }

    pub fn await_ready(&mut self) {
        self.allow(self.timeout.map(|timeout| timeout.max(TIME_TO_START)));
        for seat in 0..4 {
            if self.wait.is_over() {
                self.allow(Some(TIME_TO_END));
            }
            let is_late = matches!(self.seats[seat], Seat::Outside(_))
                && self.listen(seat, 0, |heard| *heard == Heard::Ready).is_none();
            self.reports[seat].missed_ready += u32::from(is_late && matches!(self.seats[seat], Seat::Outside(_)));
        }
    }

    /// Skips and logs lines until one is `awaited`.
    fn listen(&mut self, seat: usize, round: u32, awaited: fn(&Heard) -> bool) -> Option<Heard> {
        /// A bot that keeps talking is cut off at the first of these lines past its time.
        const LINES_PER_GLANCE: u32 = 256;
        let (Seat::Outside(process), report) = (&mut self.seats[seat], &mut self.reports[seat]) else { return None };
        for lines in 1_u64.. {
            match process.receive(&self.wait, &mut report.log).map(|line| (protocol::hear(&line, round), line)) {
                Ok((Heard::Malformed, line)) if round > 0 => {
                    report.log.add(&format!("(malformed answer) {line}"));
                    return Some(Heard::Malformed);
                }
                Ok((heard, _)) if awaited(&heard) => return Some(heard),
                Ok((Heard::Late, _)) if report.late_answers < report.timeouts => report.late_answers += 1,
                Ok((_, line)) => {
                    report.stray_lines = report.stray_lines.saturating_add(1);
                    report.log.add(&line);
                }
                Err(Silence::Timeout) => break,
                Err(Silence::Gone) => {
                    process.read_last_words(&mut report.log);
                    self.seats[seat] = Seat::Crashed;
                    break;
                }
            }
            if lines % u64::from(LINES_PER_GLANCE) == 0 && self.wait.is_over() {
                break;
            }
        }
        None
    }

    /// A fault counts as staying. So does a person's turn, which is not the referee's to play.
    pub fn ask(&mut self, paint: &Paint) -> Step {
        let seat = paint.seat();
        match &mut self.seats[seat] {
            Seat::Human => return Step::STAY,
            Seat::BuiltIn(strategy, random) => return strategy(paint, random),
            Seat::Outside(process) => process.send(protocol::turn(paint)),
            Seat::Crashed => {}
        }
        self.allow(self.timeout);
        match (self.listen(seat, paint.round(), |heard| matches!(heard, Heard::Answer(_))), &self.seats[seat]) {
            (Some(Heard::Answer(step)), _) => return step,
            (Some(_), _) => self.reports[seat].malformed += 1,
            (None, Seat::Crashed) => self.reports[seat].absences += 1,
            (None, _) => self.reports[seat].timeouts += 1,
        }
        Step::STAY
    }

    /// Gives the bots the scores and a moment to finish, then ends their processes.
    pub fn dismiss(&mut self, paint: &Paint) {
        for seat in &mut self.seats {
            if let Seat::Outside(process) = seat {
                process.send(protocol::end(paint));
                process.close_input();
            }
        }
        self.allow(Some(TIME_TO_END));
        for seat in 0..4 {
            self.listen(seat, paint.rounds + 1, |_| false);
        }
        self.seats.fill_with(|| Seat::Crashed);
    }

    /// Plays to the end at full speed, and tells `played` of each step.
    pub fn play_out(&mut self, paint: &mut Paint, mut played: impl FnMut(Step)) -> Result<(), Failure> {
        self.await_ready();
        while paint.status() == Status::Playing {
            let step = self.ask(paint);
            stop_requested().map_or(Ok(()), |signal| Err(Failure::Signal(signal)))?;
            paint.play(step);
            played(step);
        }
        self.dismiss(paint);
        Ok(())
    }
}
