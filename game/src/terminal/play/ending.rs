//! What the screen says when a level is over.

use crate::engine::{Loss, Next, Status};
use crate::play::{Command, Game, KeyHint, Keymap, Playable};
use crate::scene::Tone;
use crate::terminal::draw::Dialog;
use crate::text::counted;

pub fn dialog<G: Playable>(game: &Game<G>, par: Option<usize>, keymap: &Keymap) -> Option<Dialog> {
    let session = &game.session;
    let (heading, tone) = match session.status() {
        Status::Playing => return None,
        Status::Won => (game.setup.words.win_heading, Tone::Good),
        Status::Lost(Loss::Caught) => ("Caught!", Tone::Bad),
        Status::Lost(Loss::Surrounded) => ("Surrounded!", Tone::Bad),
        Status::Lost(Loss::GaveUp) => ("You gave up", Tone::Bad),
    };
    let mut lines = vec![game.outcome()];
    if session.status() == Status::Won {
        if let Some(par) = par {
            lines.push(against_par(session.score(), par, session.attempt().is_helped()));
        }
        if session.levels().len() > 1 && game.is_over() {
            lines.push(format!("Congratulations! Your total: {}.", counted(session.total(), "move")));
        }
    }
    lines.extend(game.epilogue());
    Some(Dialog { heading: heading.into(), tone, lines, keys: key_hints(game, keymap) })
}

fn against_par(moves: usize, par: usize, is_helped: bool) -> String {
    match moves.saturating_sub(par) {
        0 if is_helped => "That is par, with some help.".into(),
        0 => "That is par: it cannot be done faster.".into(),
        over => format!("Par is {par}, so {} could be saved.", counted(over, "move")),
    }
}

fn key_hints<G: Playable>(game: &Game<G>, keymap: &Keymap) -> Vec<KeyHint> {
    let next = match game.setup.campaign.next(&game.session) {
        Ok(Next::NewGame) => Some(keymap.hint(Command::Next).labelled("New map")),
        Ok(Next::Listed | Next::Earned) => Some(keymap.hint(Command::Next)),
        Err(_) => None,
    };
    let can_go_back = game.session.history().cursor() > 0 && !game.is_lost_for_good();
    let mut hints = Vec::new();
    if game.session.status() == Status::Won {
        hints.extend(next);
        if can_go_back {
            hints.push(keymap.hint(Command::Restart).labelled("Play again"));
        }
    } else {
        if can_go_back {
            hints.extend(keymap.hints(&[Command::Undo, Command::ShowWin]));
            hints.push(keymap.hint(Command::Restart).labelled("Try again"));
        }
        hints.extend(next);
    }
    hints
}
