#![doc = include_str!("../README.md")]
#![expect(clippy::needless_bitwise_bool, reason = "the kernels avoid branches that cannot be predicted")]

mod best_step;
mod escape;
mod field;
mod grid;
mod portal;
mod position;
mod pursuit;
mod route;
mod row;
mod turn;

pub use field::DistanceField;
pub use grid::Grid;
pub use portal::Portal;
pub use position::{Direction, Pos};
pub use pursuit::Pursuit;
pub use route::{Router, next_step, path_to_nearest, shortest_path};
pub use turn::{Stance, Step, Turn};
