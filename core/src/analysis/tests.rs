use super::*;
use crate::text;

const SOURCE: &str = "
    @near = addrspace(3) global i8 poison
    @far = addrspace(3) global i8 poison
    @slot = global [2 x ptr] [ptr @taken, ptr @leaf]
    define void @leaf() { store i8 0, ptr addrspacecast (ptr addrspace(3) @near to ptr) ret void }
    define void @taken() { store i8 0, ptr addrspace(3) @far ret void }
    define void @inner() { call void @leaf() call void @outer() ret void }
    define void @outer() { call void @inner() ret void }
    define amdgpu_kernel void @k(ptr %p) { call void %p() call void @outer() ret void }
    define amdgpu_kernel void @plain() { call void @outer() store i8 0, ptr addrspace(3) @far ret void }";

#[test]
fn paths_prefer_calls_that_are_spelled_out_and_mark_the_rest() {
    let module = text::read(SOURCE.as_bytes(), &text::ReadOptions::default()).unwrap().module;
    let calls = CallGraph::new(&module);
    let reach = Reach::new(&module, &calls, lds::variables(&module).collect());
    let lists: Vec<_> = reach.kernels.iter().map(|kernel| (&kernel.direct[..], &kernel.indirect[..])).collect();
    assert_eq!(lists, [(&[][..], &[0, 1][..]), (&[1], &[0])]);

    let tree = calls.tree_from(reach.kernels[0].kernel);
    let nearest = reach.nearest_uses(&module, &tree);
    let path = |variable: usize| {
        let step = |edge: CallEdge| (edge.callee.map(|callee| module.name_text(callee).into_owned()), edge.kind);
        Vec::from_iter(tree.calls_back_from(nearest[&variable])).into_iter().rev().map(step).collect::<Vec<_>>()
    };
    assert_eq!(path(0), ["outer", "inner", "leaf"].map(|name| (Some(name.into()), EdgeKind::Direct)));
    assert_eq!(path(1), [(None, EdgeKind::Indirect), (Some("taken".into()), EdgeKind::AddressTaken)]);
    assert_eq!(calls.edges().filter(|edge| edge.caller.and(edge.callee).is_none()).count(), 3);
}
