//! `game physics world`, and the flags that choose a generated world.

use std::io::{self, Write};

use clap::{Args, value_parser};

use crate::command::SeedOption;
use crate::failure::{Failure, warn};
use crate::physics::generate::generate;
use crate::physics::layout::{Layout, MOST_MINES};

#[derive(Args)]
pub struct WorldOptions {
    #[command(flatten)]
    seed: SeedOption,
    /// How many mines, from 0 to 20
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(..=MOST_MINES as i64))]
    mines: u8,
}

impl WorldOptions {
    /// The world and its seed. Warns if the world is not fair.
    pub fn generate(&self) -> (Layout, u64) {
        let seed = self.seed.or_random();
        let generated = generate(seed, self.mines.into());
        if let Some(rates) = generated.unfair_rates {
            warn(format_args!(
                "found no fair world; in the best, the plain strategy wins {:.0}% and ignoring warnings {:.0}%",
                100.0 * rates.plain,
                100.0 * rates.heedless
            ));
        }
        (generated.layout, seed)
    }
}

pub fn run(options: &WorldOptions) -> Result<(), Failure> {
    let (layout, seed) = options.generate();
    write!(io::stdout(), "# Seed {seed}\n{layout}")?;
    Ok(())
}
