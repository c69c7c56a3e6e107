//! The flags of `opt` and `report` that are not settings. The command and the npm package both take them.

use super::{Arguments, OwnFlag};
use crate::report::OptLevel;

impl OwnFlag {
    pub const OF_OPT: [Self; 1] = [Self { name: "o", takes_value: true }];
    pub const OF_REPORT: [Self; 3] = [Self::switch("json"), Self::switch("O0"), Self::switch("O2")];

    pub const fn switch(name: &'static str) -> Self {
        Self { name, takes_value: false }
    }
}

impl Arguments {
    /// The last value that one of the caller's own flags was given. A switch has an empty one.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.own.iter().rfind(|(own, _)| *own == name).map(|(_, value)| value.as_str())
    }

    /// The last of `-O0` and `-O2`.
    pub fn level(&self) -> OptLevel {
        let level = self.own.iter().rev().find_map(|(name, _)| match *name {
            "O0" => Some(OptLevel::O0),
            "O2" => Some(OptLevel::O2),
            _ => None,
        });
        level.unwrap_or_default()
    }
}
