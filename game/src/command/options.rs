//! Flags that mean the same wherever they appear.

use std::rc::Rc;

use clap::Args;
use rand::TryRngCore;

use super::{Preferences, ProfileOption};
use crate::failure::Failure;
use crate::profile::Profile;
use crate::terminal;

#[derive(Args)]
pub struct SeedOption {
    /// The same seed gives the same result [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedOption {
    pub fn is_given(&self) -> bool {
        self.seed.is_some()
    }

    pub fn or_random(&self) -> u64 {
        self.seed.unwrap_or_else(random_seed)
    }
}

/// Short enough to read out.
pub fn random_seed() -> u64 {
    rand::rngs::OsRng.try_next_u64().unwrap_or(std::process::id().into()) % 1_000_000_000
}

/// Which driver a command uses.
pub enum Interface {
    Screen(Preferences),
    /// Line mode takes no notice of the settings.
    Lines(Rc<Profile>),
}

impl Interface {
    /// For a game that has a development mode, which is line mode.
    pub fn or_development_mode(self) -> Self {
        match self {
            Self::Screen(preferences) if preferences.profile.development => Self::Lines(preferences.profile),
            interface => interface,
        }
    }
}

#[derive(Args)]
pub struct OutputOptions {
    #[command(flatten)]
    pub profile: ProfileOption,
    /// Read keys from standard input and print each board below the last
    #[arg(long)]
    plain: bool,
    /// As --plain, but print one JSON object per line
    #[arg(long)]
    pub json: bool,
}

impl OutputOptions {
    pub fn interface(&self) -> Result<Interface, Failure> {
        if self.is_full_screen() {
            Ok(Interface::Screen(Preferences::load(&self.profile)?))
        } else {
            Ok(Interface::Lines(Rc::new(self.profile.load()?)))
        }
    }

    pub fn is_full_screen(&self) -> bool {
        !self.plain && !self.json && terminal::is_interactive()
    }
}

pub fn at_least_one(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("it must be a whole number, 1 or more")
}
