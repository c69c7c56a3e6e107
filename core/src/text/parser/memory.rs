//! The instructions that allocate, touch or order memory.

use super::constant::Typed;
use super::*;
use crate::ir::*;

impl Parser<'_> {
    pub(super) fn alloca(&mut self) -> Parsed<Inst> {
        let (inalloca, swifterror) = (self.eat_word("inalloca"), self.eat_word("swifterror"));
        let (place, ty) = (self.place(), self.ty()?);
        require(self.can_be_element(ty), place, "invalid type for alloca")?;
        let (mut count, mut align, mut space) = (None, self.common_alignment(), None);
        while space.is_none() && self.eat_operand_comma() {
            if align.is_none() && self.eat_word("align") {
                align = Some(self.alignment()?);
            } else if let Some(found) = self.address_space()? {
                space = Some(found);
            } else if count.is_none() && align.is_none() {
                let Typed { value, ty, place } = self.typed_value()?;
                require(self.module.types.is_int(ty), place, "element count must have integer type")?;
                count = Some(value);
            } else {
                return self.fail("expected metadata or 'addrspace'");
            }
        }
        require(align.is_some() || self.module.types.is_sized(ty), place, "Cannot allocate unsized type")?;
        let align = align.unwrap_or_else(|| self.module.types.layout(ty).preferred_align);
        let count = count.unwrap_or_else(|| self.module.const_int(Type::I32, 1));
        let pointer = self.module.types.ptr(space.unwrap_or(0));
        Ok(self.module.new_inst(Op::Alloca(Alloca { ty, align, inalloca, swifterror }), pointer, &[count]))
    }

    fn pointer_operand(&mut self) -> Parsed<Value> {
        let pointer = self.typed_value()?;
        require(self.module.types.is_ptr(pointer.ty), pointer.place, "this operand must be a pointer")
            .map(|()| pointer.value)
    }

    fn ordering(&mut self) -> Parsed<Ordering> {
        let atomic = |word: &[u8]| Ordering::from_keyword(word).filter(|&ordering| ordering != Ordering::NotAtomic);
        self.keyword(atomic, "Expected ordering on atomic instruction")
    }

    fn scope_and_ordering(&mut self) -> Parsed<(SyncScope, Ordering)> {
        let mut scope = SyncScope::SYSTEM;
        if self.eat_word("syncscope") {
            let (place, name) = (self.place(), self.in_parens(Self::string)?);
            scope = self
                .module
                .sync_scope(&name)
                .map_or_else(|| error_at(place, "the module has more than LLVM's limit of 256 sync scopes"), Ok)?;
        }
        Ok((scope, self.ordering()?))
    }

    /// Consumes `, align 4` or the like, if it is spelled as LLVM prints it.
    #[inline]
    fn common_alignment(&mut self) -> Option<Align> {
        let bytes = if self.at(Kind::Comma) { self.lexer.pass_alignment()? } else { return None };
        self.skip_operand();
        Align::new(bytes)
    }

    fn trailing_align(&mut self) -> Parsed<Option<Align>> {
        let mut align = self.common_alignment();
        while self.eat_operand_comma() {
            if !self.eat_word("align") {
                return self.fail("expected metadata or 'align'");
            }
            align = Some(self.alignment()?);
        }
        Ok(align)
    }

    /// The end of a load or store. `forbidden` is the ordering that makes no sense for it.
    fn plain_access(
        &mut self,
        atomic: bool,
        volatile: bool,
        ty: Type,
        forbidden: Ordering,
        place: Place,
    ) -> Parsed<Access> {
        let (scope, ordering) = if atomic { self.scope_and_ordering()? } else { Default::default() };
        let align = self.trailing_align()?;
        require(self.module.types.is_first_class(ty), place, "only a first class type can be loaded or stored")?;
        if ordering == forbidden || ordering == Ordering::AcqRel {
            return error_at(place, format!("this access cannot use {} ordering", ordering.keyword()));
        }
        if align.is_none() {
            require(!atomic, place, "an atomic load or store must have explicit non-zero alignment")?;
            require(self.module.types.is_sized(ty), place, "loading or storing unsized types is not allowed")?;
        }
        Ok(Access { align: align.unwrap_or_else(|| self.module.types.abi_align(ty)), volatile, ordering, scope })
    }

    pub(super) fn load(&mut self) -> Parsed<Inst> {
        let (atomic, volatile) = (self.eat_word("atomic"), self.eat_word("volatile"));
        let (place, ty) = (self.place(), self.ty()?);
        self.expect(Kind::Comma, "expected comma after load's type")?;
        let pointer = self.pointer_operand()?;
        let access = self.plain_access(atomic, volatile, ty, Ordering::Release, place)?;
        Ok(self.module.new_inst(Op::Load(access), ty, &[pointer]))
    }

    pub(super) fn store(&mut self) -> Parsed<Inst> {
        let (atomic, volatile) = (self.eat_word("atomic"), self.eat_word("volatile"));
        let Typed { value, ty, place } = self.typed_value()?;
        self.expect(Kind::Comma, "expected ',' after store operand")?;
        let pointer = self.pointer_operand()?;
        let access = self.plain_access(atomic, volatile, ty, Ordering::Acquire, place)?;
        self.effect(Op::Store(access), &[value, pointer])
    }

    /// The alignment of a read-modify-write, which is its size unless it says otherwise.
    fn atomic_align(&mut self, ty: Type) -> Parsed<Align> {
        Ok(self.trailing_align()?.unwrap_or_else(|| Align::at_least(self.module.types.layout(ty).store_size())))
    }

    pub(super) fn compare_exchange(&mut self) -> Parsed<Inst> {
        let (weak, volatile) = (self.eat_word("weak"), self.eat_word("volatile"));
        let (pointer, expected, new) = (self.pointer_operand()?, self.next_typed_value()?, self.next_typed_value()?);
        let (place, (scope, ordering), failure) = (self.place(), self.scope_and_ordering()?, self.ordering()?);
        let access = Access { align: self.atomic_align(new.ty)?, volatile, ordering, scope };
        require(ordering != Ordering::Unordered, place, "invalid cmpxchg success ordering")?;
        let can_fail_so = matches!(failure, Ordering::Monotonic | Ordering::Acquire | Ordering::SeqCst);
        require(can_fail_so, place, "invalid cmpxchg failure ordering")?;
        require(expected.ty == new.ty, new.place, "compare value and new value type do not match")?;
        require(self.module.types.is_sized(new.ty), new.place, "cmpxchg operand must be a first class value")?;
        let ty = self.module.types.literal_struct(&[new.ty, Type::I1], false);
        Ok(self.module.new_inst(Op::CmpXchg { access, failure, weak }, ty, &[pointer, expected.value, new.value]))
    }

    pub(super) fn atomic_rmw(&mut self) -> Parsed<Inst> {
        let volatile = self.eat_word("volatile");
        let op = self.keyword(RmwOp::from_keyword, "expected binary operation in atomicrmw")?;
        let (pointer, Typed { value, ty, place }) = (self.pointer_operand()?, self.next_typed_value()?);
        let (scope, ordering) = self.scope_and_ordering()?;
        let access = Access { align: self.atomic_align(ty)?, volatile, ordering, scope };
        require(ordering != Ordering::Unordered, place, "atomicrmw cannot be unordered")?;
        let types = &self.module.types;
        let (fits, wanted) = match op {
            RmwOp::Xchg => (
                types.is_int(ty) || types.is_float(ty) || types.is_ptr(ty),
                "an integer, floating point, or pointer type",
            ),
            _ if op.is_float() => (types.is_float_or_vector(ty), "a floating point type"),
            _ => (types.is_int(ty), "an integer"),
        };
        if !fits {
            return error_at(place, format!("atomicrmw {} operand must be {wanted}", op.keyword()));
        }
        require(!types.layout(ty).scalable, place, "atomicrmw operand may not be scalable")?;
        require(
            types.layout(ty).store_size().is_power_of_two(),
            place,
            "atomicrmw operand must be power-of-two byte-sized integer",
        )?;
        Ok(self.module.new_inst(Op::AtomicRmw(op, access), ty, &[pointer, value]))
    }

    pub(super) fn fence(&mut self) -> Parsed<Inst> {
        let (place, (scope, ordering)) = (self.place(), self.scope_and_ordering()?);
        if ordering < Ordering::Acquire {
            return error_at(place, format!("fence cannot be {}", ordering.keyword()));
        }
        self.effect(Op::Fence(ordering, scope), &[])
    }
}
