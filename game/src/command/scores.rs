//! The scores as lines of text.

use crate::failure::Failure;
use crate::store::{Best, DataFolder, natural_key};
use crate::text::printable;

pub fn score_lines(data: &DataFolder) -> Result<Vec<String>, Failure> {
    let mut lines = Vec::new();
    for (name, game) in data.scores().map_err(Failure::Input)?.games {
        if game.wins == 0 && game.losses == 0 {
            continue;
        }
        lines.push(format!(
            "{}: {} won, {} lost, streak {}, best streak {}",
            printable(&name),
            game.wins,
            game.losses,
            game.streak,
            game.best_streak
        ));
        let mut levels: Vec<_> = game.levels.values().collect();
        levels.sort_by_key(|best| natural_key(&best.title));
        lines.extend(levels.into_iter().map(row));
        lines.push(String::new());
    }
    let footnote =
        if lines.is_empty() { "No game has ended on a terminal yet." } else { "* A hint or an undo helped." };
    lines.push(footnote.into());
    Ok(lines)
}

fn row(best: &Best) -> String {
    let mark = if best.helped { "*" } else { "" };
    let against_par = match best.par {
        Some(par) => format!(", par {par} (+{})", best.moves.saturating_sub(par)),
        None => String::new(),
    };
    format!("  {:38.38} won {}, best {}{mark}{against_par}", printable(&best.title), best.wins, best.moves)
}
