//! Who plays a seat, as named on the command line.

use std::str::FromStr;

use crate::paint::bots::{BUILT_IN, Strategy};

#[derive(Clone, Debug)]
pub enum Brain {
    Human,
    BuiltIn(Strategy),
    /// A program and its arguments. Never given to a shell.
    Command(Vec<String>),
}

#[derive(Clone, Debug)]
pub struct Bot {
    pub name: String,
    pub brain: Brain,
}

impl FromStr for Brain {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("human") {
            return Ok(Self::Human);
        }
        for (name, strategy) in BUILT_IN {
            if text.eq_ignore_ascii_case(name) {
                return Ok(Self::BuiltIn(strategy));
            }
        }
        match shlex::split(text) {
            Some(words) if !words.is_empty() => Ok(Self::Command(words)),
            _ => Err("the command is empty or has an open quote"),
        }
    }
}

impl FromStr for Bot {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self { name: text.to_owned(), brain: text.parse()? })
    }
}
