//! Outside bots need Unix process groups and pipes that do not block.

use std::io;

use super::{Log, Silence, Wait};

pub enum Process {}

impl Process {
    pub fn start(_: &super::Program) -> io::Result<Self> {
        Err(io::Error::other("outside bots need a Unix system"))
    }

    pub fn send(&mut self, _: String) {}

    pub fn exit_status(&mut self) -> Option<std::process::ExitStatus> {
        None
    }

    pub fn close_input(&mut self) {}

    pub fn receive(&mut self, _: &Wait, _: &mut Log) -> Result<String, Silence> {
        Err(Silence::Gone)
    }

    pub fn drain_errors(&mut self, _: &mut Log) {}
}

pub struct Reaper;

impl Reaper {
    pub fn install() -> Self {
        Self
    }
}
