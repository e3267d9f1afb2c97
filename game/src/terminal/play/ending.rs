//! What the screen says when a level is over.

use crate::engine::{Loss, Session, Status};
use crate::scene::{View, outcome};
use crate::terminal::draw::{Dialog, Tone};

pub fn dialog<G: View>(session: &Session<G>) -> Option<Dialog> {
    let (heading, tone) = match session.history.status() {
        Status::Playing => return None,
        Status::Won => ("You win!", Tone::Good),
        Status::Lost(Loss::Caught) => ("Caught!", Tone::Bad),
        Status::Lost(Loss::Surrounded) => ("Surrounded!", Tone::Bad),
        Status::Lost(Loss::GaveUp) => ("You gave up", Tone::Bad),
    };
    let next = if session.offers_sequel() {
        Some(("n", "New map"))
    } else {
        session.level_waits().then_some(("n", "Next level"))
    };
    let can_go_back = session.history.cursor() > 0;
    let keys = match tone {
        Tone::Good => [next, can_go_back.then_some(("r", "Play again")), None],
        _ => [can_go_back.then_some(("u", "Undo")), can_go_back.then_some(("r", "Try again")), next],
    };
    let keys = keys.into_iter().flatten().collect();
    Some(Dialog { heading: heading.into(), tone, lines: vec![outcome(session)], keys })
}
