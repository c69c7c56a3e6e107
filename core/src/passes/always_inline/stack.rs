//! The callee's stack memory: copies of `byval` arguments, and its own allocas, which join the caller's frame.

use super::Site;
use crate::analysis::{GepStep, KnownBits, gep_steps};
use crate::ir::{
    Align, Alloca, Attr, AttrKind, AttrSlot, Builder, Function, Inst, Linkage, MemoryEffects, Module, Op, Position,
    Type, Value,
};
use crate::passes::util::clone::ClonedBody;

pub(super) struct Stack {
    /// The index of each `byval` argument that needs a copy, and the alloca for it.
    copies: Vec<(usize, Inst)>,
    /// The allocas that now sit in the caller's entry block.
    slots: Vec<Inst>,
}

impl Stack {
    /// Also gives what each of the callee's parameters stands for.
    pub fn for_arguments(module: &mut Module, Site { call, caller, callee }: Site) -> (Self, Vec<Value>) {
        let mut args = module.call_args(call)[..module.args(callee).len()].to_vec();
        let effects = module.int_attr(module.function_attrs(callee), AttrKind::Memory);
        let only_reads = effects.is_some_and(|effects| !MemoryEffects(effects).may_write());
        let mut copies = Vec::new();
        for (index, arg) in args.iter_mut().enumerate() {
            let Some(Attr::Type(_, ty)) = module.call_attr(call, AttrSlot::Param(index), AttrKind::ByVal) else {
                continue;
            };
            let needed = module.align_attr(module.attrs(callee, AttrSlot::Param(index))).unwrap_or_default();
            if only_reads && ensure_aligned(module, *arg, needed) {
                continue;
            }
            let align = module.types.layout(ty).preferred_align.max(needed);
            let (op, one) =
                (Op::Alloca(Alloca { ty, align, inalloca: false, swifterror: false }), module.const_int(Type::I32, 1));
            let slot = module.new_inst(op, module.type_of(*arg), &[one]);
            module.insert(slot, function_start(module, caller));
            module.set_name(slot, module.name_with(*arg, ""));
            module[slot].place = module[call].place;
            copies.push((index, slot));
            *arg = slot.into();
        }
        (Self { slots: copies.iter().map(|copy| copy.1).collect(), copies }, args)
    }

    pub fn copy_arguments(&self, module: &mut Module, site: Site, body: &ClonedBody) {
        for &(index, slot) in &self.copies {
            let Op::Alloca(alloca) = module[slot].op else { continue };
            let source = module.call_args(site.call)[index];
            let size = module.const_int(Type::I64, module.types.layout(alloca.ty).store_size() as i64);
            let args = [slot.into(), source, size, module.const_bool(false)];
            let overloads = [module.type_of(slot), module.type_of(source), Type::I64];
            let copy = at_entry(module, body).call_intrinsic("llvm.memcpy", &overloads, &args, "");
            module.add_attrs(copy, AttrSlot::Param(0), &[Attr::align(alloca.align)]);
            if let Some(align) = module.align_attr(module.attrs(site.call, AttrSlot::Param(index))) {
                module.add_attrs(copy, AttrSlot::Param(1), &[Attr::align(align)]);
            }
            let subprograms = [site.caller, site.callee].map(|function| super::locations::subprogram(module, function));
            if let (None, [Some(_), Some(scope)]) = (module[copy].debug_loc, subprograms) {
                module[copy].debug_loc = Some(module.di_location(0, 0, scope, None));
            }
        }
    }

    /// Moves the entry block's allocas of a fixed size to the start of the caller, and deletes its unused ones.
    pub fn hoist_allocas(&mut self, module: &mut Module, site: Site, body: &ClonedBody) {
        let start = function_start(module, site.caller);
        let insts: Vec<_> = module.block_insts(body.blocks[0]).collect();
        let mut rest = &insts[..];
        while let Some(&first) = rest.first() {
            let length =
                rest.iter().take_while(|&&inst| is_static_alloca(module, inst) && module.is_used(inst)).count();
            if matches!(module[first].op, Op::Alloca(_)) && !module.is_used(first) {
                module.erase(first);
            }
            // Debug records inside a run of allocas move with it. Those before it stay, so the first moves last.
            let mut position = start;
            for (index, &slot) in rest[..length].iter().enumerate().rev() {
                let carries = index > 0 && !module.debug_records(slot).is_empty();
                let records = carries.then(|| std::mem::take(module.debug_records_mut(slot)));
                module.move_inst(slot, position);
                records.into_iter().for_each(|records| *module.debug_records_mut(slot) = records);
                position = Position::BeforeRecords(slot);
            }
            self.slots.extend(&rest[..length]);
            rest = &rest[length.max(1)..];
        }
    }

    /// Says that the slots live only as long as the body runs, and frees what else it allocates when it returns.
    pub fn mark_lifetimes(&self, module: &mut Module, body: &ClonedBody) {
        let (start, returns) = (module.block_start(body.blocks[0]), body.returns(module));
        for &slot in &self.slots {
            let Op::Alloca(alloca) = module[slot].op else { continue };
            let is_empty = module.is_null(module.operand(slot, 0)) || module.types.alloc_size(alloca.ty) == 0;
            let is_marker = |user| module.called_intrinsic_name(user).starts_with("llvm.lifetime.");
            if alloca.swifterror || is_empty || module.users(slot).filter_map(Value::as_inst).any(is_marker) {
                continue;
            }
            let pointer = [module.type_of(slot)];
            Builder::new(module, start).call_intrinsic("llvm.lifetime.start", &pointer, &[slot.into()], "");
            for &ret in &returns {
                Builder::before(module, ret).call_intrinsic("llvm.lifetime.end", &pointer, &[slot.into()], "");
            }
        }
        if body.grows_stack {
            let pointer = [module.types.ptr(module.data_layout().alloca_space)];
            let saved = at_entry(module, body).call_intrinsic("llvm.stacksave", &pointer, &[], "savedstack");
            for &ret in &returns {
                Builder::before(module, ret).call_intrinsic("llvm.stackrestore", &pointer, &[saved.into()], "");
            }
        }
    }
}

fn function_start(module: &Module, function: Function) -> Position {
    module.block_start(module.entry_block(function).expect("a caller has a body"))
}

fn at_entry<'m>(module: &'m mut Module, body: &ClonedBody) -> Builder<'m> {
    let start = module.block_start(body.blocks[0]);
    Builder::new(module, start)
}

/// Whether it is an alloca that would be part of the fixed frame if it were in an entry block.
pub(super) fn is_static_alloca(module: &Module, inst: Inst) -> bool {
    matches!(module[inst].op, Op::Alloca(alloca) if !alloca.inalloca) && module.operand(inst, 0).is_constant()
}

/// Whether a pointer has this alignment, once that of an alloca or a variable has been raised where it may be.
fn ensure_aligned(module: &mut Module, pointer: Value, needed: Align) -> bool {
    if known_align(module, pointer, KNOWN_ALIGN_DEPTH) >= needed {
        return true;
    }
    let (object, stack_align) = (module.strip_pointer_casts(pointer), module.data_layout().stack_align);
    if let Some(Op::Alloca(alloca)) = object.as_inst().map(|inst| &mut module[inst].op) {
        if stack_align.is_none_or(|limit| needed <= limit) {
            alloca.align = alloca.align.max(needed);
        }
        return alloca.align >= needed;
    }
    let Some(variable) = module.as_variable(object) else { return false };
    let data = &module[variable];
    let is_ours = !module.is_declaration(variable) && (data.linkage.is_local() || data.linkage == Linkage::External);
    let is_pinned = data.align.is_some() && !module[data.section].is_empty();
    let may_raise = is_ours && !is_pinned && (data.dso_local || data.is_implicitly_dso_local());
    if may_raise && module.variable_align(variable) < needed {
        module[variable].align = Some(needed);
    }
    module.variable_align(variable) >= needed
}

/// LLVM looks through this many instructions.
const KNOWN_ALIGN_DEPTH: u32 = 6;

fn known_align(module: &Module, pointer: Value, depth: u32) -> Align {
    let stated = match (module.op_of(pointer), pointer.as_inst()) {
        (Some(Op::Alloca(alloca)), _) => Some(alloca.align),
        (Some(Op::Gep(_)), _) if depth > 0 => {
            let base = known_align(module, module.operand(pointer, 0), depth - 1);
            Some(base.at_offset(offset_bits(module, pointer)))
        }
        (Some(Op::Call(_)), Some(call)) => match module.call_attr(call, AttrSlot::Return, AttrKind::Alignment) {
            Some(Attr::Int(_, bytes)) => Align::new(bytes),
            _ => None,
        },
        _ => match pointer.as_arg() {
            Some(arg) => module.align_attr(module.arg_attrs(arg)),
            None => module.as_variable(pointer).map(|variable| module.variable_align(variable)),
        },
    };
    stated.unwrap_or_default()
}

/// A number whose lowest set bit is the lowest that the offset of a `getelementptr` may have.
fn offset_bits(module: &Module, gep: Value) -> u64 {
    let (mut constant, mut variable) = (0_u64, 0);
    for GepStep { index, ty, field_offset, .. } in gep_steps(module, gep) {
        let stride = module.types.alloc_size(ty);
        match (field_offset, module.int_value(index)) {
            (Some(start), _) => constant = constant.wrapping_add(start),
            (None, Some(step)) => constant = constant.wrapping_add(stride.wrapping_mul(step as u64)),
            _ => variable |= stride.unbounded_shl(KnownBits::of(module, index).zeros.trailing_ones()),
        }
    }
    constant | variable
}
