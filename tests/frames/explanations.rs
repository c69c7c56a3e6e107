//! What the report says that llc does not: reasons, comparisons and findings of its own.

use libtest_mimic::Trial;
use wavepass_core::Severity;
use wavepass_core::passes::lower_module_lds::Strategy;
use wavepass_core::report::{Cost, FindingKind, Frame, FunctionKind, Kernel, OptLevel, Range, RangeKind, Report};

use super::{folder, report, report_at};

const GFX942: &str = "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx942";
const MODULE_STRATEGY: &str = "-amdgpu-lower-module-lds-strategy=module";

macro_rules! named {
    ($($test:ident),* $(,)?) => { [$((stringify!($test), $test as fn())),*] };
}

pub fn trials() -> impl Iterator<Item = Trial> {
    let tests = named![
        ranges_cover_each_frame,
        ranges_give_their_reasons,
        an_indirect_call_is_marked,
        dynamic_lds_opens_the_range,
        strategies_match_their_own_reports,
        every_case_compares_strategies_as_their_own_reports_do,
        a_suggestion_makes_the_kernel_fit,
        occupancy_steps_are_exact,
        faults_of_llvm_are_found,
        a_size_never_wraps,
        barriers_get_a_table_and_their_faults_are_found,
        kernels_come_and_go_as_in_llc,
        promoted_allocas_are_explained,
        a_missing_pass_withholds_only_what_it_may_change,
        arguments_follow_the_grid_header,
        a_long_chain_is_abridged,
        the_command_prints_and_exits_as_llc_would,
    ];
    let trial = |(name, test): (&str, fn())| {
        Trial::test(format!("frames/{name}"), move || {
            test();
            Ok(())
        })
    };
    tests.into_iter().map(trial)
}

fn source(case: &str) -> String {
    std::fs::read_to_string(folder().join(case)).expect("the case exists")
}

fn of_case(case: &str, flags: &str) -> Report {
    report(&source(case), &format!("{GFX942} {flags}"))
}

fn frame<'a>(report: &'a Report, kernel: &str) -> &'a Frame {
    report.kernels.iter().find(|each| each.name == kernel).and_then(|kernel| kernel.frame.as_ref()).expect("a frame")
}

fn kinds(frame: &Frame) -> Vec<RangeKind> {
    frame.ranges.iter().map(|range| range.kind).collect()
}

/// Each must be one that a reader can act on.
fn findings(report: &Report) -> Vec<(FindingKind, Severity)> {
    for finding in report.findings.iter().map(|finding| &finding.diagnostic) {
        assert!(finding.place.is_some() && finding.cause.is_some() && finding.remedy.is_some(), "{finding:?}");
    }
    report.findings.iter().map(|finding| (finding.kind, finding.diagnostic.severity)).collect()
}

fn ranges_cover_each_frame() {
    for case in ["strategies.ll", "super-align.ll", "dynamic.ll", "lowered.ll", "miscompiled.ll", "selection-order.ll"]
    {
        for flags in ["", MODULE_STRATEGY] {
            for frame in of_case(case, flags).kernels.iter().map(|kernel| kernel.frame.as_ref().expect("a frame")) {
                let end = frame.ranges.iter().try_fold(0, |end, range| (range.offset == end).then(|| end + range.size));
                assert_eq!(end, Some(frame.min), "{case}: {frame:?}");
            }
        }
    }
}

fn names_on_path<'a>(report: &'a Report, range: &Range) -> Vec<&'a str> {
    let path = range.path.as_ref().expect("a path");
    path.functions.iter().map(|&function| report.calls.functions[function].name.as_str()).collect()
}

fn ranges_give_their_reasons() {
    use RangeKind::*;
    let report = of_case("strategies.ll", MODULE_STRATEGY);
    assert_eq!(kinds(frame(&report, "first")), [Called, Passenger, Direct]);
    let third = frame(&report, "third");
    assert_eq!((kinds(third), third.waste), (vec![Passenger, Called], 36_000));
    assert_eq!(third.ranges[1].why, "@third -> @relay -> @use_right");
    assert_eq!(names_on_path(&report, &third.ranges[1]), ["third", "relay", "use_right"]);

    let report = of_case("super-align.ll", "");
    let padding = &frame(&report, "k").ranges[1];
    assert_eq!((padding.kind, &*padding.why), (Padding, "aligns @low to 16, which super-alignment raised from 4"));
    assert_eq!(kinds(frame(&of_case("lowered.ll", ""), "k")), [Called, Padding, Direct, Padding, Dynamic]);
}

fn an_indirect_call_is_marked() {
    let report = of_case("indirect.ll", "");
    let range = &frame(&report, "guesses").ranges[0];
    assert_eq!(range.kind, RangeKind::Indirect);
    assert!(range.why.starts_with("@guesses -> (unknown call) -> @target, because"), "{}", range.why);
    assert_eq!(names_on_path(&report, range), ["guesses", "", "target"]);
    let edges: Vec<_> = report.calls.edges.iter().map(|edge| (edge.caller, edge.callee, edge.assumed)).collect();
    assert_eq!((edges, report.calls.functions[3].kind), (vec![(1, 3, true), (3, 0, true)], FunctionKind::Pointer));
    assert_eq!(report.functions_reaching([0]), [true, true, false, true]);
}

fn dynamic_lds_opens_the_range() {
    let report = of_case("dynamic.ll", "");
    let direct = frame(&report, "direct");
    assert_eq!((direct.min, direct.max, direct.dynamic_base, direct.launch_room), (64, 65_536, Some(64), 65_472));
    assert_eq!(kinds(frame(&report, "both"))[2..], [RangeKind::Dynamic; 2]);
    assert_eq!(frame(&report, "called").table_lookups, 1);
    assert_eq!(findings(&report), [(FindingKind::SizeAttribute, Severity::Note)]);
    let report = of_case("indirect.ll", "");
    assert_eq!(frame(&report, "guesses").max, 400);
}

fn strategies_match_their_own_reports() {
    let strategies = of_case("strategies.ll", "").strategies;
    assert_eq!(strategies.iter().map(|outcome| outcome.strategy).collect::<Vec<_>>(), Strategy::ALL);
    for outcome in strategies {
        let own = of_case("strategies.ll", &format!("-amdgpu-lower-module-lds-strategy={}", outcome.strategy.name()));
        let compared: Vec<_> = outcome.kernels.iter().map(|cost| cost.map(|cost| cost.bytes)).collect();
        assert_eq!(compared, own.kernels.iter().map(|kernel| kernel.lds_size).collect::<Vec<_>>());
        assert_eq!(outcome.refusal.is_some(), outcome.strategy == Strategy::Kernel);
        let lookups = outcome.kernels.iter().flatten().map(|cost| cost.table_lookups).sum::<usize>();
        assert_eq!(lookups, if outcome.strategy == Strategy::Table { 3 } else { 0 });
    }
}

/// The comparison takes short cuts that a report does not.
fn every_case_compares_strategies_as_their_own_reports_do() {
    let cost = |kernel: &Kernel| {
        let frame = kernel.frame.as_ref()?;
        let (fits, waves) = (frame.excess == 0, frame.occupancy.as_ref().map(|occupancy| occupancy.waves));
        Some(Cost { bytes: frame.min, waste: frame.waste, table_lookups: frame.table_lookups, fits, waves })
    };
    let files = std::fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for case in files.filter(|name| name.ends_with(".ll")) {
        let at_o2 = |flags: &str| report(&source(&case), &format!("-O2 {GFX942} {flags}"));
        for outcome in at_o2("").strategies {
            let own = at_o2(&format!("-amdgpu-lower-module-lds-strategy={}", outcome.strategy.name()));
            assert_eq!(outcome.kernels, Vec::from_iter(own.kernels.iter().map(cost)), "{case}, {:?}", outcome.strategy);
        }
    }
}

fn a_suggestion_makes_the_kernel_fit() {
    for (case, flags, wanted) in [
        ("super-align.ll", "", "-amdgpu-super-align-lds-globals=false"),
        ("strategies.ll", MODULE_STRATEGY, "-amdgpu-lower-module-lds-strategy=hybrid"),
        ("strategies.ll", "-amdgpu-lower-module-lds-strategy=kernel", "-amdgpu-lower-module-lds-strategy=hybrid"),
    ] {
        let report = of_case(case, flags);
        assert_eq!(findings(&report)[0].1, Severity::Error);
        assert_eq!(report.suggestions.iter().map(|each| each.flags.join(" ")).collect::<Vec<_>>(), [wanted]);
        let applied = of_case(case, wanted);
        assert_eq!((findings(&applied), applied.suggestions), (vec![], vec![]));
    }
}

fn occupancy_steps_are_exact() {
    for (processor, groups) in [("gfx942", "1,256"), ("gfx950", "64,64"), ("gfx1100", "1,1024"), ("gfx900", "65,320")] {
        let occupancy = |size: u64| {
            let attributes = format!(r#""amdgpu-lds-size"="{size}" "amdgpu-flat-work-group-size"="{groups}""#);
            let source = format!("define amdgpu_kernel void @k() {attributes} {{ ret void }}");
            frame(&report(&source, &format!("-mtriple=amdgcn-- -mcpu={processor}")), "k").occupancy.clone()
        };
        let waves = |size| occupancy(size).map_or(0, |occupancy| occupancy.waves);
        for size in (0..65_536).step_by(4099) {
            let here = occupancy(size).expect("it fits");
            assert!(waves(size + here.spare_bytes) >= here.waves && waves(size + here.spare_bytes + 1) < here.waves);
            match here.next_step {
                Some(step) => {
                    assert_eq!(waves(size - step.bytes_to_save), step.waves);
                    assert!(waves(size - step.bytes_to_save + 1) <= here.waves);
                }
                None => assert!(waves(0) <= here.waves),
            }
        }
    }
}

fn faults_of_llvm_are_found() {
    use {FindingKind::*, Severity::*};
    assert_eq!(
        findings(&of_case("miscompiled.ll", "")),
        [(AddressInInitializer, Warning), (Alias, Warning), (Unreached, Warning), (SizeAttribute, Note)]
    );
    assert_eq!(
        findings(&of_case("lowered.ll", "")),
        [(PinnedAddress, Warning), (AlreadyLowered, Note), (SizeAttribute, Note)]
    );
    assert_eq!(findings(&of_case("late-variable.ll", "")), [(PinnedAddress, Warning), (SizeAttribute, Note)]);
    assert_eq!(
        findings(&of_case("refused.ll", "")),
        [(Unsupported, Error), (Initializer, Error), (AddressInInitializer, Error)]
    );
}

fn promoted_allocas_are_explained() {
    let report = report_at(OptLevel::O2, &source("allocas.ll"), GFX942);
    let frame = report.kernels[0].frame.as_ref().expect("the size is known");
    let range = frame.ranges.iter().find(|range| range.kind == RangeKind::Alloca).expect("an alloca is in LDS");
    assert_eq!(report.allocas[range.alloca.expect("the range names it")].name, "path");
    assert!(range.why.ends_with("24 bytes x 1,024 work-items = 24,576 bytes"), "{}", range.why);
    let last = report.allocas.last().expect("each alloca is listed");
    assert_eq!(last.reason, "It stays in scratch because the function is optnone.");
    assert_eq!(
        findings(&report),
        [(FindingKind::Promotion, Severity::Warning), (FindingKind::SizeAttribute, Severity::Note)]
    );
}

fn a_size_never_wraps() {
    let report = report(&source("super-align.ll").replace("8191", "1073741824"), GFX942);
    assert_eq!(report.kernels[0].lds_size, Some((1 << 32) + 8193 * 4));
    assert_eq!(findings(&report), [(FindingKind::SizeWraps, Severity::Error)]);
}

fn a_missing_pass_withholds_only_what_it_may_change() {
    let original = source("indirect.ll");
    let flag = "!llvm.module.flags = !{!0}\n!0 = !{i32 4, !\"nosanitize_address\", i32 1}";
    let sanitized = original.replace("(ptr %f)", "(ptr %f) sanitize_address");
    let with_alloca = original.replace("call void", "%a = alloca [9 x i32], addrspace(5)\ncall void");
    for (level, source, missing) in [
        (OptLevel::O0, sanitized.clone() + flag, Some("amdgpu-sw-lower-lds")),
        (OptLevel::O0, sanitized, None),
        (OptLevel::O0, with_alloca, None),
    ] {
        let report = report_at(level, &source, GFX942);
        let [guesses, idle] = &report.kernels[..] else { panic!("two kernels") };
        assert_eq!((guesses.lds_size, idle.lds_size), (missing.is_none().then_some(400), Some(0)));
        assert_eq!(guesses.lds_unknown, missing.map(|pass| format!("Wavepass lacks {pass}, which may change it")));
        assert_eq!(findings(&report).contains(&(FindingKind::MissingPass, Severity::Warning)), missing.is_some());
    }
    let refused = source("inlined.ll").replace("(i1 true, i32 %i)", "(i1 true, i32 %i) [\"deopt\"()]");
    let report = report(&refused, GFX942);
    assert!(report.kernels.iter().all(|kernel| kernel.lds_unknown.as_ref().unwrap().contains("always-inline")));
}

fn arguments_follow_the_grid_header() {
    // llc-22 loads %b from 0x2c and finds the hidden arguments at 0x34.
    let kernel = &report(&source("other-systems.ll"), "-mtriple=amdgcn-- -mcpu=gfx900").kernels[0];
    assert_eq!((kernel.args[0].offset, kernel.args[1].offset, kernel.hidden_args_offset), (36, 0x2c, Some(0x34)));
    assert_eq!(report(&source("r600.ll"), "-mtriple=r600 -mcpu=redwood").kernels[0].args[0].offset, 36);
}

fn a_long_chain_is_abridged() {
    const LENGTH: usize = 10_000;
    let link = |index: usize| format!("define void @f{index}() {{ call void @f{}()\nret void }}\n", index + 1);
    let source = format!(
        "@v = addrspace(3) global i32 poison\ndefine amdgpu_kernel void @k() {{ call void @f1()\nret void }}\n{}\
         define void @f{LENGTH}() {{ store i32 0, ptr addrspace(3) @v\nret void }}",
        (1..LENGTH).map(link).collect::<String>()
    );
    let report = report(&source, GFX942);
    let path = frame(&report, "k").ranges[0].path.as_ref().expect("a path");
    assert_eq!((path.functions.len(), path.omitted), (13, LENGTH - 12));
}

fn the_command_prints_and_exits_as_llc_would() {
    let run = |flags: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_wavepass"));
        let output = command.arg("report").args(flags).arg(folder().join("super-align.ll")).output().expect("it runs");
        let text = |bytes| String::from_utf8(bytes).expect("it writes text");
        (output.status.code(), text(output.stdout), text(output.stderr))
    };
    let (status, tables, findings) = run(&["-mcpu=gfx1100"]);
    assert_eq!(status, Some(1));
    assert!(tables.contains("LDS: 65,548 of 65,536 bytes: 12 bytes too many"), "{tables}");
    assert!(tables.contains("Try -amdgpu-super-align-lds-globals=false"), "{tables}");
    assert!(findings.starts_with("error: local memory (65548) exceeds limit (65536) in function 'k'"), "{findings}");

    let (status, json, findings) = run(&["--json", "-O2", "-mcpu=gfx950"]);
    let parsed: Report = serde_json::from_str(&json).expect("it is a report");
    assert_eq!((status, parsed.opt_level, parsed.kernels[0].lds_size), (Some(0), OptLevel::O2, Some(65_548)));
    assert_eq!(findings, "");

    let (status, tables, findings) = run(&["-mtriple=x86_64-linux-gnu"]);
    assert_eq!((status, tables.as_str()), (Some(1), ""));
    assert!(findings.contains("there is no report for the triple 'x86_64-unknown-linux-gnu'"), "{findings}");
}

fn barriers_get_a_table_and_their_faults_are_found() {
    let of_bodies = |length: u32, first: &str, second: &str| {
        let source = format!(
            r#"@a = addrspace(3) global [{length} x target("amdgcn.named.barrier", 0)] poison
               @b = addrspace(3) global target("amdgcn.named.barrier", 0) poison
               define void @helper() {{ JOIN @b) ret void }}
               define amdgpu_kernel void @k1() {{ {first} ret void }}
               define amdgpu_kernel void @k2() {{ {second} ret void }}"#
        );
        let source = source.replace("JOIN", "call void @llvm.amdgcn.s.barrier.join(ptr addrspace(3)");
        report(&source, "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250")
    };
    let sound = of_bodies(2, "call void @helper()", "JOIN @a) call void @helper()");
    let table: Vec<_> = sound.kernels[1].barriers.iter().map(|each| (each.name.as_str(), each.ids())).collect();
    assert_eq!(table, [("b", "ID 1".to_owned()), ("a", "IDs 2 to 3".to_owned())]);
    assert_eq!((findings(&sound), sound.kernels[1].lds_size), (vec![], Some(0)));
    for (faulty, words) in [
        (of_bodies(1, "JOIN @b)", "JOIN @a) call void @helper()"), "the same barrier ID in @k2"),
        (of_bodies(1, "JOIN @a) JOIN @b)", "JOIN @b) call void @helper()"), "splits one barrier in two in @k2"),
        (of_bodies(16, "JOIN @a) JOIN @b)", ""), "more than the 16 named barriers"),
    ] {
        assert_eq!(findings(&faulty), [(FindingKind::Barrier, Severity::Warning)]);
        assert!(faulty.findings[0].diagnostic.message.contains(words), "{:?}", faulty.findings);
    }
}

fn kernels_come_and_go_as_in_llc() {
    let source = r#"@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 0, ptr @f, ptr null }]
        define void @f() { ret void }
        define amdgpu_kernel void @newer() "target-features"="+gfx11-insts" { ret void }"#;
    let report = report(source, GFX942);
    assert_eq!(Vec::from_iter(report.kernels.iter().map(|kernel| kernel.name.as_str())), ["amdgcn.device.init"]);
    assert_eq!(findings(&report), [(FindingKind::Pass, Severity::Warning)]);
}
