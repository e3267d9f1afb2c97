//! `game` and `game chase`.

use clap::{Args, Subcommand};

use super::generate::Difficulty;
use super::parameters::Parameters;
use super::recipe::Recipe;
use super::series::{self, Series};
use super::{Chase, dials};
use crate::command::{CountOption, Home, Interface, PlayOptions, SeedOption, SolveCommand, days_since_1970};
use crate::failure::Failure;
use crate::play::Game;
use crate::store::FileFilter;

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

    /// `usual` gives whatever no flag does.
    fn recipe(&self, usual: Recipe) -> Result<Recipe, Failure> {
        let Parameters { size, enemies, walls } = usual.parameters;
        let size = self.size.clone().unwrap_or_else(|| size.to_string());
        let enemies = self.enemies.clone().unwrap_or_else(|| enemies.to_string());
        let walls = self.walls.clone().unwrap_or_else(|| walls.to_string());
        match Parameters::parse(&size, &enemies, &walls) {
            Ok(parameters) => Ok(Recipe { parameters, difficulty: self.difficulty.unwrap_or(usual.difficulty) }),
            Err(illegal) => Err(Failure::IllegalParameters(illegal.to_string())),
        }
    }
}

impl ChaseCommand {
    pub fn run(self, home: Home) -> Result<(), Failure> {
        match self.tool {
            None => self.game.run(home),
            Some(Tool::Solve(solve)) => solve.run::<Chase>(FileFilter::All),
            Some(Tool::Generate { map, count }) => {
                let recipe = map.recipe(Recipe::STANDARD)?;
                count.print(map.seed.or_random(), |seed| Ok(recipe.make(seed)))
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
        let by_flags = self.map.recipe(Recipe::STANDARD);
        let mut interface = match self.play.output.interface() {
            Ok(interface) => interface.or_development_mode(),
            Err(failure) => return by_flags.and(Err(failure)),
        };
        let series = self.series(by_flags, &mut interface)?;
        let seed = self.map.seed.or_random();
        let session = self.play.session(FileFilter::All, || match series {
            Series::Single(recipe) => vec![recipe.make(seed)],
            Series::Daily(recipe) => vec![series::daily(recipe, days_since_1970())],
            Series::Streak => vec![series::streak(1, seed)],
            Series::Files(_) => Vec::new(),
        })?;
        self.play.run(Game::new(session, &series), interface, home)
    }

    /// A seed or a date must give everyone the same map, so the settings have no say there.
    fn series(&self, by_flags: Result<Recipe, Failure>, interface: &mut Interface) -> Result<Series, Failure> {
        if self.play.has_level_file() {
            return Ok(Series::FILES);
        }
        if self.streak {
            return Ok(Series::Streak);
        }
        if self.daily {
            return by_flags.map(Series::Daily);
        }
        match interface {
            Interface::Screen(preferences) if !self.map.seed.is_given() => {
                self.map.recipe(dials::chosen_recipe(preferences)).or(by_flags).map(Series::Single)
            }
            _ => by_flags.map(Series::Single),
        }
    }
}
