//! Lays out the structs, each kernel's frame, the kernel IDs and the offset table.

use rustc_hash::FxHashMap;

use super::{FieldPlan, KernelPlan, LdsPlan, Lowering, Purpose, StructPlan, refusals};
use crate::Diagnostic;
use crate::analysis::{KernelReach, Reach};
use crate::ir::{Align, Module, Type};
use crate::passes::util::struct_layout::order_fields;

pub(super) const MODULE_STRUCT: &str = "llvm.amdgcn.module.lds";

/// Finishes a plan whose strategies are chosen. It changes the module only by interning types.
pub(super) fn lay_out(
    module: &mut Module,
    reach: &Reach,
    plan: &mut LdsPlan,
    purpose: Purpose,
) -> Result<(), Diagnostic> {
    let lowered_as = |lowering| (0..plan.variables.len()).filter(|&v| plan.variables[v].lowering == lowering).collect();
    let (in_module, in_table): (Vec<_>, Vec<_>) = (lowered_as(Lowering::Module), lowered_as(Lowering::Table));
    plan.table_columns = by_name(module, reach, in_table);
    if !in_module.is_empty() {
        plan.structs.push(pack(module, reach, plan, MODULE_STRUCT.into(), in_module));
    }
    let mut need_ids = Vec::new();
    for (index, entry) in reach.kernels.iter().enumerate() {
        lay_out_frame(module, reach, plan, index)?;
        if reaches(plan, entry, Lowering::Table) || reaches(plan, entry, Lowering::Dynamic) {
            need_ids.push(index);
        }
    }
    crate::sort::by_key(&mut need_ids, |&index| module.name(reach.kernels[index].kernel));
    for (id, index) in (0..).zip(need_ids) {
        plan.kernels[index].id = Some(id);
        if purpose.explains() {
            plan.kernels[index].table_row = table_row(plan, &plan.kernels[index]);
        }
    }
    Ok(())
}

/// Sorts variables by name, which is LLVM's order for fields, scopes and columns.
pub(super) fn by_name(module: &Module, reach: &Reach, variables: Vec<usize>) -> Vec<usize> {
    let mut named: Vec<_> = variables.into_iter().map(|index| (module.name(reach.variables[index]), index)).collect();
    named.sort_unstable();
    named.into_iter().map(|(_, index)| index).collect()
}

/// The struct that is this kernel's alone, as an index into `structs`.
pub(super) fn own_struct(plan: &LdsPlan, kernel: &KernelPlan) -> Option<usize> {
    kernel.structs.last().copied().filter(|&index| !plan.structs[index].is_for_module())
}

/// The type of a field that the struct's type spells out.
pub(super) fn field_type(module: &mut Module, reach: &Reach, field: &FieldPlan) -> Type {
    match field.variable {
        Some(variable) => module[reach.variables[variable]].value_type,
        None => module.types.array(Type::I8, field.size),
    }
}

fn reaches(plan: &LdsPlan, kernel: &KernelReach, lowering: Lowering) -> bool {
    kernel.indirect.iter().any(|&variable| plan.variables[variable].lowering == lowering)
}

/// The module struct, the kernel's struct and dynamic LDS, in that order and each only if needed.
fn lay_out_frame(module: &mut Module, reach: &Reach, plan: &mut LdsPlan, index: usize) -> Result<(), Diagnostic> {
    let entry = &reach.kernels[index];
    let mut needed = [&entry.direct[..], &entry.indirect[..]].concat();
    needed.sort_unstable();
    needed.dedup();
    let (has_module_struct, has_dynamic) =
        (reaches(plan, entry, Lowering::Module), reaches(plan, entry, Lowering::Dynamic));
    let (dynamic, mut own): (Vec<usize>, Vec<usize>) =
        needed.iter().partition(|&&variable| plan.variables[variable].size == 0);
    own.retain(|&variable| !has_module_struct || plan.variables[variable].lowering != Lowering::Module);
    if module.name(entry.kernel).is_empty() && (has_dynamic || !own.is_empty()) {
        return Err(refusals::anonymous_kernel(plan, index, &needed));
    }

    let mut end = 0;
    if has_module_struct {
        plan.kernels[index].structs.push(0);
        end = plan.structs[0].size;
    }
    if !own.is_empty() {
        let name = struct_name(&plan.kernels[index].name);
        let mut packed = pack(module, reach, plan, name, own);
        packed.address = Align::at_least(packed.align).round_up(end);
        end = packed.address.saturating_add(packed.size);
        plan.kernels[index].structs.push(plan.structs.len());
        plan.structs.push(packed);
    }
    let kernel = &mut plan.kernels[index];
    kernel.dynamic_align = dynamic.iter().map(|&variable| plan.variables[variable].align).max().filter(|_| has_dynamic);
    kernel.dynamic_base = kernel.dynamic_align.map(|align| Align::at_least(align).round_up(end));
    kernel.lds_size = kernel.dynamic_base.unwrap_or(end);
    Ok(())
}

/// The spelling of a kernel's struct, which needs quotes if the kernel's name does.
fn struct_name(kernel: &str) -> String {
    let quote = if kernel.starts_with('"') { "\"" } else { "" };
    format!("{quote}llvm.amdgcn.kernel.{}.lds{quote}", kernel.trim_matches('"'))
}

/// A struct of these variables, at address 0.
fn pack(module: &mut Module, reach: &Reach, plan: &LdsPlan, name: String, variables: Vec<usize>) -> StructPlan {
    let variables = by_name(module, reach, variables);
    let shape = |&variable: &usize| (plan.variables[variable].size, Align::at_least(plan.variables[variable].align));
    let shapes: Vec<_> = variables.iter().map(shape).collect();
    let padding = |offset, size| FieldPlan { variable: None, index: None, offset, size, align: 1 };
    let mut spelled_out = Vec::new();
    for placed in order_fields(&shapes) {
        let (size, align) = shapes[placed.field];
        spelled_out.extend((placed.padding > 0).then(|| padding(0, placed.padding)));
        spelled_out.push(FieldPlan {
            variable: Some(variables[placed.field]),
            align: align.bytes(),
            ..padding(0, size)
        });
    }

    // The struct is not packed, so its type has the last word on offsets. That shows when a
    // variable is less aligned than its type, and in the padding at the end.
    let types: Vec<_> = spelled_out.iter().map(|field| field_type(module, reach, field)).collect();
    let ty = module.types.literal_struct(&types, false);
    let layout = module.types.layout(ty);
    let (align, mut fields, mut end) = (spelled_out[0].align, Vec::with_capacity(types.len() + 1), 0);
    for ((index, field), &offset) in (0..).zip(spelled_out).zip(layout.field_offsets()) {
        fields.extend((offset > end).then(|| padding(end, offset - end)));
        end = offset.saturating_add(field.size);
        fields.push(FieldPlan { index: Some(index), offset, ..field });
    }
    fields.extend((layout.alloc_size > end).then(|| padding(end, layout.alloc_size - end)));
    StructPlan { name, address: 0, size: layout.alloc_size, align, fields }
}

fn table_row(plan: &LdsPlan, kernel: &KernelPlan) -> Vec<Option<u64>> {
    let mut addresses = FxHashMap::default();
    if let Some(StructPlan { address, fields, .. }) = own_struct(plan, kernel).map(|index| &plan.structs[index]) {
        addresses
            .extend(fields.iter().filter_map(|field| Some((field.variable?, address.saturating_add(field.offset)))));
    }
    plan.table_columns.iter().map(|variable| addresses.get(variable).copied()).collect()
}
