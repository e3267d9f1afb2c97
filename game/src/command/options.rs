//! Flags that mean the same wherever they appear.

use clap::Args;
use rand::TryRngCore;

use crate::failure::{Failure, warn};
use crate::profile::{self, Profile};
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

#[derive(Args)]
pub struct ProfileOption {
    /// Characters and colours: a profile's name, or a .toml or .properties file [default: production]
    #[arg(long, value_name = "NAME|FILE")]
    profile: Option<String>,
}

impl ProfileOption {
    pub fn load(&self) -> Result<Profile, Failure> {
        let profile = profile::load(self.profile.as_deref().unwrap_or("production"))?;
        profile.warnings.iter().for_each(warn);
        Ok(if terminal::shows_colors() { profile } else { profile.without_colors() })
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
    pub fn is_line_mode<G: crate::scene::View>(&self, profile: &Profile) -> bool {
        !self.is_full_screen() || (profile.development && G::HAS_DEVELOPMENT_MODE)
    }

    pub fn is_full_screen(&self) -> bool {
        !self.plain && !self.json && terminal::is_interactive()
    }
}

pub fn at_least_one(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("it must be a whole number, 1 or more")
}

pub fn days_since_1970() -> u64 {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / 86_400
}
