//! An empty folder to run the game in, which also serves as its home.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const GAME: &str = env!("CARGO_BIN_EXE_game");
/// Only a test that is failing waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);

pub struct Sandbox(TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A sandbox with this text in a file named `map`.
    pub fn with_map(text: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("map", text);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn environment(&self) -> [(&str, PathBuf); 3] {
        [("HOME", self.path("")), ("XDG_CONFIG_HOME", self.path("config")), ("GAME_DATA_DIR", self.path("data"))]
    }

    /// `arguments` are split at spaces.
    pub fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        let mut command = Command::new(GAME);
        command.args(arguments.split_whitespace()).current_dir(self.path("")).envs(self.environment());
        let output = command.write_stdin(input).timeout(PATIENCE).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code(), stdout, stderr }
    }
}

impl Run {
    pub fn objects(&self) -> Vec<Value> {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn last_line(&self) -> &str {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout.lines().last().unwrap()
    }

    /// Bad input: exit code 2, nothing on standard output, and these words in the message.
    #[track_caller]
    pub fn assert_refused(&self, words: &str) {
        assert_eq!((self.code, self.stdout.as_str()), (Some(2), ""), "{}", self.stderr);
        assert!(self.stderr.contains(words), "{}", self.stderr);
    }
}
