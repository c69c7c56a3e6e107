use super::Lowering::*;
use crate::passes::util::testing::plans_of;

#[test]
fn each_argument_has_an_offset_and_a_way_to_be_read() {
    let source = "declare void @keep(...)
        define amdgpu_kernel void @k(i8 %a, i16 %b, i32 %c, <3 x float> %d, ptr noalias %e, i32 inreg %f,
                                     ptr addrspace(4) byref([2 x i64]) %g, double %0) {
          call void (...) @keep(i16 %b, <3 x float> %d, ptr %e, i32 %f, ptr addrspace(4) %g, double %0, i8 %a)
          ret void
        }";
    let found = plans_of("amdgpu-lower-kernel-arguments", source).lowered_arguments;
    let rows: Vec<_> = found.iter().map(|row| (&*row.argument, row.offset, row.size, row.lowering)).collect();
    let expected = [
        ("%a", 0, 1, PartOfDword),
        ("%b", 2, 2, PartOfDword),
        ("%c", 4, 4, Unused),
        ("%d", 16, 16, FourLanes),
        ("%e", 32, 8, NoAlias),
        ("%f", 40, 4, Preloaded),
        ("%g", 48, 16, Address),
        ("%0", 64, 8, Load),
    ];
    assert_eq!(rows, expected);
    assert!(found[1].reason.contains("dword at offset 0, starting at bit 16"), "{}", found[1].reason);
    assert!(found.iter().all(|row| row.kernel == "k" && row.place.is_some()));
}
