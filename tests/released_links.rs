//! Links and drafts as releases wrote them. These files never change, and must open for ever.

use wavepass_core::link::{LessonStep, Link, StepName};
use wavepass_core::passes::lower_module_lds::Strategy;
use wavepass_core::pipeline::{Filter, Manager};
use wavepass_core::report::OptLevel;

/// Each sample is kept both as a link and as a draft.
fn open(name: &str) -> Link {
    let read = |ending| std::fs::read_to_string(format!("{}/tests/links/{name}.{ending}", env!("CARGO_MANIFEST_DIR")));
    let link = Link::from_url(&read("link").unwrap()).unwrap();
    assert_eq!(Link::from_text(&read("draft").unwrap()).unwrap(), link);
    link
}

#[test]
fn v1_absent_fields_keep_their_meaning() {
    let Link { llvm, setup, look, pinned } = open("v1-plain");
    assert_eq!((llvm, pinned, look.view.as_deref()), (22, None, Some("frames")));
    let settings = &setup.settings;
    assert_eq!((setup.level, settings.manager, &settings.cpu), (OptLevel::O2, Manager::New, &None));
    assert_eq!((settings.options.lds_strategy, settings.options.super_align_lds), (Strategy::Hybrid, true));
    assert_eq!(settings.default_triple.as_deref(), Some("amdgcn-amd-amdhsa"));
    assert_eq!(wavepass_core::run(&setup.into_request()).report.unwrap().kernels[0].lds_size, Some(256));
}

#[test]
fn v1_every_field() {
    let Link { setup, look, pinned, .. } = open("v1-every-field");
    let flags = "-mcpu=gfx90a -mattr=+xnack -amdgpu-lower-module-lds-strategy=table \
                 -amdgpu-super-align-lds-globals=false -bugpoint-enable-legacy-pm -dce -amdgpu-lower-module-lds";
    assert_eq!((setup.settings.to_flags().join(" ").as_str(), setup.level), (flags, OptLevel::O0));
    assert_eq!(
        (look.view.as_deref(), look.variable.as_deref(), look.lines),
        (Some("diff"), Some("tile"), Some((4, 5)))
    );
    assert_eq!(look.step, Some(StepName { pass: "dce".into(), function: Some("helper".into()), repeat: 0 }));
    assert_eq!(look.filter, Filter { function: Some("helper".into()), hide_debug_info: true, hide_metadata: true });
    let pinned = pinned.unwrap();
    assert_eq!(pinned.source, setup.source.replace("256", "64"));
    assert_eq!(pinned.settings.to_flags(), ["-mcpu=gfx942", "-passes=amdgpu-lower-module-lds"]);
}

#[test]
fn v1_escapes() {
    let Link { setup, look, .. } = open("v1-escapes");
    assert_eq!((setup.source.as_str(), look.variable.as_deref()), ("; é\n", Some("a\\b\né")));
    assert_eq!(look.step, Some(StepName { pass: "dce".into(), function: None, repeat: 1 }));
    assert_eq!(look.lesson, Some(LessonStep { name: "padding".into(), step: 2 }));
}
