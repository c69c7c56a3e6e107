//! Reads any text, then runs the report, each pass, the exports and the cuts on what was accepted. Each may refuse, but
//! the IR that it gives must be valid.

#![no_main]

use libfuzzer_sys::fuzz_target;
use wavepass_core::link::{Link, Setup};
use wavepass_core::passes::lower_module_lds::Strategy;
use wavepass_core::pipeline::registry::TRANSFORMS;
use wavepass_core::report::OptLevel;
use wavepass_core::shrink::{Cuts, subjects, survey};
use wavepass_core::{Request, Settings, export, run, source_text};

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

fn check_sharing(setup: Setup) {
    let assert_valid = |what: &str, text: &str| {
        let settings = Settings { passes: String::new(), ..setup.settings.clone() };
        let again = run(&Request { source: text.into(), settings, ..Request::default() });
        assert!(again.after.is_some(), "{what} gave invalid IR: {:?}\n{text}", again.diagnostics);
    };
    export::markdown(&Link::new(setup.clone()), None);
    if let Ok(test) = export::lit_test(&setup) {
        assert_valid("the lit export", &test.text);
    }
    // Shrinking is slow, so each input tries one subject.
    let mut subjects = subjects(&setup, &survey(&setup));
    let subject = setup.source.len().checked_rem(subjects.len()).map(|index| subjects.swap_remove(index));
    for cuts in [Cuts { comments: true, debug_info: true, subject: None }, Cuts { subject, ..Cuts::default() }] {
        let mut link = Link::new(setup.clone());
        if cuts.apply(&mut link).is_ok() {
            assert_valid("a cut", &link.setup.source);
        }
    }
}

fuzz_target!(|source: &[u8]| {
    // The length picks the options, so that every input stays a plain .ll file.
    let mut settings = Settings { default_triple: Some("amdgcn-amd-amdhsa".into()), ..Settings::default() };
    settings.cpu = Some(PROCESSORS[source.len() % PROCESSORS.len()].into());
    settings.options.lds_strategy = Strategy::ALL[source.len() % Strategy::ALL.len()];
    let mut request = Request { source: source.into(), settings, plans: true, ..Request::default() };
    if check(&request) {
        check(&Request { report: Some(OptLevel::O2), ..request.clone() });
        if let Ok(source) = source_text(source) {
            let settings = Settings { passes: "amdgpu-lower-module-lds".into(), ..request.settings.clone() };
            check_sharing(Setup { source, settings, level: OptLevel::O2 });
        }
        // Otherwise a pass's mistake would look like a refusal.
        request.settings.disable_verify = true;
        for pass in TRANSFORMS {
            request.settings.passes = pass.name.into();
            check(&request);
        }
    }
});
