//! A level as a picture for a menu.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::board::{self, Window};
use super::centered;
use super::overview::Overview;
use crate::engine::Session;
use crate::profile::Profile;
use crate::scene::{Setting, View};

/// At full size where that fits `area`, and else in miniature.
pub fn preview<G: View>(buffer: &mut Buffer, area: Rect, session: &Session<G>, profile: &Profile) {
    let scene = session.history.position().scene(&Setting::new(profile, session));
    let window = Window::default().follow(&scene, area.width.saturating_sub(2), area.height.saturating_sub(2));
    if window.shows_all(&scene) {
        let (width, height) = window.framed_size();
        board::draw(buffer, centered(area, width, height), &scene, window);
    } else if let Some(overview) = Overview::fitting(&scene, area.width, area.height) {
        let place = centered(area, overview.width, overview.height);
        overview.draw(buffer, place.x, place.y, &scene, None);
    }
}
