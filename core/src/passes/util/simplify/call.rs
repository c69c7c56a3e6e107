//! Calls to intrinsics whose result is known.

use super::float::{as_double, constant_like, float_extreme, forced, has_no_sign, is_from_integer, is_signalling};
use super::{MAX_DEPTH, compare, number, width};
use crate::ir::{AttrKind, CallKind, Flags, FloatKind, Inst, IntPredicate, Module, Type, Value, sign_extend};

/// How the result of an integer minimum or maximum compares with each of its arguments.
pub(super) fn extreme(intrinsic: &str) -> Option<IntPredicate> {
    match intrinsic {
        "llvm.umin" => Some(IntPredicate::Ule),
        "llvm.umax" => Some(IntPredicate::Uge),
        "llvm.smin" => Some(IntPredicate::Sle),
        "llvm.smax" => Some(IntPredicate::Sge),
        _ => None,
    }
}

fn foldable_name(module: &Module, call: Inst) -> Option<&'static str> {
    let name = module.called_intrinsic(call)?.name();
    let is_float = module.types.is_float_or_vector(module.type_of(call));
    let is_kept = module.call_has(call, AttrKind::NoBuiltin) || (is_float && module.call_has(call, AttrKind::StrictFP));
    (!is_kept).then_some(name)
}

/// `args` are all constants.
pub(super) fn fold_call(module: &mut Module, call: Inst, args: &[Value]) -> Option<Value> {
    let (name, ty) = (foldable_name(module, call)?, module.type_of(call));
    if name == "llvm.is.constant" {
        let is_manifest = |&part: &Value| module.op_of(part).is_none() && part.as_global().is_none();
        return (is_manifest(&args[0]) && module.operands(args[0]).iter().all(is_manifest))
            .then(|| module.const_bool(true));
    }
    let Some(len) = module.types.fixed_vector_len(ty) else { return fold_scalar(module, name, ty, args) };
    let mut lanes = Vec::new();
    for lane in 0..u64::from(len).min(crate::ir::MAX_EXPANDED_ELEMENTS) {
        let scalar = |&arg: &Value| {
            if module.types.is_vector(module.type_of(arg)) { module.const_element(arg, lane) } else { Some(arg) }
        };
        let scalars: Vec<_> = args.iter().map(scalar).collect::<Option<_>>()?;
        lanes.push(fold_scalar(module, name, module.types.scalar(ty), &scalars)?);
    }
    (lanes.len() == len as usize).then(|| module.const_aggregate(ty, &lanes))
}

fn fold_scalar(module: &mut Module, name: &str, ty: Type, args: &[Value]) -> Option<Value> {
    let (name, first) = (name.strip_prefix("llvm.")?, *args.first()?);
    if let ("minnum" | "maxnum" | "minimum" | "maximum", &[left, right]) = (name, args) {
        if module.is_undefined(left) || module.is_undefined(right) {
            return Some(if module.is_undefined(left) { right } else { left });
        }
        if name.ends_with("imum")
            && let Some(nan) = forced(module, Flags::empty(), args)
        {
            return Some(nan);
        }
        if is_signalling(module, left) || is_signalling(module, right) {
            return None;
        }
    }
    if module.types.is_float(ty) {
        let numbers: Vec<_> = args.iter().map(|&arg| as_double(module, arg)).collect::<Option<_>>()?;
        let result = fold_float(name, module.types.float_kind(ty)?, &numbers).filter(|result| !result.is_nan())?;
        return constant_like(module, first, result).filter(|&result| module.type_of(result) == ty);
    }
    let bits = width(module, first).filter(|&bits| bits <= 64 && !module.types.is_vector(module.type_of(first)))?;
    let numbers: Vec<_> = args.iter().map(|&arg| number(module, arg)).collect::<Option<_>>()?;
    if let Some((exact, fitted)) = name.strip_suffix(".with.overflow").and_then(|name| arithmetic(name, bits, &numbers))
    {
        let fields = [module.const_int(module.type_of(first), exact as i64), module.const_bool(exact != fitted)];
        return Some(module.const_aggregate(ty, &fields));
    }
    Some(match fold_integer(name, bits, &numbers)? {
        Some(result) => module.const_int(ty, result as i64),
        None => module.poison(ty),
    })
}

/// The exact result of `sadd`, `umul` and their like, and the nearest that the type can hold.
fn arithmetic(name: &str, bits: u32, numbers: &[u64]) -> Option<(i128, i128)> {
    let (sign, op) = name.split_at_checked(1)?;
    let (least, most) = if sign == "s" { (-1 << (bits - 1), (1 << (bits - 1)) - 1) } else { (0, (1 << bits) - 1) };
    let read = |number: u64| if sign == "s" { i128::from(sign_extend(number as i64, bits)) } else { number.into() };
    let (left, right) = (read(*numbers.first()?), read(*numbers.get(1)?));
    let exact = match op {
        "add" => left + right,
        "sub" => left - right,
        // Only a product of two 64-bit numbers can wrap here, and it then lies far outside the type.
        "mul" => left.checked_mul(right).unwrap_or_else(|| left.wrapping_mul(right) & i128::from(u64::MAX) | 1 << 100),
        "min" => left.min(right),
        "max" => left.max(right),
        _ => return None,
    };
    Some((exact, exact.clamp(least, most)))
}

/// The inner `None` means poison.
fn fold_integer(name: &str, bits: u32, numbers: &[u64]) -> Option<Option<u64>> {
    let spare = 64 - bits;
    Some(Some(match (name, numbers) {
        ("ctlz" | "cttz", [0, 1]) => return Some(None),
        ("abs", &[value, 1]) if value == 1 << (bits - 1) => return Some(None),
        ("abs", &[value, _]) => sign_extend(value as i64, bits).unsigned_abs(),
        ("ctpop", &[value]) => value.count_ones().into(),
        ("ctlz", &[value, _]) => (value.leading_zeros() - spare).into(),
        ("cttz", &[value, _]) => value.trailing_zeros().min(bits).into(),
        ("bswap", &[value]) => value.swap_bytes() >> spare,
        ("bitreverse", &[value]) => value.reverse_bits() >> spare,
        ("fshl" | "fshr", &[high, low, amount]) => {
            let amount = (amount % u64::from(bits)) as u32;
            ((u128::from(high) << bits | u128::from(low)) >> if name == "fshl" { bits - amount } else { amount }) as u64
        }
        ("umin" | "umax" | "smin" | "smax", _) => arithmetic(name, bits, numbers)?.1 as u64,
        _ => arithmetic(name.strip_suffix(".sat")?, bits, numbers)?.1 as u64,
    }))
}

/// Only operations whose result IEEE 754 fixes, so that every host gives the same bits.
fn fold_float(name: &str, kind: FloatKind, numbers: &[f64]) -> Option<f64> {
    let pick = |least: bool, left: f64, right: f64| match () {
        () if left.is_nan() => right,
        () if right.is_nan() || left.total_cmp(&right).is_lt() == least => left,
        () => right,
    };
    Some(match (name, numbers) {
        ("fabs", &[value]) => value.abs(),
        ("floor", &[value]) => value.floor(),
        ("ceil", &[value]) => value.ceil(),
        ("trunc", &[value]) => value.trunc(),
        ("round", &[value]) => value.round(),
        ("rint" | "nearbyint" | "roundeven", &[value]) => value.round_ties_even(),
        ("sqrt", &[value]) => value.sqrt(),
        ("copysign", &[value, sign]) => value.copysign(sign),
        ("minnum" | "minimum", &[left, right]) => pick(true, left, right),
        ("maxnum" | "maximum", &[left, right]) => pick(false, left, right),
        ("fma" | "fmuladd", &[a, b, c]) if kind == FloatKind::Float => (a as f32).mul_add(b as f32, c as f32).into(),
        ("fma" | "fmuladd", &[a, b, c]) => a.mul_add(b, c),
        _ => return None,
    })
}

pub(super) fn simplify_call(module: &mut Module, call: Inst) -> Option<Value> {
    let (callee, ty, args) = (module.callee(call)?, module.type_of(call), module.call_args(call).to_vec());
    if module.as_call(call)?.kind == CallKind::Call && (module.is_undefined(callee) || module.is_null(callee)) {
        return Some(module.poison(ty));
    }
    let name = module.called_intrinsic(call)?.name();
    let repeats = |module: &Module, arg: Value| arg.as_inst().is_some_and(|inner| module.callee(inner) == Some(callee));
    match (name.strip_prefix("llvm.")?, &args[..]) {
        ("umin" | "umax" | "smin" | "smax", &[left, right]) => {
            [(left, right), (right, left)].into_iter().find_map(|(one, other)| {
                let wins = module.is_poison(one)
                    || (!module.is_undefined(other)
                        && compare::is_certain(module, extreme(name)?, one, other, MAX_DEPTH + 1));
                wins.then_some(one)
            })
        }
        ("abs" | "canonicalize", &[value, ..]) => repeats(module, value).then_some(value),
        ("fabs", &[value]) => has_no_sign(module, value).then_some(value),
        ("floor" | "ceil" | "trunc" | "round" | "rint" | "nearbyint" | "roundeven", &[value]) => {
            (repeats(module, value) || is_from_integer(module, value)).then_some(value)
        }
        ("bswap" | "bitreverse", &[value]) => repeats(module, value).then(|| module.operand(value, 0)),
        ("copysign", &[left, right]) if left == right => Some(left),
        ("minnum" | "maxnum" | "minimum" | "maximum", &[left, right]) => {
            float_extreme(module, name, module[call].flags, left, right)
        }
        ("fma" | "fmuladd", _) => forced(module, Flags::empty(), &args),
        (shift @ ("fshl" | "fshr"), &[high, low, amount]) => (number(module, amount)?
            % u64::from(width(module, amount)?)
            == 0)
            .then_some(if shift == "fshl" { high } else { low }),
        ("uadd.sat" | "sadd.sat" | "usub.sat" | "ssub.sat", &[left, right]) if module.is_null(right) => Some(left),
        ("uadd.sat" | "sadd.sat", &[left, right]) if module.is_null(left) => Some(right),
        ("usub.sat" | "ssub.sat" | "usub.with.overflow" | "ssub.with.overflow", &[left, right]) if left == right => {
            Some(module.const_null(ty))
        }
        ("umul.with.overflow" | "smul.with.overflow", _) if args.iter().any(|&arg| module.is_null(arg)) => {
            Some(module.const_null(ty))
        }
        _ => None,
    }
}
