use super::*;
use crate::passes::atomic_expand::{Action, Rule};
use crate::report::{OptLevel, Report};
use crate::target::ScopeLevel;
use crate::{Outcome, Request, Settings, Severity};

const PARAMETERS: &str = "ptr %flat, ptr addrspace(1) %global, ptr addrspace(3) %lds, ptr addrspace(5) %stack";

fn function(attributes: &str, body: &str) -> String {
    format!("define void @f({PARAMETERS}) {attributes} {{\n  {body}\n  ret void\n}}\n")
}

/// The report, and the module after `atomic-expand`.
fn run(source: &str, cpu: &str) -> Outcome {
    let flags = ["-mtriple=amdgcn-amd-amdhsa".into(), format!("-mcpu={cpu}"), "-passes=atomic-expand".into()];
    let settings = Settings::from_flags(&flags).unwrap();
    crate::run(&Request {
        source: source.into(),
        settings,
        report: Some(OptLevel::O0),
        plans: true,
        ..Request::default()
    })
}

fn report(source: &str, cpu: &str) -> Report {
    let outcome = run(source, cpu);
    outcome.report.unwrap_or_else(|| panic!("{:?} in\n{source}", outcome.diagnostics))
}

fn expansion(body: &str, cpu: &str) -> Expansion {
    report(&function("", body), cpu).atomics.instructions.remove(0).expansion.unwrap()
}

fn edits(expansion: &Expansion) -> Vec<Vec<Edit>> {
    expansion.fixes.iter().map(|fix| fix.changes.iter().map(|change| change.edit).collect()).collect()
}

fn spliced(source: &str, fix: &Fix) -> String {
    let mut text = source.to_owned();
    fix.splices
        .iter()
        .rev()
        .for_each(|splice| text.replace_range(splice.from.0 as usize..splice.to.0 as usize, &splice.text));
    text
}

/// The fate as the pass's own output shows it.
fn fate_after_pass(outcome: &Outcome) -> Fate {
    let Some(text) = &outcome.after else { return Fate::Refused };
    match () {
        () if text.contains("atomicrmw.start") || text.contains("cmpxchg.loop") => Fate::Loop,
        () if text.contains("atomicrmw.phi") => Fate::Branch,
        () if ["= atomicrmw", "= cmpxchg", " atomic "].iter().any(|word| text.contains(word)) => Fate::Native,
        () => Fate::Plain,
    }
}

#[test]
fn each_fate_is_the_passes_own_and_each_edit_keeps_its_word() {
    let operations = [
        "atomicrmw fadd PTR, float 1.0 seq_cst",
        "atomicrmw volatile fadd PTR, double 1.0 syncscope(\"one-as\") monotonic, align 8",
        "atomicrmw fmax PTR, float 1.0 syncscope(\"agent\") acquire, !other !{!{}}",
        "atomicrmw fadd PTR, <2 x half> <half 1.0, half 2.0> monotonic ; a comment, align 1",
        "atomicrmw and PTR, i8 3\n    monotonic",
        "atomicrmw or PTR, i32 0 release",
        "atomicrmw umax PTR, i64 7 monotonic, align 4, !noalias.addrspace !{i32 2, i32 3}",
        "cmpxchg weak PTR, ptr null, ptr %flat acq_rel acquire",
        "load atomic i32, PTR monotonic, align 2",
    ];
    let pointers = ["ptr %flat", "ptr addrspace(1) %global", "ptr addrspace(3) %lds", "ptr addrspace(5) %stack"];
    let mut applied = Vec::new();
    for cpu in ["gfx908", "gfx90a", "gfx942", "gfx1100", "gfx1250"] {
        for body in
            operations.iter().flat_map(|text| pointers.map(|pointer| format!("%r = {}", text.replace("PTR", pointer))))
        {
            let source = function("", &body);
            let now = expansion(&body, cpu);
            assert_eq!(now.fate, fate_after_pass(&run(&source, cpu)), "{body} on {cpu}");
            for fix in &now.fixes {
                let edited = spliced(&source, fix);
                assert!(fix.fate < now.fate);
                assert_eq!(fate_after_pass(&run(&edited, cpu)), fix.fate, "{edited} on {cpu}");
                applied.extend(fix.changes.iter().map(|change| change.edit));
            }
        }
    }
    assert!(Edit::ALL.iter().all(|edit| applied.contains(edit)), "some edit was never tried");
}

#[test]
fn the_smallest_edit_depends_on_the_processor() {
    let body = "%r = atomicrmw fadd ptr addrspace(1) %global, float 1.0 monotonic";
    assert_eq!(edits(&expansion(body, "gfx90a")), [[Edit::NoFineGrainedMemory, Edit::IgnoreDenormalMode]]);
    assert_eq!(
        edits(&expansion(body, "gfx942")),
        [[Edit::NoFineGrainedMemory], [Edit::NoRemoteMemory], [Edit::AgentScope]]
    );
    let lacking = expansion(body, "gfx1030");
    assert_eq!((lacking.fate, lacking.steps[0].rule, lacking.fixes.len()), (Fate::Loop, Rule::NoInstruction, 0));
    assert!(expansion(body, "gfx1250").fixes.is_empty());
}

#[test]
fn an_edit_leaves_the_rest_of_the_text_alone() {
    let source = function("", "%global.ptr1 = atomicrmw fadd ptr %flat, <2 x half> zeroinitializer monotonic ; sum");
    let fix = &report(&source, "gfx90a").atomics.instructions[0].expansion.clone().unwrap().fixes[0];
    let body = "%global.ptr2 = addrspacecast ptr %flat to ptr addrspace(1)\n  %global.ptr1 = atomicrmw fadd ptr addrspace(1) \
                %global.ptr2, <2 x half> zeroinitializer monotonic, !amdgpu.no.fine.grained.memory !{} ; sum";
    assert_eq!(spliced(&source, fix), function("", body));
}

#[test]
fn the_grid_agrees_with_a_run_on_each_processor_and_scope() {
    let body = |scope: &str| {
        format!("%r = atomicrmw fadd ptr addrspace(1) %global, double 1.0 syncscope(\"{scope}\") monotonic")
    };
    let grid = report(&function("", &body("agent")), "gfx950").atomics.grids.remove(0);
    assert_eq!(grid.rows.iter().filter(|row| row.is_own).map(|row| &row.processor).collect::<Vec<_>>(), ["gfx950"]);
    for (row, cell) in grid.rows.iter().flat_map(|row| row.cells.iter().map(move |cell| (row, cell))) {
        let scope = Scope { level: cell.scope, one_address_space: false };
        let outcome = run(&function("", &body(scope.spelling())), &row.processor);
        assert_eq!((cell.fate, cell.rule), (fate_after_pass(&outcome), outcome.plans.atomics[0].decision.rule));
    }
}

#[test]
fn a_flat_atomic_shows_each_step_and_each_branch() {
    let mut report = report(&function("", "%r = atomicrmw fadd ptr %flat, double 1.0 seq_cst"), "gfx90a");
    let atomic = report.atomics.instructions.remove(0);
    let steps: Vec<_> = atomic.expansion.unwrap().steps.iter().map(|step| (step.action, step.rule)).collect();
    assert_eq!(steps, [(Action::TestEachSpace, Rule::MayBePrivate), (Action::Loop, Rule::MayBeFineGrained)]);
    let views: Vec<_> = atomic.hardware.iter().map(|view| (view.subject.as_str(), view.scope)).collect();
    assert_eq!(views, [("LDS atomicrmw fadd", ScopeLevel::Workgroup), ("global cmpxchg", ScopeLevel::System)]);
}

#[test]
fn a_one_as_scope_orders_only_what_the_instruction_touches() {
    let body = "fence syncscope(\"cluster\") acquire\n\
                store atomic i32 0, ptr addrspace(1) %global syncscope(\"agent-one-as\") release, align 4\n\
                store atomic i32 0, ptr %flat syncscope(\"one-as\") release, align 4";
    let summaries = |cpu| -> Vec<_> {
        report(&function("", body), cpu)
            .atomics
            .instructions
            .iter()
            .map(|atomic| atomic.hardware[0].summary())
            .collect()
    };
    let expected = [
        "agent scope; orders global, LDS, scratch and GDS, each against the others",
        "agent scope; orders global only",
        "system scope; orders global, LDS and scratch, each on its own",
    ];
    assert_eq!(summaries("gfx942"), expected);
    assert!(summaries("gfx1250")[0].starts_with("cluster scope"));
}

#[test]
fn an_unknown_scope_is_an_error_with_the_valid_names() {
    let report = report(&function("", "fence syncscope(\"device\") release"), "gfx90a");
    let error = &report.findings[0].diagnostic;
    assert_eq!(error.severity, Severity::Error);
    assert!(error.message.ends_with(": Unsupported atomic synchronization scope"));
    assert!(error.remedy.as_ref().unwrap().starts_with("write \"agent\". The scopes are \"agent\", \"cluster\""));
    assert_eq!(report.atomics.scopes[2], ScopeEntry { id: 2, name: "device".into(), uses: 1, includes: None });
}

#[test]
fn the_old_attribute_is_flagged_only_where_it_falls_short() {
    let add = "%r = atomicrmw fadd ptr addrspace(1) %global, float 1.0 syncscope(\"agent\") monotonic";
    let is_flagged = |attributes, cpu| {
        report(&function(attributes, add), cpu)
            .findings
            .iter()
            .any(|finding| finding.kind == FindingKind::UnsafeFpAtomics)
    };
    let attribute = "\"amdgpu-unsafe-fp-atomics\"=\"true\"";
    assert_eq!(
        [is_flagged(attribute, "gfx1100"), is_flagged(attribute, "gfx942"), is_flagged("", "gfx1100")],
        [true, false, false]
    );
}

#[test]
fn nothing_carries_over_from_one_run_to_the_next() {
    let source = function("", "fence syncscope(\"workgroup\") acquire");
    let first = run(&source, "gfx942");
    run(&function("", "fence syncscope(\"device\") acquire\nfence syncscope(\"agent\") acquire"), "gfx1100");
    assert_eq!(run(&source, "gfx942"), first);
    let scopes = first.report.unwrap().atomics.scopes;
    assert_eq!((scopes.len(), scopes[2].name.as_str(), scopes[3].name.as_str()), (12, "workgroup", "agent"));
}

/// llc-22 was run on each of these.
#[test]
fn what_llc_cannot_select_is_flagged() {
    let cases = [
        ("gfx90a", "or ptr addrspace(1) %global, i8 0 seq_cst", true),
        ("gfx1250", "nand ptr addrspace(5) %stack, i32 1 seq_cst", true),
        ("gfx1200", "usub_sat ptr %flat, i32 1 syncscope(\"agent\") acquire", true),
        ("gfx1100", "usub_sat ptr addrspace(3) %lds, i32 1 acquire", true),
        ("gfx1200", "usub_sat ptr addrspace(3) %lds, i32 1 acquire", false),
        ("gfx90a", "nand ptr %flat, i8 1 acquire", false),
    ];
    for (cpu, operation, crashes) in cases {
        let findings = report(&function("", &format!("%r = atomicrmw {operation}")), cpu).findings;
        assert_eq!(
            findings.iter().any(|finding| finding.diagnostic.message.contains("Cannot select")),
            crashes,
            "{operation}"
        );
    }
}
