//! What a dungeon asks of the player.

/// Goals are walked by recursion, so a file may not nest them without limit.
pub const DEEPEST_NESTING: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Holds only right after the step onto an exit, so in an AND it is always last.
    Exit,
    Enemies,
    Boulders,
    Treasure,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    Task(Task),
    All(Vec<Goal>),
    /// With no parts it is never met, and the player roams freely.
    Any(Vec<Goal>),
}

impl Goal {
    pub fn is_met(&self, is_done: &impl Fn(Task) -> bool) -> bool {
        match self {
            Self::Task(task) => is_done(*task),
            Self::All(parts) => parts.iter().all(|part| part.is_met(is_done)),
            Self::Any(parts) => parts.iter().any(|part| part.is_met(is_done)),
        }
    }

    /// A lower bound on the moves left, given one for each task. `u32::MAX` means never.
    pub fn cost(&self, of_task: &impl Fn(Task) -> u32) -> u32 {
        match self {
            Self::Task(task) => of_task(*task),
            Self::All(parts) => parts.iter().map(|part| part.cost(of_task)).max().unwrap_or(0),
            Self::Any(parts) => parts.iter().map(|part| part.cost(of_task)).min().unwrap_or(u32::MAX),
        }
    }

    pub fn mentions(&self, task: Task) -> bool {
        match self {
            Self::Task(own) => *own == task,
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.mentions(task)),
        }
    }
}
