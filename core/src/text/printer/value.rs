//! Operands: references to values, and constants.

use super::*;

/// The numbers of unnamed locals, each plus one. Handles are module-wide, so each function is numbered once.
#[derive(Default)]
pub(super) struct LocalNumbers {
    insts: SideTable<Inst, u32>,
    blocks: SideTable<Block, u32>,
    args: SideTable<Arg, u32>,
}

impl LocalNumbers {
    #[inline]
    fn get(&self, value: Value) -> Option<u32> {
        let stored = match value.kind() {
            ValueKind::Inst(inst) => self.insts[inst],
            ValueKind::Block(block) => self.blocks[block],
            ValueKind::Arg(arg) => self.args[arg],
            _ => 0,
        };
        stored.checked_sub(1)
    }

    /// Says how many numbers that takes.
    fn number_function(&mut self, module: &Module, function: Function) -> u32 {
        let mut count = 0;
        let mut next = |local: Value| {
            let is_numbered = module.name_symbol(local).is_none() && module.type_of(local) != Type::VOID;
            count += u32::from(is_numbered);
            if is_numbered { count } else { 0 }
        };
        module.args(function).for_each(|arg| self.args[arg] = next(arg.into()));
        for block in module.blocks(function) {
            self.blocks[block] = next(block.into());
            module.block_insts(block).for_each(|inst| self.insts[inst] = next(inst.into()));
        }
        count
    }
}

impl Printer<'_> {
    /// `type value`
    #[inline(never)]
    pub(super) fn typed(&mut self, value: Value) {
        self.inlined_ty(self.module.type_of(value));
        self.put(" ");
        self.value(value);
    }

    pub(super) fn typed_list(&mut self, values: &[Value]) {
        self.separated(", ", values, |printer, &value| printer.typed(value));
    }

    #[inline]
    pub(super) fn value(&mut self, value: Value) {
        // Most operands are instructions.
        match value.as_inst().and_then(|inst| self.local_numbers.get(inst.into())) {
            Some(number) => self.out.small_number(b'%', number),
            None => self.any_value(value),
        }
    }

    #[inline(never)]
    fn any_value(&mut self, value: Value) {
        match value.kind() {
            ValueKind::Const(constant) => self.constant(constant),
            ValueKind::Global(global) => self.global_name(global),
            ValueKind::Metadata(_) => self.metadata_operand(self.module.value_as_md(value)),
            _ => self.local_name(b'%', value),
        }
    }

    /// `sigil` is `%`, or 0 for none.
    #[inline]
    pub(super) fn local_name(&mut self, sigil: u8, value: Value) {
        match self.local_numbers.get(value) {
            Some(number) => self.out.small_number(sigil, number),
            None => self.name_or_first_number(sigil, value),
        }
    }

    #[inline(never)]
    fn name_or_first_number(&mut self, sigil: u8, value: Value) {
        self.put_if(sigil != 0, "%");
        if let Some(name) = self.module.name_symbol(value) {
            return self.name(name);
        }
        let count = self.module.owner(value).map_or(0, |owner| self.local_numbers.number_function(self.module, owner));
        if self.repeats {
            self.out.expect_numbers(count);
        }
        match self.local_numbers.get(value) {
            Some(number) => self.number(number),
            None => self.put("<badref>"),
        }
    }

    #[inline(never)]
    pub(super) fn global_name(&mut self, global: Global) {
        let module = self.module;
        self.put("@");
        if let Some(name) = module.name_symbol(global) {
            return self.name(name);
        }
        let numbers = self.global_numbers.get_or_insert_with(|| {
            let kinds = [GlobalKind::Variable, GlobalKind::Alias, GlobalKind::IFunc, GlobalKind::Function];
            let globals = kinds.into_iter().flat_map(|kind| module.globals_of(kind));
            globals.filter(|&global| module.name_symbol(global).is_none()).zip(0..).collect()
        });
        match numbers.get(&global) {
            Some(&number) => self.number(number),
            None => self.put("<badref>"),
        }
    }

    #[inline(never)]
    fn constant(&mut self, constant: Const) {
        if self.out.repeat(self.spelled_constants[constant]) {
            return;
        }
        // The LDS pass makes long addresses by the thousand, and many are used only once.
        if self.module.has_one_use(constant) && !self.module.operands(constant).is_empty() {
            return self.spell_constant(constant);
        }
        self.spell_first(
            |printer| &mut printer.spelled_constants[constant],
            |printer| printer.spell_constant(constant),
        );
    }

    fn spell_constant(&mut self, constant: Const) {
        let module = self.module;
        let (ty, operands) = (module.type_of(constant), module.operands(constant));
        match module[constant] {
            ConstKind::Int(int) if ty == Type::I1 => self.put(if int == 0 { "false" } else { "true" }),
            ConstKind::Int(int) => self.number(int),
            ConstKind::WideInt(_) => {
                self.format(format_args!("{}", module.big_int_value(constant.into()).unwrap_or_default()))
            }
            ConstKind::Float(halves) => self.float(ty, halves),
            ConstKind::Null if module.types.is_ptr(ty) => self.put("null"),
            ConstKind::Null if ty == Type::TOKEN => self.put("none"),
            ConstKind::Null => self.put("zeroinitializer"),
            ConstKind::Undef => self.put("undef"),
            ConstKind::Poison => self.put("poison"),
            ConstKind::Bytes(bytes) => {
                self.put("c");
                self.quoted(&module[bytes]);
            }
            ConstKind::Aggregate => match &module[ty] {
                TypeKind::Struct(body) => self.in_struct_braces(body, operands, |printer, &field| printer.typed(field)),
                TypeKind::Array { .. } => self.enclosed("[", operands, "]"),
                _ => self.enclosed("<", operands, ">"),
            },
            ConstKind::Splat => self.splat(ty, operands[0]),
            ConstKind::Expr(expr) => self.expression(expr, ty, operands),
            ConstKind::BlockAddress => {
                self.put("blockaddress(");
                module.owner(operands[0]).into_iter().for_each(|function| self.value(function.into()));
                self.put(", ");
                self.value(operands[0]);
                self.put(")");
            }
            kind @ (ConstKind::DsoLocalEquivalent | ConstKind::NoCfi) => {
                self.put(if kind == ConstKind::NoCfi { "no_cfi " } else { "dso_local_equivalent " });
                self.value(operands[0]);
            }
            ConstKind::PtrAuth => {
                let last = operands.iter().rposition(|&operand| !module.is_null(operand)).unwrap_or(0).max(1);
                self.enclosed("ptrauth (", &operands[..=last], ")");
            }
            ConstKind::InlineAsm(asm) => {
                self.put("asm ");
                self.put_if(asm.side_effects, "sideeffect ");
                self.put_if(asm.align_stack, "alignstack ");
                self.put_if(asm.intel_dialect, "inteldialect ");
                self.put_if(asm.unwinds, "unwind ");
                self.separated(", ", [asm.text, asm.constraints], |printer, text| printer.quoted(&module[text]));
            }
        }
    }

    pub(super) fn enclosed(&mut self, open: &str, values: &[Value], close: &str) {
        self.put(open);
        self.typed_list(values);
        self.put(close);
    }

    fn float(&mut self, ty: Type, [low, high]: [u64; 2]) {
        let double = match self.module.types.float_kind(ty) {
            Some(FloatKind::Half) => return self.format(format_args!("0xH{low:04X}")),
            Some(FloatKind::BFloat) => return self.format(format_args!("0xR{low:04X}")),
            Some(FloatKind::X86Fp80) => return self.format(format_args!("0xK{high:04X}{low:016X}")),
            Some(FloatKind::Fp128) => return self.format(format_args!("0xL{low:016X}{high:016X}")),
            Some(FloatKind::PpcFp128) => return self.format(format_args!("0xM{low:016X}{high:016X}")),
            Some(FloatKind::Float) => float::float_as_double(low as u32),
            _ => f64::from_bits(low),
        };
        match float::exact_decimal(double) {
            Some(decimal) => self.put(&decimal),
            None => self.format(format_args!("0x{:X}", double.to_bits())),
        }
    }

    /// LLVM keeps the short form for numbers. It spells out any other splat.
    fn splat(&mut self, ty: Type, lane: Value) {
        let is_number = matches!(
            self.module.const_kind(lane),
            Some(ConstKind::Int(_) | ConstKind::WideInt(_) | ConstKind::Float(_))
        );
        match self.module.types.vector_shape(ty) {
            Some((len, true)) if !is_number => {
                let vector = type_text(self.module, ty);
                self.format(format_args!("shufflevector ({vector} insertelement ({vector} poison, "));
                self.typed(lane);
                self.format(format_args!(", i64 0), {vector} poison, <vscale x {len} x i32> zeroinitializer)"));
            }
            Some((len, false)) if !is_number => self.repeated_lane(lane, len),
            _ => self.enclosed("splat (", &[lane], ")"),
        }
    }

    fn repeated_lane(&mut self, lane: Value, len: u32) {
        if u64::from(len) > MAX_EXPANDED_ELEMENTS {
            return self.enclosed("splat (", &[lane], ")");
        }
        self.enclosed("<", &vec![lane; len as usize], ">");
    }

    /// The operands of a `shufflevector`, whose mask never takes the short form.
    pub(super) fn shuffle_operands(&mut self, operands: &[Value]) {
        self.enclosed("", &operands[..2], ", ");
        let (mask, ty) = (operands[2], self.module.type_of(operands[2]));
        match self.module.splat_value(mask).zip(self.module.types.fixed_vector_len(ty)) {
            Some((lane, len)) => {
                self.ty(ty);
                self.put(" ");
                self.repeated_lane(lane, len);
            }
            None => self.typed(mask),
        }
    }

    /// An operation's keyword, flags and predicate.
    #[inline]
    pub(super) fn operation_head(&mut self, op: Op, flags: Flags) {
        self.put(op.keyword());
        self.flags(flags);
        let predicate = match op {
            Op::ICmp(predicate) => predicate.keyword(),
            Op::FCmp(predicate) => predicate.keyword(),
            _ => return,
        };
        self.put(" ");
        self.put(predicate);
    }

    #[inline]
    pub(super) fn flags(&mut self, flags: Flags) {
        let names = Flags::KEYWORDS.iter().map(|&(flag, name)| (flag.bits().into(), name));
        if !flags.is_empty() && !self.out.repeat(self.spelled_flags.get(&flags).copied().unwrap_or_default()) {
            self.spell_first(
                |printer| printer.spelled_flags.entry(flags).or_default(),
                |printer| _ = printer.bit_names(flags.bits().into(), names, " ", ""),
            );
        }
    }

    /// The operands of an operation that has a constant form, each with its type.
    pub(super) fn operation_operands(&mut self, op: Op, ty: Type, operands: &[Value]) {
        match op {
            Op::Gep(source) => {
                self.ty(source);
                self.enclosed(", ", operands, "");
            }
            Op::Cast(_) => {
                self.enclosed("", operands, " to ");
                self.ty(ty);
            }
            Op::ShuffleVector => self.shuffle_operands(operands),
            _ => self.typed_list(operands),
        }
    }

    fn expression(&mut self, expr: Expr, ty: Type, operands: &[Value]) {
        self.operation_head(expr.op, expr.flags);
        if let Some((start, end)) = expr.in_range {
            self.put(" inrange(");
            self.separated(", ", [start, end], Self::signed);
            self.put(")");
        }
        self.put(" (");
        self.operation_operands(expr.op, ty, operands);
        self.put(")");
    }

    /// An integer constant as a signed number, even if it is an `i1`.
    pub(super) fn signed(&mut self, int: Const) {
        self.format(format_args!("{}", self.module.big_int_value(int.into()).unwrap_or_default()));
    }
}
