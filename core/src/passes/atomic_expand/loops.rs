//! Compare-and-swap loops, and atomics on part of a word.

use super::decide::{WORD_BYTES, failure_ordering};
use super::emit::Emitter;
use super::facts::{NO_FINE_GRAINED_MEMORY, NO_REMOTE_MEMORY};
use crate::ir::{
    Access, Align, AttachmentKind, BinOp, CastOp, Flags, Inst, IntPredicate, Module, Op, Position, RmwOp, Type, Value,
};

const WORD: Type = Type::I32;
const WORD_ALIGN: Align = Align::at_least(WORD_BYTES);

/// The attachments that stay true of another atomic on the same word.
fn copy_lasting_attachments(module: &mut Module, from: Inst, to: Inst) {
    use AttachmentKind as Kind;
    let fixed =
        [Kind::TBAA, Kind::TBAA_STRUCT, Kind::ALIAS_SCOPE, Kind::NOALIAS, Kind::NOALIAS_ADDRSPACE, Kind::ACCESS_GROUP];
    let promises = [NO_REMOTE_MEMORY, NO_FINE_GRAINED_MEMORY].map(|name| module.find_attachment_kind(name));
    for kind in fixed.into_iter().chain(promises.into_iter().flatten()) {
        if let Some(node) = module.attachment(from, kind) {
            module.set_attachment(to, kind, Some(node));
        }
    }
}

/// Retries until `update` of what memory holds is swapped in. Gives what it held, and goes on after the loop.
fn retry(
    emit: &mut Emitter,
    atomic: Inst,
    (ty, pointer, access): (Type, Value, Access),
    update: impl FnOnce(&mut Emitter, Value) -> Value,
) -> Value {
    let (head, end) = emit.cut_before(atomic, "atomicrmw.end");
    let body = emit.block_before(end, "atomicrmw.start");
    let first = emit.load(ty, pointer, access.align, "");
    emit.jump(body, body);

    let loaded = emit.phi(ty, 2, "loaded");
    emit.add_incoming(loaded, first, head);
    let (new, integer) = (update(emit, loaded.into()), emit.integer_for(ty));
    let [new, expected] = [new, loaded.into()].map(|value| emit.cast(CastOp::BitCast, value, integer, ""));
    let (access, failure) = (Access { volatile: false, ..access }, failure_ordering(access.ordering));
    let swap = emit.cmpxchg(Op::CmpXchg { access, failure, weak: false }, [pointer, expected, new]);
    copy_lasting_attachments(emit, atomic, swap);
    let (success, found) = (emit.field(swap, 1, "success"), emit.field(swap, 0, "newloaded"));
    let found = emit.cast(CastOp::BitCast, found, ty, "");
    emit.add_incoming(loaded, found, body);
    let branch = emit.branch(success, end, body);
    mark_weights_unknown(emit, branch);
    emit.move_to(Position::BeforeRecords(atomic));
    found
}

/// In a function with a profile, a new branch says that it has no weights.
fn mark_weights_unknown(module: &mut Module, branch: Inst) {
    let profile = module.owner(branch).and_then(|owner| module.global_attachment(owner.global(), AttachmentKind::PROF));
    let is_real = |&node: &_| {
        module.md_operand(node, 0).and_then(|tag| module.md_as_string(tag)) == Some(b"function_entry_count")
    };
    if profile
        .filter(is_real)
        .and_then(|node| module.md_uint_operand(node, 1))
        .is_some_and(|count| count != 0 && count != u64::MAX)
    {
        let words = ["unknown", "atomic-expand"].map(|word| module.md_string(word));
        let node = module.md_tuple(&words);
        module.set_attachment(branch, AttachmentKind::PROF, Some(node));
    }
}

pub(super) fn whole_value_loop(module: &mut Module, atomic: Inst, op: RmwOp, access: Access) {
    let (ty, pointer, operand) = (module.type_of(atomic), module.operand(atomic, 0), module.operand(atomic, 1));
    let emit = &mut Emitter::replacing(module, atomic);
    let old = retry(emit, atomic, (ty, pointer, access), |emit, loaded| emit.apply(op, loaded, operand));
    emit.replace(atomic, old);
}

/// Where a value of one or two bytes lies in its word.
struct Field {
    ty: Type,
    /// The integer type of its size.
    bits: Type,
    word_pointer: Value,
    shift: Value,
    mask: Value,
    other_bits: Value,
}

impl Field {
    fn locate(emit: &mut Emitter, atomic: Inst, align: Align) -> Self {
        let (pointer, ty) = (emit.operand(atomic, 0), emit.type_of(emit.operand(atomic, 1)));
        let (pointer_type, bytes) = (emit.type_of(pointer), emit.types.layout(ty).store_size());
        let index_bits = emit.data_layout().index_bits(emit.address_space_of(pointer).unwrap_or_default());
        let index = emit.types.int(index_bits);
        let (word_pointer, mut offset) = if align < WORD_ALIGN {
            let down = emit.const_int(index, -(WORD_BYTES as i64));
            let word_pointer = emit.intrinsic("llvm.ptrmask", &[pointer_type, index], &[pointer, down], "AlignedAddr");
            let address = emit.cast(CastOp::PtrToInt, pointer, index, "");
            (word_pointer, emit.with_constant(BinOp::And, address, WORD_BYTES as i64 - 1, "PtrLSB"))
        } else {
            (pointer, emit.const_int(index, 0))
        };
        if emit.data_layout().big_endian {
            offset = emit.with_constant(BinOp::Xor, offset, (WORD_BYTES - bytes) as i64, "");
        }
        let shift = emit.with_constant(BinOp::Shl, offset, 3, "");
        let resize = if index_bits < 32 { CastOp::ZExt } else { CastOp::Trunc };
        let shift = emit.cast(resize, shift, WORD, "ShiftAmt");
        let ones = emit.const_int(WORD, (1 << (8 * bytes)) - 1);
        let mask = emit.binary(BinOp::Shl, ones, shift, "Mask");
        let other_bits = emit.with_constant(BinOp::Xor, mask, -1, "Inv_Mask");
        Self { ty, bits: emit.integer_for(ty), word_pointer, shift, mask, other_bits }
    }

    fn extend(&self, emit: &mut Emitter, value: Value, name: &str) -> Value {
        let bits = emit.cast(CastOp::BitCast, value, self.bits, "");
        emit.cast(CastOp::ZExt, bits, WORD, name)
    }

    /// A word with `value` in the field and zeros around it.
    fn in_place(&self, emit: &mut Emitter, value: Value, name: &str) -> Value {
        let extended = self.extend(emit, value, "");
        emit.binary(BinOp::Shl, extended, self.shift, name)
    }

    fn read(&self, emit: &mut Emitter, word: Value) -> Value {
        let shifted = emit.binary(BinOp::LShr, word, self.shift, "shifted");
        let bits = emit.cast(CastOp::Trunc, shifted, self.bits, "extracted");
        emit.cast(CastOp::BitCast, bits, self.ty, "")
    }

    fn write(&self, emit: &mut Emitter, word: Value, value: Value) -> Value {
        let extended = self.extend(emit, value, "extended");
        let shifted = emit.flagged(Op::Binary(BinOp::Shl), Flags::NUW, WORD, &[extended, self.shift], "shifted");
        self.merge(emit, word, shifted, ["unmasked", "inserted"])
    }

    /// `word` with the field replaced by that of `in_place`, whose other bits are zeros.
    fn merge(&self, emit: &mut Emitter, word: Value, in_place: Value, names: [&str; 2]) -> Value {
        let others = emit.binary(BinOp::And, word, self.other_bits, names[0]);
        emit.binary(BinOp::Or, others, in_place, names[1])
    }
}

pub(super) fn part_word_loop(module: &mut Module, atomic: Inst, op: RmwOp, access: Access) {
    let operand = module.operand(atomic, 1);
    let emit = &mut Emitter::replacing(module, atomic);
    let field = Field::locate(emit, atomic, access.align);
    // These operations give the same bits wherever in the word they are done.
    let in_place = matches!(op, RmwOp::Xchg | RmwOp::Add | RmwOp::Sub | RmwOp::Nand)
        .then(|| field.in_place(emit, operand, "ValOperand_Shifted"));
    let word = (WORD, field.word_pointer, Access { align: WORD_ALIGN, ..access });
    let old_word = retry(emit, atomic, word, |emit, loaded| match in_place {
        Some(operand) if op == RmwOp::Xchg => field.merge(emit, loaded, operand, ["", ""]),
        Some(operand) => {
            let spilling = emit.apply(op, loaded, operand);
            let new = emit.binary(BinOp::And, spilling, field.mask, "");
            field.merge(emit, loaded, new, ["", ""])
        }
        None => {
            let old = field.read(emit, loaded);
            let new = emit.apply(op, old, operand);
            field.write(emit, loaded, new)
        }
    });
    let old = field.read(emit, old_word);
    emit.replace(atomic, old);
}

/// Does a bitwise operation on the whole word, with an operand that spares its other bytes. Gives the new atomic.
pub(super) fn widen(module: &mut Module, atomic: Inst, op: RmwOp, access: Access) -> Inst {
    let operand = module.operand(atomic, 1);
    let emit = &mut Emitter::replacing(module, atomic);
    let field = Field::locate(emit, atomic, access.align);
    let mut operand = field.in_place(emit, operand, "ValOperand_Shifted");
    if op == RmwOp::And {
        operand = emit.binary(BinOp::Or, operand, field.other_bits, "AndOperand");
    }
    let access = Access { align: WORD_ALIGN, volatile: false, ..access };
    let wide = emit.inst(Op::AtomicRmw(op, access), WORD, &[field.word_pointer, operand], "");
    copy_lasting_attachments(emit, atomic, wide);
    let old = field.read(emit, wide.into());
    emit.replace(atomic, old);
    wide
}

/// Swaps the whole word. A strong swap tries again if it failed only because the word's other bytes changed.
pub(super) fn part_word_cmpxchg(module: &mut Module, atomic: Inst, access: Access, weak: bool) {
    let (mut op, expected, new) = (module[atomic].op, module.operand(atomic, 1), module.operand(atomic, 2));
    let emit = &mut Emitter::replacing(module, atomic);
    let (head, end) = emit.cut_before(atomic, "partword.cmpxchg.end");
    let failed = emit.block_before(end, "partword.cmpxchg.failure");
    let body = emit.block_before(failed, "partword.cmpxchg.loop");

    let field = Field::locate(emit, atomic, access.align);
    let in_place = [new, expected].map(|value| field.in_place(emit, value, ""));
    let first_access = Access { volatile: access.volatile, ..Access::aligned(emit.types.abi_align(WORD)) };
    let first = emit.inst(Op::Load(first_access), WORD, &[field.word_pointer], "");
    let first_others = emit.binary(BinOp::And, first.into(), field.other_bits, "");
    emit.jump(body, body);

    let others = emit.phi(WORD, 2, "");
    emit.add_incoming(others, first_others, head);
    let [new, expected] = in_place.map(|value| emit.binary(BinOp::Or, others.into(), value, ""));
    op.access_mut().into_iter().for_each(|access| access.align = WORD_ALIGN);
    let swap = emit.cmpxchg(op, [field.word_pointer, expected, new]);
    let (found, success) = (emit.field(swap, 0, ""), emit.field(swap, 1, ""));
    if weak {
        emit.jump(end, failed);
    } else {
        emit.branch(success, end, failed);
        emit.move_to(Position::End(failed));
    }

    let found_others = emit.binary(BinOp::And, found, field.other_bits, "");
    let others_changed = emit.compare(IntPredicate::Ne, others.into(), found_others);
    emit.branch(others_changed, body, end);
    emit.add_incoming(others, found_others, failed);

    emit.move_to(Position::Before(atomic));
    let old = field.read(emit, found);
    let result = emit.pair(old, success);
    emit.replace(atomic, result);
}
