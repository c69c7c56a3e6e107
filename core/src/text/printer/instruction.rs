//! Instructions.

use super::*;

/// Starts a continuation line of an `invoke`, `callbr` or `landingpad`.
const CONTINUATION: &str = "\n          ";

impl Printer<'_> {
    /// Everything but the indentation and the attachments.
    pub(super) fn instruction(&mut self, inst: Inst) {
        let module = self.module;
        let (&InstData { op, flags, .. }, ty, operands) = (&module[inst], module.type_of(inst), module.operands(inst));
        if ty != Type::VOID {
            self.value(inst.into());
            self.put(" = ");
        }
        if let Op::Call(call) = op {
            return self.call(inst, call);
        }
        self.operation_head(op, flags);
        self.put_if(!matches!(op, Op::Unreachable), " ");
        match op {
            Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) => {
                self.typed(operands[0]);
                self.put(", ");
                self.value(operands[1]);
            }
            Op::Load(access) | Op::Store(access) => {
                self.put_if(access.is_atomic(), "atomic ");
                self.put_if(access.volatile, "volatile ");
                if ty != Type::VOID {
                    self.ty(ty);
                    self.put(", ");
                }
                self.access(operands, access, None);
            }
            Op::CmpXchg { access, failure, weak } => {
                self.put_if(weak, "weak ");
                self.put_if(access.volatile, "volatile ");
                self.access(operands, access, Some(failure));
            }
            Op::AtomicRmw(operation, access) => {
                self.put_if(access.volatile, "volatile ");
                self.keyword(Some(operation.keyword()));
                self.access(operands, access, None);
            }
            Op::Fence(ordering, scope) => self.atomicity(scope, ordering),
            Op::Alloca(alloca) => self.alloca(alloca, ty, operands[0]),
            Op::Phi => {
                self.ty(ty);
                self.put(" ");
                self.separated(", ", module.incoming(inst), |printer, (value, block)| {
                    printer.put("[ ");
                    printer.separated(", ", [value, block.into()], Self::value);
                    printer.put(" ]");
                });
            }
            Op::Ret if operands.is_empty() => self.put("void"),
            Op::Switch => {
                self.enclosed("", &operands[..2], " [");
                operands[2..].chunks(2).for_each(|case| self.enclosed("\n    ", case, ""));
                self.put("\n  ]");
            }
            Op::IndirectBr => {
                self.typed(operands[0]);
                self.enclosed(", [", &operands[1..], "]");
            }
            Op::ExtractValue(path) | Op::InsertValue(path) => {
                self.typed_list(operands);
                for &index in &module[path] {
                    self.put(", ");
                    self.number(index);
                }
            }
            Op::VaArg => {
                self.enclosed("", operands, ", ");
                self.ty(ty);
            }
            Op::LandingPad { .. }
            | Op::CatchSwitch { .. }
            | Op::CatchPad
            | Op::CleanupPad
            | Op::CatchRet
            | Op::CleanupRet => {
                self.exception_handling(op, ty, operands);
            }
            _ => self.operation_operands(op, ty, operands),
        }
    }

    fn atomicity(&mut self, scope: SyncScope, ordering: Ordering) {
        if scope != SyncScope::SYSTEM {
            self.put("syncscope(");
            self.quoted(self.module.sync_scope_name(scope));
            self.put(") ");
        }
        self.put(ordering.keyword());
    }

    fn access(&mut self, operands: &[Value], access: Access, failure: Option<Ordering>) {
        self.typed_list(operands);
        if access.is_atomic() {
            self.put(" ");
            self.atomicity(access.scope, access.ordering);
        }
        if let Some(failure) = failure {
            self.put(" ");
            self.put(failure.keyword());
        }
        self.put(", align ");
        self.number(access.align.bytes());
    }

    fn alloca(&mut self, alloca: Alloca, pointer: Type, count: Value) {
        self.put_if(alloca.inalloca, "inalloca ");
        self.put_if(alloca.swifterror, "swifterror ");
        self.ty(alloca.ty);
        if self.module.int_value(count) != Some(1) || self.module.type_of(count) != Type::I32 {
            self.enclosed(", ", &[count], "");
        }
        self.put(", align ");
        self.number(alloca.align.bytes());
        if let Some(space @ 1..) = self.module.types.address_space(pointer) {
            self.put(",");
            self.address_space(space);
        }
    }

    #[inline(never)]
    fn call(&mut self, inst: Inst, call: Call) {
        let module = self.module;
        let (signature, operands) = (module.types.signature(call.signature), module.operands(inst));
        let (rest, callee) = (&operands[..operands.len() - 1], operands[operands.len() - 1]);
        self.keyword(call.tail.map(Tail::keyword));
        self.put(call.kind.keyword());
        self.flags(module[inst].flags);
        if call.convention != CallConv::C {
            self.put(" ");
            self.calling_convention(call.convention);
        }
        self.spaced_attrs(module.attrs_in(call.attributes, AttrSlot::Return));
        if call.kind != CallKind::CallBr {
            self.code_address_space(callee);
        }
        self.put(" ");
        self.ty(if signature.variadic { call.signature } else { signature.ret });
        self.put(" ");
        self.value(callee);
        self.put("(");
        let args = module.call_args(inst);
        self.separated(", ", args.iter().enumerate(), |printer, (index, &arg)| {
            printer.ty(module.type_of(arg));
            printer.spaced_attrs(module.attrs_in(call.attributes, AttrSlot::Param(index)));
            printer.put(" ");
            printer.value(arg);
        });
        let forwards = call.tail == Some(Tail::MustTail)
            && module.owner(inst).is_some_and(|caller| module.signature(caller).variadic);
        self.put_if(forwards, if args.is_empty() { "..." } else { ", ..." });
        self.put(")");
        self.group_reference(module.attrs_in(call.attributes, AttrSlot::Function));
        if call.bundles != Bundles::EMPTY {
            self.put(" [ ");
            self.separated(", ", module.call_bundles(inst), |printer, (tag, inputs)| {
                printer.quoted(&module[tag]);
                printer.enclosed("(", inputs, ")");
            });
            self.put(" ]");
        }
        if let [first, others @ ..] = &rest[rest.len() - usize::from(call.target_count)..] {
            self.put(CONTINUATION);
            self.enclosed("to ", &[*first], "");
            if call.kind == CallKind::Invoke {
                self.enclosed(" unwind ", others, "")
            } else {
                self.enclosed(" [", others, "]")
            }
        }
    }

    fn exception_handling(&mut self, op: Op, ty: Type, operands: &[Value]) {
        if let Op::LandingPad { cleanup } = op {
            self.ty(ty);
            if cleanup {
                self.format(format_args!("{CONTINUATION}cleanup"));
            }
            for &clause in operands {
                let is_filter = matches!(self.module[self.module.type_of(clause)], TypeKind::Array { .. });
                self.put(CONTINUATION);
                self.enclosed(if is_filter { "filter " } else { "catch " }, &[clause], "");
            }
            return;
        }
        self.put(if matches!(op, Op::CatchRet | Op::CleanupRet) { "from " } else { "within " });
        self.value(operands[0]);
        let unwind_target = match op {
            Op::CatchRet => return self.enclosed(" to ", &operands[1..], ""),
            Op::CleanupRet => &operands[1..],
            Op::CatchSwitch { unwinds } => {
                let (target, handlers) = operands[1..].split_at(unwinds.into());
                self.enclosed(" [", handlers, "]");
                target
            }
            _ => return self.enclosed(" [", &operands[1..], "]"),
        };
        self.enclosed(" unwind ", unwind_target, if unwind_target.is_empty() { "to caller" } else { "" });
    }

    /// After a `gc.relocate`, the two pointers that its indices pick from its statepoint.
    #[inline]
    pub(super) fn relocation_comment(&mut self, inst: Inst) {
        let module = self.module;
        let &[token, base, derived] = module.call_args(inst) else { return };
        if !module.callee(inst).is_some_and(|callee| module.name(callee).starts_with(b"llvm.experimental.gc.relocate"))
        {
            return;
        }
        // On the exceptional path, the token is the landing pad of the statepoint's `invoke`.
        let statepoint = token.as_inst().and_then(|token| match module[token].op {
            Op::LandingPad { .. } => module.terminator(module.predecessors(module[token].block()?).next()?),
            _ => Some(token),
        });
        let live = statepoint.map(|statepoint| {
            let bundle = module.call_bundles(statepoint).find(|&(tag, _)| module[tag] == *b"gc-live");
            bundle.map_or(module.call_args(statepoint), |(_, inputs)| inputs)
        });
        self.put(" ; (");
        self.separated(", ", [base, derived], |printer, index| {
            match live.zip(module.uint_value(index)).and_then(|(live, index)| live.get(index as usize)) {
                Some(&pointer) => printer.value(pointer),
                None => printer.put("undef"),
            }
        });
        self.put(")");
    }
}
