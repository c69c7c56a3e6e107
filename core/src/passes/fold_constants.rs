//! `wavepass-fold-constants`: a small clean-up of our own, which LLVM does not have.
//!
//! `amdgpu-lower-kernel-attributes` leaves constants inside arithmetic. This works that arithmetic out and deletes
//! what is then dead, so that a demonstration ends in a plain number. It changes no branch and no floating-point sum.

use smallvec::SmallVec;

use super::util::dead_code::erase_dead_code;
use super::util::simplify::{simplify, simplify_phi};
use super::{Context, Effect, PassResult};
use crate::analysis::{Keeps, TargetLibrary};
use crate::ir::{BinOp, Dominators, Flags, Function, Inst, IntPredicate, Module, Op, Type, Value};

pub fn run(module: &mut Module, function: Function, context: &mut Context) -> PassResult {
    let dominators = context.analyses.of_function::<Dominators>(module, function);
    let library = context.analyses.of_function::<TargetLibrary>(module, function);
    // In this order a definition comes before its uses, phis of loops aside, so one sweep is enough.
    let insts: Vec<_> = dominators.reverse_post_order().flat_map(|block| module.block_insts(block)).collect();
    let mut changed = false;
    for inst in insts {
        if let Some(value) = module.is_used(inst).then(|| known_value(module, inst)).flatten() {
            module.replace_all_uses(inst, value);
            changed = true;
        }
    }
    changed |= erase_dead_code(module, function, &library);
    Ok(Effect::changed_if(changed, Keeps::ControlFlow))
}

/// A constant, or a value that exists already, that equals the instruction.
fn known_value(module: &mut Module, inst: Inst) -> Option<Value> {
    let (op, ty, operands) =
        (module[inst].op, module.type_of(inst), SmallVec::<[_; 4]>::from_slice(module.operands(inst)));
    match (op, &operands[..]) {
        (Op::Phi, _) => simplify_phi(module, inst),
        (Op::Select, &[_, yes, no]) if yes == no => Some(yes),
        (Op::Select, &[condition, yes, no]) => module.int_value(condition).map(|bit| if bit == 0 { no } else { yes }),
        (Op::Freeze, &[value]) => module.int_value(value).map(|_| value),
        (Op::Call(_), _) => pick_extreme(module, inst),
        // Their results depend on the function's denormal mode.
        _ if operands.iter().any(|&operand| module.types.is_float_or_vector(module.type_of(operand))) => None,
        (Op::Binary(op), &[left, right]) if !(left.is_constant() && right.is_constant()) => {
            let commuted = |module: &mut Module| op.is_commutative().then(|| with_constant(module, op, right, left))?;
            with_constant(module, op, left, right).or_else(|| commuted(module))
        }
        _ => simplify(module, op, ty, &operands).filter(|&value| !value.is_constant() || module.op_of(value).is_none()),
    }
}

/// `x + 0`, `x * 1`, `x * 0` and their like.
fn with_constant(module: &mut Module, op: BinOp, left: Value, right: Value) -> Option<Value> {
    if !right.is_constant() {
        return None;
    }
    if matches!(op, BinOp::Mul | BinOp::And) && module.is_null(right) {
        return Some(right);
    }
    (module.binary_identity(op, module.type_of(left))? == right).then_some(left)
}

/// The result of an integer minimum or maximum of two constants.
fn pick_extreme(module: &mut Module, call: Inst) -> Option<Value> {
    let first_wins = match module.called_intrinsic_name(call) {
        "llvm.umin" => IntPredicate::Ult,
        "llvm.umax" => IntPredicate::Ugt,
        "llvm.smin" => IntPredicate::Slt,
        "llvm.smax" => IntPredicate::Sgt,
        _ => return None,
    };
    let [first, second] = module.call_args(call).try_into().ok()?;
    module.int_value(first).and(module.int_value(second))?;
    let verdict = module.evaluate(Op::ICmp(first_wins), Flags::empty(), Type::I1, &[first, second])?;
    Some(if module.is_null(verdict) { second } else { first })
}

#[cfg(test)]
mod tests {
    use crate::{Request, Settings};

    /// The instructions that are left of a function of `%x` that returns `%r`.
    fn folded(body: &str) -> Vec<String> {
        let source = format!("define i32 @f(i32 %x, ptr %p) {{\n{body}\nret i32 %r\n}}").into();
        let settings = Settings { passes: "wavepass-fold-constants".into(), ..Settings::default() };
        let after = crate::run(&Request { source, settings, ..Request::default() }).after.unwrap();
        after.lines().filter_map(|line| line.strip_prefix("  ")).map(String::from).collect()
    }

    #[test]
    fn arithmetic_on_constants_ends_in_a_number() {
        for (body, result) in [
            ("%a = zext i16 64 to i32\n %r = mul i32 %a, 3", "192"),
            ("%a = select i1 true, i32 7, i32 %x\n %r = freeze i32 %a", "7"),
            ("%r = call i32 @llvm.umin.i32(i32 -1, i32 5)", "5"),
            ("%r = call i32 @llvm.smin.i32(i32 -1, i32 5)", "-1"),
            ("%a = mul i32 0, %x\n %b = add i32 %a, %x\n %r = udiv i32 %b, 1", "%x"),
        ] {
            assert_eq!(folded(body), [format!("ret i32 {result}")]);
        }
    }

    #[test]
    fn a_definition_further_down_the_text_is_folded_first() {
        let body = "br label %b\n a:\n %r = add i32 %v, 1\n br label %c\n b:\n %v = add i32 1, 1\n br label %a\n c:";
        assert_eq!(folded(body).last().unwrap(), "ret i32 3");
    }

    #[test]
    fn what_is_not_constant_stays() {
        for body in
            ["%r = sub i32 0, %x", "%r = udiv i32 1, %x", "%r = load i32, ptr %p, align 4", "%r = freeze i32 poison"]
        {
            assert_eq!(folded(body), [body, "ret i32 %r"]);
        }
    }
}
