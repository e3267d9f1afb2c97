//! The scores as lines of text.

use crate::failure::Failure;
use crate::store::{Best, Scores};
use crate::text::printable;

pub fn score_lines() -> Result<Vec<String>, Failure> {
    let mut lines = Vec::new();
    for (name, game) in Scores::load().map_err(Failure::Input)?.games {
        lines.push(format!(
            "{}: {} won, {} lost, streak {}, best streak {}",
            printable(&name),
            game.wins,
            game.losses,
            game.streak,
            game.best_streak
        ));
        let mut levels: Vec<_> = game.levels.into_values().collect();
        levels.sort_by_key(|best| crate::store::natural_key(&best.title));
        lines.extend(levels.iter().map(row).chain([String::new()]));
    }
    lines.push(
        if lines.is_empty() { "No game has ended on a terminal yet." } else { "* A hint or an undo helped." }.into(),
    );
    Ok(lines)
}

fn row(best: &Best) -> String {
    let against_par =
        best.par.map(|par| format!(", par {par} (+{})", best.moves.saturating_sub(par))).unwrap_or_default();
    format!(
        "  {:38.38} won {}, best {}{}{against_par}",
        printable(&best.title),
        best.wins,
        best.moves,
        if best.helped { "*" } else { "" }
    )
}
