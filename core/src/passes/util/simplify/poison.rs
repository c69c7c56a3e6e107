//! Which values cannot be poison.

use crate::ir::{AttachmentKind, AttrKind, AttrSlot, BinOp, CastOp, Inst, Module, Op, Value, ValueKind};

/// LLVM looks no deeper.
const MAX_DEPTH: u32 = 6;

/// `false` means only that it is not known.
pub fn is_never_poison(module: &Module, value: Value) -> bool {
    is_sound(module, value, true, MAX_DEPTH)
}

/// Neither poison nor `undef`.
pub(super) fn is_well_defined(module: &Module, value: Value) -> bool {
    is_sound(module, value, false, MAX_DEPTH)
}

fn is_sound(module: &Module, value: Value, allows_undef: bool, depth: u32) -> bool {
    let Some(depth) = depth.checked_sub(1) else { return false };
    match value.kind() {
        ValueKind::Arg(arg) => [AttrKind::NoUndef, AttrKind::Dereferenceable, AttrKind::DereferenceableOrNull]
            .into_iter()
            .any(|kind| module.has_attr(module.arg_attrs(arg), kind)),
        ValueKind::Const(_) => {
            let is_bad = |part| if allows_undef { module.is_poison(part) } else { module.is_undefined(part) };
            let is_plain = |part: Value| !is_bad(part) && module.op_of(part).is_none();
            is_plain(value) && module.operands(value).iter().all(|&part| is_plain(part))
        }
        ValueKind::Inst(inst) => match module[inst].op {
            Op::Freeze | Op::Alloca(_) => true,
            Op::Load(_) => module.attachment(inst, AttachmentKind::NOUNDEF).is_some(),
            Op::Call(_) => module.call_attr(inst, AttrSlot::Return, AttrKind::NoUndef).is_some(),
            _ => {
                let mut inputs = module.operands(inst).iter().filter(|&&input| input != value);
                makes_no_poison(module, inst) && inputs.all(|&input| is_sound(module, input, allows_undef, depth))
            }
        },
        ValueKind::Global(_) => true,
        ValueKind::Block(_) | ValueKind::Metadata(_) => false,
    }
}

/// Whether its result is poison only if an operand is.
pub(super) fn makes_no_poison(module: &Module, inst: Inst) -> bool {
    let operands = module.operands(inst);
    let last_is_below = |limit: Option<u64>| {
        let last = operands.last().and_then(|&last| module.uint_value(module.splat_value(last).unwrap_or(last)));
        last.zip(limit).is_some_and(|(last, limit)| last < limit)
    };
    module[inst].flags.is_empty()
        && match module[inst].op {
            Op::ExtractElement | Op::InsertElement => {
                last_is_below(module.types.element_count(module.type_of(operands[0])))
            }
            Op::Binary(BinOp::Shl | BinOp::LShr | BinOp::AShr) => {
                last_is_below(Some(module.types.primitive_bits(module.types.scalar(module.type_of(inst)))))
            }
            Op::Cast(cast) => !matches!(cast, CastOp::FpToSi | CastOp::FpToUi | CastOp::AddrSpaceCast),
            Op::Binary(_) | Op::FNeg | Op::ICmp(_) | Op::FCmp(_) | Op::Select | Op::Phi | Op::Gep(_) => true,
            Op::ShuffleVector | Op::ExtractValue(_) | Op::InsertValue(_) => true,
            _ => false,
        }
}
