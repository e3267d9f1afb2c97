//! `game` and `game chase`.

use clap::{Args, Subcommand};

use super::generate::Difficulty;
use super::parameters::Parameters;
use super::recipe::Recipe;
use super::{Chase, series};
use crate::command::{CountOption, Home, PlayOptions, SeedOption, SolveCommand, days_since_1970};
use crate::failure::Failure;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct ChaseCommand {
    #[command(subcommand)]
    tool: Option<Tool>,
    #[command(flatten)]
    game: ChaseOptions,
}

#[derive(Subcommand)]
enum Tool {
    /// Find the shortest win on each map, or prove that there is none
    Solve(SolveCommand),
    /// Print new maps
    Generate {
        #[command(flatten)]
        map: MapOptions,
        #[command(flatten)]
        count: CountOption,
    },
}

#[derive(Args)]
pub struct ChaseOptions {
    #[command(flatten)]
    map: MapOptions,
    /// Today's map, the same for everyone on a UTC date
    #[arg(long, conflicts_with_all = ["seed", "level", "streak"])]
    daily: bool,
    /// Ever harder maps, until the first loss
    #[arg(long, conflicts_with_all = ["level", "size", "enemies", "walls", "difficulty"])]
    streak: bool,
    #[command(flatten)]
    play: PlayOptions,
}

/// The numbers stay text until they are checked together, so that every bad one gets the same kind of answer.
#[derive(Args)]
struct MapOptions {
    /// Number of enemies [default: 10]
    #[arg(long = "enemiesCount", visible_alias = "enemies", value_name = "N", allow_negative_numbers = true)]
    enemies: Option<String>,
    /// Number of walls [default: 10]
    #[arg(long = "wallsCount", visible_alias = "walls", value_name = "N", allow_negative_numbers = true)]
    walls: Option<String>,
    /// Side of the square field, from 2 to 4096 [default: 30]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<String>,
    /// How hard the map is [default: normal]
    #[arg(long, ignore_case = true)]
    difficulty: Option<Difficulty>,
    #[command(flatten)]
    seed: SeedOption,
}

impl MapOptions {
    fn is_given(&self) -> bool {
        [&self.enemies, &self.walls, &self.size].iter().any(|flag| flag.is_some())
            || self.difficulty.is_some()
            || self.seed.is_given()
    }

    fn recipe(&self) -> Result<Recipe, Failure> {
        let or = |given: &Option<String>, default: usize| given.clone().unwrap_or_else(|| default.to_string());
        let Parameters { size, enemies, walls } = Parameters::DEFAULT;
        let parameters =
            Parameters::parse(&or(&self.size, size.into()), &or(&self.enemies, enemies), &or(&self.walls, walls))
                .map_err(|illegal| Failure::IllegalParameters(illegal.to_string()))?;
        Ok(Recipe {
            parameters,
            difficulty: self.difficulty.unwrap_or(Difficulty::Normal),
            seed: self.seed.or_random(),
        })
    }
}

impl ChaseCommand {
    pub fn run(self, home: Home) -> Result<(), Failure> {
        match self.tool {
            None => self.game.run(home),
            Some(Tool::Solve(solve)) => solve.run::<Chase>(),
            Some(Tool::Generate { map, count }) => {
                let recipe = map.recipe()?;
                count.print(recipe.seed, |seed| Ok(Recipe { seed, ..recipe }.make()))
            }
        }
    }
}

impl ChaseOptions {
    pub fn run(self, home: Home) -> Result<(), Failure> {
        if self.play.has_level_file() && self.map.is_given() {
            return Err(Failure::input(
                "--level brings its own map, so the size, counts, difficulty and seed would have no effect",
            ));
        }
        let recipe = self.map.recipe()?;
        let first = || match self {
            Self { daily: true, .. } => series::daily(recipe, days_since_1970()),
            Self { streak: true, .. } => series::streak(1, recipe.seed),
            _ => recipe.make(),
        };
        self.play.run::<Chase>(|| vec![first()], None, home)
    }
}
