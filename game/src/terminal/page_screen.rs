//! A page to read, which a menu entry can open.

use super::draw::Page;
use super::{Flow, Frame, Input, Screen};
use crate::play::{ScreenKind, Touch};

pub struct PageScreen(pub Page);

impl Screen for PageScreen {
    type Outcome = ();

    fn kind(&self) -> ScreenKind {
        ScreenKind::Reader
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.0.draw(frame);
    }

    fn handle(&mut self, input: Input) -> Flow<()> {
        match input {
            Input::Wheel(scroll) => self.0.turn_wheel(scroll),
            Input::Command(command) if self.0.scrolls => self.0.scroll(command),
            Input::Command(_) | Input::Key(_) | Input::Mouse(Touch::Press, _) => return Flow::Finish(()),
            _ => {}
        }
        Flow::Stay
    }

    fn help(&self) -> Page {
        self.0.clone()
    }
}
