use super::*;
use crate::passes::Decision;
use crate::pipeline::presets::{Absence, presets};
use crate::pipeline::trace::{SnapshotRequest, Trace};
use crate::pipeline::{Filter, Level, Manager, Pipeline, is_llvm_pass, registry};
use crate::{Outcome, Request, Settings, run};

const FOLD: &str = "amdgpu-lower-kernel-attributes";

/// Each name comes with what its `define` has before and after it.
fn kernels(headers: &[(&str, &str, &str)]) -> String {
    let kernel = |&(linkage, name, attributes): &(&str, &str, &str)| {
        format!(
            "define {linkage} i16 @{name}() {attributes} !reqd_work_group_size !{{i32 64, i32 1, i32 1}} {{
               %args = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
               %at = getelementptr i8, ptr addrspace(4) %args, i64 12
               %size = load i16, ptr addrspace(4) %at
               ret i16 %size
             }}\n"
        )
    };
    headers.iter().map(kernel).collect()
}

fn fast_and_slow() -> String {
    kernels(&[("", "fast", ""), ("", "slow", "noinline optnone")])
}

fn request(source: &str, passes: &str, manager: Manager) -> Request {
    let settings =
        Settings { passes: passes.into(), manager, triple: Some("amdgcn-amd-amdhsa".into()), ..Settings::default() };
    Request { source: source.into(), settings, trace: true, plans: true, ..Request::default() }
}

fn traced(source: &str, passes: &str, manager: Manager) -> Trace {
    let Outcome { trace, diagnostics, .. } = run(&request(source, passes, manager));
    trace.unwrap_or_else(|| panic!("{diagnostics:?}"))
}

fn compared(source: &str, passes: &str, manager: Manager) -> Comparison {
    run(&Request { compare: Some(Filter::default()), ..request(source, passes, manager) }).comparison.unwrap()
}

#[test]
fn optnone_is_given_as_the_reason_from_either_side() {
    for manager in [Manager::New, Manager::Legacy] {
        let comparison = compared(&fast_and_slow(), FOLD, manager);
        assert_eq!(comparison.verdict, Verdict::Different);
        let [reason] = &comparison.reasons[..] else { panic!("{:?}", comparison.reasons) };
        assert!(reason.contains("on @slow because of optnone") && reason.contains("module pass"), "{reason}");
        let folds = |side: Side| side.result.unwrap().matches("ret i16 64").count();
        assert_eq!((folds(comparison.legacy), folds(comparison.new)), (2, 1));
    }
}

#[test]
fn a_legacy_function_pass_that_ignores_optnone_is_told_apart() {
    let source =
        "define void @f(ptr %p) noinline optnone {\n %old = atomicrmw nand ptr %p, i32 1 monotonic\n ret void\n}";
    let comparison = compared(source, "atomic-expand", Manager::New);
    assert_eq!(comparison.verdict, Verdict::Different);
    assert!(comparison.reasons[0].contains("check for optnone itself"), "{:?}", comparison.reasons);
}

#[test]
fn a_skip_that_both_managers_make_is_no_difference() {
    let comparison = compared(&fast_and_slow(), "dce", Manager::New);
    assert_eq!((comparison.verdict, comparison.reasons), (Verdict::Same, vec![]));
}

#[test]
fn a_function_outside_the_call_graph_is_a_reason() {
    let comparison =
        compared(&kernels(&[("internal", "unused", "")]), &format!("cgscc(function({FOLD}))"), Manager::New);
    assert_eq!(comparison.verdict, Verdict::Different);
    assert!(comparison.reasons[0].contains("never gives @unused"), "{:?}", comparison.reasons);
}

#[test]
fn a_legacy_list_gets_its_nesting_and_a_refusal_is_quoted() {
    let nested = compared(&fast_and_slow(), &format!("amdgpu-lower-module-lds,{FOLD}"), Manager::Legacy);
    assert_eq!(nested.new.passes, format!("amdgpu-lower-module-lds,function({FOLD})"));
    let refused = compared(&fast_and_slow(), "no-op-module", Manager::New);
    assert_eq!(refused.verdict, Verdict::Refused);
    assert!(
        refused.reasons[0].contains("legacy pass manager has no pass 'no-op-module'") && refused.new.result.is_ok()
    );
}

#[test]
fn the_verdict_ignores_the_filter() {
    let filter = Filter { function: Some("fast".into()), ..Filter::default() };
    let outcome = run(&Request { compare: Some(filter), ..request(&fast_and_slow(), FOLD, Manager::New) });
    let comparison = outcome.comparison.unwrap();
    assert_eq!((comparison.verdict, comparison.legacy.result), (Verdict::Different, comparison.new.result));
}

#[test]
fn each_filter_hides_only_its_own_part() {
    let source = r#"
        @g = global i32 0, !note !{}
        define i32 @f() !dbg !3 {
          %v = load i32, ptr @g, !range !{i32 0, i32 9}, !dbg !DILocation(line: 7, scope: !3)
          ret i32 %v
        }
        !llvm.dbg.cu = !{!1}
        !llvm.module.flags = !{!0}
        !0 = !{i32 2, !"Debug Info Version", i32 3}
        !1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
        !2 = !DIFile(filename: "f.c", directory: "")
        !3 = distinct !DISubprogram(name: "f", unit: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)"#;
    let shown = |filter| {
        let snapshot = Some(SnapshotRequest { step: None, filter });
        let text = run(&Request { snapshot, ..request(source, "dce", Manager::New) }).snapshot.unwrap().after;
        ["@g =", "!dbg", "!range", "!note", "!llvm.module.flags"].map(|part| text.contains(part))
    };
    assert_eq!(shown(Filter::default()), [true; 5]);
    assert_eq!(shown(Filter { hide_debug_info: true, ..Filter::default() }), [true, false, true, true, true]);
    assert_eq!(shown(Filter { hide_metadata: true, ..Filter::default() }), [true, true, false, false, false]);
    assert_eq!(shown(Filter { function: Some("f".into()), ..Filter::default() }), [false, true, true, false, false]);
    assert_eq!(shown(Filter { function: Some("gone".into()), ..Filter::default() }), [false; 5]);
}

#[test]
fn each_step_holds_its_own_decisions() {
    let source = kernels(&[("", "a", ""), ("", "b", "")]) + "@unused = addrspace(3) global i32 poison";
    let trace = traced(&source, &format!("function({FOLD}),amdgpu-lower-module-lds"), Manager::New);
    let brief = |decision: &Decision| format!("{:?} {}: {}", decision.function, decision.subject, decision.outcome);
    let of_step = |step: usize| trace.steps[step].decisions.iter().map(brief).collect::<Vec<_>>();
    assert_eq!(of_step(0), ["Some(\"a\") hidden_group_size_x: Folded to 64"]);
    assert_eq!(of_step(1), ["Some(\"b\") hidden_group_size_x: Folded to 64"]);
    assert_eq!(of_step(2), ["None @unused: Deleted"]);
    assert!(trace.steps[3].decisions.is_empty());
}

#[test]
fn decisions_narrow_to_a_step_or_a_function_and_tell_of_skips() {
    let slow = Filter { function: Some("slow".into()), ..Filter::default() };
    let listed = |manager, step, filter: &Filter| {
        let trace = traced(&fast_and_slow(), FOLD, manager);
        trace.decisions(step, filter).iter().map(|(_, decision)| (*decision)?.function.clone()).collect::<Vec<_>>()
    };
    assert_eq!(listed(Manager::New, None, &Filter::default()), [Some("fast".into()), None]);
    assert_eq!(listed(Manager::New, Some(0), &Filter::default()), [Some("fast".into())]);
    assert_eq!(listed(Manager::Legacy, None, &slow), [Some("slow".into())]);
}

#[test]
fn every_preset_runs_and_names_only_real_passes() {
    for preset in presets(Manager::New).chain(presets(Manager::Legacy)) {
        assert!(Pipeline::parse(&preset.passes, preset.manager).is_ok(), "{}", preset.passes);
        for (name, absence) in &preset.members {
            let is_ours = registry::find(name, Level::Module).is_some();
            assert_eq!(is_ours, *absence != Some(Absence::Lacking), "{name}");
            assert!(is_ours || is_llvm_pass(name), "{name}");
        }
    }
}

#[test]
fn the_switch_respells_a_preset_and_nothing_else() {
    let catalog = Catalog::of_registry();
    let switched = |passes: &str| catalog.switched(&request("", passes, Manager::New).settings, Manager::Legacy).passes;
    assert_eq!(
        switched(&format!("function({FOLD},wavepass-fold-constants)")),
        format!("{FOLD},wavepass-fold-constants")
    );
    assert_eq!(switched("function(dce)"), "function(dce)");
}

/// Each pass's name, with the functions of its steps or a mark of its absence.
fn listed(title: &str, query: &Query) -> Vec<String> {
    let preset = presets(Manager::New).find(|preset| preset.title == title).unwrap();
    let trace = traced(&fast_and_slow(), &preset.passes, Manager::New);
    let brief = |entry| match entry {
        Entry::Absent(name, _) => format!("({name})"),
        Entry::Pass { node, steps } => {
            let functions = steps.iter().flat_map(|&step| &trace.steps[step].functions);
            functions.fold(trace.tree[node].name.clone(), |text, function| text + " " + function)
        }
    };
    pass_list(&trace, Some(&preset), query).into_iter().map(brief).collect()
}

#[test]
fn the_pass_list_puts_what_we_lack_in_its_place() {
    let query = Query { search: "LDS", spellings: str::to_owned, changed_only: false, filter: &Filter::default() };
    assert_eq!(listed("Back end at -O2", &query), ["(amdgpu-sw-lower-lds)", "amdgpu-lower-module-lds"]);
}

#[test]
fn the_pass_list_narrows_by_name_by_change_and_by_function() {
    let (all, slow) = (Filter::default(), Filter { function: Some("slow".into()), ..Filter::default() });
    let list = |search, changed_only, filter| {
        listed("Fold the launch sizes", &Query { search, spellings: str::to_owned, changed_only, filter })
    };
    assert_eq!(list("kernelattributespass", false, &all), [format!("{FOLD} fast slow")]);
    assert_eq!(list("", true, &all), [format!("{FOLD} fast"), "wavepass-fold-constants fast".into()]);
    assert_eq!(list("", false, &slow), [format!("{FOLD} slow"), "wavepass-fold-constants slow".into()]);
    assert_eq!(list("@slow", false, &all), list("", false, &slow));
    assert!(list("", true, &slow).is_empty());
}

/// The text after taking each choice. `|` stands for the cursor.
fn completed(text: &str, manager: Manager) -> Vec<String> {
    let (catalog, cursor, text) = (Catalog::of_registry(), text.find('|').unwrap(), text.replace('|', ""));
    let completion = catalog.complete(&text, cursor, manager);
    let take = |choice: &&Choice| {
        let (text, cursor) = completion.apply(&text, choice);
        format!("{}|{}", &text[..cursor], &text[cursor..])
    };
    completion.choices.iter().map(take).collect()
}

#[test]
fn completion_offers_what_may_stand_there() {
    assert_eq!(completed("é,module-l|xx,dce", Manager::New), ["é,amdgpu-lower-module-lds|,dce"]);
    assert_eq!(completed("func|", Manager::New)[0], "function(|)");
    assert_eq!(completed("cgs|(dce)", Manager::New)[0], "cgscc(|dce)");
    assert_eq!(completed("verif|", Manager::New), ["verify|"]);
    assert_eq!(completed("function(dce),module-l|", Manager::New).len(), 1);
    assert_eq!(completed("<dom|", Manager::Legacy), ["require<domtree>|"]);
    for (text, manager) in
        [("function(module-l|)", Manager::New), ("no-op|", Manager::Legacy), ("function(dce)|", Manager::New)]
    {
        assert_eq!(completed(text, manager), [""; 0], "{text}");
    }
}

#[test]
fn the_timeline_tells_of_skips_analyses_and_the_target() {
    let lines = |manager| {
        let trace = traced(&fast_and_slow(), &format!("amdgpu-lower-module-lds,function({FOLD},dce)"), manager);
        let filter = Filter { function: Some("slow".into()), ..Filter::default() };
        let moments = trace.events(&filter).into_iter().map(|event| trace.moment(event));
        moments.map(|line| format!("{} {} on {}: {}\n", line.verb, line.name, line.unit, line.note)).collect::<String>()
    };
    let (legacy, new) = (lines(Manager::Legacy), lines(Manager::New));
    for (text, expected) in [
        (&new, "skipped dce on @slow: The function is optnone, so the manager did not call"),
        (&legacy, "skipped dce on @slow: The function is optnone, so the pass was called"),
        (&new, "lds on the module: It was handed the target machine"),
        (&legacy, "lds on the module: It fetched the target machine from TargetPassConfig"),
        (&new, "computed InnerAnalysisManagerProxy"),
        (&legacy, "doInitialization dce"),
    ] {
        assert!(text.contains(expected) && !text.contains("@fast"), "{expected} in {text}");
    }
}
