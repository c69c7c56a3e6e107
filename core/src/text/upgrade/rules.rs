//! Which intrinsics have changed, and how: from a declaration to a plan for its calls.

use crate::ir::*;

/// What becomes of each call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rewrite {
    /// Only its callee changes.
    Retarget,
    /// A bare call takes its place, with zeros for the parameters that are new.
    Pad,
    /// It gains a zero argument, and keeps everything but its name.
    AddClamp,
    /// The argument at this index becomes the `align` attribute of the pointers.
    MemoryAlign(usize),
    /// The argument at this index becomes the `align` attribute of the one before it.
    MaskedAlign(usize),
    /// It loses its size, and marks the `alloca` itself.
    Lifetime,
    /// It becomes a left or a right splice, by the sign of its offset.
    Splice,
    Atomic(RmwOp),
    /// Its result becomes a literal struct, which is then copied into the old type.
    LiteralStruct,
    Delete,
    /// Its arguments and result are cast, as it comes from a release that LLVM 22 has no upgrade for.
    Cast,
    /// It gains the two negation flags that later releases dropped.
    AddNegations,
}

pub struct Plan {
    pub rewrite: Rewrite,
    /// The intrinsic that the calls go to, and its overload types.
    pub callee: Option<(Intrinsic, Vec<Type>)>,
}

/// Old names, as prefixes, and the intrinsics with the same parameters that replace them.
const RENAMED: &[(&str, &str)] = &[
    ("llvm.aarch64.thread.pointer", "llvm.thread.pointer"),
    ("llvm.amdgcn.alignbit", "llvm.fshr"),
    ("llvm.amdgcn.ldexp.", "llvm.ldexp"),
    ("llvm.arm.thread.pointer", "llvm.thread.pointer"),
    ("llvm.experimental.stepvector.", "llvm.stepvector"),
    ("llvm.experimental.vector.deinterleave2.", "llvm.vector.deinterleave2"),
    ("llvm.experimental.vector.extract.", "llvm.vector.extract"),
    ("llvm.experimental.vector.insert.", "llvm.vector.insert"),
    ("llvm.experimental.vector.interleave2.", "llvm.vector.interleave2"),
    ("llvm.experimental.vector.partial.reduce.add", "llvm.vector.partial.reduce.add"),
    ("llvm.experimental.vector.reduce.v2.fadd.", "llvm.vector.reduce.fadd"),
    ("llvm.experimental.vector.reduce.v2.fmul.", "llvm.vector.reduce.fmul"),
    ("llvm.experimental.vector.reverse.", "llvm.vector.reverse"),
    ("llvm.flt.rounds", "llvm.get.rounding"),
    ("llvm.invariant.group.barrier", "llvm.launder.invariant.group"),
    ("llvm.wasm.fma.", "llvm.wasm.relaxed.madd"),
    ("llvm.wasm.fms.", "llvm.wasm.relaxed.nmadd"),
    ("llvm.wasm.laneselect.", "llvm.wasm.relaxed.laneselect"),
    ("llvm.wasm.dot.i8x16.i7x16.add.signed", "llvm.wasm.relaxed.dot.i8x16.i7x16.add.signed"),
    ("llvm.wasm.dot.i8x16.i7x16.signed", "llvm.wasm.relaxed.dot.i8x16.i7x16.signed"),
];

/// The `llvm.amdgcn.*` names, as prefixes, that are now `atomicrmw` instructions.
const ATOMICS: &[(&str, RmwOp)] = &[
    ("atomic.cond.sub", RmwOp::USubCond),
    ("atomic.csub", RmwOp::USubSat),
    ("atomic.dec", RmwOp::UDecWrap),
    ("atomic.inc", RmwOp::UIncWrap),
    ("ds.fadd", RmwOp::FAdd),
    ("ds.fmax", RmwOp::FMax),
    ("ds.fmin", RmwOp::FMin),
    ("flat.atomic.fadd", RmwOp::FAdd),
    ("flat.atomic.fmax", RmwOp::FMax),
    ("flat.atomic.fmin", RmwOp::FMin),
    ("global.atomic.fadd", RmwOp::FAdd),
    ("global.atomic.fmax", RmwOp::FMax),
    ("global.atomic.fmin", RmwOp::FMin),
];

/// The targets whose old intrinsics LLVM upgrades and we mostly do not.
const OTHER_TARGETS: [&str; 5] = ["aarch64", "arm", "nvvm", "riscv", "x86"];

/// Names, as prefixes, that LLVM upgrades although they are still in its table.
const LISTED_BUT_OLD: [&str; 2] = ["llvm.arm.mve.vrintn", "llvm.x86.avx512.broadcastm"];

/// `None` if the declaration stays as it is: it is up to date, unknown, or for the verifier to refuse.
pub fn plan(module: &mut Module, function: Function) -> Option<Plan> {
    let old = module.signature(function).clone();
    let Some(intrinsic) = module.intrinsic_of(function) else {
        return plan_removed(&module.types, &module.name_text(function), old);
    };
    let Some(overloads) = current_overloads(module, function) else {
        return plan_new_signature(&mut module.types, intrinsic, old);
    };
    let name = module.intrinsic_name(intrinsic, &overloads, module[function.global()].value_type);
    (name != module.name(function)).then(|| Plan { rewrite: rename(intrinsic), callee: Some((intrinsic, overloads)) })
}

/// The target of a declaration that no plan covers, if LLVM might have upgraded it.
pub fn unsupported_target(module: &Module, function: Function) -> Option<&'static str> {
    let target = module.name(function).split(|&byte| byte == b'.').nth(1)?;
    OTHER_TARGETS.into_iter().find(|known| known.as_bytes() == target && current_overloads(module, function).is_none())
}

/// The overload types of a declaration whose signature is today's.
fn current_overloads(module: &Module, function: Function) -> Option<Vec<Type>> {
    let is_old = LISTED_BUT_OLD.iter().any(|prefix| module.name(function).starts_with(prefix.as_bytes()));
    module.overload_types(function).filter(|_| !is_old)
}

/// For a few intrinsics, LLVM builds the call anew even if only the name changes.
fn rename(intrinsic: Intrinsic) -> Rewrite {
    match intrinsic.name() {
        "llvm.bitreverse" | "llvm.convert.from.fp16" | "llvm.ctpop" => Rewrite::Pad,
        "llvm.objectsize" | "llvm.thread.pointer" => Rewrite::Pad,
        _ => Rewrite::Retarget,
    }
}

fn calling(types: &Types, rewrite: Rewrite, intrinsic: Intrinsic, ret: Type, params: &[Type]) -> Option<Plan> {
    let signature = Signature { ret, params: params.into(), variadic: false };
    Some(Plan { rewrite, callee: Some((intrinsic, intrinsic.match_signature(types, &signature).ok()?)) })
}

fn plan_removed(types: &Types, name: &str, old: Signature) -> Option<Plan> {
    let without_callee = |rewrite| Some(Plan { rewrite, callee: None });
    let amdgcn = name.strip_prefix("llvm.amdgcn.").unwrap_or_default();
    if let Some(&(_, op)) = ATOMICS.iter().find(|(prefix, _)| amdgcn.starts_with(prefix)) {
        return without_callee(Rewrite::Atomic(op));
    }
    if name.starts_with("llvm.vector.splice") || name.starts_with("llvm.experimental.vector.splice") {
        return without_callee(Rewrite::Splice);
    }
    if name == "llvm.stackprotectorcheck" {
        return without_callee(Rewrite::Delete);
    }
    let renamed = RENAMED.iter().find(|(prefix, _)| name.starts_with(prefix)).map(|&(_, new)| new.to_owned());
    // The first `fadd` and `fmul` reductions, which took a start value, meant something else than today's.
    let reduced = name.strip_prefix("llvm.experimental.vector.reduce.").filter(|_| old.params.len() == 1);
    let reduction = || Some(format!("llvm.vector.reduce.{}", reduced?));
    let intrinsic = Intrinsic::lookup(renamed.or_else(reduction)?)?;
    calling(types, rename(intrinsic), intrinsic, old.ret, &old.params)
}

fn plan_new_signature(types: &mut Types, intrinsic: Intrinsic, old: Signature) -> Option<Plan> {
    let (mut ret, params) = (old.ret, &*old.params);
    let with = |added: &[Type]| [params, added].concat();
    let without = |index: usize| [&params[..index], &params[index + 1..]].concat();
    let (rewrite, params) = match (&intrinsic.name()["llvm.".len()..], params) {
        ("ctlz" | "cttz", [_]) | ("objectsize", [_, _, _]) => (Rewrite::Pad, with(&[Type::I1])),
        ("objectsize", [_, _]) => (Rewrite::Pad, with(&[Type::I1; 2])),
        ("coro.end", [_, _]) => {
            ret = Type::VOID;
            (Rewrite::Pad, with(&[Type::TOKEN]))
        }
        ("ptr.annotation" | "var.annotation", &[_, text, _, _]) => (Rewrite::Pad, with(&[text])),
        ("memcpy" | "memmove" | "memset", [_, _, _, _, _]) => (Rewrite::MemoryAlign(3), without(3)),
        ("masked.load" | "masked.gather", [_, _, _, _]) => (Rewrite::MaskedAlign(1), without(1)),
        ("masked.store" | "masked.scatter", [_, _, _, _]) => (Rewrite::MaskedAlign(2), without(2)),
        // LLVM 22 takes the size's type for the overload, and so leaves a useless `llvm.lifetime.start.i64`.
        ("lifetime.start" | "lifetime.end", &[size, _]) => {
            return Some(Plan { rewrite: Rewrite::Lifetime, callee: Some((intrinsic, vec![size])) });
        }
        ("amdgcn.wmma.i32.16x16x64.iu8" | "amdgcn.swmmac.i32.16x16x128.iu8", _) => {
            (Rewrite::AddClamp, with(&[Type::I1]))
        }

        // LLVM 22 refuses these. The size was an `i32` until LLVM 21.
        ("amdgcn.make.buffer.rsrc", &[base, stride, Type::I32, flags]) => {
            (Rewrite::Cast, vec![base, stride, Type::I64, flags])
        }
        // These held their `bfloat`s as `i16`s until LLVM 18.
        ("amdgcn.fdot2.bf16.bf16" | "amdgcn.fdot2.f32.bf16", _) => {
            let mut as_bfloat =
                |ty| if types.scalar(ty) == Type::I16 { types.shaped_like(ty, Type::BFLOAT) } else { ty };
            ret = as_bfloat(ret);
            (Rewrite::Cast, params.iter().map(|&ty| as_bfloat(ty)).collect())
        }
        (name, &[a, b, ref rest @ ..]) if name.starts_with("amdgcn.wmma.") && rest.len() == 4 => {
            (Rewrite::AddNegations, [&[Type::I1, a, Type::I1, b], rest].concat())
        }

        _ => {
            let fields = types.as_struct(ret)?.fields.clone();
            ret = types.literal_struct(&fields, false);
            (Rewrite::LiteralStruct, params.to_vec())
        }
    };
    calling(types, rewrite, intrinsic, ret, &params)
}
