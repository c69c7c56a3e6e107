//! `amdgpu-lower-ctor-dtor`: adds the kernels that the runtime launches to run global constructors and destructors.
//!
//! The linker gathers the callbacks into an array and defines a symbol at each end of it. A kernel walks that array:
//! forwards for constructors, and backwards for destructors.

use super::util::used_lists::UsedList;
use super::{Context, Decision, Effect, PassResult};
use crate::analysis::Keeps;
use crate::ir::*;
use crate::target::address_space::GLOBAL;

/// `Init` runs constructors, and `Fini` destructors.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Init,
    Fini,
}

impl Phase {
    const ALL: [Self; 2] = [Self::Init, Self::Fini];

    fn kernel(self) -> String {
        format!("amdgcn.device.{}", self.word())
    }

    fn word(self) -> &'static str {
        if self == Self::Init { "init" } else { "fini" }
    }

    fn list(self) -> &'static str {
        if self == Self::Init { "llvm.global_ctors" } else { "llvm.global_dtors" }
    }
}

pub fn run(module: &mut Module, context: &mut Context) -> PassResult {
    let decisions = lower_ctor_dtor(module);
    let kernels = Phase::ALL.into_iter().filter_map(|phase| module.function_named(phase.kernel()));
    let effect =
        Effect::changed_if(decisions.iter().any(|decision| decision.acted), Keeps::Nothing).only_in(kernels.collect());
    if let Some(plans) = &mut context.products.plans {
        plans.ctor_dtor.extend(decisions);
    }
    Ok(effect)
}

/// Gives a decision for each of the two lists that the module has.
pub fn lower_ctor_dtor(module: &mut Module) -> Vec<Decision> {
    Phase::ALL.into_iter().filter_map(|phase| lower(module, phase)).collect()
}

fn lower(module: &mut Module, phase: Phase) -> Option<Decision> {
    let list = module.as_variable(module.global_named(phase.list())?)?;
    let name = phase.kernel();
    let count = module.initializer(list).map_or(0, |entries| module.operands(entries).len());
    let (acted, reason) = if count == 0 {
        (false, "It lists nothing to run.".to_owned())
    } else if module.function_named(&name).is_some() {
        (false, format!("The module has @{name} already."))
    } else {
        let kernel = add_kernel(module, phase, &name);
        module[kernel.global()].place = module[list].place;
        add_body(module, phase, kernel);
        UsedList::Used.append(module, &[kernel.global()]);
        (true, format!("Only a kernel can be launched, so the runtime runs its functions through @{name}."))
    };
    let outcome = if acted { format!("Run by @{name}") } else { "No new kernel".into() };
    Some(Decision {
        place: module[list].place,
        function: None,
        subject: format!("@{}", phase.list()),
        outcome,
        acted,
        reason,
    })
}

fn add_kernel(module: &mut Module, phase: Phase, name: &str) -> Function {
    let signature = module.types.function(Type::VOID, &[], false);
    let kernel = module.add_function(name, signature, Linkage::WeakOdr);
    module[kernel].convention = CallConv::AMDGPU_KERNEL;
    let mut attributes = attributes_from_module_flags(module);
    attributes.push(module.string_attr("amdgpu-flat-work-group-size", "1,1"));
    attributes.push(module.string_attr(format!("device-{}", phase.word()), ""));
    module.add_attrs(kernel, AttrSlot::Function, &attributes);
    kernel
}

/// What the module's flags ask of every function that the compiler makes itself.
fn attributes_from_module_flags(module: &mut Module) -> Vec<Attr> {
    let flag = |name| module.module_flag_uint(name).filter(|&value| value != 0);
    let mut attributes = Vec::from_iter(flag("uwtable").map(|kind| Attr::Int(AttrKind::UWTable, kind.min(2))));
    attributes.extend(flag("function_return_thunk_extern").map(|_| Attr::Flag(AttrKind::FnRetThunkExtern)));
    let frame_pointer = flag("frame-pointer")
        .and_then(|kind| ["non-leaf", "all", "reserved", "non-leaf-no-reserve"].get(kind as usize - 1));
    let mut strings = Vec::from_iter(frame_pointer.map(|&kind| ("frame-pointer", kind)));
    if let Some(scope) =
        flag("sign-return-address-all").and(Some("all")).or(flag("sign-return-address").and(Some("non-leaf")))
    {
        let key = flag("sign-return-address-with-bkey").map_or("a_key", |_| "b_key");
        strings.extend([("sign-return-address", scope), ("sign-return-address-key", key)]);
    }
    let switches = ["branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack"];
    strings.extend(switches.into_iter().filter(|name| flag(name).is_some()).map(|name| (name, "")));
    attributes.extend(strings.into_iter().map(|(key, value)| module.string_attr(key, value)));
    attributes
}

/// One of the linker's symbols, declared if need be.
fn array_bound(module: &mut Module, name: String, array: Type) -> Value {
    let declared = module.global_named(&name).filter(|&global| module.address_space_of(global) == Some(GLOBAL));
    let bound = declared.unwrap_or_else(|| {
        let bound = module.add_variable(name, array, GLOBAL, Linkage::External, None);
        module[bound].is_constant = true;
        bound
    });
    bound.into()
}

fn add_body(module: &mut Module, phase: Phase, kernel: Function) {
    let slot = module.types.ptr(GLOBAL);
    let array = module.types.array(slot, 0);
    let [start, end] =
        ["start", "end"].map(|side| array_bound(module, format!("__{}_array_{side}", phase.word()), array));
    let [entry, body, exit] = ["entry", "while.entry", "while.end"].map(|name| module.add_block(kernel, name, None));
    let mut builder = Builder::new(module, Position::End(entry));
    builder.place = builder.place_of(kernel);

    let (first, stop, step, enters, ends) = match phase {
        Phase::Init => (start, end, 1, IntPredicate::Ne, IntPredicate::Eq),
        Phase::Fini => (last_slot(&mut builder, array, start, end), start, -1, IntPredicate::Uge, IntPredicate::Ult),
    };
    let has_callbacks = builder.compare(Op::ICmp(enters), first, stop, "");
    builder.branch(has_callbacks, body, exit);

    builder.move_to(Position::End(body));
    let current = builder.phi(slot, 2, "ptr");
    let (code_space, step) = (builder.address_space_of(kernel).unwrap_or_default(), builder.const_int(Type::I64, step));
    let (code, signature) = (builder.types.ptr(code_space), builder[kernel.global()].value_type);
    let callback = builder.load(code, current.into(), None, "callback");
    builder.inst(Op::Call(Call::plain(signature)), Type::VOID, &[callback.into()], "");
    let next = builder.gep(slot, &[current.into(), step], Flags::empty(), "next");
    let is_done = builder.compare(Op::ICmp(ends), next, stop, "end");
    builder.add_incoming(current, first, entry);
    builder.add_incoming(current, next, body);
    builder.branch(is_done, exit, body);

    builder.move_to(Position::End(exit));
    builder.inst(Op::Ret, Type::VOID, &[], "");
}

fn last_slot(builder: &mut Builder, array: Type, start: Value, end: Value) -> Value {
    let no_wrap = Flags::NUW | Flags::NSW;
    let [zero, one, three] = [0, 1, 3].map(|number| builder.const_int(Type::I64, number));
    let bounds = [end, start].map(|bound| builder.cast(CastOp::PtrToInt, bound, Type::I64, ""));
    let bytes = builder.value(Op::Binary(BinOp::Sub), no_wrap, Type::I64, &bounds, "");
    let count = builder.value(Op::Binary(BinOp::AShr), Flags::EXACT, Type::I64, &[bytes, three], "");
    let last = builder.value(Op::Binary(BinOp::Sub), no_wrap, Type::I64, &[count, one], "");
    builder.gep(array, &[start, zero, last], Flags::INBOUNDS, "")
}
