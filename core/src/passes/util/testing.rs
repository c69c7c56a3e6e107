//! For the unit tests of passes.

use crate::passes::Plans;
use crate::{Outcome, Request, Settings};

/// Runs passes for gfx942. The output has passed the verifier unless the outcome has errors.
pub fn run_passes(passes: &str, source: &str) -> Outcome {
    let flags = ["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx942", &format!("-passes={passes}")].map(str::to_owned);
    let settings = Settings::from_flags(&flags).unwrap();
    crate::run(&Request { source: source.into(), settings, plans: true, ..Request::default() })
}

pub fn plans_of(passes: &str, source: &str) -> Plans {
    let outcome = run_passes(passes, source);
    assert!(!outcome.has_errors(), "{:?}", outcome.diagnostics);
    outcome.plans
}
