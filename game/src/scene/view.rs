//! How a turn-based game looks.

use std::time::Duration;

use serde_json::{Map, Value};

use super::Scene;
use crate::engine::{Level, Rules, Session};
use crate::profile::Profile;

pub trait View: Rules {
    const ABOUT: About;

    fn scene<'a>(&'a self, context: SceneContext<'a, Self>) -> Scene<'a>;

    /// The `board` of `--json` and the game's own fields, whatever the profile.
    fn json(&self, tally: Tally) -> Map<String, Value>;

    /// How to show the events, at least one, of the move that led to this position.
    fn playback(&self, events: Vec<Self::Event>) -> Playback<Self>;
}

pub struct About {
    pub title: &'static str,
    /// In a few paragraphs, which name no keys: the key table gives those.
    pub rules: &'static [&'static str],
    /// What the count of moves is called.
    pub score_label: &'static str,
    /// In moves a second.
    pub replay_speed: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub level: usize,
    /// With the levels won before.
    pub total: usize,
}

impl Tally {
    pub fn of<G: Rules>(session: &Session<G>) -> Self {
        Self { level: session.score(), total: session.total() }
    }
}

/// What a scene depends on besides its position.
pub struct SceneContext<'a, G> {
    pub profile: &'a Profile,
    pub level: &'a Level<G>,
    pub tally: Tally,
}

impl<'a, G: Rules> SceneContext<'a, G> {
    /// For a level that nobody is playing.
    pub fn new(profile: &'a Profile, level: &'a Level<G>) -> Self {
        Self { profile, level, tally: Tally::default() }
    }

    pub fn of(profile: &'a Profile, session: &'a Session<G>) -> Self {
        Self { profile, level: session.level(), tally: Tally::of(session) }
    }
}

pub enum Playback<G> {
    /// The new position says it all.
    Still,
    Caption(String),
    Animation(Animation<G>),
}

impl<G: View> Playback<G> {
    pub fn of(position: &G, events: Vec<G::Event>) -> Self {
        if events.is_empty() { Self::Still } else { position.playback(events) }
    }
}

/// The positions that lead up to the one after a move.
pub struct Animation<G> {
    pub duration: Duration,
    pub frames: usize,
    /// Takes a number below `frames`.
    pub frame: Box<dyn Fn(usize) -> G>,
}
