//! What the screen says when a level is over.

use crate::engine::{Loss, Session, Status};
use crate::scene::{View, outcome};
use crate::terminal::draw::{Dialog, Tone};

pub fn dialog<G: View>(session: &Session<G>, par: Option<usize>) -> Option<Dialog> {
    let (heading, tone) = match session.history.status() {
        Status::Playing => return None,
        Status::Won => (G::WORDS.win, Tone::Good),
        Status::Lost(Loss::Caught) => ("Caught!", Tone::Bad),
        Status::Lost(Loss::Surrounded) => ("Surrounded!", Tone::Bad),
        Status::Lost(Loss::GaveUp) => ("You gave up", Tone::Bad),
    };
    let next = if session.offers_sequel() {
        Some(("n", "New map"))
    } else {
        (session.level_waits() && (tone == Tone::Good || !G::MUST_WIN_TO_GO_ON)).then_some(("n", "Next level"))
    };
    let can_go_back = session.history.cursor() > 0 && !session.is_final();
    let keys = match tone {
        Tone::Good => [next, can_go_back.then_some(("r", "Play again")), None, None],
        _ => [
            can_go_back.then_some(("u", "Undo")),
            can_go_back.then_some(("p", "Show me")),
            can_go_back.then_some(("r", "Try again")),
            next,
        ],
    };
    let keys = keys.into_iter().flatten().collect();
    let against_par = par.filter(|_| tone == Tone::Good).map(|par| match session.history.score().saturating_sub(par) {
        0 if session.helped => "That is par, with some help.".into(),
        0 => "That is par: it cannot be done faster.".into(),
        over => format!("Par is {par}, so {} could be saved.", crate::text::counted(over, "move")),
    });
    let is_finale = tone == Tone::Good && session.levels().len() > 1 && next.is_none();
    let finale =
        is_finale.then(|| format!("Congratulations! Your total: {}.", crate::text::counted(session.total(), "move")));
    let lines = [outcome(session)].into_iter().chain(against_par).chain(finale).chain(G::epilogue(session)).collect();
    Some(Dialog { heading: heading.into(), tone, lines, keys })
}
