//! What happens that the scores take note of.

use jiff::civil::Date;

use crate::engine::{Campaign, LevelId, Rules, Session, Stars};

#[derive(Clone, Debug, PartialEq)]
pub struct ScoreEvent {
    pub game: &'static str,
    /// `None` in a game that has no levels.
    pub subject: Option<Subject>,
    pub kind: ScoreEventKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreEventKind {
    /// The first move of a try.
    Began,
    Helped,
    Lost,
    Won(Win),
    HeardOfCampaign,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Win {
    pub moves: usize,
    pub par: Option<usize>,
    pub helped: bool,
}

/// The level that something happened on.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub level: LevelId,
    pub stars: Option<Stars>,
    pub occasion: Occasion,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Occasion {
    /// A level that can be played again and again, with its title.
    Listed(String),
    Generated,
    Daily(Date),
    /// With the level's number in it.
    Streak(usize),
}

impl ScoreEvent {
    pub fn on<G: Rules>(session: &Session<G>, campaign: Campaign, kind: ScoreEventKind) -> Self {
        let level = session.level();
        let occasion = match campaign {
            Campaign::List(_) => Occasion::Listed(level.title.clone()),
            Campaign::Daily(date) => Occasion::Daily(date),
            Campaign::Streak(_) if !session.has_had_help() => Occasion::Streak(session.number()),
            Campaign::Single | Campaign::Streak(_) => Occasion::Generated,
        };
        Self { game: G::NAME, subject: Some(Subject { level: level.id(), stars: level.stars(), occasion }), kind }
    }

    /// For a game that has no levels.
    pub fn ending(game: &'static str, is_won: bool) -> Self {
        Self {
            game,
            subject: None,
            kind: if is_won { ScoreEventKind::Won(Win::default()) } else { ScoreEventKind::Lost },
        }
    }
}
