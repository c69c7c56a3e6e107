//! Compares the current run with the pinned one, which is run only when it changes.

use serde::{Deserialize, Serialize};
use wavepass_core::inspect::{KernelChange, SettingChange, kernel_changes, setting_changes};
use wavepass_core::link::Setup;
use wavepass_core::{Diagnostic, Outcome, Request};

use crate::{Hunk, changed_lines};

#[derive(Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub settings: Vec<SettingChange>,
    pub input_differs: bool,
    pub kernels: Vec<KernelChange>,
    /// The error of the pinned run, if it has no output.
    pub outputs: Result<Outputs, Diagnostic>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Outputs {
    pub pinned: String,
    /// From that to the outcome's own output.
    pub hunks: Vec<Hunk>,
}

#[derive(Default)]
pub struct Comparer {
    last: Option<(Setup, Outcome)>,
}

impl Comparer {
    /// `None` if the current run has no output.
    pub fn compare(&mut self, pinned: Setup, request: &Request, now: &Outcome) -> Option<Comparison> {
        let current = now.after.as_ref()?;
        let kept = self.last.take().filter(|(setup, _)| *setup == pinned);
        let (pinned, then) = self.last.insert(kept.unwrap_or_else(|| {
            let outcome = wavepass_core::run(&Request { skip_strategies: true, ..pinned.clone().into_request() });
            (pinned, outcome)
        }));
        let outputs = match then.after.clone() {
            Some(pinned) => Ok(Outputs { hunks: changed_lines(&pinned, current), pinned }),
            None => Err(then.first_error()?.clone()),
        };
        let setup = Setup { source: String::new(), settings: request.settings.clone(), level: request.report? };
        let reports = then.report.as_ref().zip(now.report.as_ref());
        Some(Comparison {
            settings: setting_changes(pinned, &setup),
            input_differs: pinned.source.as_bytes() != &*request.source,
            kernels: reports.map(|(then, now)| kernel_changes(then, now)).unwrap_or_default(),
            outputs,
        })
    }
}
