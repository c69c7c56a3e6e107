//! What opt-22 made of an input, and how an .expected file holds that.

use std::fs::File;
use std::path::Path;
use std::process::Command;

const REFUSED: &str = "; refused: ";
const CRASHED: &str = "; crashed\n";
const FATAL: &str = "LLVM ERROR: ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The log that the flags asked for, if any, and then the output.
    Printed(String),
    /// The message, which starts with `LLVM ERROR: ` if a pass gave it.
    Refused(String),
    Crashed,
}

impl Answer {
    /// Runs the real `opt-22` with the file on standard input.
    pub fn from_llvm(input: &Path, flags: &[String]) -> Result<Self, String> {
        let input = File::open(input).map_err(|error| format!("{}: {error}", input.display()))?;
        let output = Command::new("opt-22").arg("-S").args(flags).stdin(input).output();
        let output = output.map_err(|error| format!("cannot run opt-22, which this mode needs on PATH: {error}"))?;
        let errors = String::from_utf8_lossy(&output.stderr);
        Ok(match output.status.code() {
            Some(0) => Self::Printed(log(flags, &errors) + &String::from_utf8_lossy(&output.stdout)),
            Some(1) if !errors.contains("Broken module") && !errors.contains("Broken function") => {
                let fatal = errors.lines().find(|line| line.starts_with(FATAL));
                let first = errors.lines().find(|line| !line.contains("warning: ")).unwrap_or_default();
                let without_place = ["error: ", "opt-22: "].iter().find_map(|lead| Some(first.split_once(lead)?.1));
                Self::Refused(fatal.or(without_place).unwrap_or(first).into())
            }
            _ => Self::Crashed,
        })
    }

    pub fn to_text(&self) -> String {
        match self {
            Self::Printed(text) => text.clone(),
            Self::Refused(message) => format!("{REFUSED}{message}\n"),
            Self::Crashed => CRASHED.into(),
        }
    }

    pub fn from_text(text: &str) -> Self {
        match text.strip_prefix(REFUSED) {
            Some(message) => Self::Refused(message.trim_end().into()),
            None if text == CRASHED => Self::Crashed,
            None => Self::Printed(text.into()),
        }
    }

    /// For others' files. Only a pass's words count, and only up to the first quote, as the
    /// variable that LLVM names there differs from run to run.
    pub fn loosened(&self) -> Self {
        match self {
            Self::Refused(message) => {
                let words = message.strip_prefix(FATAL).and_then(|words| words.split('\'').next());
                Self::Refused(words.unwrap_or_default().into())
            }
            other => other.clone(),
        }
    }

    /// The part of a refusal that our message must hold.
    pub fn words(message: &str) -> &str {
        message.strip_prefix(FATAL).unwrap_or(message)
    }
}

/// Standard error, if a flag asks for a log, without the time and the address that `-debug-pass=Executions` adds.
fn log(flags: &[String], errors: &str) -> String {
    const LOG_FLAGS: [&str; 4] = ["debug-pass", "print-before", "print-after", "print-changed"];
    let is_asked = flags.iter().any(|flag| LOG_FLAGS.iter().any(|name| flag.trim_start_matches('-').starts_with(name)));
    let unstamped = |line| match str::strip_prefix(line, '[').and_then(|stamped| stamped.split_once("] 0x")) {
        Some((_, rest)) => rest.trim_start_matches(|digit: char| digit.is_ascii_hexdigit()),
        None => line,
    };
    errors.split_inclusive('\n').filter(|_| is_asked).map(unstamped).collect()
}
