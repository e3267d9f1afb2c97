//! The full-screen driver of the editor.

mod keeper;
mod palette;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use chase_logic::Direction;
pub use keeper::Keeper;
use palette::Palette;
use ratatui::layout::Rect;
use tui_input::InputRequest;

use super::draw::{Hud, Page, Stage};
use super::{Flow, Frame, Input, Screen, Waker, copy_to_clipboard};
use crate::edit::{DraftOf, EditEffect, EditIntent, Editable, Editor, Finding, Job, Request, TextKey, assess};
use crate::play::{Handout, Key, ScreenKind, Touch};
use crate::profile::Profile;

const HELP: [&str; 3] = [
    "Choose a piece at the top, by a click, its number or Tab. Click or drag to place it. Dragging a piece that is there \
     moves it, and the right button erases.",
    "After every change the solver says whether the level can be won, and its par: the fewest moves that win.",
    "Until you save it, the draft is kept for you. It comes back if the terminal is closed, and is under My levels.",
];

type News<G> = (u64, Finding<G>);

pub struct EditScreen<'a, G: Editable> {
    pub editor: Editor<G>,
    pub keeper: Keeper<DraftOf<G>>,
    /// Where it is saved, for the heading.
    pub place: String,
    /// What the player has asked to take away.
    pub handouts: Vec<Handout>,
    profile: &'a Profile,
    stage: Stage,
    palette: Palette,
    news: (Sender<News<G>>, Receiver<News<G>>),
    waker: Waker,
}

impl<'a, G: Editable> EditScreen<'a, G> {
    pub fn new(editor: Editor<G>, keeper: Keeper<DraftOf<G>>, profile: &'a Profile, waker: Waker) -> Self {
        Self {
            editor,
            keeper,
            place: String::new(),
            handouts: Vec::new(),
            profile,
            stage: Stage::default(),
            palette: Palette::default(),
            news: mpsc::channel(),
            waker,
        }
    }

    /// Carries out what is left from calls on the editor itself.
    pub fn catch_up(&mut self) {
        self.send(EditIntent::Tick);
    }

    fn send(&mut self, intent: EditIntent<G>) -> Flow<Request<G>> {
        let mut flow = Flow::Stay;
        for effect in self.editor.handle(intent, Instant::now()) {
            match effect {
                EditEffect::Assess(job) => self.assess_in_background(job),
                EditEffect::Keep(draft) => self.keeper.keep(draft),
                EditEffect::Ask(request) => flow = Flow::Finish(request),
                EditEffect::HandOut(handout) => {
                    copy_to_clipboard(&handout.text);
                    flow = Flow::Open(Page::of_handout(&handout));
                    self.handouts.push(handout);
                }
            }
        }
        flow
    }

    fn assess_in_background(&self, job: Job<G>) {
        let news = self.news.0.clone();
        let waker = self.waker.clone();
        thread::spawn(move || {
            assess(&job, |finding| {
                if !job.budget.is_cancelled() && news.send((job.number, finding)).is_ok() {
                    waker.wake();
                }
            })
        });
    }

    fn intent_of_key(&self, key: Key) -> Option<EditIntent<G>> {
        if !self.editor.is_typing() {
            let Key::Char(digit) = key else { return None };
            return Some(EditIntent::Brush((digit.to_digit(10)? as usize + 9) % 10));
        }
        let request = match key {
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete => InputRequest::DeleteNextChar,
            Key::Arrow(Direction::Left) => InputRequest::GoToPrevChar,
            Key::Arrow(Direction::Right) => InputRequest::GoToNextChar,
            Key::Home => InputRequest::GoToStart,
            Key::End => InputRequest::GoToEnd,
            _ => return None,
        };
        Some(EditIntent::Text(TextKey::Edit(request)))
    }
}

impl<G: Editable> Screen for EditScreen<'_, G> {
    type Outcome = Request<G>;

    fn kind(&self) -> ScreenKind {
        if self.editor.is_typing() { ScreenKind::TextField } else { ScreenKind::Editor }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let screen = frame.buffer.area;
        let (entries, in_hand) = self.editor.palette(self.profile);
        self.palette = Palette::draw(frame.buffer, &entries, in_hand);
        let top = self.palette.height().min(screen.height);
        let draft = self.editor.draft();
        let names = [draft.title.as_str(), self.place.as_str(), "New level"];
        let mut hud = Hud {
            title: names.into_iter().find(|name| !name.is_empty()).unwrap_or_default().into(),
            messages: self.editor.messages(),
            message_rows: 2,
            keys: self.editor.key_hints(),
            more_key_rows: 1,
            ..Hud::default()
        };
        hud.keys.extend(self.editor.last_key_hints());
        let area = Rect { y: screen.y + top, height: screen.height - top, ..screen };
        self.stage.draw_in(frame, area, &self.editor.scene(self.profile), &hud);
    }

    fn handle(&mut self, input: Input) -> Flow<Request<G>> {
        while let Ok((number, finding)) = self.news.1.try_recv() {
            self.send(EditIntent::Found(number, finding));
        }
        if let Some(trouble) = self.keeper.next_trouble() {
            self.editor.complain(trouble);
        }
        let intent = match input {
            Input::Command(command) => Some(EditIntent::Command(command)),
            Input::Key(key) => self.intent_of_key(key),
            Input::Text(character) => Some(EditIntent::Text(TextKey::Insert(character.into()))),
            Input::Mouse(Touch::Press, at) if let Some(index) = self.palette.entry_at(at) => {
                Some(EditIntent::Brush(index))
            }
            Input::Mouse(touch, at) => Some(EditIntent::Point(self.stage.pointer(touch, at))),
            Input::OtherButton(touch, at) => Some(EditIntent::Rub(self.stage.pointer(touch, at))),
            Input::Tick | Input::Covered | Input::Uncovered => None,
        };
        self.send(intent.unwrap_or(EditIntent::Tick))
    }

    fn paste(&mut self, text: &str) {
        self.send(EditIntent::Text(TextKey::Insert(text.into())));
    }

    fn help(&self) -> Page {
        Page::new("The editor", HELP)
    }

    fn deadline(&self) -> Option<Instant> {
        self.editor.deadline()
    }
}
