//! Carries out a plan: builds the structs, points uses at their fields, and marks the kernels.

use rustc_hash::FxHashMap;

use super::frames::{MODULE_STRUCT, by_name, field_type, own_struct};
use super::refine::{Pointee, refine};
use super::tables::{Lookups, add_table, address_array};
use super::{KernelPlan, LdsPlan, Lowering, Purpose};
use crate::Diagnostic;
use crate::analysis::{CallGraph, Reach};
use crate::ir::*;
use crate::passes::util::absolute_symbol::set_absolute_address;
use crate::passes::util::alias_scopes::{AliasScopes, Domains};
use crate::passes::util::used_lists::UsedList;
use crate::target::address_space::LOCAL;

/// Returns a warning for each place where LLVM would have built invalid IR.
pub(super) fn carry_out(
    module: &mut Module,
    calls: &CallGraph,
    reach: &Reach,
    plan: &LdsPlan,
    purpose: Purpose,
) -> Vec<Diagnostic> {
    let scopes = if purpose.needs_scopes() { AliasScopes::default() } else { AliasScopes::off() };
    let mut rewriter = Rewriter::new(module, reach, plan, scopes);
    if plan.module_struct().is_some() {
        rewriter.build_module_struct();
    }
    (0..plan.kernels.len()).for_each(|kernel| rewriter.build_kernel_struct(kernel));
    rewriter.address_kernel_structs_from_functions();
    rewriter.prune_used_lists();

    let mut with_ids: Vec<_> = (0..plan.kernels.len()).filter(|&kernel| plan.kernels[kernel].id.is_some()).collect();
    crate::sort::by_key(&mut with_ids, |&kernel| plan.kernels[kernel].id);
    rewriter.build_offset_table(&with_ids, purpose);
    rewriter.build_dynamic_table(&with_ids);
    let Rewriter { scopes, lookups, built, function_uses, .. } = rewriter;
    drop((built, function_uses));
    scopes.attach(module);

    let roots: Vec<_> = with_ids.iter().map(|&kernel| reach.kernels[kernel].kernel).collect();
    for function in calls.functions_sharing_inputs(module, &roots) {
        module.remove_string_attr(function, AttrSlot::Function, "amdgpu-no-lds-kernel-id");
    }
    for (entry, kernel) in reach.kernels.iter().zip(&plan.kernels) {
        annotate_kernel(module, entry.kernel, kernel);
    }
    lookups.llvm_crashes
}

/// A struct that is in the module now.
struct Built {
    global: Global,
    /// Ascending.
    variables: Vec<usize>,
    /// One for each of `variables`.
    fields: Vec<Field>,
}

impl Built {
    fn field(&self, variable: usize) -> Option<Field> {
        self.variables.binary_search(&variable).ok().map(|position| self.fields[position])
    }
}

#[derive(Clone, Copy)]
struct Field {
    address: Value,
    align: Align,
    /// Its rank by name among the struct's variables.
    scope: u32,
}

struct Rewriter<'a> {
    module: &'a mut Module,
    reach: &'a Reach,
    plan: &'a LdsPlan,
    /// For each variable, its uses outside kernels, newest first.
    function_uses: Vec<Vec<Use>>,
    /// For each kernel, the variables that it names and where.
    kernel_uses: Vec<Vec<(usize, Use)>>,
    /// Parallel to the plan's structs.
    built: Vec<Built>,
    scopes: AliasScopes,
    lookups: Lookups,
}

impl<'a> Rewriter<'a> {
    /// Sorts the uses by function once, so that no kernel has to walk another's.
    fn new(module: &'a mut Module, reach: &'a Reach, plan: &'a LdsPlan, scopes: AliasScopes) -> Self {
        let kernels: FxHashMap<_, _> = reach.kernels.iter().map(|entry| entry.kernel).zip(0..).collect();
        let mut function_uses = vec![Vec::new(); reach.variables.len()];
        let mut kernel_uses = vec![Vec::new(); reach.kernels.len()];
        for (variable, &global) in reach.variables.iter().enumerate() {
            for slot in module.uses(global) {
                match module.owner(module.user(slot)).map(|function| kernels.get(&function).copied()) {
                    Some(Some::<usize>(kernel)) => kernel_uses[kernel].push((variable, slot)),
                    Some(None) => function_uses[variable].push(slot),
                    None => {}
                }
            }
        }
        Self { module, reach, plan, function_uses, kernel_uses, built: Vec::new(), scopes, lookups: Lookups::default() }
    }

    /// Adds the plan's next struct to the module, and returns its index.
    fn build_struct(&mut self, name: &[u8]) -> usize {
        let (module, packed) = (&mut *self.module, &self.plan.structs[self.built.len()]);
        let spelled_out = || packed.fields.iter().filter(|field| field.index.is_some());
        let types: Vec<_> = spelled_out().map(|field| field_type(module, self.reach, field)).collect();
        let ty = module.named_struct([name, b".t"].concat(), &types, false);
        let (poison, align) = (module.poison(ty), Align::at_least(packed.align));
        let global = module.add_variable(name, ty, LOCAL, Linkage::Internal, Some(poison));
        module[global].align = Some(align);
        set_absolute_address(module, global, packed.address as u32);

        let mut variables: Vec<_> = packed.fields.iter().filter_map(|field| field.variable).collect();
        variables.sort_unstable();
        let position = |variable| variables.partition_point(|&other| other < variable);
        let zero = module.const_int(Type::I32, 0);
        let mut fields = vec![Field { address: zero, align, scope: 0 }; variables.len()];
        for (index, field) in (0..).zip(spelled_out()) {
            let Some(variable) = field.variable else { continue };
            let operands = [global.into(), zero, module.const_int(Type::I32, index)];
            let address = module.const_gep(ty, &operands, Flags::INBOUNDS);
            fields[position(variable)] = Field { address, align: align.at_offset(field.offset), scope: 0 };
        }
        if !self.scopes.is_off() {
            let ranked = (0..).zip(by_name(module, self.reach, variables.clone()));
            ranked.for_each(|(scope, variable)| fields[position(variable)].scope = scope);
        }
        self.built.push(Built { global, variables, fields });
        self.built.len() - 1
    }

    /// LLVM makes a new alias domain for the functions, then one for each kernel that allocates the
    /// struct, and applies each domain to every use that it has rewritten so far.
    fn build_module_struct(&mut self) {
        let index = self.build_struct(MODULE_STRUCT.as_bytes());
        UsedList::CompilerUsed.append(self.module, &[self.built[index].global]);
        let allocates = |&kernel: &usize| self.plan.kernels[kernel].structs.first() == Some(&index);
        let kernels: Vec<_> = (0..self.plan.kernels.len()).filter(allocates).collect();
        let mut domains = self.scopes.add_domains(self.module, 1 + kernels.len(), self.built[index].fields.len());
        for variable in self.plan.structs[index].fields.iter().filter_map(|field| field.variable) {
            self.redirect_function_uses(variable, index, &domains);
        }
        domains.next();
        for kernel in kernels {
            self.redirect_kernel_uses(kernel, index, &domains);
            domains.next();
            self.keep_struct_allocated(kernel, index, &domains);
        }
    }

    fn build_kernel_struct(&mut self, kernel: usize) {
        if own_struct(self.plan, &self.plan.kernels[kernel]).is_none() {
            return;
        }
        let entry = &self.reach.kernels[kernel];
        let index = self.build_struct(&[b"llvm.amdgcn.kernel.", self.module.name(entry.kernel), b".lds"].concat());
        let domains = self.scopes.add_domains(self.module, 1, self.built[index].fields.len());
        if !entry.indirect.is_empty() {
            self.keep_struct_allocated(kernel, index, &domains);
        }
        self.redirect_kernel_uses(kernel, index, &domains);
    }

    fn address_kernel_structs_from_functions(&mut self) {
        let plan = self.plan;
        for (variable, entry) in plan.variables.iter().enumerate().filter(|entry| entry.1.lowering == Lowering::Kernel)
        {
            if let Some(index) = own_struct(plan, &plan.kernels[entry.reached_by[0]]) {
                self.redirect_function_uses(variable, index, &Domains::default());
            }
        }
    }

    fn redirect_function_uses(&mut self, variable: usize, index: usize, domains: &Domains) {
        let field = self.built[index].field(variable).expect("the plan put it in this struct");
        for slot in std::mem::take(&mut self.function_uses[variable]) {
            self.redirect(slot, field, domains);
        }
    }

    fn redirect_kernel_uses(&mut self, kernel: usize, index: usize, domains: &Domains) {
        for (variable, slot) in std::mem::take(&mut self.kernel_uses[kernel]) {
            match self.built[index].field(variable) {
                Some(field) => self.redirect(slot, field, domains),
                None => self.kernel_uses[kernel].push((variable, slot)),
            }
        }
    }

    fn redirect(&mut self, slot: Use, Field { address, align, scope }: Field, domains: &Domains) {
        self.module.set_use(slot, address);
        refine(self.module, &mut self.scopes, slot, &Pointee { align, domains: domains.clone(), scope });
    }

    /// A struct's address is also its first field's, so the explicit use gets that field's scopes.
    fn keep_struct_allocated(&mut self, kernel: usize, index: usize, domains: &Domains) {
        let call = add_explicit_use(self.module, self.reach.kernels[kernel].kernel, self.built[index].global);
        if let Some(first) =
            self.plan.structs[index].fields[0].variable.and_then(|first| self.built[index].field(first))
        {
            self.scopes.record(call, domains.clone(), first.scope);
        }
    }

    fn prune_used_lists(&mut self) {
        let mut is_moved = SideTable::<Global, bool>::default();
        for variable in self.plan.structs.iter().flat_map(|packed| &packed.fields).filter_map(|field| field.variable) {
            is_moved[self.reach.variables[variable]] = true;
        }
        if !self.plan.structs.is_empty() {
            UsedList::ALL.into_iter().for_each(|list| list.remove_if(self.module, |global| is_moved[global]));
        }
    }

    /// `kernels` are those with IDs, in order of ID.
    fn build_offset_table(&mut self, kernels: &[usize], purpose: Purpose) {
        let columns = &self.plan.table_columns;
        if columns.is_empty() {
            return;
        }
        let (kernels, mut rows) = (if purpose == Purpose::Sizes { &kernels[..1] } else { kernels }, Vec::new());
        for &kernel in kernels {
            let own = own_struct(self.plan, &self.plan.kernels[kernel]).map(|index| &self.built[index]);
            let addresses = columns.iter().map(|&variable| Some(own?.field(variable)?.address));
            rows.push(address_array(self.module, addresses));
        }
        let ty = self.module.types.array(self.module.type_of(rows[0]), rows.len() as u64);
        let contents = self.module.const_aggregate(ty, &rows);
        let table = add_table(self.module, "llvm.amdgcn.lds.offset.table", contents);
        for (column, &variable) in columns.iter().enumerate() {
            self.lookups.replace(self.module, &self.function_uses[variable], table, Some(column));
        }
    }

    fn build_dynamic_table(&mut self, kernels: &[usize]) {
        let starts: Vec<_> = kernels.iter().map(|&kernel| self.add_dynamic_start(kernel)).collect();
        if starts.iter().all(Option::is_none) {
            return;
        }
        let contents = address_array(self.module, starts.into_iter());
        let table = add_table(self.module, "llvm.amdgcn.dynlds.offset.table", contents);
        for (entry, uses) in self.plan.variables.iter().zip(&self.function_uses) {
            if entry.lowering == Lowering::Dynamic && !entry.reached_by.is_empty() {
                self.lookups.replace(self.module, uses, table, None);
            }
        }
    }

    /// The variable that stands for all dynamic LDS in one kernel, if its functions use any.
    fn add_dynamic_start(&mut self, kernel: usize) -> Option<Value> {
        let (function, frame) = (self.reach.kernels[kernel].kernel, &self.plan.kernels[kernel]);
        let (base, align) = frame.dynamic_base.zip(frame.dynamic_align)?;
        let name = [b"llvm.amdgcn.", self.module.name(function), b".dynlds"].concat();
        let ty = self.module.types.array(Type::I8, 0);
        let start = self.module.add_variable(name, ty, LOCAL, Linkage::External, None);
        self.module[start].align = Align::new(align);
        set_absolute_address(self.module, start, base as u32);
        add_explicit_use(self.module, function, start);
        Some(start.into())
    }
}

/// Makes a kernel name a variable that only its callees touch, so that later passes count its bytes.
fn add_explicit_use(module: &mut Module, kernel: Function, variable: Global) -> Inst {
    let callee = module.declare_intrinsic("llvm.donothing", &[]);
    let bundle = Bundle { tag: module.symbol("ExplicitUse"), input_count: 1 };
    let call = Call { bundles: module.bundles(&[bundle]), ..Call::plain(module[callee.global()].value_type) };
    let start = module.block_start(module.entry_block(kernel).expect("the plan lists only kernels with bodies"));
    Builder::new(module, start).inst(Op::Call(call), Type::VOID, &[variable.into(), callee.into()], "")
}

fn annotate_kernel(module: &mut Module, function: Function, kernel: &KernelPlan) {
    if let Some(id) = kernel.id {
        let (kind, id) = (module.attachment_kind("llvm.amdgcn.lds.kernel.id"), module.md_int(Type::I32, id.into()));
        let node = module.md_tuple(&[id]);
        module.set_global_attachment(function.global(), kind, Some(node));
    }
    // LLVM counts in 32 bits. An equal maximum keeps later passes from allocating over dynamic LDS.
    let size = kernel.lds_size as u32;
    if size != 0 {
        let range = if kernel.dynamic_base.is_some() { format!("{size},{size}") } else { size.to_string() };
        let attribute = module.string_attr("amdgpu-lds-size", range);
        module.add_attrs(function, AttrSlot::Function, &[attribute]);
    }
}
