//! `amdgpu-lower-kernel-arguments`: turns each use of a kernel's argument into a load from the kernarg segment.

mod plan;
#[cfg(test)]
mod tests;

pub use plan::{ArgumentLowering, Lowering};

use super::util::prologue::after_static_allocas;
use super::{Context, Effect, PassResult};
use crate::Diagnostic;
use crate::analysis::Keeps;
use crate::ir::{
    Align, Arg, AttachmentKind, Attr, AttrKind, AttrSlot, BinOp, Builder, CallConv, CastOp, Flags, Function, Inst,
    Module, Type, Value,
};
use crate::target::{KernargLayout, KernargSlot};

/// What the runtime promises of the segment's address.
const SEGMENT_ALIGN: Align = Align::at_least(16);

/// Attributes that a load can state too.
const PROMISES: [(AttrKind, AttachmentKind); 6] = [
    (AttrKind::NoUndef, AttachmentKind::NOUNDEF),
    (AttrKind::Range, AttachmentKind::RANGE),
    (AttrKind::NonNull, AttachmentKind::NONNULL),
    (AttrKind::Dereferenceable, AttachmentKind::DEREFERENCEABLE),
    (AttrKind::DereferenceableOrNull, AttachmentKind::DEREFERENCEABLE_OR_NULL),
    (AttrKind::Alignment, AttachmentKind::ALIGN),
];

pub fn run(module: &mut Module, function: Function, context: &mut Context) -> PassResult {
    if module[function].convention != CallConv::AMDGPU_KERNEL || module.args(function).len() == 0 {
        return Ok(Effect::none());
    }
    let subtarget = context.target().subtarget(module, function);
    let layout = KernargLayout::new(module, function, &subtarget);
    let slots = KernargLayout::place(module, module.args(function), &subtarget).into_iter();
    let choices: Vec<_> = slots.map(|slot| (slot, Lowering::choose(module, &slot, &layout, &subtarget))).collect();
    if let Some(plans) = &mut context.products.plans {
        plans.lowered_arguments.extend(plan::explain(module, function, &choices));
    }
    if layout.stated_size == 0 {
        return Ok(Effect::none());
    }

    let (name, start) = (module.name_with(function, ".kernarg.segment"), after_static_allocas(module, function));
    let builder = &mut Builder::new(module, start);
    let segment = builder.call_intrinsic("llvm.amdgcn.kernarg.segment.ptr", &[], &[], name);
    let extent = Attr::Int(AttrKind::Dereferenceable, layout.stated_size);
    let attributes = [Attr::Flag(AttrKind::NonNull), extent, Attr::align(layout.align.max(SEGMENT_ALIGN))];
    builder.add_attrs(segment, AttrSlot::Return, &attributes);
    let mut reader = Reader { builder, segment: segment.into(), diagnostics: &mut context.products.diagnostics };
    for (slot, lowering) in choices {
        if let Some(value) = reader.read(&slot, lowering) {
            reader.builder.replace_all_uses(slot.arg, value);
        }
    }
    // Under the new manager, LLVM vouches only for the control flow.
    Ok(Effect::changed_if(true, Keeps::ControlFlow))
}

struct Reader<'a, 'm> {
    builder: &'a mut Builder<'m>,
    segment: Value,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Reader<'_, '_> {
    /// What takes the argument's place, if anything does.
    fn read(&mut self, &KernargSlot { arg, ty, offset, .. }: &KernargSlot, lowering: Lowering) -> Option<Value> {
        let name = self.builder.name_with(arg, ".load");
        Some(match lowering {
            Lowering::Address => {
                let (address, ty) = (self.address(arg, offset, ".byval.kernarg.offset"), self.builder.type_of(arg));
                self.builder.cast(CastOp::AddrSpaceCast, address, ty, "")
            }
            Lowering::Load => {
                let load = self.load(arg, ty, offset, ".kernarg.offset");
                self.builder.set_name(load, name);
                load
            }
            Lowering::FourLanes => {
                let types = &mut self.builder.types;
                let (wide, lanes) = (types.vector(types.scalar(ty), 4, false), types.vector(Type::I32, 3, false));
                let load = self.load(arg, wide, offset, ".kernarg.offset");
                let first_three = [0, 1, 2].map(|lane| self.builder.const_int(Type::I32, lane));
                let (mask, poison) = (self.builder.const_aggregate(lanes, &first_three), self.builder.poison(wide));
                self.builder.shuffle(load, poison, mask, name)
            }
            Lowering::PartOfDword => {
                let mut bits = self.load(arg, Type::I32, offset - offset % 4, ".kernarg.offset.align.down");
                if offset % 4 != 0 {
                    let distance = self.builder.const_int(Type::I32, (offset % 4 * 8) as i64);
                    bits = self.builder.binary(BinOp::LShr, bits, distance, "");
                }
                let width = self.builder.types.layout(ty).bits as u32;
                let narrow = self.builder.types.int(width);
                bits = self.builder.cast(CastOp::Trunc, bits, narrow, "");
                self.builder.cast(CastOp::BitCast, bits, ty, name)
            }
            _ => return None,
        })
    }

    fn address(&mut self, arg: Arg, offset: u64, suffix: &str) -> Value {
        let (offset, name) = (self.builder.const_int(Type::I64, offset as i64), self.builder.name_with(arg, suffix));
        self.builder.gep(Type::I8, &[self.segment, offset], Flags::INBOUNDS, name)
    }

    fn load(&mut self, arg: Arg, ty: Type, offset: u64, suffix: &str) -> Value {
        let address = self.address(arg, offset, suffix);
        let load = self.builder.load(ty, address, Some(SEGMENT_ALIGN.at_offset(offset)), "");
        let empty = self.builder.md_tuple(&[]);
        self.builder.set_attachment(load, AttachmentKind::INVARIANT_LOAD, Some(empty));
        self.copy_promises(arg, load);
        load.into()
    }

    fn copy_promises(&mut self, arg: Arg, load: Inst) {
        let module = &mut *self.builder.module;
        let is_pointer = module.types.is_ptr(module.type_of(arg));
        for (attribute, kind) in PROMISES {
            let operands = match module.find_attr(module.arg_attrs(arg), attribute) {
                Some(Attr::Range(low, high)) if low != high => {
                    if module.type_of(low) != module.types.scalar(module.type_of(load)) {
                        self.diagnostics.push(narrow_range_warning(module, arg));
                        continue;
                    }
                    vec![module.md_value(low), module.md_value(high)]
                }
                Some(Attr::Int(_, bytes)) if is_pointer => vec![module.md_int(Type::I64, bytes as i64)],
                Some(Attr::Flag(_)) if is_pointer || attribute == AttrKind::NoUndef => Vec::new(),
                _ => continue,
            };
            let node = module.md_tuple(&operands);
            module.set_attachment(load, kind, Some(node));
        }
    }
}

fn narrow_range_warning(module: &Module, arg: Arg) -> Diagnostic {
    let cause = format!(
        "argument {} is narrower than the dword that is loaded for it, and LLVM puts its range on that load; \
         Wavepass drops the range",
        module[arg].index + 1
    );
    let warning = Diagnostic::llvm_crash("Range types must match instruction type!");
    warning.at(module.place_of(arg)).because(cause).remedy("remove the range attribute, or widen the argument to i32")
}
