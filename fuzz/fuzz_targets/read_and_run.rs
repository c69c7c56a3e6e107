//! Reads any text, then runs the report and each pass on what was accepted. A pass may refuse, but what it prints must be valid IR.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wavepass_core::passes::lower_module_lds::Strategy;
use wavepass_core::pipeline::registry::TRANSFORMS;
use wavepass_core::report::OptLevel;
use wavepass_core::{Request, Settings, run};

const PROCESSORS: [&str; 5] = ["gfx803", "gfx90a", "gfx942", "gfx1100", "gfx1250"];

/// Says whether the request was accepted.
fn check(request: &Request) -> bool {
    let outcome = run(request);
    for diagnostic in &outcome.diagnostics {
        diagnostic.render(request.name(), &request.source);
    }
    let Some(output) = outcome.after else { return false };
    let again = run(&Request { source: output.clone().into(), ..Request::default() });
    assert!(again.after.is_some(), "{} printed invalid IR: {:?}\n{output}", request.settings.passes, again.diagnostics);
    true
}

fuzz_target!(|source: &[u8]| {
    // The length picks the options, so that every input stays a plain .ll file.
    let mut settings = Settings { default_triple: Some("amdgcn-amd-amdhsa".into()), ..Settings::default() };
    settings.cpu = Some(PROCESSORS[source.len() % PROCESSORS.len()].into());
    settings.options.lds_strategy = Strategy::ALL[source.len() % Strategy::ALL.len()];
    let mut request = Request { source: source.into(), settings, plans: true, ..Request::default() };
    if check(&request) {
        check(&Request { report: Some(OptLevel::O2), ..request.clone() });
        // Otherwise a pass's mistake would look like a refusal.
        request.settings.disable_verify = true;
        for pass in TRANSFORMS {
            request.settings.passes = pass.name.into();
            check(&request);
        }
    }
});
