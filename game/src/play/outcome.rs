//! How a level stands, in words.

use crate::engine::{Loss, Rules, Session, Status};
use crate::text::counted;

/// A line that starts with `Won`, `Lost` or `Unfinished`. `victory` describes a win after "you".
pub fn outcome<G: Rules>(session: &Session<G>, victory: &str) -> String {
    let moves = counted(session.score(), "move");
    match session.status() {
        Status::Playing => format!("Unfinished after {moves}: you left before the end."),
        Status::Won => format!("Won in {moves}: you {victory}."),
        Status::Lost(Loss::Caught) => format!("Lost after {moves}: caught by an enemy."),
        Status::Lost(Loss::Surrounded) => format!("Lost after {moves}: surrounded, with no move left."),
        Status::Lost(Loss::GaveUp) => format!("Lost after {moves}: you gave up."),
    }
}
