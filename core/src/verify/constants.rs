//! Constants, and the globals that they name.

use super::fault::typed_text;
use super::operations::{check_operand_count, check_operation};
use super::{Check, Verifier};
use crate::ir::*;

#[derive(Default)]
pub struct Checked {
    constants: SideTable<Const, bool>,
    work: Vec<Value>,
}

impl Verifier<'_> {
    /// A constant or a global's address, used as anything but a callee.
    #[inline]
    pub(super) fn check_constant(&mut self, value: Value) -> Check {
        match value.as_const() {
            Some(constant) if self.constants.constants[constant] => Ok(()),
            _ => self.check_new_constant(value),
        }
    }

    fn check_new_constant(&mut self, root: Value) -> Check {
        let (module, Checked { constants, work }) = (self.module, &mut self.constants);
        work.push(root);
        while let Some(value) = work.pop() {
            match value.kind() {
                ValueKind::Global(global) => {
                    check_exists(module, global)?;
                    let is_intrinsic = module.as_function(global).is_some_and(|named| module.has_intrinsic_name(named));
                    let name = || module.name_text(global);
                    ensure!(
                        !is_intrinsic,
                        "Cannot take the address of an intrinsic!",
                        "@{} can only be called",
                        name()
                    );
                }
                ValueKind::Const(constant) if !std::mem::replace(&mut constants[constant], true) => {
                    check_parts(module, constant)?;
                    if module[constant] != ConstKind::BlockAddress {
                        work.extend(module.operands(constant));
                    }
                }
                ValueKind::Const(_) => {}
                _ => refuse!("Constant has an operand that is not a constant!", "found {}", typed_text(module, value)),
            }
        }
        Ok(())
    }

    /// A callee may also be an intrinsic or inline assembly.
    #[inline]
    pub(super) fn check_callee_constant(&mut self, callee: Value) -> Check {
        match callee.kind() {
            ValueKind::Global(global) => check_exists(self.module, global),
            ValueKind::Const(constant) if matches!(self.module[constant], ConstKind::InlineAsm(_)) => Ok(()),
            _ => self.check_constant(callee),
        }
    }
}

fn check_exists(module: &Module, global: Global) -> Check {
    let name = || module.name_text(global);
    ensure!(module[global].is_listed(), "Referencing global in another module!", "@{} was erased", name());
    Ok(())
}

fn check_parts(module: &Module, constant: Const) -> Check {
    let (types, ty, parts) = (&module.types, module.type_of(constant), module.operands(constant));
    let parts_fit = match module[constant] {
        ConstKind::Expr(Expr { op, .. }) => {
            ensure!(op.has_constant_form(), "Invalid constant expression!", "`{}` has no constant form", op.keyword());
            check_operand_count(module, &op, parts.len())?;
            // LLVM lets a constant with no indices point into a type that has no size.
            let source = if matches!(op, Op::Gep(_)) && parts.len() == 1 { Op::Gep(Type::I8) } else { op };
            return check_operation(module, source, ty, parts);
        }
        ConstKind::InlineAsm(_) => refuse!("Cannot take the address of an inline asm!"),
        ConstKind::Aggregate => {
            let has_its_type = |(index, &part)| types.element(ty, index) == Some(module.type_of(part));
            types.element_count(ty) == Some(parts.len() as u64) && (0..).zip(parts).all(has_its_type)
        }
        ConstKind::Splat => types.is_vector(ty) && matches!(*parts, [lane] if module.type_of(lane) == types.scalar(ty)),
        ConstKind::BlockAddress => matches!(*parts, [block] if module.owner(block).is_some()),
        ConstKind::Int(_) | ConstKind::WideInt(_) => types.is_int(ty),
        ConstKind::Float(_) => types.is_float(ty),
        _ => true,
    };
    let text = || crate::text::type_text(module, ty);
    ensure!(parts_fit, "Constant does not match its type!", "it has type {}, and may have been deleted", text());
    Ok(())
}
