//! The golden runner's cases, and how our answer to one is judged.

mod answer;
mod run_lines;

use std::fs;
use std::path::{Path, PathBuf};

use wavepass_core::{Diagnostic, Outcome, Request, Settings, Severity};

pub use answer::Answer;

/// A failure shows this many lines of its diff.
const MAX_DIFF_LINES: usize = 60;

/// One RUN line of one file.
pub struct Case {
    /// Such as `lds/layout.ll:2`, for that file's second `opt` RUN line.
    pub name: String,
    pub flags: Vec<String>,
    path: PathBuf,
    number: usize,
}

pub enum Verdict {
    Agrees,
    Differs(String),
    /// We refuse a flag or a pass by name.
    Lacks(String),
}

/// Every case under `root`, in order of path. With `flags`, each file is one case with those.
pub fn find_cases(root: &Path, flags: Option<&str>) -> Result<Vec<Case>, String> {
    let flags = flags.map(|flags| shlex::split(flags).ok_or("--flags has an unclosed quote")).transpose()?;
    let mut cases = Vec::new();
    for entry in walkdir::WalkDir::new(root).sort_by_file_name() {
        let path = entry.map_err(|error| error.to_string())?.into_path();
        if path.is_file() && path.extension().is_some_and(|extension| extension == "ll") {
            let runs = match &flags {
                Some(flags) => vec![flags.clone()],
                None => run_lines::opt_flags(&String::from_utf8_lossy(&read(&path)?)),
            };
            let shown = path.strip_prefix(root).ok().filter(|_| path != root).unwrap_or(&path).display();
            let case = |(number, flags)| Case { name: format!("{shown}:{number}"), flags, path: path.clone(), number };
            cases.extend((1..).zip(runs).map(case));
        }
    }
    Ok(cases)
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(|error| format!("{}: {error}", path.display()))
}

impl Case {
    pub fn expected_path(&self) -> PathBuf {
        self.path.with_extension(format!("{}.expected", self.number))
    }

    pub fn ask_llvm(&self) -> Result<Answer, String> {
        Answer::from_llvm(&self.path, &self.flags)
    }

    /// An error names a flag that we refuse.
    pub fn settings(&self) -> Result<Settings, String> {
        Settings::from_flags(&self.flags).map_err(|refusal| refusal.message)
    }

    /// Runs the case in this process.
    pub fn judge(&self, expected: &Answer) -> Result<Verdict, String> {
        let request = Request { source: read(&self.path)?.into(), settings: self.settings()?, ..Request::default() };
        let outcome = wavepass_core::run(&request);
        let messages = render(&outcome, &request);
        let problem = match (expected, outcome.after.as_ref().filter(|_| !outcome.has_errors())) {
            (Answer::Refused(message), None) if messages.contains(Answer::words(message)) => None,
            (Answer::Refused(message), _) => Some(format!("opt-22 refuses this with: {message}\nwe say: {messages}")),
            _ if outcome.pipeline_fault.is_some() => return Ok(Verdict::Lacks(outcome.diagnostics[0].message.clone())),
            (Answer::Crashed, None) => None,
            (Answer::Printed(_), None) => Some(format!("opt-22 accepts this, and we refuse it:\n{messages}")),
            (Answer::Printed(wanted), Some(ours)) if wanted.strip_prefix(&outcome.log) != Some(ours) => {
                Some(diff(wanted, &format!("{}{ours}", outcome.log)))
            }
            (Answer::Crashed, Some(_)) if outcome.diagnostics.iter().all(|found| found.severity == Severity::Note) => {
                Some("opt-22 crashes on this, and we give no warning".into())
            }
            (_, Some(_)) if request.settings.prints_pipeline() || request.settings.disable_verify => None,
            (_, Some(ours)) => fault_on_rereading(ours),
        };
        Ok(problem.map_or(Verdict::Agrees, Verdict::Differs))
    }
}

fn render(outcome: &Outcome, request: &Request) -> String {
    let rendered = |diagnostic: &Diagnostic| diagnostic.render(request.name(), &request.source) + "\n";
    outcome.diagnostics.iter().map(rendered).collect()
}

/// Our output has to parse and pass the verifier.
fn fault_on_rereading(output: &str) -> Option<String> {
    let settings = Settings { disable_output: true, ..Settings::default() };
    let request = Request { source: output.into(), settings, ..Request::default() };
    let outcome = wavepass_core::run(&request);
    outcome.has_errors().then(|| format!("our own output does not read back:\n{}", render(&outcome, &request)))
}

fn diff(wanted: &str, ours: &str) -> String {
    let diff = similar::TextDiff::from_lines(wanted, ours).unified_diff().header("opt-22", "wavepass").to_string();
    diff.split_inclusive('\n').take(MAX_DIFF_LINES).collect()
}
