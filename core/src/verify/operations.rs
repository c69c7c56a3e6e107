//! The operands and result types of operations that only compute, as instructions or as constants.

use super::Check;
use super::fault::typed_text;
use crate::ir::*;
use crate::text::type_text;

/// Once this passes, other rules may index the operands.
#[inline(always)]
pub fn check_operand_count(module: &Module, op: &Op, count: usize) -> Check {
    if takes_operands(module, op, count) { Ok(()) } else { wrong_count(op, count) }
}

#[cold]
fn wrong_count(op: &Op, count: usize) -> Check {
    refuse!("Wrong number of operands!", "a `{}` has {count}", op.keyword())
}

#[inline(always)]
fn takes_operands(module: &Module, op: &Op, count: usize) -> bool {
    match *op {
        Op::Unreachable | Op::Fence(..) => count == 0,
        Op::Resume | Op::FNeg | Op::Freeze | Op::Cast(_) | Op::VaArg | Op::Alloca(_) | Op::Load(_) => count == 1,
        Op::ExtractValue(_) => count == 1,
        Op::CatchRet | Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Store(_) | Op::AtomicRmw(..) => count == 2,
        Op::ExtractElement | Op::InsertValue(_) => count == 2,
        Op::Select | Op::CmpXchg { .. } | Op::InsertElement | Op::ShuffleVector => count == 3,
        Op::Ret => count <= 1,
        Op::Br => count == 1 || count == 3,
        Op::CleanupRet => count == 1 || count == 2,
        Op::Switch => count >= 2 && count.is_multiple_of(2),
        Op::IndirectBr | Op::Gep(_) | Op::CatchPad | Op::CleanupPad => count >= 1,
        Op::CatchSwitch { unwinds } => count > usize::from(unwinds),
        Op::Call(call) => count >= module.operands_after_args(call),
        Op::Phi | Op::LandingPad { .. } => true,
    }
}

#[inline]
pub fn check_operation(module: &Module, op: Op, result: Type, operands: &[Value]) -> Check {
    let types = &module.types;
    let ty = |index: usize| module.type_of(operands[index]);
    let is_lanes_of = |lane, ty, shape| types.scalar(ty) == lane && types.vector_shape(ty) == types.vector_shape(shape);
    let result_fits = match op {
        Op::Binary(op) => {
            ensure!(ty(0) == ty(1), "Both operands to a binary operator are not of the same type!");
            if op.is_float() {
                ensure!(
                    types.is_float_or_vector(ty(0)),
                    "Floating-point arithmetic operators only work with floating-point types!"
                );
            } else {
                ensure!(types.is_int_or_vector(ty(0)), "Integer arithmetic operators only work with integral types!");
            }
            result == ty(0)
        }
        Op::FNeg => {
            ensure!(types.is_float_or_vector(ty(0)), "FNeg operator only works with float types!");
            result == ty(0)
        }
        Op::Freeze => result == ty(0),
        Op::Cast(op) => return check_cast(module, op, ty(0), result),
        Op::ICmp(_) => {
            ensure!(ty(0) == ty(1), "Both operands to ICmp instruction are not of the same type!");
            let compares = types.is_int_or_vector(ty(0)) || types.is_ptr_or_vector(ty(0));
            ensure!(compares, "Invalid operand types for ICmp instruction");
            is_lanes_of(Type::I1, result, ty(0))
        }
        Op::FCmp(_) => {
            ensure!(ty(0) == ty(1), "Both operands to FCmp instruction are not of the same type!");
            ensure!(types.is_float_or_vector(ty(0)), "Invalid operand types for FCmp instruction");
            is_lanes_of(Type::I1, result, ty(0))
        }
        Op::Select => {
            let chooses = ty(0) == Type::I1 || is_lanes_of(Type::I1, ty(0), ty(1));
            ensure!(chooses && ty(1) == ty(2) && ty(1) != Type::TOKEN, "Invalid operands for select instruction!");
            result == ty(1)
        }
        Op::Gep(source) => return check_gep(module, source, result, operands),
        Op::ExtractElement => {
            ensure!(types.is_vector(ty(0)) && types.is_int(ty(1)), "Invalid extractelement operands!");
            result == types.scalar(ty(0))
        }
        Op::InsertElement => {
            let fits = types.is_vector(ty(0)) && ty(1) == types.scalar(ty(0)) && types.is_int(ty(2));
            ensure!(fits, "Invalid insertelement operands!");
            result == ty(0)
        }
        Op::ShuffleVector => {
            ensure!(ty(0) == ty(1) && module.mask_fits(operands[2], ty(0)), "Invalid shufflevector operands!");
            is_lanes_of(types.scalar(ty(0)), result, ty(2))
        }
        Op::ExtractValue(path) => {
            let element = types.nested_element(ty(0), &module[path]);
            ensure!(path != Numbers::EMPTY && element == Some(result), "Invalid ExtractValueInst operands!");
            true
        }
        Op::InsertValue(path) => {
            let element = types.nested_element(ty(0), &module[path]);
            ensure!(path != Numbers::EMPTY && element == Some(ty(1)), "Invalid InsertValueInst operands!");
            result == ty(0)
        }
        _ => types.is_first_class(result),
    };
    ensure!(result_fits, "Result type does not match the operands!", "the result is {}", type_text(module, result));
    Ok(())
}

fn check_cast(module: &Module, op: CastOp, from: Type, to: Type) -> Check {
    let (types, keyword) = (&module.types, op.keyword());
    ensure!(
        cast_is_valid(types, op, from, to),
        "Invalid {keyword}",
        "it cannot turn {} into {}",
        type_text(module, from),
        type_text(module, to)
    );
    if let (CastOp::PtrToAddr, Some(space)) = (op, types.address_space(from)) {
        let bits = module.data_layout().index_bits(space);
        let fits = types.int_bits(types.scalar(to)) == Some(bits);
        ensure!(fits, "PtrToAddr result must be address width", "addresses in space {space} have {bits} bits");
    }
    Ok(())
}

fn check_gep(module: &Module, source: Type, result: Type, operands: &[Value]) -> Check {
    let types = &module.types;
    let (base, indices) = (module.type_of(operands[0]), &operands[1..]);
    ensure!(types.is_ptr_or_vector(base), "GEP base pointer is not a vector or a vector of pointers");
    ensure!(types.scalar(result) == types.scalar(base), "GEP address space doesn't match type");
    let mut shape = types.vector_shape(base);
    for &index in indices {
        let ty = module.type_of(index);
        ensure!(types.is_int_or_vector(ty), "GEP indexes must be integers", "found {}", typed_text(module, index));
        if let Some(lanes) = types.vector_shape(ty) {
            ensure!(*shape.get_or_insert(lanes) == lanes, "Invalid GEP index vector width");
        }
    }
    ensure!(types.vector_shape(result) == shape, "Vector GEP result width doesn't match operand's");
    ensure!(super::memory::is_sized(types, source), "GEP into unsized type!");
    ensure!(module.gep_indexed_type(source, indices).is_some(), "Invalid indices for GEP pointer type!");
    Ok(())
}
