//! `#dbg_value` and the other debug records, and the fragments of variables that they describe.

use super::nodes::describe;
use super::{Check, Checker, LOCATION_INLINED_AT, LOCATION_SCOPE, Locations};
use crate::ir::debug_info::{NodeKind, operation};
use crate::ir::*;

/// Variables and labels keep their scope in the same slot.
const LOCAL_SCOPE: usize = 0;

impl Checker<'_> {
    /// `subprogram` is that of the function that holds the record.
    pub(super) fn check_record(&mut self, record: &DebugRecord, subprogram: Option<Md>) -> Check {
        let module = self.module;
        let (described, location) = match (record.kind, &record.operands[..]) {
            (RecordKind::Label, &[label, location]) => {
                ensure!(self.is(label, NodeKind::Label), "invalid #dbg_label intrinsic variable");
                (label, location)
            }
            (RecordKind::Assign, &[value, variable, expression, id, address, address_expression, location]) => {
                self.check_variable_record(record.kind, value, variable, expression)?;
                ensure!(self.is(id, NodeKind::AssignId), "invalid #dbg_assign DIAssignID");
                ensure!(is_value_or_empty(module, address), "invalid #dbg_assign address");
                ensure!(self.is(address_expression, NodeKind::Expression), "invalid #dbg_assign address expression");
                self.visit(address_expression, Locations::Refused)?;
                (variable, location)
            }
            (_, &[value, variable, expression, location]) => {
                self.check_variable_record(record.kind, value, variable, expression)?;
                (variable, location)
            }
            _ => refuse!("invalid #dbg record type"),
        };
        ensure!(self.is(location, NodeKind::Location), "invalid #dbg record DILocation");
        self.visit(location, Locations::Allowed)?;
        let declared_in = self.subprogram_of(module.md_operand(described, LOCAL_SCOPE));
        let located_in = self.subprogram_of(module.md_operand(location, LOCATION_SCOPE));
        if let Some((declared_in, located_in)) = declared_in.zip(located_in) {
            ensure!(
                declared_in == located_in,
                "mismatched subprogram between #dbg record variable and DILocation",
                "{} belongs to {}, but its record is in {}",
                describe(module, described),
                describe(module, declared_in),
                describe(module, located_in)
            );
        }
        let is_inlined = module.md_operand(location, LOCATION_INLINED_AT).is_some();
        if let (Some(subprogram), false, number @ 1..) = (subprogram, is_inlined, module.di_number(described, "arg")) {
            ensure!(
                *self.parameters.entry((subprogram, number)).or_insert(described) == described,
                "conflicting debug info for argument",
                "{} is the second variable with `arg: {number}`",
                describe(module, described)
            );
        }
        Ok(())
    }

    fn check_variable_record(&mut self, kind: RecordKind, value: Md, variable: Md, expression: Md) -> Check {
        let module = self.module;
        ensure!(
            is_value_or_empty(module, value) || self.is(value, NodeKind::ArgList),
            "invalid #dbg record address/value"
        );
        let wrapped = module.md_wrapped(value);
        if let (RecordKind::Declare, Some(ty)) = (kind, wrapped.map(|address| module.type_of(address))) {
            ensure!(
                module.types.is_ptr(ty) || module.types.is_int(ty),
                "location of #dbg_declare must be a pointer or int"
            );
        }
        ensure!(self.is(variable, NodeKind::LocalVariable), "invalid #dbg record variable");
        self.visit(variable, Locations::Refused)?;
        ensure!(self.is(expression, NodeKind::Expression), "invalid #dbg record expression");
        self.visit(expression, Locations::Refused)?;

        if let [operation::ENTRY_VALUE, ..] | [operation::ARG, 0, operation::ENTRY_VALUE, ..] =
            module.md_numbers(expression)
        {
            let is_async = |arg| module.has_attr(module.arg_attrs(arg), AttrKind::SwiftAsync);
            ensure!(
                wrapped.is_some_and(|value| module.is_undefined(value) || value.as_arg().is_some_and(is_async)),
                "Entry values are only allowed in MIR unless they target a swiftasync Argument"
            );
        }
        self.check_fragment(variable, expression)
    }

    /// An expression that describes part of a variable must describe less than all of it.
    pub(super) fn check_fragment(&mut self, variable: Md, expression: Md) -> Check {
        let module = self.module;
        let Some(&[operation::FRAGMENT, offset, size]) = operation::split(module.md_numbers(expression)).last() else {
            return Ok(());
        };
        // Clang describes the members of an anonymous union by artificial variables that overhang.
        if module.di_number(variable, "flags") & super::nodes::ARTIFICIAL != 0 {
            return Ok(());
        }
        let size_of =
            |ty| module.uint_value(module.md_wrapped(module.di_operand(ty, "size")?)?).filter(|&bits| bits != 0);
        let base_of = |ty| match module.node_kind(ty)? {
            NodeKind::DerivedType if size_of(ty).is_none() => module.di_operand(ty, "baseType"),
            _ => None,
        };
        let sized_type = module.di_operand(variable, "type").map(|ty| self.chain_ends.follow(ty, base_of));
        if let Some(bits) = sized_type.and_then(size_of) {
            let cause = || format!("{} has {bits} bits", describe(module, variable));
            ensure!(
                offset.saturating_add(size) <= bits,
                "fragment is larger than or outside of variable",
                "{}",
                cause()
            );
            ensure!(size != bits, "fragment covers entire variable", "{}", cause());
        }
        Ok(())
    }
}

/// An empty node stands for a value that is gone.
fn is_value_or_empty(module: &Module, md: Md) -> bool {
    module.md_wrapped(md).is_some() || module.as_node(md).is_some() && module.md_operands(md).is_empty()
}
