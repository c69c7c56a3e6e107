//! The rewrites that build no loop.

use super::emit::Emitter;
use crate::ir::{
    Access, AttachmentKind, Block, CastOp, Inst, InstData, Module, Op, Ordering, Position, SyncScope, Type, Value,
};
use crate::target::address_space::{FLAT, GLOBAL, LOCAL, PRIVATE};

pub(super) fn make_plain(module: &mut Module, atomic: Inst, access: Access) {
    let align = match &mut module[atomic].op {
        Op::Load(own) | Op::Store(own) => {
            *own = Access { ordering: Ordering::NotAtomic, scope: SyncScope::SYSTEM, ..access };
            return;
        }
        Op::CmpXchg { .. } => access.align,
        _ => module.types.abi_align(module.type_of(atomic)),
    };
    let pointer = module.operand(atomic, 0);
    let emit = &mut Emitter::plain(module, atomic);
    let result = emit.without_atomicity(atomic, pointer, align, "");
    emit.replace(atomic, result);
}

/// Gives the load.
pub(super) fn make_load(module: &mut Module, atomic: Inst, access: Access) -> Inst {
    let (ty, pointer) = (module.type_of(atomic), module.operand(atomic, 0));
    let InstData { attachments, .. } = module[atomic];
    let emit = &mut Emitter::plain(module, atomic);
    let load = emit.inst(Op::Load(Access { volatile: false, ..access }), ty, &[pointer], "");
    emit[load].attachments = attachments;
    emit.take_name(load, atomic);
    emit.replace(atomic, load.into());
    load
}

/// For a `cmpxchg` of pointers. Gives the one of integers.
pub(super) fn cast_to_integer(module: &mut Module, atomic: Inst) -> Inst {
    let (op, [pointer, expected, new]) = (module[atomic].op, [0, 1, 2].map(|index| module.operand(atomic, index)));
    let ty = module.type_of(expected);
    let emit = &mut Emitter::replacing(module, atomic);
    let integer = emit.integer_for(ty);
    let [expected, new] = [expected, new].map(|value| emit.cast(CastOp::PtrToInt, value, integer, ""));
    let swap = emit.cmpxchg(op, [pointer, expected, new]);
    let (found, success) = (emit.field(swap, 0, ""), emit.field(swap, 1, ""));
    let found = emit.cast(CastOp::IntToPtr, found, ty, "");
    let result = emit.pair(found, success);
    emit.replace(atomic, result);
    swap
}

/// The cast is an instruction even if the pointer is a constant, and has no debug location.
pub(super) fn cast_to_flat(module: &mut Module, atomic: Inst) {
    let index = module[atomic].op.pointer_index().expect("an atomic has a pointer");
    let flat = module.types.ptr(FLAT);
    let cast = module.new_inst(Op::Cast(CastOp::AddrSpaceCast), flat, &[module.operand(atomic, index)]);
    module.insert(cast, Position::Before(atomic));
    module.set_name(cast, "scratch.ascast");
    module[cast].place = module[atomic].place;
    module.set_operand(atomic, index, cast);
}

/// Branches on where a flat address points. With `each_space`, no branch is left with a flat atomic.
pub(super) fn test_address(module: &mut Module, atomic: Inst, access: Access, each_space: bool) {
    let (ty, pointer, is_used) = (module.type_of(atomic), module.operand(atomic, 0), module.is_used(atomic));
    let private_name = if matches!(module[atomic].op, Op::AtomicRmw(..)) { "loaded.private" } else { "" };
    let emit = &mut Emitter::plain(module, atomic);
    emit.strict = false;
    let (_, end) = emit.cut_before(atomic, "atomicrmw.end");
    let lds_blocks =
        each_space.then(|| ["atomicrmw.shared", "atomicrmw.check.private"].map(|name| emit.block_before(end, name)));
    let [private, global, join] =
        ["atomicrmw.private", "atomicrmw.global", "atomicrmw.phi"].map(|name| emit.block_before(end, name));
    let mut results: Vec<(Value, Block)> = Vec::new();

    if let Some([lds, not_lds]) = lds_blocks {
        let lds_pointer = enter_if(emit, "is.shared", pointer, LOCAL, [lds, not_lds]);
        let copy = emit.clone_inst(atomic);
        emit.insert(copy, Position::End(lds));
        emit.set_operand(copy, 0, lds_pointer);
        results.push((copy.into(), lds));
        emit.jump(join, not_lds);
    }

    let private_pointer = enter_if(emit, "is.private", pointer, PRIVATE, [private, global]);
    results.push((emit.without_atomicity(atomic, private_pointer, access.align, private_name), private));
    emit.jump(join, global);

    if each_space {
        let global_pointer = emit.cast_to_space(pointer, GLOBAL);
        emit.set_operand(atomic, 0, global_pointer);
    } else {
        let bounds = [PRIVATE, PRIVATE + 1].map(|bound| emit.md_int(Type::I32, bound.into()));
        let not_private = emit.md_tuple(&bounds);
        emit.set_attachment(atomic, AttachmentKind::NOALIAS_ADDRSPACE, Some(not_private));
    }
    emit.move_inst(atomic, Position::End(global));
    results.push((atomic.into(), global));
    emit.jump(join, join);

    // A use by a phi would hide from the next visit that the result is not needed.
    if is_used {
        let phi = emit.phi(ty, 3, "");
        emit.replace_all_uses(atomic, phi);
        results.into_iter().for_each(|(result, block)| emit.add_incoming(phi, result, block));
        emit.take_name(phi, atomic);
    }
    emit.jump(end, end);
}

/// Branches on `llvm.amdgcn.TEST`, goes on in the branch where it holds, and gives the pointer as one into `space`.
fn enter_if(emit: &mut Emitter, test: &str, pointer: Value, space: u32, [yes, no]: [Block; 2]) -> Value {
    let holds = emit.intrinsic(&format!("llvm.amdgcn.{test}"), &[], &[pointer], test);
    emit.branch(holds, yes, no);
    emit.move_to(Position::End(yes));
    emit.cast_to_space(pointer, space)
}
