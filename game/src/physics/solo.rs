//! A private world, steered from the keyboard. A key chooses the command that is then given on every tick.

use std::time::Instant;

use chase_logic::Direction;
use ratatui::buffer::Buffer;

use super::live::RULES;
use super::view::{Frame, Racer, Theatre};
use super::world::{Command, Object, Player, TICK, Touch, World};
use crate::profile::Profile;
use crate::scene::Key;
use crate::terminal::draw::{Help, Message, Tone};
use crate::terminal::{Input, Leave, Screen};

const STEERING: &str = "Up or w follows the token that you need. Down or s evades the nearest danger, once you are \
    warned of one. 1 to 5 follow that token, and a full stop coasts. A command repeats until you choose another.";
const INVITATION: &str = "Press ↑ to follow token 1. When you are warned, press ↓ to evade.";
const TICKS_PER_FRAME: u32 = 2;

#[derive(Clone, Copy)]
enum Helm {
    Follow,
    FollowToken(usize),
    Evade,
    Coast,
}

pub struct Solo<'a> {
    theatre: Theatre<'a>,
    frame: Frame,
    helm: Helm,
    /// `None` while paused.
    due: Option<Instant>,
    is_over: bool,
    /// Whether each finished run was won.
    pub endings: Vec<bool>,
    news: Message,
    help: Help,
}

impl<'a> Solo<'a> {
    pub fn new(world: World, seed: u64, profile: &'a Profile) -> Self {
        let frame = Frame {
            world: world.clone(),
            racers: vec![Racer { number: 1, label: "You".into(), player: Player::NEW, ticks: 0 }],
        };
        let mut theatre = Theatre::new(world, format!("Physics, seed {seed}"), profile);
        theatre.show(frame.clone());
        Self {
            theatre,
            frame,
            helm: Helm::Coast,
            due: None,
            is_over: false,
            endings: Vec::new(),
            news: Message::plain(INVITATION),
            help: Help::default(),
        }
    }

    fn tick(&mut self) {
        let (world, you) = (&mut self.frame.world, &mut self.frame.racers[0]);
        let command = match self.helm {
            Helm::Follow => Some(Command::Follow(Object::Token(you.player.token))),
            Helm::FollowToken(token) => Some(Command::Follow(Object::Token(token))),
            Helm::Evade => world.danger(&you.player).map(Command::Evade),
            Helm::Coast => None,
        };
        command.into_iter().for_each(|command| world.steer(&mut you.player, command));
        world.tick();
        you.ticks += 1;
        let Some(touch) = world.advance(&mut you.player) else { return };
        if matches!((touch, self.helm), (Touch::Token(taken), Helm::FollowToken(followed)) if taken == followed) {
            self.helm = Helm::Follow;
        }
        self.is_over = matches!(touch, Touch::Mine | Touch::Won);
        you.player.token += usize::from(touch == Touch::Won);
        self.endings.extend(self.is_over.then_some(touch == Touch::Won));
        let again = if self.is_over { " Press r to fly again." } else { "" };
        let text = format!("You {}.{again}", self.theatre.celebrate(1, "You", touch, you.ticks));
        self.news =
            Message { text, tone: if matches!(touch, Touch::Token(_) | Touch::Won) { Tone::Good } else { Tone::Bad } };
    }

    fn show_next_frame(&mut self) {
        for _ in 0..TICKS_PER_FRAME {
            if !self.is_over {
                self.tick();
            }
        }
        self.theatre.show(self.frame.clone());
        self.due = self
            .due
            .filter(|_| !self.is_over || self.theatre.is_flashing())
            .map(|due| (due + TICK * TICKS_PER_FRAME).max(Instant::now()));
    }

    fn press(&mut self, key: Key) {
        self.helm = match (key, key.direction()) {
            (Key::Char('r'), _) => {
                (self.frame.racers[0].player, self.frame.racers[0].ticks) = (Player::NEW, 0);
                (self.is_over, self.due, self.helm, self.news) = (false, None, Helm::Coast, Message::plain(INVITATION));
                return self.theatre.show(self.frame.clone());
            }
            (Key::Char('?'), _) => {
                return (self.help, self.due) = (Help::new("Physics", [RULES, STEERING]), None);
            }
            _ if self.is_over => return,
            (Key::Char(' '), _) => return self.due = self.due.is_none().then(Instant::now),
            (Key::Char('f'), _) | (_, Some(Direction::Up)) => Helm::Follow,
            (Key::Char('e'), _) | (_, Some(Direction::Down)) => Helm::Evade,
            (Key::Char(digit @ '1'..='5'), _) => Helm::FollowToken(digit as usize - '1' as usize),
            (Key::Char('.'), _) => Helm::Coast,
            _ => return,
        };
        self.news = Message::default();
        self.due.get_or_insert_with(Instant::now);
    }

    fn message(&self) -> Message {
        let you = &self.frame.racers[0];
        let doing = match self.helm {
            _ if self.due.is_none() => "Paused".into(),
            Helm::Follow => format!("Following token {}", you.player.token + 1),
            Helm::FollowToken(token) => format!("Following token {}", token + 1),
            Helm::Evade => "Evading".into(),
            Helm::Coast => "Coasting".into(),
        };
        match self.frame.world.danger(&you.player) {
            _ if self.is_over || you.ticks == 0 => self.news.clone(),
            Some(Object::Token(token)) => Message::bad(format!("{doing}. Warning: token {} is near", token + 1)),
            Some(_) => Message::bad(format!("{doing}. Warning: a mine is near")),
            None => Message::plain(format!("{doing}. {}", self.news.text)),
        }
    }
}

impl Screen for Solo<'_> {
    type Outcome = Leave;

    fn draw(&mut self, buffer: &mut Buffer) {
        let keys = [
            ("↑", "Follow"),
            ("↓", "Evade"),
            (".", "Coast"),
            ("Space", "Pause"),
            ("r", "Restart"),
            ("m", "Menu"),
            ("?", "Rules"),
            ("q", "Quit"),
        ];
        self.theatre.draw(buffer, &self.message(), &keys);
        self.help.draw(buffer);
    }

    fn handle(&mut self, input: Input) -> Option<Leave> {
        match self.help.filter(input)? {
            Input::Key(key) if let Some(leave) = Leave::by(key) => return Some(leave),
            Input::Key(key) => self.press(key),
            _ if self.due.is_some_and(|due| due <= Instant::now()) => self.show_next_frame(),
            _ => {}
        }
        None
    }

    fn deadline(&self) -> Option<Instant> {
        self.due
    }
}
