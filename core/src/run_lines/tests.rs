use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::passes::lower_module_lds::Strategy;

fn only(source: &str) -> RunLine {
    let [line] = run_lines(source.as_bytes()).try_into().unwrap();
    line
}

#[test]
fn continuations_wrappers_and_redirections_are_read_through() {
    let line = only(
        "; a test\r\n; RUN: not --crash opt-22 -S -mtriple amdgcn-- \\\r\n;RUN:  --passes='function(dce),amdgpu-lower-module-lds'\\\r\n\
         ; RUN: -amdgpu-lower-module-lds-strategy=table -o - <%s 2>&1|FileCheck -check-prefix=A %s\r\n",
    );
    assert_eq!((line.line, line.level), (2, None));
    assert_eq!(line.settings.triple.as_deref(), Some("amdgcn--"));
    assert_eq!(line.settings.passes, "function(dce),amdgpu-lower-module-lds");
    assert_eq!(line.settings.options.lds_strategy, Strategy::Table);
    assert!(line.lacking_flags.is_empty() && line.lacking_passes.is_empty());
}

#[test]
fn what_we_lack_is_named_and_left_out() {
    let line =
        only("; RUN: opt -passes='globaldce,dce,function(sroa,loop(licm)),default<O2>' -aa-pipeline basic-aa %s");
    assert_eq!(line.settings.passes, "dce");
    assert_eq!(line.lacking_passes, ["globaldce", "sroa", "licm", "default<O2>"]);
    assert_eq!(line.lacking_flags, ["-aa-pipeline=basic-aa"]);
    assert_eq!(only("; RUN: opt -O3 -mcpu=%{cpu} %s").lacking_flags, ["-mcpu=%{cpu}"]);
}

#[test]
fn a_pipeline_that_loses_its_first_pass_still_nests() {
    let line = only("; RUN: opt -passes=globaldce,dce,amdgpu-lower-module-lds %s");
    assert_eq!(line.settings.passes, "function(dce),amdgpu-lower-module-lds");
}

#[test]
fn passes_given_as_flags_go_to_the_legacy_manager() {
    let line = only("; RUN: opt -S -amdgpu-lower-module-lds -instcombine -dce < %s");
    assert_eq!(
        (line.settings.passes.as_str(), line.settings.manager),
        ("amdgpu-lower-module-lds,dce", Manager::Legacy)
    );
    assert_eq!(line.lacking_passes, ["instcombine"]);
}

#[test]
fn llc_sets_the_target_and_the_level_and_keeps_the_pipeline() {
    let line = only("; RUN: llc -march=amdgcn -mcpu=gfx90a -O0 -global-isel -verify-machineinstrs -o %t < %s");
    assert_eq!(line.command, "llc -march=amdgcn -mcpu=gfx90a -O0 -global-isel");
    assert_eq!(line.lacking_flags, ["-global-isel"]);
    let (mut settings, mut level) = (Settings { passes: "dce".into(), ..Settings::default() }, OptLevel::O2);
    assert!(!line.is_applied(&settings, level));
    line.apply_to(&mut settings, &mut level);
    assert!(line.is_applied(&settings, level));
    assert_eq!(
        (settings.to_flags().join(" ").as_str(), level),
        ("-mtriple=amdgcn -mcpu=gfx90a -passes=dce", OptLevel::O0)
    );
}

#[test]
fn each_command_is_offered_once_and_other_text_never() {
    let source = "; RUN: sed 's/a|b/c/' %s | opt -p dce | llc\n; RUN: opt -p dce %s\n; XUN: opt\n@\"RUN: opt -O1\" = x";
    let commands: Vec<_> = run_lines(source.as_bytes()).into_iter().map(|line| line.command).collect();
    assert_eq!(commands, ["opt -p=dce", "llc"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_offer_holds_only_flags_that_we_take(
        flags in "( -p| -passes=|dce|sroa| -dce| -O0| -mcpu| -march|[ =,()'\"<>|%é\\\\-]|\n; RUN:){0,12}",
        program in "opt|llc",
    ) {
        for line in run_lines(format!("; RUN: {program}{flags}").as_bytes()) {
            prop_assert!(Settings::from_flags(&line.settings.to_flags()).is_ok());
        }
    }
}
