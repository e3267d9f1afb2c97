//! `--profile`.

use clap::Args;

use crate::failure::{Failure, warn};
use crate::profile::{self, Profile};
use crate::terminal;

#[derive(Args)]
pub struct ProfileOption {
    /// Characters and colours: a profile's name, or a .toml or .properties file [default: production]
    #[arg(long, value_name = "NAME|FILE")]
    profile: Option<String>,
}

impl ProfileOption {
    pub fn is_given(&self) -> bool {
        self.profile.is_some()
    }

    pub fn load(&self) -> Result<Profile, Failure> {
        let profile = load_profile(self.profile.as_deref().unwrap_or(profile::DEFAULT_NAME))?;
        for warning in &profile.warnings {
            warn(warning);
        }
        Ok(profile)
    }
}

/// Without its colours where the output shows none.
pub fn load_profile(name: &str) -> Result<Profile, Failure> {
    let profile = profile::load(name)?;
    Ok(if terminal::shows_colors() { profile } else { profile.without_colors() })
}
