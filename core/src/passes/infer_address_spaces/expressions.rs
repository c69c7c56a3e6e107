//! Which values are address expressions, and the order in which LLVM takes them.

use crate::ir::{AttrKind, CastOp, Function, Inst, LocalMap, Module, Op, Value};
use crate::target::address_space::{CONSTANT, FLAT, is_flat_or_global};

/// Where an address expression gets its address space.
#[derive(Clone, Copy)]
pub(super) enum Origin<'m> {
    /// The host wrote it, and the host can name only global memory.
    Host,
    Pointers(&'m [Value]),
}

/// `None` unless it is an address expression.
pub(super) fn origin(module: &Module, value: Value) -> Option<Origin<'_>> {
    if let Some(arg) = value.as_arg() {
        let is_passed =
            module.types.is_ptr(module.type_of(arg)) && !module.has_attr(module.arg_attrs(arg), AttrKind::ByRef);
        return (is_passed && module[module[arg].function].convention.is_kernel()).then_some(Origin::Host);
    }
    let operands = module.operands(value);
    Some(Origin::Pointers(match module.op_of(value)? {
        Op::Phi => operands,
        Op::Select => &operands[1..],
        Op::Gep(_) | Op::Cast(CastOp::BitCast | CastOp::AddrSpaceCast) => &operands[..1],
        Op::Call(_) if module.called_intrinsic_name(value) == "llvm.ptrmask" => &operands[..1],
        Op::Cast(CastOp::IntToPtr) if is_round_trip(module, value) => module.operands(operands[0]),
        Op::Load(_) if module.address_space_of(operands[0]) == Some(CONSTANT) => return Some(Origin::Host),
        _ => return None,
    }))
}

/// Whether an `inttoptr` undoes a `ptrtoint`, with every bit and its meaning kept.
pub(super) fn is_round_trip(module: &Module, to_pointer: Value) -> bool {
    let integer = module.operand(to_pointer, 0);
    if module.op_of(integer) != Some(Op::Cast(CastOp::PtrToInt)) {
        return false;
    }
    let bits = module.types.int_bits(module.types.scalar(module.type_of(integer)));
    let spaces =
        [module.operand(integer, 0), to_pointer].map(|pointer| module.address_space_of(pointer).unwrap_or(FLAT));
    spaces.iter().all(|&space| Some(module.data_layout().pointer_bits(space)) == bits)
        && (spaces[0] == spaces[1] || spaces.into_iter().all(is_flat_or_global))
}

/// For `memset`, `memcpy` and `memmove`: the plain intrinsic that replaces a call, and how many pointers it takes.
pub(super) fn block_operation(name: &'static str) -> Option<(&'static str, usize)> {
    match name {
        "llvm.memset" | "llvm.memset.inline" => Some(("llvm.memset", 1)),
        "llvm.memcpy" | "llvm.memcpy.inline" | "llvm.memmove" => Some((name, 2)),
        _ => None,
    }
}

/// The pointers through which an instruction touches memory, if it has a form for other address spaces.
pub(super) fn accessed_pointers(module: &Module, inst: Inst) -> &[Value] {
    let operands = module.operands(inst);
    if let Some(index) = module[inst].op.pointer_index() {
        return &operands[index..=index];
    }
    match module.called_intrinsic_name(inst) {
        "llvm.masked.store" | "llvm.masked.scatter" => &operands[1..2],
        "llvm.masked.load" | "llvm.masked.gather" | "llvm.prefetch" | "llvm.amdgcn.load.to.lds" => &operands[..1],
        name if is_flat_atomic(name) => &operands[..1],
        name => &operands[..block_operation(name).map_or(0, |(_, pointers)| pointers)],
    }
}

pub(super) fn is_flat_atomic(name: &str) -> bool {
    matches!(name, "llvm.amdgcn.flat.atomic.fmax.num" | "llvm.amdgcn.flat.atomic.fmin.num")
}

pub(super) fn is_volatile(module: &Module, inst: Inst) -> bool {
    match module[inst].op.access() {
        Some(access) => access.volatile,
        None => {
            block_operation(module.called_intrinsic_name(inst)).is_some() && !module.is_null(module.operand(inst, 3))
        }
    }
}

/// The operands from which the search starts. Some may be no pointers.
fn roots(module: &Module, inst: Inst) -> &[Value] {
    let operands = module.operands(inst);
    match module[inst].op {
        Op::ICmp(_) | Op::Ret => operands,
        Op::Gep(_) | Op::Cast(CastOp::AddrSpaceCast) => &operands[..1],
        Op::Cast(CastOp::IntToPtr) if is_round_trip(module, inst.into()) => module.operands(operands[0]),
        Op::Call(_) => match module.called_intrinsic_name(inst) {
            "llvm.fake.use" => module.call_args(inst),
            "llvm.ptrmask" | "llvm.objectsize" | "llvm.is.constant" => &operands[..1],
            "llvm.amdgcn.is.shared" | "llvm.amdgcn.is.private" | "llvm.amdgcn.make.buffer.rsrc" => &operands[..1],
            _ => accessed_pointers(module, inst),
        },
        op => op.pointer_index().map_or(&[], |index| &operands[index..=index]),
    }
}

/// The flat address expressions that matter to a function. Their order decides the order of new instructions.
pub(super) fn collect(module: &Module, function: Function) -> Vec<Value> {
    let mut search = Search { module, stack: Vec::new(), seen: LocalMap::for_insts(module, function) };
    module.function_insts(function).flat_map(|inst| roots(module, inst)).for_each(|&root| search.meet(root));
    let mut order = Vec::new();
    while let Some((value, is_explored)) = search.stack.pop() {
        if is_explored {
            order.extend(is_flat(module, value).then_some(value));
            continue;
        }
        search.stack.push((value, true));
        if let Some(Origin::Pointers(pointers)) = origin(module, value) {
            pointers.iter().for_each(|&pointer| search.meet(pointer));
        }
    }
    order
}

pub(super) fn is_flat(module: &Module, value: Value) -> bool {
    module.address_space_of(value) == Some(FLAT)
}

struct Search<'m> {
    module: &'m Module,
    /// Each value, and whether its pointers have been stacked above it.
    stack: Vec<(Value, bool)>,
    seen: LocalMap<()>,
}

impl Search<'_> {
    /// A constant in any address space is searched, as flat ones may be nested in it.
    fn meet(&mut self, value: Value) {
        let module = self.module;
        if value.is_constant() {
            self.push(value);
        } else if is_flat(module, value) && self.push(value) {
            module.operands(value).iter().filter(|part| part.is_constant()).for_each(|&part| _ = self.push(part));
        }
    }

    fn push(&mut self, value: Value) -> bool {
        let is_pointer = self.module.address_space_of(value).is_some();
        let is_new = is_pointer && origin(self.module, value).is_some() && self.seen.insert(value, ());
        self.stack.extend(is_new.then_some((value, false)));
        is_new
    }
}
