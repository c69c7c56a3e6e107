//! Each processor's waits, write-backs, invalidates and cache-policy bits.
//!
//! A work-group shares one first-level cache unless its waves may run on several compute units: with `tgsplit` on
//! gfx90a and gfx942, and without `cumode` from gfx10 on.

use super::legalizer::Order;
use super::{MachineStep, Memory, StepKind};
use crate::passes::atomic_expand::Operation;
use crate::target::ScopeLevel::{Agent, Cluster, System, Workgroup};
use crate::target::{Generation, Os, ScopeLevel, Subtarget};

/// Processors that treat their caches alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Family {
    Gfx6,
    Gfx90a,
    Gfx942,
    Gfx10,
    Gfx11,
    Gfx12,
    Gfx1250,
}

/// The earlier accesses that a wait is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pending {
    AtomicLoad,
    AtomicStore,
    Atomics,
    /// Image instructions too.
    Everything,
}

pub(super) struct Sequence<'a> {
    target: &'a Subtarget,
    family: Family,
    spans_units: bool,
    pub steps: Vec<MachineStep>,
}

impl<'a> Sequence<'a> {
    pub fn new(target: &'a Subtarget) -> Self {
        let family = match target.generation {
            Generation::Gfx12 if target.has("gfx1250-insts") => Family::Gfx1250,
            Generation::Gfx12 => Family::Gfx12,
            Generation::Gfx11 => Family::Gfx11,
            Generation::Gfx10 => Family::Gfx10,
            _ if target.has("gfx940-insts") => Family::Gfx942,
            _ if target.has("gfx90a-insts") => Family::Gfx90a,
            _ => Family::Gfx6,
        };
        let spans_units = if family >= Family::Gfx10 {
            !target.has("cumode")
        } else {
            family > Family::Gfx6 && target.has("tgsplit")
        };
        Self { target, family, spans_units, steps: Vec::new() }
    }

    fn add(&mut self, kind: StepKind, text: impl Into<String>) {
        self.steps.push(MachineStep { kind, text: text.into() });
    }

    /// Whether threads of this scope can be behind different first-level caches.
    fn passes_first_level(&self, scope: ScopeLevel) -> bool {
        scope > Workgroup || (scope == Workgroup && self.spans_units)
    }

    /// How gfx942 and gfx12 spell a scope on an instruction.
    fn scope_bits(&self, scope: ScopeLevel) -> &'static str {
        match (self.family == Family::Gfx942, scope) {
            (true, System) => "sc0 sc1",
            (true, Agent | Cluster) => "sc1",
            (true, Workgroup) => "sc0",
            (false, System) => "scope:SCOPE_SYS",
            (false, Agent) => "scope:SCOPE_DEV",
            (false, _) if self.passes_first_level(scope) => "scope:SCOPE_SE",
            _ => "",
        }
    }

    /// The access itself. One that is not `coherent` may stay in any cache.
    pub fn access(&mut self, operation: Operation, order: Order, coherent: bool) {
        let (is_load, is_store, is_cached) =
            (operation == Operation::Load, operation == Operation::Store, order.has(Memory::Global));
        if self.family == Family::Gfx1250 && is_cached && !is_load {
            self.add(StepKind::Wait, "s_wait_xcnt 0x0");
        }
        let bits = match self.family {
            _ if !is_cached || !coherent => "",
            Family::Gfx12 | Family::Gfx1250 => self.scope_bits(order.scope),
            Family::Gfx942 if is_load || is_store => self.scope_bits(order.scope),
            // On a read-modify-write, `sc0` and `glc` ask for the old value and say nothing of caches.
            Family::Gfx942 if order.scope == System => "sc1",
            Family::Gfx10 if is_load && order.scope > Workgroup => "glc dlc",
            _ if is_load && self.passes_first_level(order.scope) => "glc",
            _ => "",
        };
        self.add(StepKind::Access, bits);
    }

    pub fn wait(&mut self, order: Order, pending: Pending, releasing: bool) {
        // With `tgsplit` a work-group has no LDS, and is as far-flung as an agent.
        let is_split = self.family < Family::Gfx10 && self.spans_units;
        let scope = if is_split && order.scope == Workgroup { Agent } else { order.scope };
        let has_lds = order.has(Memory::Lds) && !is_split;
        // A release in CU mode still waits, so that another wave can pass its writes on to a wider scope.
        let workgroup_waits = self.family == Family::Gfx1250 || (self.family >= Family::Gfx10 && releasing);
        let for_memory =
            order.has(Memory::Global) && (self.passes_first_level(scope) || (scope == Workgroup && workgroup_waits));
        let for_gds = order.has(Memory::Gds) && scope >= Agent && self.family < Family::Gfx12;
        let for_shared = order.across_spaces && ((has_lds && scope >= Workgroup) || for_gds);
        // Before gfx10, loads and stores share one counter.
        let for_loads = for_memory && (pending != Pending::AtomicStore || self.family < Family::Gfx10);
        let for_stores = for_memory && pending != Pending::AtomicLoad && self.family >= Family::Gfx10;

        let waits = if self.family >= Family::Gfx12 {
            let for_images = for_loads && pending == Pending::Everything && self.target.has("image-insts");
            vec![
                (for_images, "s_wait_bvhcnt 0x0"),
                (for_images, "s_wait_samplecnt 0x0"),
                (for_loads, "s_wait_loadcnt 0x0"),
                (for_stores, "s_wait_storecnt 0x0"),
                (for_shared, "s_wait_dscnt 0x0"),
            ]
        } else {
            let for_lds_loads = releasing && scope == Workgroup && has_lds && self.target.has("vmem-to-lds-load-insts");
            vec![
                (for_loads && for_shared, "s_waitcnt vmcnt(0) lgkmcnt(0)"),
                (for_loads && !for_shared, "s_waitcnt vmcnt(0)"),
                (!for_loads && for_shared, "s_waitcnt lgkmcnt(0)"),
                (for_lds_loads, "s_waitcnt_lds_direct"),
                (for_stores, "s_waitcnt_vscnt null, 0x0"),
            ]
        };
        waits.into_iter().filter(|&(needed, _)| needed).for_each(|(_, text)| self.add(StepKind::Wait, text));
    }

    /// Makes all earlier writes visible to the scope.
    pub fn release(&mut self, order: Order) {
        let bits = self.scope_bits(order.scope);
        match (self.family, order.scope) {
            _ if !order.has(Memory::Global) => {}
            (Family::Gfx90a, System) => self.add(StepKind::WriteBack, "buffer_wbl2"),
            (Family::Gfx942, System | Agent) => self.add(StepKind::WriteBack, format!("buffer_wbl2 {bits}")),
            (Family::Gfx12, System) | (Family::Gfx1250, System | Agent) => {
                self.add(StepKind::WriteBack, format!("global_wb {bits}"))
            }
            _ => {}
        }
        self.wait(order, Pending::Everything, true);
    }

    /// Drops cached lines that the scope's other threads may have outdated, the outermost cache first.
    pub fn invalidate(&mut self, order: Order) {
        if !order.has(Memory::Global) || !self.passes_first_level(order.scope) {
            return;
        }
        let bits = self.scope_bits(order.scope);
        let has_volatile_form =
            self.target.generation > Generation::SouthernIslands && !matches!(self.target.os, Os::AmdPal | Os::Mesa3d);
        let (outer, inner) = match self.family {
            Family::Gfx6 | Family::Gfx90a => (
                (self.family == Family::Gfx90a && order.scope == System).then_some("buffer_invl2"),
                if has_volatile_form { "buffer_wbinvl1_vol" } else { "buffer_wbinvl1" }.to_owned(),
            ),
            Family::Gfx942 => (None, format!("buffer_inv {bits}")),
            Family::Gfx10 | Family::Gfx11 => {
                ((order.scope > Workgroup).then_some("buffer_gl1_inv"), "buffer_gl0_inv".to_owned())
            }
            Family::Gfx12 | Family::Gfx1250 => (None, format!("global_inv {bits}")),
        };
        outer.into_iter().for_each(|text| self.add(StepKind::Invalidate, text));
        self.add(StepKind::Invalidate, inner);
    }
}
