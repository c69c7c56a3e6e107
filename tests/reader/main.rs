//! The reader as users meet it: pasted text, other releases, errors and limits.

mod errors;
mod limits;
mod other_releases;
mod pasted;
mod stability;

use wavepass_core::{Diagnostic, Outcome, Request, Settings, Severity};

fn run_with(source: impl AsRef<[u8]>, flags: &[&str]) -> Outcome {
    let flags: Vec<_> = flags.iter().map(|&flag| flag.to_owned()).collect();
    let settings = Settings::from_flags(&flags).unwrap();
    wavepass_core::run(&Request { source: source.as_ref().into(), settings, ..Request::default() })
}

fn run(source: impl AsRef<[u8]>) -> Outcome {
    run_with(source, &[])
}

#[track_caller]
fn printed(source: impl AsRef<[u8]>) -> String {
    let outcome = run(&source);
    let Some(after) = outcome.after else { panic!("{}", outcome.diagnostics[0].render("input", source.as_ref())) };
    after
}

#[track_caller]
fn refusal(source: impl AsRef<[u8]>) -> Diagnostic {
    let outcome = run(source);
    assert_eq!(outcome.after, None, "it should have been refused");
    outcome.diagnostics.into_iter().find(|diagnostic| diagnostic.severity == Severity::Error).unwrap()
}
