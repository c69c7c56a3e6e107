use super::*;
use crate::{Outcome, Request, Settings};

fn run_on(source: &str, pass: &str) -> Outcome {
    let flags = ["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", &format!("-passes={pass}")].map(str::to_owned);
    let settings = Settings::from_flags(&flags).unwrap();
    crate::run(&Request { source: source.into(), settings, plans: true, ..Request::default() })
}

fn kernel(body: &str, attributes: &str) -> String {
    format!(
        "declare void @sink(ptr addrspace(5))
        define amdgpu_kernel void @k(ptr %out, ptr addrspace(5) %other, i32 %i, i32 %j, i1 %c) {attributes} {{\n{body}\nret void\n}}"
    )
}

/// The output has passed the verifier.
fn plans(body: &str, attributes: &str) -> Vec<AllocaPlan> {
    let outcome = run_on(&kernel(body, attributes), "amdgpu-promote-alloca");
    assert!(!outcome.has_errors(), "{:?}", outcome.diagnostics);
    outcome.plans.allocas
}

fn obstacles(plan: &AllocaPlan) -> [Option<Obstacle>; 2] {
    [plan.not_vector, plan.not_lds].map(|hindrance| Some(hindrance?.obstacle))
}

const NODES: &str = "%nodes = alloca [6 x { i32, i8 }], addrspace(5)";
const ARRAY: &str = "%a = alloca [4 x i32], addrspace(5)";

#[test]
fn lds_comes_with_its_arithmetic_and_a_smaller_bound() {
    let plan = plans(NODES, "").remove(0);
    let copies = LdsCopies {
        variable: "k.nodes".into(),
        copies: 1024,
        size: 49_152,
        used_before: 0,
        budget: 65_536,
        launch_bound: Some(LaunchBound { work_group_size: 256, size: 12_288 }),
    };
    assert_eq!((plan.size, &plan.home), (Some(48), &Home::Lds(copies)));
    assert!(plan.reason.contains("48 bytes x 1,024 work-items = 49,152 bytes"), "{}", plan.reason);

    let Home::Lds(bounded) = plans(NODES, "\"amdgpu-flat-work-group-size\"=\"1,256\"").remove(0).home else { panic!() };
    assert_eq!(bounded.size, 12_288);
}

#[test]
fn the_bound_follows_a_required_size_and_stops_at_one_wave() {
    let bound = |attributes| match plans(NODES, attributes).remove(0).home {
        Home::Lds(copies) => copies.launch_bound.map(|bound| bound.work_group_size),
        home => panic!("{home:?}"),
    };
    assert_eq!(bound("!reqd_work_group_size !{i32 16, i32 3, i32 2}"), Some(96));
    assert_eq!(bound("\"amdgpu-flat-work-group-size\"=\"1,32\""), None);
}

#[test]
fn the_busier_alloca_has_the_first_claim_and_plans_keep_the_functions_order() {
    let found =
        plans(&format!("%1 = alloca {{ [12 x i32] }}, addrspace(5)\n{NODES}\nstore i8 0, ptr addrspace(5) %nodes"), "");
    assert_eq!(found.iter().map(|plan| (plan.name.as_str(), plan.score)).collect::<Vec<_>>(), [("1", 0), ("nodes", 1)]);
    let too_much = Obstacle::LdsBudget { copies: 1024, size: 49_152, used: 49_152, budget: 65_536 };
    assert_eq!(obstacles(&found[0]), [Some(Obstacle::NotAnArray), Some(too_much)]);
}

#[test]
fn each_use_is_blamed_for_what_it_prevents() {
    use Obstacle::*;
    let cases = [
        ("store i32 1, ptr addrspace(5) %a", None, None),
        ("store ptr addrspace(5) %a, ptr %out", Some(AddressStored), Some(AddressStored)),
        ("call void @sink(ptr addrspace(5) %a)", Some(Call), Some(Call)),
        ("%flat = addrspacecast ptr addrspace(5) %a to ptr", Some(Cast), Some(Cast)),
        ("store volatile i32 1, ptr addrspace(5) %a", Some(Volatile), Some(Volatile)),
        ("%p = select i1 %c, ptr addrspace(5) %a, ptr addrspace(5) %other", Some(MixedPointers), Some(MixedPointers)),
        ("%p = select i1 %c, ptr addrspace(5) %a, ptr addrspace(5) null", Some(PointerChosen), None),
        ("%p = getelementptr i8, ptr addrspace(5) %a, i32 %i", Some(UnevenOffset), Some(NotInBounds)),
        ("%p = getelementptr inbounds [2 x i32], ptr addrspace(5) %a, i32 %i, i32 %j", Some(SeveralIndices), None),
        ("store i16 1, ptr addrspace(5) %a", Some(AccessType), None),
        ("store [4 x i32] zeroinitializer, ptr addrspace(5) %a", Some(AggregateAccess), None),
        ("call void @llvm.memset.p5.i32(ptr addrspace(5) %a, i8 0, i32 8, i1 false)", Some(PartialMemset), None),
        (
            "call void @llvm.memcpy.p5.p0.i32(ptr addrspace(5) %a, ptr %out, i32 8, i1 false)",
            Some(CopyWithOtherObject),
            None,
        ),
    ];
    for (user, not_vector, not_lds) in cases {
        let body = format!("{ARRAY}\n{user}");
        let plan = plans(&body, "").remove(0);
        assert_eq!(obstacles(&plan), [not_vector, not_lds], "{user}");
        assert_eq!(plan.home == Home::Scratch, not_lds.is_some(), "{user}");
        let blamed =
            plan.not_vector.map(|hindrance| hindrance.place.unwrap().line_and_column(kernel(&body, "").as_bytes()).0);
        assert_eq!(blamed, not_vector.map(|_| 4), "{user}");
    }
}

#[test]
fn the_vector_pass_leaves_the_rest_in_scratch() {
    let found = run_on(&kernel(&format!("{ARRAY}\n{NODES}"), ""), "amdgpu-promote-alloca-to-vector").plans.allocas;
    assert!(matches!(&found[0].home, Home::Vector { ty, .. } if ty == "<4 x i32>"));
    assert_eq!(obstacles(&found[1]), [Some(Obstacle::NotAnArray), Some(Obstacle::VectorOnlyPass)]);
}

#[test]
fn faults_are_known_by_their_kind() {
    use FaultKind::*;
    let inside = "%p = getelementptr inbounds i32, ptr addrspace(5) %a, i32 %i";
    let cases = [
        (format!("{inside}\n%q = call ptr addrspace(5) @llvm.launder.invariant.group.p5(ptr addrspace(5) %p)"), Some(DroppedOffset)),
        (format!("{inside}\n%q = call ptr @llvm.invariant.start.p5(i64 4, ptr addrspace(5) %p)\nstore ptr %q, ptr %out"), Some(DroppedOffset)),
        ("%q = call ptr addrspace(5) @llvm.launder.invariant.group.p5(ptr addrspace(5) %a)".to_owned(), None),
        ("%q = call ptr addrspace(5) @llvm.strip.invariant.group.p5(ptr addrspace(5) %a)\ncall void @sink(ptr addrspace(5) %q)".to_owned(), Some(RetypedPointer)),
        ("%huge = alloca [4194304 x i8], addrspace(5)".to_owned(), Some(SizeWraps)),
        ("%t = alloca [2 x ptr], addrspace(5)\n%v = load <4 x ptr addrspace(5)>, ptr addrspace(5) %t".to_owned(), Some(InvalidCast)),
        ("%v = load i32, ptr addrspace(5) %a\n%p = getelementptr i32, ptr addrspace(5) %a, i32 %v\nstore i32 1, ptr addrspace(5) %p".to_owned(), Some(DeletedValue)),
        (
            "%b = alloca [4 x i32], addrspace(5)\n%v = load i32, ptr addrspace(5) %a\n%p = getelementptr i32, ptr addrspace(5) %b, i32 %v\nstore i32 1, ptr addrspace(5) %p"
                .to_owned(),
            Some(DeletedValue),
        ),
    ];
    for (body, kind) in cases {
        let found = plans(&format!("{ARRAY}\n{body}"), "");
        let kinds: Vec<_> = found.iter().flat_map(|plan| &plan.faults).map(|fault| fault.kind).collect();
        assert_eq!(kinds, Vec::from_iter(kind), "{body}");
    }
}

#[test]
fn a_ratio_of_zero_is_refused() {
    let outcome =
        run_on(&kernel(ARRAY, "\"amdgpu-promote-alloca-to-vector-vgpr-ratio\"=\"0\""), "amdgpu-promote-alloca");
    assert!(outcome.has_errors() && outcome.diagnostics[0].message.ends_with("is 0"));
}

#[test]
fn a_long_chain_of_blocks_needs_no_stack() {
    let chain: String =
        (0..20_000).map(|block| format!("b{block}:\nbr i1 %c, label %b{}, label %b{block}\n", block + 1)).collect();
    let found = plans(&format!("{ARRAY}\nbr label %b0\n{chain}b20000:\n%v = load i32, ptr addrspace(5) %a"), "");
    assert!(matches!(found[0].home, Home::Vector { .. }));
}
