//! Which identified structs a module uses, in the order in which LLVM comes upon them.

use crate::ir::*;

struct Search<'m> {
    module: &'m Module,
    found: Vec<Type>,
    seen_types: SideTable<Type, bool>,
    seen_constants: SideTable<Const, bool>,
    seen_attrs: SideTable<AttrList, bool>,
    seen_nodes: SideTable<Md, bool>,
    /// Debug info is large, and seldom wraps anything but integers.
    metadata_has_types: bool,
}

pub(super) fn identified_structs(module: &Module) -> Vec<Type> {
    let is_identified = |&ty: &Type| module.types.as_struct(ty).is_some_and(|body| body.identified);
    let total = module.types.all().filter(is_identified).count();
    if total == 0 {
        return Vec::new();
    }
    let could_hold_struct = |value: Value| {
        value.as_const().is_some()
            && (!module.operands(value).is_empty() || module.types.is_aggregate(module.type_of(value)))
    };
    let mut search = Search {
        module,
        found: Vec::new(),
        seen_types: SideTable::default(),
        seen_constants: SideTable::default(),
        seen_attrs: SideTable::default(),
        seen_nodes: SideTable::default(),
        metadata_has_types: module.all_metadata().filter_map(|md| module.md_wrapped(md)).any(could_hold_struct),
    };
    for global in [GlobalKind::Variable, GlobalKind::Alias, GlobalKind::IFunc]
        .into_iter()
        .flat_map(|kind| module.globals_of(kind))
    {
        search.ty(module[global].value_type);
        module.operands(global).iter().for_each(|&operand| search.value(operand));
    }
    for function in module.functions() {
        if search.found.len() == total {
            break;
        }
        search.function(function);
    }
    module.named_metadata.iter().flat_map(|named| &named.nodes).for_each(|&node| search.metadata(node));
    search.found
}

impl Search<'_> {
    fn function(&mut self, function: Function) {
        let module = self.module;
        self.ty(module[function.global()].value_type);
        self.attributes(module[function].attributes);
        let constants = FunctionConstant::ALL.iter().filter_map(|&which| module.function_constant(function, which));
        constants.for_each(|constant| self.value(constant));
        for inst in module.function_insts(function) {
            self.ty(module.type_of(inst));
            module.operands(inst).iter().for_each(|&operand| self.value(operand));
            match module[inst].op {
                Op::Gep(ty) | Op::Alloca(Alloca { ty, .. }) => self.ty(ty),
                Op::Call(call) => self.attributes(call.attributes),
                _ => {}
            }
            if self.metadata_has_types {
                module[module[inst].attachments].iter().for_each(|&(_, node)| self.metadata(node));
                let locations = module.debug_records(inst).iter().flat_map(|record| &record.operands);
                let is_location = |&&md: &&Md| module.node_kind(md).is_none_or(|kind| kind.is_inline());
                locations.filter(is_location).for_each(|&md| self.metadata(md));
            }
        }
    }

    #[inline]
    fn ty(&mut self, ty: Type) {
        if !self.seen_types[ty] {
            self.new_type(ty);
        }
    }

    /// A type counts as seen once it is queued, which is not quite a depth-first order.
    fn new_type(&mut self, ty: Type) {
        let types = &self.module.types;
        self.seen_types[ty] = true;
        let mut work = vec![ty];
        while let Some(ty) = work.pop() {
            self.found.extend(types.as_struct(ty).filter(|body| body.identified).map(|_| ty));
            work.extend(types.parts(ty).rev().filter(|&part| !std::mem::replace(&mut self.seen_types[part], true)));
        }
    }

    #[inline]
    fn value(&mut self, value: Value) {
        if let Some(constant) = value.as_const() {
            if !std::mem::replace(&mut self.seen_constants[constant], true) {
                self.new_constant(constant);
            }
        } else if let Some(md) = self.module.value_as_md(value) {
            self.metadata(md);
        }
    }

    fn new_constant(&mut self, constant: Const) {
        self.ty(self.module.type_of(constant));
        if let Some(Op::Gep(source)) = self.module.op_of(constant) {
            self.ty(source);
        }
        self.module.operands(constant).iter().for_each(|&operand| self.value(operand));
    }

    fn attributes(&mut self, list: AttrList) {
        if !std::mem::replace(&mut self.seen_attrs[list], true) {
            for attribute in self.module[list].iter().flat_map(|&set| &self.module[set]) {
                if let Attr::Type(_, ty) = *attribute {
                    self.ty(ty);
                }
            }
        }
    }

    fn metadata(&mut self, root: Md) {
        let mut work = Vec::from_iter(self.metadata_has_types.then_some(root));
        while let Some(md) = work.pop() {
            if !std::mem::replace(&mut self.seen_nodes[md], true) {
                self.module.md_wrapped(md).into_iter().for_each(|value| self.value(value));
                work.extend(self.module.md_operands(md).iter().rev().flatten());
            }
        }
    }
}
