//! The tables of addresses, and the code that looks a variable up in one by kernel ID.

use rustc_hash::FxHashMap;

use crate::ir::*;
use crate::passes::util::prologue::is_fixed_alloca;
use crate::target::address_space::CONSTANT;
use crate::{Diagnostic, text};

/// An array of LDS addresses as `i32`, with poison for each `None`.
pub(super) fn address_array(module: &mut Module, addresses: impl Iterator<Item = Option<Value>>) -> Value {
    let poison = module.poison(Type::I32);
    let cell = |address: Option<Value>| address.map_or(poison, |at| module.const_cast(CastOp::PtrToInt, at, Type::I32));
    let cells: Vec<_> = addresses.map(cell).collect();
    let ty = module.types.array(Type::I32, cells.len() as u64);
    module.const_aggregate(ty, &cells)
}

pub(super) fn add_table(module: &mut Module, name: &str, contents: Value) -> Global {
    let table = module.add_variable(name, module.type_of(contents), CONSTANT, Linkage::Internal, Some(contents));
    module[table].is_constant = true;
    table
}

#[derive(Default)]
pub(super) struct Lookups {
    /// Each function reads the kernel ID once.
    kernel_ids: FxHashMap<Function, Inst>,
    /// The value that a phi already takes from a block.
    phi_inputs: FxHashMap<(Inst, Block), Value>,
    pub(super) llvm_crashes: Vec<Diagnostic>,
}

impl Lookups {
    /// Gives each of a variable's uses a lookup of its own.
    pub(super) fn replace(&mut self, module: &mut Module, uses: &[Use], table: Global, column: Option<usize>) {
        for &slot in uses {
            let Some((user, function)) = module.user(slot).as_inst().zip(module.owner(module.user(slot))) else {
                continue;
            };
            let id = *self.kernel_ids.entry(function).or_insert_with(|| read_kernel_id(module, function));
            let lookup = Lookup { table, id, column, variable: module.used_value(slot) };
            let address = match module[user].op {
                Op::Phi => self.look_up_for_phi(module, &lookup, user, module.operand_index(slot)),
                _ => lookup.build(module, user),
            };
            module.set_use(slot, address);
        }
    }

    /// The lookup goes at the start of the edge's block. LLVM's breaks the IR in two cases.
    fn look_up_for_phi(&mut self, module: &mut Module, lookup: &Lookup, phi: Inst, edge: usize) -> Value {
        let block = module.phi_blocks(phi)[edge];
        if let Some(&address) = self.phi_inputs.get(&(phi, block)) {
            self.note_crash(module, lookup, phi, "twice from one block, and LLVM gives each edge a different lookup");
            return address;
        }
        let start = if block == module.block_of(lookup.id) {
            let fault = "from the entry block, and LLVM puts the lookup before the kernel ID that it needs";
            self.note_crash(module, lookup, phi, fault);
            module.after(lookup.id)
        } else {
            module.first_insertion_point(block)
        };
        let (Position::Before(next) | Position::BeforeRecords(next)) = start else { return lookup.variable };
        *self.phi_inputs.entry((phi, block)).or_insert(lookup.build(module, next))
    }

    fn note_crash(&mut self, module: &Module, lookup: &Lookup, phi: Inst, fault: &str) {
        let (place, variable) = (module[phi].place, text::value_text(module, lookup.variable));
        if self.llvm_crashes.last().is_none_or(|last| last.place != place) {
            let warning = Diagnostic::llvm_crash("its LDS lowering builds invalid IR")
                .at(place)
                .because(format!("this phi takes {variable} {fault}; the IR shown is valid instead"))
                .remedy(format!(
                    "put `getelementptr i8, ptr addrspace(3) {variable}, i32 0` in that block, for the phi"
                ));
            self.llvm_crashes.push(warning);
        }
    }
}

struct Lookup {
    table: Global,
    id: Inst,
    column: Option<usize>,
    variable: Value,
}

impl Lookup {
    fn build(&self, module: &mut Module, before: Inst) -> Value {
        let (name, table_type) = (module.name(self.variable).to_vec(), module[self.table].value_type);
        let pointer = module.type_of(self.variable);
        let mut operands = vec![self.table.into(), module.const_int(Type::I32, 0), self.id.into()];
        operands.extend(self.column.map(|column| module.const_int(Type::I32, column as i64)));
        let mut builder = Builder::before(module, before);
        let cell = builder.gep(table_type, &operands, Flags::INBOUNDS, &name);
        let offset = builder.load(Type::I32, cell, None, "");
        builder.cast(CastOp::IntToPtr, offset.into(), pointer, &name)
    }
}

/// Reads the ID after the function's leading fixed-size allocas.
fn read_kernel_id(module: &mut Module, function: Function) -> Inst {
    let is_prologue = |inst| is_fixed_alloca(module, inst) || module.called_intrinsic_name(inst) == "llvm.pseudoprobe";
    let first = module.function_insts(function).find(|&inst| !is_prologue(inst)).expect("a block has a terminator");
    Builder::before(module, first).call_intrinsic("llvm.amdgcn.lds.kernel.id", &[], &[], "")
}
