//! The trace, the snapshots and the refusals. The golden cases check the logs against opt-22's.

use super::trace::{Event, Role, SnapshotRequest, StepResult, TargetSource, Trace};
use super::*;
use crate::analysis::CacheAction;
use crate::{Outcome, Request, Settings};

const ATTRIBUTES: &str = "amdgpu-lower-kernel-attributes";
const LDS: &str = "amdgpu-lower-module-lds";

const KERNELS: &str = "
    define i16 @fast() !reqd_work_group_size !0 {
      %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
      %field = getelementptr i8, ptr addrspace(4) %args, i64 12
      %size = load i16, ptr addrspace(4) %field
      %twice = shl i16 %size, 1
      ret i16 %twice
    }
    define i16 @slow() noinline optnone !reqd_work_group_size !0 {
      %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
      %field = getelementptr i8, ptr addrspace(4) %args, i64 12
      %size = load i16, ptr addrspace(4) %field
      ret i16 %size
    }
    !0 = !{i32 64, i32 1, i32 1}";

fn request(manager: Manager, passes: &str) -> Request {
    let default_triple = Some("amdgcn-amd-amdhsa".into());
    let settings = Settings { manager, passes: passes.into(), default_triple, ..Settings::default() };
    Request { source: KERNELS.into(), settings, ..Request::default() }
}

fn trace(manager: Manager, passes: &str) -> Trace {
    crate::run(&Request { trace: true, ..request(manager, passes) }).trace.unwrap()
}

/// The turns of the passes that the pipeline named.
fn steps(trace: &Trace) -> Vec<(&str, String, StepResult)> {
    let named = trace.steps.iter().filter(|step| trace.tree[step.node].role == Role::Pass);
    named.map(|step| (trace.tree[step.node].name.as_str(), step.functions.join(" "), step.result)).collect()
}

fn actions(trace: &Trace, wanted: &str) -> Vec<CacheAction> {
    let action = |event: &Event| match event {
        Event::Analysis { action, title, function } if title.contains(wanted) => {
            (function.as_deref() == Some("fast")).then_some(*action)
        }
        _ => None,
    };
    trace.timeline.iter().filter_map(action).collect()
}

fn messages(outcome: &Outcome) -> String {
    outcome.diagnostics.iter().map(|diagnostic| diagnostic.render("", &[])).collect()
}

#[test]
fn the_managers_part_ways_on_an_optnone_function() {
    use StepResult::*;
    let passes = format!("{ATTRIBUTES},dce");
    let [fast, slow] = ["fast", "slow"].map(String::from);
    assert_eq!(
        steps(&trace(Manager::New, &passes)),
        [
            (ATTRIBUTES, fast.clone(), Changed),
            ("dce", fast.clone(), Changed),
            (ATTRIBUTES, slow.clone(), SkippedByManager),
            ("dce", slow.clone(), SkippedByManager)
        ]
    );
    assert_eq!(
        steps(&trace(Manager::Legacy, &passes)),
        [(ATTRIBUTES, String::new(), Changed), ("dce", fast, Changed), ("dce", slow, SkippedByPass)]
    );
    let folds_slow = |manager| crate::run(&request(manager, &passes)).after.unwrap().contains("ret i16 64");
    assert_eq!([Manager::New, Manager::Legacy].map(folds_slow), [false, true]);
}

#[test]
fn a_pass_that_finds_its_work_done_is_marked_unchanged() {
    let trace = trace(Manager::Legacy, &format!("{ATTRIBUTES},{ATTRIBUTES},{LDS}"));
    let results: Vec<_> = steps(&trace).into_iter().map(|(.., result)| result).collect();
    assert_eq!(results, [StepResult::Changed, StepResult::Unchanged, StepResult::Unchanged]);
}

#[test]
fn each_manager_hands_over_the_target_in_its_own_way() {
    for (manager, source) in
        [(Manager::New, TargetSource::Constructor), (Manager::Legacy, TargetSource::TargetPassConfig)]
    {
        let steps = trace(manager, &format!("{LDS},dce")).steps;
        assert_eq!((steps[0].target, steps[1].target), (Some(source), None));
    }
}

#[test]
fn the_new_manager_caches_an_analysis_until_it_is_invalidated() {
    use CacheAction::*;
    let trace = trace(Manager::New, "wavepass-fold-constants,require<domtree>,invalidate<domtree>,require<domtree>");
    assert_eq!(actions(&trace, "DominatorTree")[..4], [Computed, Reused, Invalidated, Computed]);
}

#[test]
fn the_legacy_manager_schedules_an_analysis_ahead_and_frees_it_after_its_last_user() {
    use CacheAction::*;
    let trace = trace(Manager::Legacy, "wavepass-fold-constants,dce,wavepass-fold-constants,dce");
    let nested: Vec<_> = trace.tree.iter().filter(|node| node.depth == 3).map(|node| node.name.as_str()).collect();
    assert_eq!(nested, ["domtree", "wavepass-fold-constants", "dce", "wavepass-fold-constants", "dce", "verify"]);
    assert_eq!(actions(&trace, "Dominator Tree"), [Computed, Reused, Reused, Freed]);
    let position = |wanted: fn(&Event) -> bool| trace.timeline.iter().position(wanted).unwrap();
    let freed = position(|event| matches!(event, Event::Analysis { action: Freed, .. }));
    assert!(position(|event| *event == Event::Step(2)) < freed && freed < position(|event| *event == Event::Step(3)));
    assert!(trace.timeline[..6].iter().all(|event| matches!(event, Event::Initialized(_))));
}

#[test]
fn a_snapshot_shows_both_sides_of_one_step() {
    let snapshot = |step, function: Option<&str>| {
        let filter = super::Filter { function: function.map(String::from), ..Default::default() };
        let snapshot = Some(SnapshotRequest { step: Some(step), filter });
        crate::run(&Request { snapshot, ..request(Manager::New, &format!("{ATTRIBUTES},dce")) }).snapshot
    };
    let of_dce = snapshot(1, Some("fast")).unwrap();
    assert!(of_dce.before.contains("load") && of_dce.before.contains("shl i16 64") && !of_dce.before.contains("@slow"));
    assert!(!of_dce.after.contains("load"));
    assert!(snapshot(0, None).unwrap().before.contains("@slow"));
    assert_eq!(snapshot(99, None), None);
}

#[test]
fn nothing_is_kept_unasked() {
    let outcome = crate::run(&request(Manager::New, ATTRIBUTES));
    assert_eq!(outcome, Outcome { after: outcome.after.clone(), ..Outcome::default() });
}

#[test]
fn a_missing_or_foreign_target_is_explained() {
    let refusal = |manager, triple: Option<&str>| {
        let mut request = request(manager, LDS);
        request.settings.default_triple = triple.map(String::from);
        let outcome = crate::run(&request);
        assert_eq!(outcome.after, None);
        messages(&outcome)
    };
    assert!(refusal(Manager::New, None).contains("learns this pass's name from the target machine"));
    assert!(refusal(Manager::Legacy, None).contains("TargetPassConfig"));
    assert!(refusal(Manager::New, Some("x86_64-linux-gnu")).contains("--offload-device-only"));
}

#[test]
fn the_default_triple_yields_to_the_module_and_to_the_flag() {
    let triple = |own: &str, flag: Option<&str>| {
        let mut request = Request { source: own.into(), ..request(Manager::New, "") };
        request.settings.triple = flag.map(String::from);
        crate::run_and_keep(&request).1.unwrap().triple
    };
    assert_eq!(triple("", None), "amdgcn-amd-amdhsa");
    assert_eq!(triple("target triple = \"r600--\"", None), "r600--");
    assert_eq!(triple("target triple = \"r600--\"", Some("amdgcn--")), "amdgcn-unknown-unknown");
}

#[test]
fn a_faulty_pipeline_is_underlined_and_explained() {
    let deep = "module(".repeat(100_000);
    for (manager, text, underlined, expected) in [
        (Manager::New, "cgscc(dce,amdgpu-lower-module-lds)", LDS, "it works on the whole module"),
        (
            Manager::New,
            "verify,amdgpu-lower-kernel-attributes,dce",
            ATTRIBUTES,
            "verify,function(amdgpu-lower-kernel-attributes,dce)",
        ),
        (Manager::New, "dce,amdgpu-lower-module-lds", LDS, "-passes='function(dce),amdgpu-lower-module-lds'"),
        (Manager::New, "dce,instcombine", "instcombine", "does not have LLVM's pass 'instcombine'"),
        (Manager::New, "default<O2>", "default<O2>", "does not have LLVM's pass 'default'"),
        (Manager::New, "amdgpu-lower-modul-lds", "amdgpu-lower-modul-lds", "did you mean 'amdgpu-lower-module-lds'?"),
        (Manager::New, "dce, dce", " dce", "no spaces"),
        (Manager::New, "dce<fast>", "dce<fast>", "takes no parameters"),
        (Manager::New, "require<regions>", "require<regions>", "require<domtree>"),
        (Manager::New, "function(dce", "(", "never closed"),
        (Manager::New, "function(dce)é", "é", "a comma must follow"),
        (Manager::New, &deep, "(", "nest more than"),
        (Manager::Legacy, "dce,no-op-module", "no-op-module", "only the new manager runs it"),
    ] {
        let outcome = crate::run(&request(manager, text));
        assert_eq!(&text[outcome.pipeline_fault.clone().unwrap()], underlined);
        assert!(messages(&outcome).contains(expected), "{text}: {}", messages(&outcome));
    }
}

#[test]
fn a_long_chain_of_calls_is_visited_from_its_end() {
    const LENGTH: usize = 20_000;
    let link = |index| format!("define void @f{index}() {{\n call void @f{}()\n ret void\n}}\n", index + 1);
    let source = (0..LENGTH).map(link).collect::<String>() + &format!("declare void @f{LENGTH}()");
    let mut request = Request { source: source.into(), trace: true, ..request(Manager::New, "no-op-cgscc") };
    request.settings.disable_output = true;
    let steps = crate::run(&request).trace.unwrap().steps;
    assert!((0..LENGTH).rev().zip(&steps[..LENGTH]).all(|(index, step)| step.functions == [format!("f{index}")]));
}
