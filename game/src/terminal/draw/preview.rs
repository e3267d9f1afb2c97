//! A position as a picture for a menu.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::board::{self, Window};
use super::centered;
use super::overview::Overview;
use crate::engine::Level;
use crate::profile::Profile;
use crate::scene::{Scene, SceneContext, View};

/// At full size where that fits `area`, and else in miniature.
pub fn preview(buffer: &mut Buffer, area: Rect, scene: &Scene) {
    let window = Window::default().follow(scene, area.width.saturating_sub(2), area.height.saturating_sub(2));
    if window.shows_all(scene) {
        let size = window.framed_size();
        board::draw(buffer, centered(area, size.width, size.height), scene, window);
    } else if let Some(overview) = Overview::fitting(scene, area.width, area.height) {
        let place = centered(area, overview.width, overview.height);
        overview.draw(buffer, place.x, place.y, scene, None);
    }
}

pub fn preview_level<G: View>(buffer: &mut Buffer, area: Rect, level: &Level<G>, profile: &Profile) {
    preview(buffer, area, &level.start.scene(SceneContext::new(profile, level)));
}
