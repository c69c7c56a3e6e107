//! Reads a lit test's RUN lines as settings.

mod shell;

use serde::{Deserialize, Serialize};

use crate::Settings;
use crate::pipeline::{Level, Manager, is_llvm_pass, legacy_analysis, prune, registry};
use crate::report::OptLevel;

/// No test has more, so the rest of a text that does is not read.
const MOST_LINES: usize = 500;
const LONGEST_LINE: usize = 4096;

/// Flags that say only where the result goes, or that check what we always check.
const PLUMBING: [&str; 6] = ["S", "o", "f", "disable-output", "filetype", "verify-machineinstrs"];

/// One `opt` or `llc` command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunLine {
    /// From 1.
    pub line: u32,
    /// The program and its flags, without its input and output.
    pub command: String,
    /// Without what we lack.
    pub settings: Settings,
    /// `llc`'s level. `None` for `opt`.
    pub level: Option<OptLevel>,
    pub lacking_passes: Vec<String>,
    pub lacking_flags: Vec<String>,
}

impl RunLine {
    /// An `llc` line names no passes, so it leaves the pipeline alone. Flags that only log change nothing.
    pub fn apply_to(&self, settings: &mut Settings, level: &mut OptLevel) {
        let Settings { triple, cpu, features, options, passes, manager, .. } = self.settings.clone();
        (settings.triple, settings.cpu, settings.features, settings.options) = (triple, cpu, features, options);
        match self.level {
            Some(own) => *level = own,
            None => (settings.passes, settings.manager) = (passes, manager),
        }
    }

    pub fn is_applied(&self, settings: &Settings, level: OptLevel) -> bool {
        let mut applied = (settings.clone(), level);
        self.apply_to(&mut applied.0, &mut applied.1);
        (&applied.0, applied.1) == (settings, level)
    }
}

/// Each distinct `opt` and `llc` command, in order.
pub fn run_lines(source: &[u8]) -> Vec<RunLine> {
    let mut found = Vec::<RunLine>::new();
    for (line, script) in scripts(source) {
        for each in shell::commands(&script).iter().filter_map(|words| read_command(line, words)) {
            if found.len() < MOST_LINES && found.iter().all(|earlier| earlier.command != each.command) {
                found.push(each);
            }
        }
    }
    found
}

/// Each RUN line with those that continue it, and the number of the first.
fn scripts(source: &[u8]) -> Vec<(u32, String)> {
    let (mut scripts, mut is_continued) = (Vec::<(u32, String)>::new(), false);
    let (mut counted, mut number) = (0, 1);
    for at in memchr::memmem::find_iter(source, b"RUN:").take(MOST_LINES) {
        number += memchr::memchr_iter(b'\n', &source[counted..at]).count() as u32;
        counted = at;
        let lead = source[..at].iter().rev().find(|byte| !b" \t".contains(byte));
        let rest = &source[at + 4..source.len().min(at + LONGEST_LINE)];
        if lead != Some(&b';') {
            continue;
        }
        let text = String::from_utf8_lossy(rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())].trim_ascii());
        match scripts.last_mut().filter(|_| is_continued) {
            Some((_, script)) => script.extend([" ", text.trim_end_matches('\\')]),
            None => scripts.push((number, text.trim_end_matches('\\').into())),
        }
        is_continued = text.ends_with('\\');
    }
    scripts
}

fn read_command(line: u32, words: &[String]) -> Option<RunLine> {
    let is_wrapper = |word: &&String| matches!(word.as_str(), "not" | "--crash" | "env") || word.contains('=');
    let mut words = words.iter().skip_while(is_wrapper).peekable();
    let program = words.next()?.rsplit(['/', '%']).next()?.trim_end_matches(|last: char| last.is_ascii_digit());
    let level = match program.trim_end_matches('-') {
        "opt" => None,
        "llc" => Some(OptLevel::O2),
        _ => return None,
    };
    let (command, settings) = (program.trim_end_matches('-').into(), Settings::default());
    let mut read = RunLine { line, command, settings, level, lacking_passes: Vec::new(), lacking_flags: Vec::new() };
    let mut flags = Vec::new();
    while let Some(word) = words.next() {
        let Some(flag) = word.strip_prefix("--").or(word.strip_prefix('-')).filter(|flag| !flag.is_empty()) else {
            continue;
        };
        let is_value = |next: &&String| !next.starts_with(['-', '%']) && !flag.contains('=');
        if PLUMBING.contains(&flag.split('=').next()?) {
            continue;
        }
        let flag = words.next_if(is_value).map_or(flag.into(), |value| format!("{flag}={value}"));
        read.command.extend([" -", &flag]);
        read.sort_flag(&flag, &mut flags);
    }
    let parsed = Settings::from_flags(&flags).ok()?;
    let (passes, lacking) = prune(&parsed.passes, |pass| pass.is_some());
    read.lacking_passes.extend(lacking);
    read.settings = match (passes.is_empty(), read.settings.passes.as_str()) {
        (_, "") => Settings { passes, ..parsed },
        (true, listed) => Settings { passes: listed[1..].into(), manager: Manager::Legacy, ..parsed },
        (false, listed) => Settings { passes: passes + listed, ..parsed },
    };
    Some(read)
}

impl RunLine {
    /// Adds a flag that we have to `flags`. A pass given as a flag goes into the pipeline, after a comma.
    fn sort_flag(&mut self, flag: &str, flags: &mut Vec<String>) {
        let (is_llc, dashed) = (self.level.is_some(), format!("-{flag}"));
        let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
        match name {
            "O0" | "O2" | "O" if is_llc && (name != "O" || matches!(value, "0" | "2")) => {
                self.level = Some(if flag.ends_with('0') { OptLevel::O0 } else { OptLevel::O2 })
            }
            // An -mtriple wins, wherever it stands.
            "march" if is_llc => flags.insert(0, format!("-mtriple={value}")),
            "passes" | "p" if is_llc => self.lacking_flags.push(dashed),
            "O0" | "O1" | "O2" | "O3" | "Os" | "Oz" if !is_llc => self.lacking_passes.push(format!("default<{name}>")),
            _ if !is_llc && (registry::find(flag, Level::Module).is_some() || legacy_analysis(flag).is_some()) => {
                self.settings.passes.extend([",", flag])
            }
            _ if !is_llc && is_llvm_pass(flag) => self.lacking_passes.push(flag.into()),
            // A percent sign is one of lit's substitutions.
            _ if !flag.contains('%') && Settings::from_flags(std::slice::from_ref(&dashed)).is_ok() => {
                flags.push(dashed)
            }
            _ => self.lacking_flags.push(dashed),
        }
    }
}

#[cfg(test)]
mod tests;
