//! From keys and the mouse to slides.

use chase_logic::{Direction, Pos};

use super::Parking;
use super::rules::{Refusal, Slide};
use crate::engine::{Rules, Status};
use crate::scene::{Key, Pointer, Reaction, Touch};

#[derive(Default)]
pub struct Controls {
    pub selected: usize,
    /// How far the selected vehicle has been moved without being let go.
    pub held: Option<i32>,
    /// Where along its lane the mouse took it, and whether the drag has met something.
    grip: Option<(f32, bool)>,
}

impl Parking {
    /// The position as it looks while a vehicle is held.
    pub fn as_held(&self, controls: &Controls) -> Self {
        let slide =
            controls.held.zip(self.lot.vehicles.get(controls.selected)).map(|(shift, vehicle)| vehicle.slide(shift));
        slide.and_then(|slide| self.slid(slide).ok()).unwrap_or_else(|| self.clone())
    }

    pub fn press(&self, controls: &mut Controls, key: Key) -> Reaction<Slide> {
        let count = self.offsets.len();
        let held = controls.held.take().filter(|_| controls.grip.take().is_none());
        match (key, key.direction(), held) {
            _ if self.status() != Status::Playing => return Reaction::Ignored,
            (_, Some(direction), Some(shift)) => return self.nudge(controls, shift, direction),
            (_, Some(direction), None) => controls.selected = self.nearest(controls.selected, direction),
            (Key::Enter | Key::Char(' '), _, Some(shift)) => return self.let_go(controls, shift),
            (Key::Enter | Key::Char(' '), _, None) => {
                controls.held = Some(0);
                return Reaction::Handled(
                    "Slide it with the arrows, then press Space to park it. Esc puts it back.".into(),
                );
            }
            (Key::Tab, ..) => controls.selected = (controls.selected + 1) % count,
            (Key::BackTab, ..) => controls.selected = (controls.selected + count - 1) % count,
            _ => return Reaction::Ignored,
        }
        Reaction::Handled(String::new())
    }

    fn nudge(&self, controls: &mut Controls, shift: i32, direction: Direction) -> Reaction<Slide> {
        controls.held = Some(shift);
        match self.lot.vehicles[controls.selected].directions().iter().position(|&way| way == direction) {
            Some(way) => self.hold_at(controls, shift + 2 * way as i32 - 1),
            None => Reaction::Refused(Refusal::Sideways.to_string()),
        }
    }

    /// Reaching the exit lets go.
    fn hold_at(&self, controls: &mut Controls, shift: i32) -> Reaction<Slide> {
        match self.slid(self.lot.vehicles[controls.selected].slide(shift)) {
            Ok(next) if next.status() == Status::Won => return self.let_go(controls, shift),
            Ok(_) | Err(Refusal::Zero) => controls.held = Some(shift),
            Err(refusal) => return Reaction::Refused(refusal.to_string()),
        }
        Reaction::Handled(String::new())
    }

    fn let_go(&self, controls: &mut Controls, shift: i32) -> Reaction<Slide> {
        (controls.held, controls.grip) = (None, None);
        if shift == 0 {
            Reaction::Handled(String::new())
        } else {
            Reaction::Act(self.lot.vehicles[controls.selected].slide(shift))
        }
    }

    /// The vehicle that lies most nearly in that direction, or the same one.
    fn nearest(&self, from: usize, direction: Direction) -> usize {
        let (dx, dy) = direction.offset();
        let middle = |index| {
            let (first, last) =
                (self.cells(index).next().unwrap_or_default(), self.cells(index).last().unwrap_or_default());
            [first.x + last.x, first.y + last.y].map(|doubled| doubled as i16)
        };
        let cost = |index| {
            let [x, y] = [0, 1].map(|axis| middle(index)[axis] - middle(from)[axis]);
            let (ahead, aside) = (x * dx + y * dy, (x * dy - y * dx).abs());
            (ahead > 0).then_some((ahead + 2 * aside, index))
        };
        (0..self.offsets.len()).filter_map(cost).min().map_or(from, |(_, index)| index)
    }

    pub fn drag(&self, controls: &mut Controls, Pointer { touch, x, y }: Pointer) -> Reaction<Slide> {
        let along = |index: usize| if self.lot.vehicles[index].is_horizontal { x } else { y };
        if touch == Touch::Press {
            let under = self
                .vehicle_at(Pos::new(x as u16, y as u16))
                .filter(|_| x >= 0.0 && y >= 0.0 && self.status() == Status::Playing);
            (controls.held, controls.grip) = (under.map(|_| 0), under.map(|index| (along(index), false)));
            controls.selected = under.unwrap_or(controls.selected);
            return Reaction::Ignored;
        }
        let Some((grip, has_bumped)) = controls.grip else { return Reaction::Ignored };
        let wanted = (along(controls.selected) - grip).round() as i32;
        let strays =
            (x + y - along(controls.selected)).floor() as i32 != i32::from(self.lot.vehicles[controls.selected].lane);
        let mut bump = None;
        while let Some(shift) = controls.held.filter(|&shift| shift != wanted && bump.is_none()) {
            match self.hold_at(controls, shift + (wanted - shift).signum()) {
                Reaction::Refused(why) => bump = Some(why),
                won @ Reaction::Act(_) => return won,
                _ => {}
            }
        }
        controls.grip = Some((grip, bump.is_some()));
        match (touch, bump, controls.held) {
            (Touch::Release, bump, Some(shift)) => match (self.let_go(controls, shift), bump) {
                (Reaction::Handled(_), Some(why)) if !has_bumped => Reaction::Refused(why),
                (Reaction::Handled(_), _) if strays => Reaction::Refused(Refusal::Sideways.to_string()),
                (Reaction::Handled(_), _) => Reaction::Ignored,
                (slide, _) => slide,
            },
            (_, Some(why), Some(0)) if !has_bumped => Reaction::Refused(why),
            _ => Reaction::Ignored,
        }
    }
}
