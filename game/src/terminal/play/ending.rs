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
    let mut keys = Vec::new();
    if tone == Tone::Bad {
        keys.push(("u", "Undo"));
    }
    keys.push(("r", "Try again"));
    if session.offers_sequel() {
        keys.push(("n", "New map"));
    } else if session.level_waits() {
        keys.push(("n", "Next level"));
    }
    Some(Dialog { heading: heading.into(), tone, lines: vec![outcome(session)], keys })
}
