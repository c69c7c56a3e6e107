//! Constant expressions that older releases had, such as `icmp` and `select`, become instructions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;
use crate::ir::*;

#[derive(Default)]
pub(super) struct Retired(Vec<(Value, Op, Place)>);

impl Parser<'_> {
    pub(super) fn note_retired_expression(&mut self, op: Op, value: Value, place: Place) {
        self.notes.other_release(place, "constant expressions that LLVM 22 has only as instructions");
        if self.module.op_of(value).is_some_and(|op| !op.has_constant_form()) {
            self.retired.0.push((value, op, place));
        }
    }

    pub(super) fn expand_retired_expressions(&mut self) -> Parsed {
        if self.retired.0.is_empty() {
            return Ok(());
        }
        let module = &mut self.module;
        // The retired expressions, and every constant that is built on one.
        let mut tainted = FxHashSet::default();
        for &(value, op, place) in &self.retired.0 {
            let mut work = vec![value];
            while let Some(value) = work.pop() {
                if !tainted.insert(value) {
                    continue;
                }
                let is_expandable = matches!(
                    module.const_kind(value),
                    Some(ConstKind::Expr(_) | ConstKind::Aggregate | ConstKind::Splat)
                );
                if !is_expandable {
                    let error =
                        Diagnostic::error(format!("{} constexprs are no longer supported", op.keyword())).at(place);
                    let error = error.because("it is not in a function, so it cannot become an instruction");
                    return Err(Box::new(
                        error.remedy("compile the source with clang 22, or write the value that it has"),
                    ));
                }
                work.extend(module.users(value).filter(|user| user.as_inst().is_none()));
            }
        }
        for inst in module.defined_functions().flat_map(|function| module.function_insts(function)).collect::<Vec<_>>()
        {
            // A phi must get one value from a block, however many edges it has from there.
            let mut expanded = FxHashMap::default();
            for index in 0..module.operands(inst).len() {
                let constant = module.operand(inst, index);
                if tainted.contains(&constant) {
                    let edge = module.phi_blocks(inst).get(index).and_then(|&block| module.terminator(block));
                    let mut builder = Builder::before(module, edge.unwrap_or(inst));
                    let value =
                        *expanded.entry((constant, edge)).or_insert_with(|| expand(&mut builder, constant, &tainted));
                    module.set_operand(inst, index, value);
                }
            }
        }
        // Only metadata can still name them.
        for &(value, ..) in &self.retired.0 {
            let poison = module.poison(module.type_of(value));
            module.replace_all_uses(value, poison);
        }
        Ok(())
    }
}

fn expand(builder: &mut Builder, constant: Value, tainted: &FxHashSet<Value>) -> Value {
    if !tainted.contains(&constant) {
        return constant;
    }
    let (ty, mut parts) = (builder.type_of(constant), builder.operands(constant).to_vec());
    parts.iter_mut().for_each(|part| *part = expand(builder, *part, tainted));
    if let Some(expr) = builder.const_kind(constant).and_then(ConstKind::as_expr) {
        return builder.value(expr.op, expr.flags, ty, &parts, "");
    }
    let poison = builder.poison(ty);
    let built = (0..).zip(parts).fold(poison, |aggregate, (index, part)| {
        if builder.types.is_vector(ty) {
            let index = builder.const_int(Type::I32, index);
            builder.insert_element(aggregate, part, index, "")
        } else {
            builder.insert_value(aggregate, part, &[index as u64], "")
        }
    });
    if builder.splat_value(constant).is_none() {
        return built;
    }
    let mask_type = builder.types.shaped_like(ty, Type::I32);
    let mask = builder.const_null(mask_type);
    builder.shuffle(built, poison, mask, "")
}
