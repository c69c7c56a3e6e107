//! Builds the instructions that stand in for one atomic.

use std::ops::{Deref, DerefMut};

use super::simplify::simplify;
use crate::ir::{
    Access, Align, AttachmentKind, Attr, AttrKind, AttrSlot, BinOp, Block, Builder, CastOp, Flags, Inst, IntPredicate,
    Md, Module, Op, Position, RmwOp, Type, Value,
};
use crate::passes::util::simplify::float_extreme;

/// Derefs to its module.
pub(super) struct Emitter<'m> {
    builder: Builder<'m>,
    /// Whether it simplifies as it goes, beyond folding constants.
    simplifies: bool,
    /// Whether float operations become constrained intrinsics.
    pub strict: bool,
    sections: Option<Md>,
    relaxations: Option<Md>,
}

impl Deref for Emitter<'_> {
    type Target = Module;

    fn deref(&self) -> &Module {
        self.builder.module
    }
}

impl DerefMut for Emitter<'_> {
    fn deref_mut(&mut self) -> &mut Module {
        self.builder.module
    }
}

impl<'m> Emitter<'m> {
    /// Folds constants and passes on only the debug location.
    pub fn plain(module: &'m mut Module, atomic: Inst) -> Self {
        let strict = module.owner(atomic).is_some_and(|owner| module.function_has(owner, AttrKind::StrictFP));
        Self { builder: Builder::before(module, atomic), simplifies: false, strict, sections: None, relaxations: None }
    }

    /// Simplifies, and also passes on `!pcsections` and `!mmra`.
    pub fn replacing(module: &'m mut Module, atomic: Inst) -> Self {
        let sections = module.attachment(atomic, AttachmentKind::PCSECTIONS);
        let relaxations = module.attachment(atomic, AttachmentKind::MMRA);
        Self { simplifies: true, sections, relaxations, ..Self::plain(module, atomic) }
    }

    pub fn move_to(&mut self, position: Position) {
        self.builder.move_to(position);
    }

    /// Moves `atomic` and all after it to a new block, and goes on at the open end of the old one. Gives both.
    pub fn cut_before(&mut self, atomic: Inst, name: &str) -> (Block, Block) {
        let head = self.block_of(atomic);
        let tail = self.split_block(Position::Before(atomic), name);
        let jump = self.terminator(head).expect("a split block ends in a jump");
        self.erase(jump);
        self.move_to(Position::End(head));
        (head, tail)
    }

    pub fn block_before(&mut self, next: Block, name: &str) -> Block {
        let function = self.owner(next).expect("the block is in a function");
        self.add_block(function, name, Some(next))
    }

    fn mark(&mut self, inst: Inst, touches_memory: bool) -> Inst {
        for (kind, node) in [
            (AttachmentKind::PCSECTIONS, self.sections),
            (AttachmentKind::MMRA, self.relaxations.filter(|_| touches_memory)),
        ] {
            if node.is_some() {
                self.set_attachment(inst, kind, node);
            }
        }
        inst
    }

    pub fn inst(&mut self, op: Op, ty: Type, operands: &[Value], name: &str) -> Inst {
        let inst = self.builder.inst(op, ty, operands, name);
        self.mark(inst, op.access().is_some())
    }

    pub fn flagged(&mut self, op: Op, flags: Flags, ty: Type, operands: &[Value], name: &str) -> Value {
        let known = match self.simplifies {
            true => simplify(self, op, ty, operands),
            false => self.evaluate(op, flags, ty, operands),
        };
        known.unwrap_or_else(|| {
            let inst = self.inst(op, ty, operands, name);
            self[inst].flags = flags;
            inst.into()
        })
    }

    fn value(&mut self, op: Op, ty: Type, operands: &[Value], name: &str) -> Value {
        self.flagged(op, Flags::empty(), ty, operands, name)
    }

    pub fn binary(&mut self, op: BinOp, left: Value, right: Value, name: &str) -> Value {
        self.value(Op::Binary(op), self.type_of(left), &[left, right], name)
    }

    pub fn with_constant(&mut self, op: BinOp, left: Value, right: i64, name: &str) -> Value {
        let right = self.like(left, right);
        self.binary(op, left, right, name)
    }

    /// A constant of another value's type.
    pub fn like(&mut self, other: Value, number: i64) -> Value {
        let ty = self.type_of(other);
        self.const_int(ty, number)
    }

    pub fn cast(&mut self, op: CastOp, value: Value, ty: Type, name: &str) -> Value {
        if self.type_of(value) == ty { value } else { self.value(Op::Cast(op), ty, &[value], name) }
    }

    pub fn cast_to_space(&mut self, pointer: Value, space: u32) -> Value {
        let ty = self.types.ptr(space);
        self.cast(CastOp::AddrSpaceCast, pointer, ty, "")
    }

    /// The integer type of the same size.
    pub fn integer_for(&mut self, ty: Type) -> Type {
        let bits = self.types.layout(ty).store_size() * 8;
        self.types.int(bits as u32)
    }

    pub fn compare(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        self.value(Op::ICmp(predicate), Type::I1, &[left, right], "")
    }

    fn select(&mut self, condition: Value, yes: Value, no: Value, name: &str) -> Value {
        self.value(Op::Select, self.type_of(yes), &[condition, yes, no], name)
    }

    pub fn load(&mut self, ty: Type, pointer: Value, align: Align, name: &str) -> Value {
        self.inst(Op::Load(Access::aligned(align)), ty, &[pointer], name).into()
    }

    pub fn phi(&mut self, ty: Type, capacity: usize, name: &str) -> Inst {
        let phi = self.builder.phi(ty, capacity, name);
        self.mark(phi, false)
    }

    /// Ends the current block, and goes on in `next`.
    pub fn jump(&mut self, target: Block, next: Block) {
        self.inst(Op::Br, Type::VOID, &[target.into()], "");
        self.move_to(Position::End(next));
    }

    pub fn branch(&mut self, condition: Value, yes: Block, no: Block) -> Inst {
        self.inst(Op::Br, Type::VOID, &[condition, yes.into(), no.into()], "")
    }

    pub fn intrinsic(&mut self, base_name: &str, overloads: &[Type], args: &[Value], name: &str) -> Value {
        let call = self.builder.call_intrinsic(base_name, overloads, args, name);
        if self.strict {
            self.add_attrs(call, AttrSlot::Function, &[Attr::Flag(AttrKind::StrictFP)]);
        }
        self.mark(call, base_name.contains(".constrained.")).into()
    }

    /// `op` is an [`Op::CmpXchg`]. `operands` are the pointer, the expected value and the new one.
    pub fn cmpxchg(&mut self, op: Op, operands: [Value; 3]) -> Inst {
        let ty = self.pair_type(operands[1]);
        self.inst(op, ty, &operands, "")
    }

    fn pair_type(&mut self, old: Value) -> Type {
        let fields = [self.type_of(old), Type::I1];
        self.types.literal_struct(&fields, false)
    }

    /// Field 0 of a `cmpxchg` is the old value, and field 1 its success.
    pub fn field(&mut self, pair: Inst, index: u64, name: &str) -> Value {
        let ty = self.types.element(self.type_of(pair), index).expect("a pair has two fields");
        let op = Op::ExtractValue(self.numbers(&[index]));
        self.inst(op, ty, &[pair.into()], name).into()
    }

    /// What a `cmpxchg` returns.
    pub fn pair(&mut self, old: Value, success: Value) -> Value {
        let ty = self.pair_type(old);
        let empty = self.poison(ty);
        [(0, old), (1, success)].into_iter().fold(empty, |pair, (index, field)| {
            let op = Op::InsertValue(self.numbers(&[index]));
            self.value(op, ty, &[pair, field], "")
        })
    }

    pub fn replace(&mut self, atomic: Inst, result: Value) {
        self.replace_all_uses(atomic, result);
        self.erase(atomic);
    }

    /// What a `cmpxchg` or an `atomicrmw` does and returns, with a plain load and a plain store.
    pub fn without_atomicity(&mut self, atomic: Inst, pointer: Value, align: Align, name: &str) -> Value {
        let operand = self.operand(atomic, 1);
        let old = self.load(self.type_of(operand), pointer, align, name);
        let (new, equal) = match self[atomic].op {
            Op::AtomicRmw(op, _) => (self.apply(op, old, operand), None),
            _ => {
                let equal = self.compare(IntPredicate::Eq, old, operand);
                (self.select(equal, self.operand(atomic, 2), old, ""), Some(equal))
            }
        };
        self.inst(Op::Store(Access::aligned(align)), Type::VOID, &[new, pointer], "");
        equal.map_or(old, |equal| self.pair(old, equal))
    }

    /// The value that an `atomicrmw` leaves in memory that held `old`.
    pub fn apply(&mut self, op: RmwOp, old: Value, operand: Value) -> Value {
        use IntPredicate::{Eq, Sgt, Sle, Uge, Ugt, Ule};
        let ty = self.type_of(old);
        let mut old_if = |predicate| {
            let keeps = self.compare(predicate, old, operand);
            self.select(keeps, old, operand, "new")
        };
        match op {
            RmwOp::Xchg => operand,
            RmwOp::Max => old_if(Sgt),
            RmwOp::Min => old_if(Sle),
            RmwOp::UMax => old_if(Ugt),
            RmwOp::UMin => old_if(Ule),
            RmwOp::Add => self.binary(BinOp::Add, old, operand, "new"),
            RmwOp::Sub => self.binary(BinOp::Sub, old, operand, "new"),
            RmwOp::And => self.binary(BinOp::And, old, operand, "new"),
            RmwOp::Or => self.binary(BinOp::Or, old, operand, "new"),
            RmwOp::Xor => self.binary(BinOp::Xor, old, operand, "new"),
            RmwOp::Nand => {
                let both = self.binary(BinOp::And, old, operand, "");
                self.with_constant(BinOp::Xor, both, -1, "new")
            }
            RmwOp::FAdd | RmwOp::FSub if self.strict => {
                self.constrained(op.keyword(), [old, operand], &["round.dynamic", "fpexcept.strict"], "new")
            }
            RmwOp::FAdd => self.binary(BinOp::FAdd, old, operand, "new"),
            RmwOp::FSub => self.binary(BinOp::FSub, old, operand, "new"),
            RmwOp::FMax if self.strict => self.constrained("maxnum", [old, operand], &["fpexcept.strict"], ""),
            RmwOp::FMin if self.strict => self.constrained("minnum", [old, operand], &["fpexcept.strict"], ""),
            RmwOp::FMax => self.min_max("llvm.maxnum", old, operand),
            RmwOp::FMin => self.min_max("llvm.minnum", old, operand),
            RmwOp::FMaximum => self.min_max("llvm.maximum", old, operand),
            RmwOp::FMinimum => self.min_max("llvm.minimum", old, operand),
            RmwOp::UIncWrap => {
                let (next, zero) = (self.with_constant(BinOp::Add, old, 1, ""), self.like(old, 0));
                let wraps = self.compare(Uge, old, operand);
                self.select(wraps, zero, next, "new")
            }
            RmwOp::UDecWrap => {
                let (next, zero) = (self.with_constant(BinOp::Sub, old, 1, ""), self.like(old, 0));
                let (is_zero, is_above) = (self.compare(Eq, old, zero), self.compare(Ugt, old, operand));
                let wraps = self.binary(BinOp::Or, is_zero, is_above, "");
                self.select(wraps, operand, next, "new")
            }
            RmwOp::USubCond => {
                let (fits, difference) = (self.compare(Uge, old, operand), self.binary(BinOp::Sub, old, operand, ""));
                self.select(fits, difference, old, "new")
            }
            RmwOp::USubSat => self.intrinsic("llvm.usub.sat", &[ty], &[old, operand], "new"),
        }
    }

    /// The intrinsic is declared even if the call simplifies away.
    fn min_max(&mut self, base_name: &str, old: Value, operand: Value) -> Value {
        let ty = self.type_of(old);
        self.declare_intrinsic(base_name, &[ty]);
        let known = if self.simplifies { float_extreme(self, base_name, Flags::empty(), old, operand) } else { None };
        known.unwrap_or_else(|| self.intrinsic(base_name, &[ty], &[old, operand], ""))
    }

    fn constrained(&mut self, operation: &str, operands: [Value; 2], modes: &[&str], name: &str) -> Value {
        let mut args = operands.to_vec();
        for mode in modes {
            let text = self.md_string(mode);
            args.push(self.md_as_value(text));
        }
        self.intrinsic(&format!("llvm.experimental.constrained.{operation}"), &[self.type_of(args[0])], &args, name)
    }
}
