//! `game physics` with no subcommand, and its entry in the menu: a person steers.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::world::WorldOptions;
use crate::command::{Home, Host, Preferences, ProfileOption, random_seed};
use crate::failure::Failure;
use crate::physics::generate::generate;
use crate::physics::layout::Layout;
use crate::physics::solo::Solo;
use crate::physics::view::WorldView;
use crate::profile::Profile;
use crate::terminal;

const PREVIEW_WORLD: &str = "repulsors = [[300, 250], [700, 400], [500, 650]]
tokens = [[600, 120], [900, 300], [800, 700], [130, 600], [400, 150]]
mines = [[350, 440]]";

pub fn run(world: &WorldOptions, profile: &ProfileOption, home: Home) -> Result<(), Failure> {
    if !terminal::is_interactive() {
        return Err(Failure::input("steering needs a terminal; try game physics serve"));
    }
    let preferences = Preferences::load(profile)?;
    let (layout, seed) = world.generate();
    Host::run(preferences, home, |host| fly(host, &layout, seed))
}

pub fn from_menu(host: &mut Host) -> Result<(), Failure> {
    let seed = random_seed();
    let layout = generate(seed, 1).layout;
    fly(host, &layout, seed)
}

fn fly(host: &mut Host, layout: &Layout, seed: u64) -> Result<(), Failure> {
    let profile = host.profile();
    let mut solo = Solo::new(layout.world(), seed, &profile);
    let shown = host.show(&mut solo);
    for &is_won in &solo.endings {
        host.score("physics", is_won);
    }
    shown.map(drop)
}

pub fn preview(buffer: &mut Buffer, area: Rect, profile: &Profile) {
    let layout = Layout::read(PREVIEW_WORLD).expect("a valid world");
    let view = WorldView::new(layout.world(), String::new(), profile);
    view.draw_world(buffer, area, 0);
}
