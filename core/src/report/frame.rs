//! A kernel's LDS frame, built as the back end builds it.
//!
//! The `amdgpu-lds-size` attribute sets aside the start of the frame, where the variables with fixed
//! addresses lie. Instruction selection appends the others as it meets them. Dynamic LDS comes last.

use rustc_hash::FxHashMap;

use super::allocas::Allocas;
use super::backend::Build;
use super::occupancy::Steps;
use super::usage::{Route, Routes, Usage, name};
use super::wording::{bytes, grouped, list};
use super::{Finding, FindingKind, Frame, Range, RangeKind, occupancy};
use crate::Diagnostic;
use crate::analysis::lds;
use crate::ir::{Align, AttachmentKind, Function, Global, GlobalKind, Inst, Linkage, Module, SideTable, TypeKind};
use crate::passes::lower_module_lds::{KernelPlan, LdsPlan};
use crate::target::{Arch, Os, Subtarget, address_space, integer_pair};

const TABLES: [&str; 2] = ["llvm.amdgcn.lds.offset.table", "llvm.amdgcn.dynlds.offset.table"];

pub struct Framed {
    pub frame: Frame,
    pub findings: Vec<Finding>,
}

/// One for each kernel. `None` if the LDS pass refused the module.
pub fn of_kernels(build: &Build, usage: &Usage) -> Vec<Option<Framed>> {
    let Ok(plan) = &build.plan else { return usage.kernels.iter().map(|_| None).collect() };
    let (lookups, mut steps) = (table_lookups(&build.module), Steps::default());
    let of_kernel = |(index, &kernel): (usize, &Function)| {
        let mut layout = Layout::new(build, plan, usage, kernel);
        let table_lookups = layout.routes.functions().map(|function| lookups[function]).sum();
        let findings = layout.findings.drain(..).map(|finding| finding.in_kernel(index)).collect();
        Some(Framed { frame: layout.into_frame(table_lookups, &mut steps), findings })
    };
    usage.kernels.iter().enumerate().map(of_kernel).collect()
}

/// The size of a frame in a build that explains nothing, and the padding that lies outside its structs.
pub fn measure(build: &Build, plan: &LdsPlan, usage: &Usage, kernel: Function) -> (u64, u64) {
    let layout = Layout::new(build, plan, usage, kernel);
    (layout.end, loose_padding(&layout.ranges))
}

pub fn loose_padding(ranges: &[Range]) -> u64 {
    super::limit::total(ranges.iter().filter(|range| range.kind == RangeKind::Padding && range.container.is_none()))
}

/// How many addresses each function looks up in a table.
pub fn table_lookups(module: &Module) -> SideTable<Function, usize> {
    let mut lookups = SideTable::default();
    for table in TABLES.iter().filter_map(|table| module.global_named(table)) {
        module.users(table).filter_map(|user| module.owner(user)).for_each(|function| lookups[function] += 1);
    }
    lookups
}

/// The address in a variable's `!absolute_symbol`, if that allows only one.
pub fn fixed_address(module: &Module, variable: Global) -> Option<u64> {
    let range = module.global_attachment(variable, AttachmentKind::ABSOLUTE_SYMBOL)?;
    let address = module.md_uint_operand(range, 0)?;
    (module.md_uint_operand(range, 1) == address.checked_add(1)).then_some(address)
}

/// Whether the back end takes it for dynamic LDS. An internal variable of size 0 is just an empty one.
pub fn is_sized_at_launch(module: &Module, variable: Global) -> bool {
    module[variable].linkage == Linkage::External && lds::is_dynamic(module, variable)
}

/// Outside HSA and PAL, an external variable is a symbol that the linker places.
pub fn is_placed_by_linker(module: &Module, variable: Global, subtarget: &Subtarget) -> bool {
    let has_linker = subtarget.arch == Arch::Amdgcn && !matches!(subtarget.os, Os::AmdHsa | Os::AmdPal);
    has_linker && module[variable].linkage == Linkage::External
}

struct Layout<'a> {
    /// As instruction selection sees it.
    module: &'a Module,
    usage: &'a Usage<'a>,
    allocas: &'a Allocas,
    /// If not, a struct is one range. Its fields would be as many as the module's variables, in every kernel.
    lists_fields: bool,
    kernel: Function,
    subtarget: Subtarget,
    routes: Routes<'a>,
    ranges: Vec<Range>,
    /// Their offset is known only at the end.
    dynamic: Vec<Range>,
    /// The end of the last range.
    end: u64,
    findings: Vec<Finding>,
}

fn range(offset: u64, size: u64, variable: Option<usize>, Route { kind, path, why }: Route) -> Range {
    Range { offset, size, kind, variable, alloca: None, container: None, path, why }
}

fn reason(kind: RangeKind, why: impl Into<String>) -> Route {
    Route { kind, path: None, why: why.into() }
}

impl<'a> Layout<'a> {
    fn new(build: &'a Build, plan: &LdsPlan, usage: &'a Usage, kernel: Function) -> Self {
        let module = &build.module;
        let mut layout = Self {
            module,
            usage,
            allocas: &build.allocas,
            lists_fields: build.explains,
            kernel,
            subtarget: build.machine.subtarget(module, kernel),
            routes: usage.routes_from(kernel),
            ranges: Vec::new(),
            dynamic: Vec::new(),
            end: 0,
            findings: Vec::new(),
        };
        layout.place_all(plan, usage.own_plan(plan, kernel), &build.selected[kernel]);
        layout
    }

    fn place_all(&mut self, plan: &LdsPlan, own: Option<&KernelPlan>, selected: &[(Global, Inst)]) {
        let stated = integer_pair(self.module, self.kernel, "amdgpu-lds-size").map_or(0, |(size, _)| u64::from(size));
        if let Some(own) = own {
            self.place_structs(plan, own);
        }
        // The attribute has only 32 bits, and our own figure never wraps.
        let reserved = stated.max(self.end);
        self.place_pinned(reserved, selected);

        let marker = self.module.global_named(format!("llvm.amdgcn.{}.dynlds", self.module.name_text(self.kernel)));
        match marker.map(|marker| lds::align(self.module, marker)) {
            Some(align) if align.round_up(self.end) == reserved => self.pad_for_dynamic(align),
            _ => self.reserve_to(reserved),
        }
        self.add_dynamic_reached_by_calls(marker);
        let bases = self.place_selected(selected);
        self.add_pointer_arguments();
        if let Some(marker) = marker.filter(|_| self.end <= u64::from(u32::MAX)) {
            self.check_dynamic_base(marker, bases.iter().any(|&base| Some(base) != fixed_address(self.module, marker)));
        }
        self.check_size_attribute(stated);
    }

    fn fill_to(&mut self, offset: u64, why: impl FnOnce() -> Route) {
        if offset > self.end {
            self.ranges.push(range(self.end, offset - self.end, None, why()));
            self.end = offset;
        }
    }

    fn reserve_to(&mut self, offset: u64) {
        self.fill_to(offset, || reason(RangeKind::Reserved, "the kernel's \"amdgpu-lds-size\" attribute covers it"));
    }

    fn pad_for_dynamic(&mut self, align: Align) {
        let why = || reason(RangeKind::Padding, format!("aligns dynamic LDS to {}", align.bytes()));
        self.fill_to(align.round_up(self.end), why);
    }

    /// Adds a variable's range, after the padding that leads up to it.
    fn push(&mut self, range: Range, spelled: impl FnOnce() -> String, align: u64) {
        let declared = range.variable.map(|index| lds::align(self.usage.module, self.usage.reach.variables[index]));
        self.fill_to(range.offset, || {
            let raised = match declared.map(Align::bytes) {
                Some(declared) if declared < align => format!(", which super-alignment raised from {declared}"),
                _ => String::new(),
            };
            reason(RangeKind::Padding, format!("aligns {} to {align}{raised}", spelled()))
        });
        self.end = self.end.max(range.offset.saturating_add(range.size));
        self.ranges.push(range);
    }

    fn place_structs(&mut self, plan: &LdsPlan, own: &KernelPlan) {
        for container in own.structs.iter().map(|&index| &plan.structs[index]) {
            let padding = |why: &str| reason(RangeKind::Padding, why);
            self.fill_to(container.address, || padding(&format!("aligns @{} to {}", container.name, container.align)));
            let end = container.address.saturating_add(container.size);
            if !self.lists_fields {
                self.fill_to(end, || reason(RangeKind::Direct, ""));
                continue;
            }
            let first = self.ranges.len();
            for (field, index) in container.fields.iter().filter_map(|field| Some((field, field.variable?))) {
                let route = self.routes.to(index).unwrap_or_else(|| {
                    let why = format!("this kernel never touches it, but needs another field of @{}", container.name);
                    reason(RangeKind::Passenger, why)
                });
                let offset = container.address.saturating_add(field.offset);
                let spelled = || format!("@{}", plan.variables[index].name);
                self.push(range(offset, field.size, Some(index), route), spelled, field.align);
            }
            self.fill_to(end, || padding(&format!("rounds the size of @{} up to its alignment", container.name)));
            self.ranges[first..].iter_mut().for_each(|range| range.container = Some(container.name.clone()));
        }
    }

    /// Places the variables that already had addresses in the input.
    fn place_pinned(&mut self, reserved: u64, selected: &[(Global, Inst)]) {
        let (input, variables) = (self.usage.module, &self.usage.reach.variables);
        let pinned = self.usage.reached(self.kernel).filter(|&index| !lds::is_dynamic(input, variables[index]));
        let mut pinned: Vec<_> = pinned.filter_map(|i| Some((fixed_address(input, variables[i])?, i))).collect();
        crate::sort::by(&mut pinned, Ord::cmp);
        pinned.dedup();
        let selected: FxHashMap<_, _> = selected.iter().copied().collect();
        for (address, index) in pinned {
            let variable = variables[index];
            let (size, align) = (lds::size(input, variable), input.variable_align(variable));
            let own_use = selected.get(&variable).copied();
            if let Some(inst) = own_use.filter(|_| align.round_up(address) != address) {
                let error = Diagnostic::error("Absolute address LDS variable inconsistent with variable alignment")
                    .at(self.module.place_of(inst))
                    .because(format!("{} has address {address} and alignment {}", name(input, variable), align.bytes()))
                    .remedy("remove its `!absolute_symbol`, and let amdgpu-lower-module-lds place it");
                self.findings.push(Finding::new(FindingKind::PinnedAddress, error).about(Some(index)));
            }
            if address.saturating_add(size) > reserved {
                self.report_outside_frame(index, address..address.saturating_add(size), reserved, own_use);
            } else if let Some(route) = self.routes.to(index) {
                if address > align.round_up(self.end) {
                    self.reserve_to(address);
                }
                let why = format!("{}, at the address in its !absolute_symbol", route.why);
                self.push(
                    range(address, size, Some(index), Route { why, ..route }),
                    || name(input, variable),
                    align.bytes(),
                );
            }
        }
    }

    fn report_outside_frame(&mut self, index: usize, span: std::ops::Range<u64>, reserved: u64, own_use: Option<Inst>) {
        let (input, variable) = (self.usage.module, self.usage.reach.variables[index]);
        let (spelled, kernel) = (name(input, variable), name(input, self.kernel));
        let (diagnostic, consequence) = match own_use {
            Some(_) => (Diagnostic::error("Absolute address LDS variable outside of static frame"), ""),
            None => (
                Diagnostic::warning(format!("{spelled} lies outside the LDS that {kernel} allocates")),
                ". LLVM 22 checks only a kernel's own uses, so it compiles this into an access out of bounds",
            ),
        };
        let diagnostic = diagnostic
            .at(input.place_of(variable))
            .because(format!(
                "`!absolute_symbol` pins {spelled} to bytes {} to {}, and the frame of {kernel} has {}{consequence}",
                grouped(span.start),
                grouped(span.end),
                bytes(reserved)
            ))
            .remedy(format!("give {kernel} \"amdgpu-lds-size\"=\"{}\", or remove the `!absolute_symbol`", span.end));
        self.findings.push(Finding::new(FindingKind::PinnedAddress, diagnostic).about(Some(index)));
    }

    /// Appends what the LDS pass left for the back end, and pads for dynamic LDS.
    ///
    /// Returns where dynamic LDS stood each time that its alignment rose, which is when `llc` checks it.
    fn place_selected(&mut self, selected: &[(Global, Inst)]) -> Vec<u64> {
        let module = self.module;
        let (mut dynamic_align, mut bases) = (Align::default(), Vec::new());
        for &(global, inst) in selected {
            let (index, align) = (self.usage.variable_index(global), module.variable_align(global));
            if is_placed_by_linker(module, global, &self.subtarget) {
                if fixed_address(module, global).is_none() {
                    let note = Diagnostic::note(format!("the frame does not count {}", name(module, global)))
                        .at(module.place_of(inst))
                        .because("outside HSA and PAL, the linker places LDS that has external linkage")
                        .remedy("add its size to the frame's yourself");
                    self.findings.push(Finding::new(FindingKind::LinkerPlaced, note).about(index));
                }
            } else if is_sized_at_launch(module, global) {
                bases.extend((align > dynamic_align).then(|| align.round_up(self.end)));
                dynamic_align = dynamic_align.max(align);
                self.add_dynamic(index, reason(RangeKind::Direct, "the kernel uses it"));
            } else if let Some((alloca, route)) = self.allocas.behind(global) {
                let range = range(align.round_up(self.end), lds::size(module, global), None, route);
                self.push(Range { alloca: Some(alloca), ..range }, || name(module, global), align.bytes());
            } else if fixed_address(module, global).is_none() {
                let why = match module[global].kind {
                    GlobalKind::Alias => format!("LLVM 22 gives the alias {} storage of its own", name(module, global)),
                    _ if index.is_none() => format!("the back end adds {}", name(module, global)),
                    _ => "the kernel uses it, and the back end places it in order of use".to_owned(),
                };
                let range =
                    range(align.round_up(self.end), lds::size(module, global), index, reason(RangeKind::Direct, why));
                self.push(range, || name(module, global), align.bytes());
            }
        }
        self.pad_for_dynamic(dynamic_align);
        bases
    }

    fn add_dynamic(&mut self, variable: Option<usize>, route: Route) {
        let why = format!("sized at launch; {}", route.why);
        self.dynamic.push(range(0, 0, variable, Route { kind: RangeKind::Dynamic, why, ..route }));
    }

    /// `marker` is the variable that the LDS pass adds for a kernel whose functions use dynamic LDS.
    fn add_dynamic_reached_by_calls(&mut self, marker: Option<Global>) {
        let Some(marker) = marker else { return };
        let usage = self.usage;
        for &index in usage.reached_through_calls(self.kernel) {
            if lds::is_dynamic(usage.module, usage.reach.variables[index]) {
                self.routes.to(index).into_iter().for_each(|route| self.add_dynamic(Some(index), route));
            }
        }
        if self.dynamic.is_empty() {
            self.add_dynamic(usage.variable_index(marker), reason(RangeKind::Called, "a function finds it in a table"));
        }
    }

    fn add_pointer_arguments(&mut self) {
        let Self { module, kernel, .. } = *self;
        let args = module.args(kernel).filter(|_| module[kernel].convention.is_kernel());
        for arg in args.filter(|&arg| module[module.type_of(arg)] == TypeKind::Ptr(address_space::LOCAL)) {
            let why = format!("the runtime points argument {} into it", name(module, arg));
            self.add_dynamic(None, reason(RangeKind::Direct, why));
        }
    }

    /// Functions find dynamic LDS at the marker's address, which was fixed before the back end added anything.
    fn check_dynamic_base(&mut self, marker: Global, llc_notices: bool) {
        let Some(expected) = fixed_address(self.module, marker).filter(|&at| llc_notices || at != self.end) else {
            return;
        };
        let kernel = name(self.module, self.kernel);
        let diagnostic = match llc_notices {
            true => Diagnostic::error("Inconsistent metadata on dynamic LDS variable"),
            false => Diagnostic::warning(format!("LLVM 22 gives dynamic LDS two addresses in {kernel}")),
        };
        let diagnostic = diagnostic
            .at(self.module.place_of(self.kernel))
            .because(format!("the frame of {kernel} ends at {}, and its functions expect {expected}", self.end))
            .remedy("make each LDS variable a `global` that holds `poison`, and lower LDS once, after the last change");
        self.findings.push(Finding::new(FindingKind::PinnedAddress, diagnostic));
    }

    fn check_size_attribute(&mut self, stated: u64) {
        let size = self.end;
        if stated == 0 || stated >= size || size > u64::from(u32::MAX) {
            return;
        }
        let kernel = name(self.module, self.kernel);
        let added = self.ranges.iter().filter(|range| range.offset >= stated);
        let added = list(added.map(|range| format!("{} ({})", bytes(range.size), range.why)));
        let note =
            Diagnostic::note(format!("{kernel} takes {}, though \"amdgpu-lds-size\" says {stated}", bytes(size)))
                .at(self.module.place_of(self.kernel))
                .because(format!("the back end adds to the attribute: {added}"))
                .remedy("read the size from the code object's group_segment_fixed_size, and not from the attribute");
        self.findings.push(Finding::new(FindingKind::SizeAttribute, note));
    }

    fn into_frame(self, table_lookups: usize, steps: &mut Steps) -> Frame {
        let Self { module, kernel, subtarget, mut ranges, mut dynamic, end: min, .. } = self;
        let limit = subtarget.lds_limit;
        let dynamic_base = (!dynamic.is_empty()).then_some(min);
        crate::sort::by_key(&mut dynamic, |range| (range.variable.is_none(), range.variable));
        dynamic.dedup_by(|next, kept| next.variable.is_some() && next.variable == kept.variable);
        ranges.extend(dynamic.into_iter().map(|range| Range { offset: min, ..range }));
        let is_waste = |range: &&Range| matches!(range.kind, RangeKind::Padding | RangeKind::Passenger);
        Frame {
            min,
            max: if dynamic_base.is_some() { limit.max(min) } else { min },
            dynamic_base,
            launch_room: limit.saturating_sub(min),
            excess: min.saturating_sub(limit),
            blocks: min.div_ceil(subtarget.lds_granule()),
            waste: super::limit::total(ranges.iter().filter(is_waste)),
            table_lookups,
            occupancy: (subtarget.arch == Arch::Amdgcn && min <= limit)
                .then(|| occupancy::describe(module, kernel, &subtarget, min, steps)),
            ranges,
        }
    }
}
