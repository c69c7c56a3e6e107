//! The plan and the refusals. The golden cases check the IR.

use super::*;
use crate::{text, verify};

const LAYOUT: &str = "target datalayout = \"e-p3:32:32-i64:64-A5-G1\"\n";

/// Expands `lds`, `kernel NAME {...}` and `use @v`, to keep the cases short.
fn source(short: &str) -> String {
    let long = short.replace("= lds", "= addrspace(3) global").replace("use @", "store i8 0, ptr addrspace(3) @");
    LAYOUT.to_owned() + &long.replace("kernel @", "define amdgpu_kernel void @").replace("func @", "define void @")
}

pub(super) fn read(short: &str) -> Module {
    text::read(source(short).as_bytes(), &text::ReadOptions::default()).unwrap().module
}

pub(super) fn lower(module: &mut Module, lds_strategy: Strategy) -> Result<LdsPlan, Diagnostic> {
    let plan = lower_for(Purpose::OutputAndPlan, module, None, &PassOptions { lds_strategy, ..PassOptions::default() });
    verify::verify(module).unwrap();
    plan
}

const MIXED: &str = "
    @root = lds i32 poison
    @pair = lds [3 x i8] poison
    @lone = lds [9 x i8] poison
    @own = lds i8 poison
    @rest = external addrspace(3) global [0 x i8], align 32
    @idle = lds i8 poison
    @filled = lds i8 1
    func @all() { use @root ret void }
    func @two() { use @pair ret void }
    func @one() { use @lone use @rest ret void }
    kernel @z() { call void @all() call void @two() ret void }
    kernel @a() { call void @all() call void @two() call void @one() use @own use @filled ret void }
    kernel @m() { call void @all() ret void }";

#[test]
fn hybrid_gives_each_variable_a_lowering_and_a_reason() {
    use Lowering::*;
    let plan = lower(&mut read(MIXED), Strategy::Hybrid).unwrap();
    let lowerings: Vec<_> = plan.variables.iter().map(|variable| (variable.lowering, variable.erased)).collect();
    let moved = [Module, Table, Kernel, Direct, Dynamic, Untouched].map(|lowering| (lowering, true));
    assert_eq!(lowerings, [&moved[..], &[(Untouched, false)]].concat());
    assert_eq!((plan.hybrid_root, plan.changed), (Some(0), true));
    let pair = &plan.variables[1];
    assert_eq!((pair.declared_align, pair.align, &pair.reached_by[..]), (1, 4, &[0, 1][..]));
    assert!(pair.reason.starts_with("Calls from @z and @a reach it, and the root @root"), "{}", pair.reason);
}

#[test]
fn kernels_get_ids_by_name_and_rows_of_absolute_addresses() {
    let plan = lower(&mut read(MIXED), Strategy::Hybrid).unwrap();
    let frames: Vec<_> = plan.kernels.iter().map(|k| (k.id, &k.table_row[..], k.dynamic_base, k.lds_size)).collect();
    assert_eq!(
        frames,
        [(Some(1), &[Some(4)][..], None, 7), (Some(0), &[Some(28)], Some(32), 32), (None, &[], None, 4)]
    );
    let packed = &plan.structs[plan.kernels[1].structs[1]];
    let fields: Vec<_> = packed.fields.iter().map(|field| (field.variable, field.offset, field.size)).collect();
    assert_eq!((packed.name.as_str(), packed.address), ("llvm.amdgcn.kernel.a.lds", 16));
    assert_eq!(fields, [(Some(2), 0, 9), (Some(3), 9, 1), (None, 10, 2), (Some(1), 12, 3)]);
}

#[test]
fn padding_that_the_type_implies_is_in_the_plan() {
    let mut module = read("@a = lds i64 poison @b = lds i8 poison kernel @k() { use @a use @b ret void }");
    let plan = lower(&mut module, Strategy::Hybrid).unwrap();
    assert_eq!(plan.structs[0].fields[2], FieldPlan { variable: None, index: None, offset: 9, size: 7, align: 1 });
}

#[test]
fn a_second_run_finds_the_module_lowered() {
    let mut module = read(MIXED);
    lower(&mut module, Strategy::Hybrid).unwrap();
    let plan = lower(&mut module, Strategy::Hybrid).unwrap();
    assert!(plan.already_lowered && plan.structs.is_empty());
    // It still turns the addresses of fields into instructions, which leaves nothing for a third run.
    assert!(plan.changed && !lower(&mut module, Strategy::Hybrid).unwrap().changed);
}

#[test]
fn the_plan_keeps_a_size_that_llvm_wraps() {
    let mut module = read("@a = lds [4294967312 x i8] poison kernel @k() { use @a ret void }");
    assert_eq!(lower(&mut module, Strategy::Hybrid).unwrap().kernels[0].lds_size, (1 << 32) + 16);
}

#[test]
fn names_are_spelled_as_the_ir_spells_them() {
    let mut module = read("@0 = lds i8 poison kernel @\"a b\"() { use @0 ret void }");
    let plan = lower(&mut module, Strategy::Hybrid).unwrap();
    assert_eq!((&*plan.variables[0].name, &*plan.structs[0].name), ("0", "\"llvm.amdgcn.kernel.a b.lds\""));
}

#[test]
fn refusals_name_the_variables_and_kernels_at_fault() {
    let pinned = "@a = lds i8 poison, !absolute_symbol !{i32 0, i32 1}\n@b = lds i8 poison
        kernel @old() { use @a ret void } kernel @new() { use @b ret void }";
    let cases = [
        (MIXED, "@z, @a and @m reach @root through calls; several kernels also reach @pair", "@root ="),
        (pinned, "!absolute_symbol is on @a (needed by @old), but not on @b (needed by @new)", "@b ="),
        ("@a = lds i8 poison\nkernel @0() { use @a ret void }", "@0 needs @a, and", "@0()"),
    ];
    for (short, cause, line) in cases {
        let refusal = lower(&mut read(short), Strategy::Kernel).unwrap_err();
        assert!(refusal.cause.as_ref().unwrap().starts_with(cause) && refusal.remedy.is_some(), "{refusal:?}");
        let source = source(short);
        let (number, _) = refusal.place.unwrap().line_and_column(source.as_bytes());
        assert!(source.lines().nth(number - 1).unwrap().contains(line), "{refusal:?}");
    }
}

#[test]
fn a_very_long_call_chain_needs_no_stack() {
    const LENGTH: usize = 100_000;
    let chain: String = (0..LENGTH).map(|i| format!("func @f{i}() {{ call void @f{}() ret void }}\n", i + 1)).collect();
    let ends = format!("func @f{LENGTH}() {{ use @v ret void }} kernel @k() {{ call void @f0() ret void }}");
    let plan = lower(&mut read(&format!("@v = lds i8 poison\n{chain}{ends}")), Strategy::Table).unwrap();
    assert_eq!(plan.kernels[0].table_row, [Some(0)]);
}
