//! All that the pass's choice depends on, apart from the processor.

use crate::ir::{AttachmentKind, Function, Inst, Module, Op, Ordering, RmwOp, Type, Value};
use crate::target::{Scope, ScopeLevel, ScopeTable, address_space};

pub const NO_REMOTE_MEMORY: &str = "amdgpu.no.remote.memory";
pub const NO_FINE_GRAINED_MEMORY: &str = "amdgpu.no.fine.grained.memory";
pub const IGNORE_DENORMAL_MODE: &str = "amdgpu.ignore.denormal.mode";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Load,
    Store,
    /// Holds the ordering on failure.
    CmpXchg(Ordering),
    Rmw(RmwOp),
}

impl Operation {
    /// As the instruction starts.
    pub fn name(self) -> String {
        match self {
            Self::Load => "load".into(),
            Self::Store => "store".into(),
            Self::CmpXchg(_) => "cmpxchg".into(),
            Self::Rmw(op) => format!("atomicrmw {}", op.keyword()),
        }
    }
}

/// The types that the hardware tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Integer,
    Pointer,
    Float,
    Double,
    TwoHalves,
    TwoBFloats,
    Other,
}

/// One atomic instruction. Changing a field asks what would become of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facts {
    pub operation: Operation,
    pub shape: Shape,
    pub bytes: u64,
    pub align: u64,
    pub address_space: u32,
    pub ordering: Ordering,
    /// `None` if AMDGPU does not know the name.
    pub scope: Option<Scope>,
    pub result_is_used: bool,
    /// The operand is a constant that leaves memory as it is, such as the 0 of `or`.
    pub changes_nothing: bool,
    /// The operand is `undef`, which widening turns into 0.
    pub operand_is_undef: bool,
    /// The pass made it from a smaller one, and no longer asks whether a load would do.
    pub widened: bool,
    pub no_remote_memory: bool,
    pub no_fine_grained_memory: bool,
    /// By the instruction's metadata, or by the function's attributes.
    pub may_flush_denormals: bool,
    /// `!noalias.addrspace` rules out private memory.
    pub never_private: bool,
}

impl Facts {
    /// `None` unless the instruction is an atomic access to memory.
    pub fn of(module: &Module, inst: Inst) -> Option<Self> {
        let access = module[inst].op.access().filter(|access| access.is_atomic())?;
        let operation = match module[inst].op {
            Op::Load(_) => Operation::Load,
            Op::CmpXchg { failure, .. } => Operation::CmpXchg(failure),
            Op::AtomicRmw(op, _) => Operation::Rmw(op),
            _ => Operation::Store,
        };
        let update = if let Operation::Rmw(op) = operation { Some((op, module.operand(inst, 1))) } else { None };
        let ty = module.accessed_type(inst)?;
        let has = |name| module.find_attachment_kind(name).is_some_and(|kind| module.attachment(inst, kind).is_some());
        Some(Self {
            operation,
            shape: shape_of(module, ty),
            bytes: module.types.layout(ty).store_size(),
            align: access.align.bytes(),
            address_space: module.address_space_of(module.accessed_pointer(inst)?)?,
            ordering: access.ordering,
            scope: ScopeTable::of(module).scope(access.scope),
            result_is_used: module.is_used(inst),
            changes_nothing: update.is_some_and(|(op, operand)| is_identity(module, op, operand)),
            operand_is_undef: update
                .is_some_and(|(_, operand)| module.is_undefined(operand) && !module.is_poison(operand)),
            widened: false,
            no_remote_memory: has(NO_REMOTE_MEMORY),
            no_fine_grained_memory: has(NO_FINE_GRAINED_MEMORY),
            may_flush_denormals: has(IGNORE_DENORMAL_MODE) || flushes_float_denormals(module, module.owner(inst)?),
            never_private: rules_out_private(module, inst),
        })
    }

    /// The pass takes a name that it does not know for a narrower scope.
    pub fn is_system_scope(&self) -> bool {
        self.scope.is_some_and(|scope| scope.level == ScopeLevel::System)
    }
}

fn shape_of(module: &Module, ty: Type) -> Shape {
    match (module.types.scalar(ty), module.types.fixed_vector_len(ty)) {
        (Type::FLOAT, None) => Shape::Float,
        (Type::DOUBLE, None) => Shape::Double,
        (Type::HALF, Some(2)) => Shape::TwoHalves,
        (Type::BFLOAT, Some(2)) => Shape::TwoBFloats,
        _ if module.types.is_int(ty) => Shape::Integer,
        _ if module.types.is_ptr(ty) => Shape::Pointer,
        _ => Shape::Other,
    }
}

fn is_identity(module: &Module, op: RmwOp, operand: Value) -> bool {
    let Some(bits @ ..=64) = module.types.int_bits(module.type_of(operand)) else { return false };
    let identity = match op {
        RmwOp::Add | RmwOp::Sub | RmwOp::Or | RmwOp::Xor | RmwOp::UMax => 0,
        RmwOp::And | RmwOp::UMin => -1,
        RmwOp::Max => i64::MIN >> (64 - bits),
        RmwOp::Min => i64::MAX >> (64 - bits),
        _ => return false,
    };
    module.int_value(operand) == Some(identity)
}

/// The attribute once promised all that the metadata does. In LLVM 22 it only lets denormals be flushed.
pub fn has_unsafe_attribute(module: &Module, function: Function) -> bool {
    module.find_string_attr(module.function_attrs(function), "amdgpu-unsafe-fp-atomics") == Some(b"true")
}

/// Whether the function flushes `float` denormals to a zero of the same sign, both in results and in inputs.
fn flushes_float_denormals(module: &Module, function: Function) -> bool {
    if has_unsafe_attribute(module, function) {
        return true;
    }
    let mode = |key| {
        let text = module.find_string_attr(module.function_attrs(function), key)?;
        let mut parts = text.splitn(2, |&byte| byte == b',');
        let output = parts.next()?;
        let both = [output, parts.next().filter(|input| !input.is_empty()).unwrap_or(output)];
        let is_known = |part: &&[u8]| matches!(*part, b"" | b"ieee" | b"preserve-sign" | b"positive-zero" | b"dynamic");
        both.iter().all(is_known).then(|| both == [b"preserve-sign"; 2])
    };
    mode("denormal-fp-math-f32").or_else(|| mode("denormal-fp-math")).unwrap_or(false)
}

fn rules_out_private(module: &Module, inst: Inst) -> bool {
    let Some(ranges) = module.attachment(inst, AttachmentKind::NOALIAS_ADDRSPACE) else { return false };
    let bound = |index| module.md_uint_operand(ranges, index).unwrap_or(0);
    let holds_private = |pair: usize| (bound(2 * pair)..bound(2 * pair + 1)).contains(&address_space::PRIVATE.into());
    (0..module.md_operands(ranges).len() / 2).any(holds_private)
}
