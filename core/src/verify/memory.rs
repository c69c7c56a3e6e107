//! Allocas, loads, stores and atomics, and which types may live in memory.

use super::{Check, Verifier, amdgpu};
use crate::ir::*;
use crate::text::type_text;

bitflags::bitflags! {
    /// What a type holds, at any depth, that limits where it may be stored.
    #[derive(Clone, Copy)]
    pub struct Contents: u8 {
        const SCALABLE = 1;
        const NEVER_GLOBAL = 2;
        const NEVER_LOCAL = 4;
    }
}

#[derive(Default)]
pub struct TypeContents(SideTable<Type, Option<Contents>>);

impl TypeContents {
    pub fn of(&mut self, types: &Types, ty: Type) -> Contents {
        if let Some(known) = self.0[ty] {
            return known;
        }
        let contents = match &types[ty] {
            TypeKind::Vector { scalable: true, .. } => Contents::SCALABLE,
            TypeKind::Array { .. } | TypeKind::Struct(_) => types.parts(ty).map(|part| self.of(types, part)).collect(),
            TypeKind::Target { name, .. } => match &**name {
                b"amdgcn.named.barrier" | b"spirv.Padding" => Contents::NEVER_LOCAL,
                b"aarch64.svcount" | b"riscv.vector.tuple" => Contents::SCALABLE | Contents::NEVER_GLOBAL,
                b"llvm.test.vectorelement" => Contents::NEVER_GLOBAL,
                name if name.starts_with(b"spirv.") || name.starts_with(b"dx.") => Contents::empty(),
                _ => Contents::NEVER_GLOBAL | Contents::NEVER_LOCAL,
            },
            _ => Contents::empty(),
        };
        *self.0[ty].insert(contents)
    }
}

/// As [`Types::is_sized`], without fetching the layout of a scalar.
#[inline]
pub fn is_sized(types: &Types, ty: Type) -> bool {
    matches!(types[ty], TypeKind::Int(_) | TypeKind::Float(_) | TypeKind::Ptr(_)) || types.is_sized(ty)
}

impl Verifier<'_> {
    pub(super) fn check_alloca(&mut self, inst: Inst, alloca: Alloca) -> Check {
        let (module, types) = (self.module, &self.module.types);
        let count = module.operand(inst, 0);
        ensure!(is_sized(types, alloca.ty), "Cannot allocate unsized type");
        let contents = self.type_contents.of(types, alloca.ty);
        ensure!(!contents.contains(Contents::NEVER_LOCAL), "Alloca has illegal target extension type");
        ensure!(types.is_int(module.type_of(count)), "Alloca array size must have integer type");
        ensure!(alloca.align <= Align::MAX, "huge alignment values are unsupported");
        if alloca.swifterror {
            ensure!(types.is_ptr(alloca.ty), "swifterror alloca must have pointer type");
            ensure!(module.uint_value(count) == Some(1), "swifterror alloca must not be array allocation");
        }
        let TypeKind::Ptr(space) = module[module.type_of(inst)] else { refuse!("Alloca result must be a pointer") };
        if self.is_amdgpu { amdgpu::check_alloca_space(space) } else { Ok(()) }
    }
}

/// Whether a load or store is of the common kind, which breaks none of the rules of [`check_access`].
#[inline]
pub fn is_plain_access(module: &Module, access: Access, pointer: Value, ty: Type) -> bool {
    (access.ordering, access.scope) == (Ordering::NotAtomic, SyncScope::SYSTEM)
        && access.align <= Align::MAX
        && module.types.is_ptr(module.type_of(pointer))
        && is_sized(&module.types, ty)
}

/// A load, store, `cmpxchg`, `atomicrmw` or fence.
#[inline(never)]
pub fn check_access(module: &Module, inst: Inst) -> Check {
    use Ordering::*;
    let (types, op) = (&module.types, module[inst].op);
    let (Some(access), Some(pointer), Some(ty)) =
        (op.access(), module.accessed_pointer(inst), module.accessed_type(inst))
    else {
        let orders = matches!(op, Op::Fence(Acquire | Release | AcqRel | SeqCst, _));
        ensure!(orders, "fence instructions may only have acquire, release, acq_rel, or seq_cst ordering.");
        return Ok(());
    };
    let keyword = op.keyword();
    ensure!(types.is_ptr(module.type_of(pointer)), "{keyword} operand must be a pointer");
    ensure!(access.align <= Align::MAX, "huge alignment values are unsupported");
    match op {
        Op::Load(_) => {
            ensure!(is_sized(types, ty), "loading unsized types is not allowed");
            ensure!(!matches!(access.ordering, Release | AcqRel), "Load cannot have Release ordering");
        }
        Op::Store(_) => {
            ensure!(is_sized(types, ty), "storing unsized types is not allowed");
            ensure!(!matches!(access.ordering, Acquire | AcqRel), "Store cannot have Acquire ordering");
        }
        Op::AtomicRmw(operation, _) => {
            ensure!(access.ordering >= Monotonic, "atomicrmw instructions cannot be unordered.");
            ensure!(module.type_of(module.operand(inst, 1)) == ty, "Result type does not match the operands!");
            check_rmw_type(types, operation, ty)?;
        }
        Op::CmpXchg { failure, .. } => {
            ensure!(access.ordering >= Monotonic, "invalid cmpxchg success ordering");
            ensure!(matches!(failure, Monotonic | Acquire | SeqCst), "invalid cmpxchg failure ordering");
            ensure!(types.is_int(ty) || types.is_ptr(ty), "cmpxchg operand must have integer or pointer type");
            ensure!(module.type_of(module.operand(inst, 2)) == ty, "compare value and new value type do not match");
            let pair = types.as_struct(module.type_of(inst)).filter(|pair| *pair.fields == [ty, Type::I1]);
            ensure!(pair.is_some(), "Result type does not match the operands!");
        }
        _ => {}
    }
    if !access.is_atomic() {
        ensure!(access.scope == SyncScope::SYSTEM, "Non-atomic {keyword} cannot have SynchronizationScope specified");
        return Ok(());
    }
    ensure!(
        types.is_int_or_vector(ty) || types.is_ptr_or_vector(ty) || types.is_float_or_vector(ty),
        "atomic {keyword} operand must have integer, pointer, floating point, or vector type!"
    );
    let bits = types.layout(ty).bits;
    let size = || format!("{} has {bits} bits", type_text(module, ty));
    ensure!(bits >= 8, "atomic memory access' size must be byte-sized", "{}", size());
    ensure!(bits.is_power_of_two(), "atomic memory access' operand must have a power-of-two size", "{}", size());
    Ok(())
}

fn check_rmw_type(types: &Types, operation: RmwOp, ty: Type) -> Check {
    let keyword = operation.keyword();
    if operation == RmwOp::Xchg {
        let fits = types.is_int(ty) || types.is_float(ty) || types.is_ptr(ty);
        ensure!(fits, "atomicrmw {keyword} operand must have integer or floating point type!");
    } else if operation.is_float() {
        let fits = types.is_float_or_vector(ty) && !matches!(types.vector_shape(ty), Some((_, true)));
        ensure!(fits, "atomicrmw {keyword} operand must have floating-point or fixed vector of floating-point type!");
    } else {
        ensure!(types.is_int(ty), "atomicrmw {keyword} operand must have integer type!");
    }
    Ok(())
}
