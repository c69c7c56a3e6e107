use super::PromotionFate::{Global, Kept, Unclobbered};
use super::*;
use crate::passes::util::testing::plans_of;

fn kernel(body: &str) -> String {
    format!(
        "declare void @unknown()
        define amdgpu_kernel void @k(ptr addrspace(1) %in, ptr addrspace(3) %lds, ptr %flat) {{ {body} ret void }}"
    )
}

fn promotions(body: &str) -> Vec<Promotion> {
    plans_of("amdgpu-promote-kernel-arguments", &kernel(body)).promotions
}

#[test]
fn each_argument_and_load_has_a_fate() {
    let body = "%pointer = load ptr, ptr %flat
        %number = load i32, ptr %pointer
        %at = getelementptr i8, ptr addrspace(1) %in, i64 4
        %wild = load i32, ptr addrspace(1) %at
        call void @unknown()
        %late = load ptr, ptr %flat";
    let found = promotions(body);
    let fates: Vec<_> = found.iter().map(|promotion| (&*promotion.value, promotion.fate)).collect();
    let loads = [("%pointer", Global), ("%number", Unclobbered), ("%wild", Kept), ("%late", Kept)];
    assert_eq!(fates, [&[("%in", Kept), ("%flat", Global)][..], &loads].concat());
    assert!(found[4].reason.contains("inbounds"));
    assert!(found[5].reason.contains("call to @unknown"));
}

#[test]
fn the_search_gives_up_at_the_hundredth_write() {
    let after_stores = |count| {
        let stores = "store i8 0, ptr addrspace(3) %lds\n".repeat(count);
        promotions(&format!("{stores} %v = load i32, ptr addrspace(1) %in")).remove(1)
    };
    assert_eq!(after_stores(99).fate, Unclobbered);
    assert!(after_stores(100).reason.contains("gives up"));
}

#[test]
fn many_barriers_stay_within_the_limit_of_work() {
    const ROUNDS: usize = 10_000;
    let round = "store i8 0, ptr addrspace(3) %lds call void @llvm.amdgcn.s.barrier() load i32, ptr addrspace(1) %in\n";
    for (opening, fate) in [("", Unclobbered), ("call void @unknown()", Kept)] {
        let found = promotions(&format!("{opening} {}", round.repeat(ROUNDS)));
        assert_eq!(found[1..].iter().filter(|promotion| promotion.fate == fate).count(), ROUNDS);
    }
}
