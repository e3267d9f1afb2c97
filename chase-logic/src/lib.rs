#![doc = include_str!("../README.md")]
#![expect(clippy::needless_bitwise_bool, reason = "the kernels avoid branches that cannot be predicted")]

mod best_step;
mod field;
mod grid;
mod position;
mod pursuit;
mod router;
mod turn;

pub use field::{DistanceField, Portal, next_step};
pub use grid::Grid;
pub use position::{Direction, Pos};
pub use pursuit::Pursuit;
pub use router::{Router, shortest_path};
pub use turn::{Stance, Step, Turn};
