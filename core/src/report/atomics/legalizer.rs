//! The memory legalizer's view of an atomic or a fence: what it orders, and so where it waits, writes back and
//! invalidates. `caches` has each processor's instructions for those.

use super::caches::{Pending, Sequence};
use super::{Hardware, Memory, space_name};
use crate::ir::{AttachmentKind, Inst, Md, Module, Ordering, RmwOp};
use crate::passes::atomic_expand::{Facts, Operation};
use crate::target::{Scope, ScopeLevel, Subtarget, address_space};

const EVERY_SPACE: &[Memory] = &[Memory::Global, Memory::Lds, Memory::Scratch, Memory::Gds];

/// Why there is no view of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    UnknownScope,
    UnknownSpace,
    /// An earlier pass turns it into fences and a buffer intrinsic.
    BufferPointer,
}

/// What an instruction orders.
#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    pub scope: ScopeLevel,
    pub spaces: &'a [Memory],
    pub across_spaces: bool,
}

impl Order<'_> {
    pub fn has(&self, space: Memory) -> bool {
        self.spaces.contains(&space)
    }

    /// `touched` is the memory that the instruction itself may reach.
    fn new<'a>(scope: Scope, spaces: &'a [Memory], touched: &[Memory], target: &Subtarget) -> Order<'a> {
        let widest = match touched {
            [Memory::Lds] => ScopeLevel::Workgroup,
            [Memory::Gds] => ScopeLevel::Agent,
            _ => ScopeLevel::System,
        };
        let level = match scope.level.min(widest) {
            ScopeLevel::Cluster if !target.has("clusters") => ScopeLevel::Agent,
            level => level,
        };
        Order { scope: level, spaces, across_spaces: !scope.one_address_space }
    }

    fn view(self, subject: String, sequence: Sequence) -> Hardware {
        let (scope, ordered_spaces, orders_across_spaces) = (self.scope, self.spaces.to_vec(), self.across_spaces);
        Hardware { subject, scope, ordered_spaces, orders_across_spaces, sequence: sequence.steps }
    }
}

fn acquires(ordering: Ordering) -> bool {
    matches!(ordering, Ordering::Acquire | Ordering::AcqRel | Ordering::SeqCst)
}

fn releases(ordering: Ordering) -> bool {
    ordering >= Ordering::Release
}

pub fn of_access(facts: &Facts, target: &Subtarget) -> Result<Hardware, Obstacle> {
    let touched: &[Memory] = match facts.address_space {
        address_space::FLAT => &[Memory::Global, Memory::Lds, Memory::Scratch],
        address_space::GLOBAL => &[Memory::Global],
        address_space::LOCAL => &[Memory::Lds],
        address_space::REGION => &[Memory::Gds],
        address_space::BUFFER_FAT_POINTER..=address_space::LAST => return Err(Obstacle::BufferPointer),
        _ => return Err(facts.scope.map_or(Obstacle::UnknownScope, |_| Obstacle::UnknownSpace)),
    };
    // The legalizer starts from `singlethread`, and keeps that if it includes the instruction's scope.
    let (own, least) = (
        facts.scope.ok_or(Obstacle::UnknownScope)?,
        Scope { level: ScopeLevel::SingleThread, one_address_space: false },
    );
    let scope = if least.includes(own) { least } else { own };
    let order = Order::new(scope, if scope.one_address_space { touched } else { EVERY_SPACE }, touched, target);
    let itself = Order { spaces: touched, ..order };

    let (ordering, failure) = match facts.operation {
        Operation::CmpXchg(failure) => (facts.ordering, failure),
        _ => (facts.ordering, Ordering::NotAtomic),
    };
    let is_load = facts.operation == Operation::Load;
    let mut sequence = Sequence::new(target);
    if is_load && ordering == Ordering::SeqCst {
        sequence.wait(order, Pending::Everything, true);
    } else if releases(ordering) || failure == Ordering::SeqCst {
        sequence.release(order);
    }
    sequence.access(facts.operation, itself, ordering != Ordering::Unordered);
    if facts.operation != Operation::Store && (acquires(ordering) || acquires(failure)) {
        let pending = if is_load || returns_value(facts, target) { Pending::AtomicLoad } else { Pending::AtomicStore };
        sequence.wait(itself, pending, releases(ordering));
        sequence.invalidate(order);
    }
    let subject = format!("{} {}", space_name(facts.address_space), facts.operation.name());
    Ok(order.view(subject, sequence))
}

/// An atomic that returns a value counts as a load until it is done, and one that does not as a store.
fn returns_value(facts: &Facts, target: &Subtarget) -> bool {
    let subtracts = matches!(facts.operation, Operation::Rmw(RmwOp::USubCond | RmwOp::USubSat));
    facts.result_is_used || (subtracts && !target.has("atomic-csub-no-rtn-insts"))
}

pub fn of_fence(
    module: &Module,
    fence: Inst,
    ordering: Ordering,
    scope: Option<Scope>,
    target: &Subtarget,
) -> Result<Hardware, Obstacle> {
    let named = synchronized_spaces(module, fence);
    let spaces = if named.is_empty() { EVERY_SPACE } else { &named };
    let order = Order::new(scope.ok_or(Obstacle::UnknownScope)?, spaces, EVERY_SPACE, target);
    let mut sequence = Sequence::new(target);
    if releases(ordering) {
        sequence.release(order);
    } else {
        sequence.wait(order, Pending::Atomics, false);
    }
    if acquires(ordering) {
        sequence.invalidate(order);
    }
    Ok(order.view("fence".into(), sequence))
}

/// The spaces that a fence's `!mmra` limits it to. The node is one tag, or a list of tags.
fn synchronized_spaces(module: &Module, fence: Inst) -> Vec<Memory> {
    let Some(node) = module.attachment(fence, AttachmentKind::MMRA) else { return Vec::new() };
    let word = |tag: Md, index| module.md_operand(tag, index).and_then(|text| module.md_as_string(text));
    let is_named = |name: &str| {
        let mut tags = module.md_operands(node).iter().flatten().copied().chain([node]);
        tags.any(|tag| word(tag, 0) == Some(b"amdgpu-synchronize-as") && word(tag, 1) == Some(name.as_bytes()))
    };
    [("global", Memory::Global), ("local", Memory::Lds)]
        .into_iter()
        .filter(|(name, _)| is_named(name))
        .map(|(_, space)| space)
        .collect()
}
