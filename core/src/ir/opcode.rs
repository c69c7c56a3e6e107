//! What an instruction or a constant expression does.

use super::handle::keywords;
use super::{Access, Align, Call, CallKind, Numbers, Ordering, SyncScope, Type};

/// An operation, with everything but its operands. The comments give the operands in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Nothing, or the value.
    Ret,
    /// The target; or the condition, then the targets for true and for false.
    Br,
    /// The condition and the default target, then a value and a target for each case.
    Switch,
    /// The address, then each possible target.
    IndirectBr,
    Resume,
    Unreachable,
    /// The pad, then the unwind target if there is one.
    CleanupRet,
    /// The pad and the target.
    CatchRet,
    /// The parent pad, the unwind target if there is one, then the handlers.
    CatchSwitch {
        unwinds: bool,
    },
    /// The arguments, the bundles' inputs, the targets of an `invoke` or `callbr`, then the callee.
    Call(Call),
    FNeg,
    Freeze,
    Binary(BinOp),
    Cast(CastOp),
    ICmp(IntPredicate),
    FCmp(FloatPredicate),
    /// The condition, then the values for true and for false.
    Select,
    /// The incoming values. Their blocks are not uses: see [`Module::phi_blocks`](super::Module::phi_blocks).
    Phi,
    VaArg,
    /// The element count.
    Alloca(Alloca),
    /// The pointer.
    Load(Access),
    /// The value, then the pointer.
    Store(Access),
    Fence(Ordering, SyncScope),
    /// The pointer, the expected value and the new value.
    CmpXchg {
        access: Access,
        failure: Ordering,
        weak: bool,
    },
    /// The pointer, then the value.
    AtomicRmw(RmwOp, Access),
    /// Holds the source element type. The pointer, then the indices.
    Gep(Type),
    /// The vector and the index.
    ExtractElement,
    /// The vector, the element and the index.
    InsertElement,
    /// Two vectors, then the constant mask.
    ShuffleVector,
    ExtractValue(Numbers),
    /// The aggregate, then the element.
    InsertValue(Numbers),
    /// The clauses. One of array type is a filter.
    LandingPad {
        cleanup: bool,
    },
    /// The parent pad, then the arguments.
    CatchPad,
    /// The parent pad, then the arguments.
    CleanupPad,
}

impl Op {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Ret => "ret",
            Self::Br => "br",
            Self::Switch => "switch",
            Self::IndirectBr => "indirectbr",
            Self::Resume => "resume",
            Self::Unreachable => "unreachable",
            Self::CleanupRet => "cleanupret",
            Self::CatchRet => "catchret",
            Self::CatchSwitch { .. } => "catchswitch",
            Self::Call(call) => call.kind.keyword(),
            Self::FNeg => "fneg",
            Self::Freeze => "freeze",
            Self::Binary(op) => op.keyword(),
            Self::Cast(op) => op.keyword(),
            Self::ICmp(_) => "icmp",
            Self::FCmp(_) => "fcmp",
            Self::Select => "select",
            Self::Phi => "phi",
            Self::VaArg => "va_arg",
            Self::Alloca(_) => "alloca",
            Self::Load(_) => "load",
            Self::Store(_) => "store",
            Self::Fence(..) => "fence",
            Self::CmpXchg { .. } => "cmpxchg",
            Self::AtomicRmw(..) => "atomicrmw",
            Self::Gep(_) => "getelementptr",
            Self::ExtractElement => "extractelement",
            Self::InsertElement => "insertelement",
            Self::ShuffleVector => "shufflevector",
            Self::ExtractValue(_) => "extractvalue",
            Self::InsertValue(_) => "insertvalue",
            Self::LandingPad { .. } => "landingpad",
            Self::CatchPad => "catchpad",
            Self::CleanupPad => "cleanuppad",
        }
    }

    #[inline]
    pub fn is_terminator(self) -> bool {
        match self {
            Self::Call(call) => call.kind != CallKind::Call,
            Self::Ret | Self::Br | Self::Switch | Self::IndirectBr | Self::Resume | Self::Unreachable => true,
            Self::CleanupRet | Self::CatchRet | Self::CatchSwitch { .. } => true,
            _ => false,
        }
    }

    pub fn is_exception_pad(self) -> bool {
        matches!(self, Self::LandingPad { .. } | Self::CatchPad | Self::CleanupPad | Self::CatchSwitch { .. })
    }

    /// Whether LLVM 22 has a constant expression for this operation.
    pub fn has_constant_form(self) -> bool {
        use CastOp::*;
        matches!(
            self,
            Self::Binary(BinOp::Add | BinOp::Sub | BinOp::Xor)
                | Self::Cast(Trunc | PtrToInt | PtrToAddr | IntToPtr | BitCast | AddrSpaceCast)
                | Self::Gep(_)
                | Self::ExtractElement
                | Self::InsertElement
                | Self::ShuffleVector
        )
    }

    /// How a load, store, `cmpxchg` or `atomicrmw` touches memory.
    pub fn access(mut self) -> Option<Access> {
        self.access_mut().copied()
    }

    pub fn access_mut(&mut self) -> Option<&mut Access> {
        match self {
            Self::Load(access) | Self::Store(access) | Self::AtomicRmw(_, access) | Self::CmpXchg { access, .. } => {
                Some(access)
            }
            _ => None,
        }
    }

    /// Which operand is the address that a load, store, `cmpxchg` or `atomicrmw` touches.
    pub fn pointer_index(self) -> Option<usize> {
        self.access().map(|_| usize::from(matches!(self, Self::Store(_))))
    }
}

keywords! {
    BinOp {
        Add = "add", FAdd = "fadd", Sub = "sub", FSub = "fsub", Mul = "mul", FMul = "fmul",
        UDiv = "udiv", SDiv = "sdiv", FDiv = "fdiv", URem = "urem", SRem = "srem", FRem = "frem",
        Shl = "shl", LShr = "lshr", AShr = "ashr", And = "and", Or = "or", Xor = "xor",
    }
}

impl BinOp {
    pub fn is_float(self) -> bool {
        matches!(self, Self::FAdd | Self::FSub | Self::FMul | Self::FDiv | Self::FRem)
    }

    pub fn is_commutative(self) -> bool {
        matches!(self, Self::Add | Self::FAdd | Self::Mul | Self::FMul | Self::And | Self::Or | Self::Xor)
    }
}

keywords! {
    CastOp {
        Trunc = "trunc", ZExt = "zext", SExt = "sext", FpToUi = "fptoui", FpToSi = "fptosi",
        UiToFp = "uitofp", SiToFp = "sitofp", FpTrunc = "fptrunc", FpExt = "fpext",
        PtrToInt = "ptrtoint", PtrToAddr = "ptrtoaddr", IntToPtr = "inttoptr",
        BitCast = "bitcast", AddrSpaceCast = "addrspacecast",
    }
}

keywords! {
    IntPredicate {
        Eq = "eq", Ne = "ne", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule",
        Sgt = "sgt", Sge = "sge", Slt = "slt", Sle = "sle",
    }
}

impl IntPredicate {
    pub fn is_signed(self) -> bool {
        self >= Self::Sgt
    }

    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Ugt | Self::Sgt => order.is_gt(),
            Self::Uge | Self::Sge => order.is_ge(),
            Self::Ult | Self::Slt => order.is_lt(),
            Self::Ule | Self::Sle => order.is_le(),
        }
    }
}

keywords! {
    /// In the order that makes each one's number a set of outcomes: equal 1, greater 2, less 4, unordered 8.
    FloatPredicate {
        False = "false", Oeq = "oeq", Ogt = "ogt", Oge = "oge", Olt = "olt", Ole = "ole", One = "one", Ord = "ord",
        Uno = "uno", Ueq = "ueq", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule", Une = "une", True = "true",
    }
}

impl FloatPredicate {
    pub fn holds(self, order: Option<std::cmp::Ordering>) -> bool {
        use std::cmp::Ordering::{Equal, Greater, Less};
        let outcome = match order {
            Some(Equal) => 1,
            Some(Greater) => 2,
            Some(Less) => 4,
            None => 8,
        };
        self as u8 & outcome != 0
    }
}

keywords! {
    RmwOp {
        Xchg = "xchg", Add = "add", Sub = "sub", And = "and", Nand = "nand", Or = "or", Xor = "xor",
        Max = "max", Min = "min", UMax = "umax", UMin = "umin",
        FAdd = "fadd", FSub = "fsub", FMax = "fmax", FMin = "fmin", FMaximum = "fmaximum", FMinimum = "fminimum",
        UIncWrap = "uinc_wrap", UDecWrap = "udec_wrap", USubCond = "usub_cond", USubSat = "usub_sat",
    }
}

impl RmwOp {
    pub fn is_float(self) -> bool {
        (Self::FAdd..=Self::FMinimum).contains(&self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Alloca {
    pub ty: Type,
    pub align: Align,
    pub inalloca: bool,
    pub swifterror: bool,
}
