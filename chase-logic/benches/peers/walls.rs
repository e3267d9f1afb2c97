//! The grid in the form that the peers search fastest.

use chase_logic::{Grid, Pos};
use grid_search_cardinal::{CanEnter, ICoord, UCoord};

/// Flat and framed by walls, so that a peer's test of a cell is one load.
pub struct Walls {
    open: Vec<bool>,
    pub stride: u32,
}

impl Walls {
    pub fn new(grid: &Grid) -> Self {
        let mut open = Vec::new();
        for framed_y in 0..grid.height() + 2 {
            for x in 0..=grid.width() {
                open.push(grid.is_open(Pos::new(x, framed_y.wrapping_sub(1))));
            }
        }
        Self { open, stride: u32::from(grid.width()) + 1 }
    }

    pub fn set_open(&mut self, pos: Pos, open: bool) {
        let cell = self.index(pos);
        self.open[cell as usize] = open;
    }

    /// With those of the frame.
    #[inline]
    pub fn cells(&self) -> usize {
        self.open.len()
    }

    #[inline]
    pub fn index(&self, pos: Pos) -> u32 {
        (u32::from(pos.y) + 1) * self.stride + u32::from(pos.x)
    }

    #[inline]
    pub fn pos(&self, cell: u32) -> Pos {
        Pos::new((cell % self.stride) as u16, (cell / self.stride - 1) as u16)
    }

    #[inline]
    pub fn moves(&self, cell: u32) -> impl Iterator<Item = u32> + use<'_> {
        let neighbours = [cell - self.stride, cell - 1, cell + self.stride, cell + 1];
        neighbours.into_iter().filter(|&next| self.open[next as usize])
    }
}

impl CanEnter for Walls {
    #[inline]
    fn can_enter(&self, coord: ICoord) -> bool {
        let index = (coord.y + 1) * self.stride as i32 + coord.x;
        self.open.get(index as usize) == Some(&true)
    }
}

pub fn size(grid: &Grid) -> UCoord {
    UCoord::new(grid.width().into(), grid.height().into())
}

#[inline]
pub fn coord(pos: Pos) -> ICoord {
    ICoord::new(pos.x.into(), pos.y.into())
}
