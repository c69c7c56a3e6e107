use super::FlatAccess;
use crate::passes::util::testing::{plans_of, run_passes};

const PASS: &str = "infer-address-spaces";

fn function(convention: &str, body: &str) -> String {
    format!(
        "define {convention} void @f(ptr addrspace(3) %lds, ptr addrspace(1) %global, ptr %any, i1 %c, i64 %n) {{
        entry:
          %l = addrspacecast ptr addrspace(3) %lds to ptr
          %g = addrspacecast ptr addrspace(1) %global to ptr
          {body}
          ret void
        }}"
    )
}

fn accesses(convention: &str, body: &str) -> Vec<FlatAccess> {
    plans_of(PASS, &function(convention, body)).flat_accesses
}

#[test]
fn each_access_has_a_space_and_a_reason() {
    let assumed = "%s = call i1 @llvm.amdgcn.is.private(ptr %any) call void @llvm.assume(i1 %s)
        %p = getelementptr i8, ptr %any, i64 1";
    for (convention, pointer, space, words) in [
        ("", "%p = getelementptr i8, ptr %l, i64 %n", Some(3), "moves to LDS: its pointer comes from %lds"),
        ("", "%p = select i1 %c, ptr %l, ptr %g", None, "%p may point to global memory or to LDS"),
        ("", "%p = select i1 %c, ptr %l, ptr %any", None, "%any, an argument that may point anywhere"),
        ("", "%p = load ptr, ptr addrspace(1) %global", None, "read from memory"),
        ("", "%p = call ptr @llvm.ptrmask(ptr %l, i64 %n)", None, "llvm.ptrmask may clear"),
        ("", assumed, Some(5), "llvm.assume"),
        ("amdgpu_kernel", "%p = select i1 %c, ptr %g, ptr %any", Some(1), "moves to global memory"),
        ("amdgpu_ps", "%p = getelementptr i8, ptr %l, i64 1", None, "graphics"),
    ] {
        let [access] = &accesses(convention, &format!("{pointer} store i8 0, ptr %p"))[..] else { panic!("{pointer}") };
        assert_eq!((access.space, &*access.pointer, &*access.operation), (space, "%p", "store"), "{pointer}");
        assert!(access.reason.contains(words), "{}", access.reason);
    }
}

#[test]
fn a_copy_has_two_sides_and_a_volatile_access_stays() {
    let body = "call void @llvm.memcpy(ptr %l, ptr %g, i64 4, i1 false) store volatile i8 0, ptr %l";
    let found = accesses("", body);
    assert_eq!(found.iter().map(|access| access.space).collect::<Vec<_>>(), [Some(3), Some(1), None]);
    assert!(found[2].reason.contains("volatile"));
    assert!(function("", body)[found[2].place.unwrap().0 as usize..].starts_with("store volatile"));
}

#[test]
fn an_access_that_moves_with_another_function_is_listed_once() {
    let body = "{ store i8 0, ptr addrspacecast (ptr addrspace(3) @v to ptr) ret void }";
    let source = format!("@v = addrspace(3) global i8 poison define void @a() {body} define void @b() {body}");
    let found = plans_of(PASS, &source).flat_accesses;
    assert_eq!(
        found.iter().map(|access| (&*access.function, access.space)).collect::<Vec<_>>(),
        [("a", Some(3)), ("b", Some(3))]
    );
}

#[test]
fn a_long_chain_into_a_wide_phi_moves() {
    const LINKS: usize = 20_000;
    let link = |index| {
        format!(
            "b{index}: %p{0} = getelementptr i8, ptr %p{index}, i64 1 br i1 %c, label %b{0}, label %end\n",
            index + 1
        )
    };
    let (links, edges): (String, Vec<_>) =
        (0..LINKS).map(|index| (link(index), format!("[%p{index}, %b{index}]"))).unzip();
    let body = format!(
        "%p0 = getelementptr i8, ptr %l, i64 1 br label %b0\n{links} b{LINKS}: unreachable
        end: %p = phi ptr {} store i8 0, ptr %p",
        edges.join(", ")
    );
    let after = run_passes(PASS, &function("", &body)).after.unwrap();
    assert!(after.contains("store i8 0, ptr addrspace(3) %p,"));
}
