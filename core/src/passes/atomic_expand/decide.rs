//! The choice of what to do with an atomic. The pass and every "what if" go through [`decide`].

use super::{Action, Decision, Facts, Fate, Operation, Rule, Shape};
use crate::ir::{Ordering, RmwOp};
use crate::target::Subtarget;
use crate::target::address_space::{self, BUFFER_FAT_POINTER, FLAT, GLOBAL, LOCAL, PRIVATE, REGION};

pub(super) const WORD_BYTES: u64 = 4;
const MAX_BYTES: u64 = 8;

const FINE_GRAINED_AT_AGENT_SCOPE: &str = "agent-scope-fine-grained-remote-memory-atomics";
const EMULATED_SYSTEM_SCOPE: &str = "emulated-system-scope-atomics";

/// The rule that allows one instruction, or the rule that forbids it.
type Verdict = Result<Rule, Rule>;

pub fn decide(facts: &Facts, target: &Subtarget) -> Decision {
    let (action, rule) = match facts.operation {
        _ if facts.bytes > MAX_BYTES => (Action::Refuse, Rule::TooWide),
        _ if facts.align < facts.bytes => (Action::Refuse, Rule::Misaligned),
        Operation::CmpXchg(_) if facts.shape == Shape::Pointer => (Action::CastToInteger, Rule::PointerOperands),
        _ if facts.changes_nothing && !facts.widened && facts.ordering < Ordering::Release => {
            (Action::MakeLoad, Rule::ChangesNothing)
        }
        _ if facts.address_space == PRIVATE => match target.has("globally-addressable-scratch") {
            true => (Action::CastToFlat, Rule::SharedScratch),
            false => (Action::MakePlain, Rule::Private),
        },
        Operation::Load | Operation::Store => (Action::Keep, Rule::LoadOrStore),
        _ if facts.address_space == FLAT && facts.bytes == 8 && !facts.never_private => {
            (test_of_address(facts, target), Rule::MayBePrivate)
        }
        Operation::CmpXchg(_) if facts.bytes < WORD_BYTES => (Action::WordLoop, Rule::BelowWord),
        Operation::CmpXchg(_) => (Action::Keep, Rule::WorksOverPcie),
        Operation::Rmw(op) => match read_modify_write(op, facts, target) {
            Err(rule @ Rule::AddWorksOverPcie) => (Action::MakeAdd, rule),
            Err(rule @ Rule::NoFlatInstruction) => (Action::TestEachSpace, rule),
            _ if facts.bytes < WORD_BYTES => match op {
                RmwOp::And | RmwOp::Or | RmwOp::Xor => (Action::Widen, Rule::BelowWord),
                _ => (Action::WordLoop, Rule::BelowWord),
            },
            Ok(rule) => (Action::Keep, rule),
            Err(rule) => (Action::Loop, rule),
        },
    };
    Decision { action, rule }
}

/// A float add that global memory can do natively gets a branch for each address space.
fn test_of_address(facts: &Facts, target: &Subtarget) -> Action {
    if equals_add(facts) {
        return Action::MakeAdd;
    }
    let adds_doubles = facts.operation == Operation::Rmw(RmwOp::FAdd) && facts.shape == Shape::Double;
    if adds_doubles && target.has("flat-buffer-global-fadd-f64-inst") {
        Action::TestEachSpace
    } else {
        Action::TestPrivate
    }
}

fn read_modify_write(op: RmwOp, facts: &Facts, target: &Subtarget) -> Verdict {
    match op {
        RmwOp::Xchg | RmwOp::Add => Ok(Rule::WorksOverPcie),
        RmwOp::Nand | RmwOp::FSub | RmwOp::FMaximum | RmwOp::FMinimum => Err(Rule::NoSuchOperation),
        RmwOp::USubCond if facts.bytes != 4 || !target.has("gfx12-insts") => Err(Rule::NoInstruction),
        RmwOp::USubSat if facts.bytes != 4 || !target.has("gfx10-3-insts") => Err(Rule::NoInstruction),
        RmwOp::FAdd | RmwOp::FMin | RmwOp::FMax => float_operation(op, facts, target),
        _ => {
            integer_memory(facts, target).map_err(|rule| if equals_add(facts) { Rule::AddWorksOverPcie } else { rule })
        }
    }
}

fn equals_add(facts: &Facts) -> bool {
    facts.changes_nothing && matches!(facts.operation, Operation::Rmw(RmwOp::Sub | RmwOp::Or | RmwOp::Xor))
}

/// Whether integer instructions that PCIe does not carry work wherever the address may point.
fn integer_memory(facts: &Facts, target: &Subtarget) -> Verdict {
    let agent_scope_works = target.has(FINE_GRAINED_AT_AGENT_SCOPE);
    match facts.address_space {
        LOCAL | REGION => Ok(Rule::OnChip),
        space if !address_space::is_flat_or_global(space) && space != BUFFER_FAT_POINTER => Ok(Rule::OtherSpace),
        _ if target.has(EMULATED_SYSTEM_SCOPE) => Ok(Rule::EmulatedSystemScope),
        _ if agent_scope_works && !facts.is_system_scope() => Ok(Rule::BelowSystemScope),
        _ if facts.no_remote_memory => Ok(Rule::NoRemoteMemory),
        _ if facts.no_fine_grained_memory => Ok(Rule::NoFineGrainedMemory),
        _ => Err(if agent_scope_works { Rule::SystemScope } else { Rule::MayBeRemote }),
    }
}

/// The same for float instructions, which on older processors fail even in the device's own fine-grained memory.
fn float_memory(facts: &Facts, target: &Subtarget) -> Verdict {
    match (facts.is_system_scope(), target.has(FINE_GRAINED_AT_AGENT_SCOPE)) {
        (true, _) if target.has(EMULATED_SYSTEM_SCOPE) => Ok(Rule::EmulatedSystemScope),
        (true, true) if facts.no_remote_memory => Ok(Rule::NoRemoteMemory),
        (false, true) => Ok(Rule::BelowSystemScope),
        _ if facts.no_fine_grained_memory => Ok(Rule::NoFineGrainedMemory),
        (_, true) => Err(Rule::SystemScope),
        (_, false) => Err(Rule::MayBeFineGrained),
    }
}

/// A missing instruction is named first, as no promise about the memory can make up for it.
fn float_operation(op: RmwOp, facts: &Facts, target: &Subtarget) -> Verdict {
    let instruction = if op == RmwOp::FAdd { float_add(facts, target) } else { float_min_max(facts, target) };
    if instruction.is_err_and(|rule| rule != Rule::NoFlatInstruction) || facts.address_space == LOCAL {
        return instruction.map(|()| Rule::OnChip);
    }
    let memory = float_memory(facts, target)?;
    let flushes =
        op == RmwOp::FAdd && facts.shape == Shape::Float && !target.has("memory-atomic-fadd-f32-denormal-support");
    if flushes && !facts.may_flush_denormals { Err(Rule::FlushesDenormals) } else { instruction.map(|()| memory) }
}

fn needs(target: &Subtarget, feature: &str) -> Result<(), Rule> {
    target.has(feature).then_some(()).ok_or(Rule::NoInstruction)
}

fn float_add(facts: &Facts, target: &Subtarget) -> Result<(), Rule> {
    let needs = |feature| needs(target, feature);
    let without_result =
        |feature| needs(feature).and(if facts.result_is_used { Err(Rule::ResultIsUsed) } else { Ok(()) });
    let global_float = || match facts.result_is_used && target.has("atomic-fadd-rtn-insts") {
        true => Ok(()),
        false => without_result("atomic-fadd-no-rtn-insts"),
    };
    let is_global = address_space::is_global_memory(facts.address_space);
    match (facts.address_space, facts.shape) {
        (LOCAL, Shape::Float) => needs("gfx8-insts"),
        (LOCAL, Shape::Double) => needs("gfx90a-insts").or(needs("gfx1250-insts")),
        (LOCAL, Shape::TwoHalves | Shape::TwoBFloats) => needs("atomic-ds-pk-add-16-insts"),
        (_, Shape::Double) => needs("flat-buffer-global-fadd-f64-inst"),
        (FLAT, Shape::Float) => needs("flat-atomic-fadd-f32-inst")
            .or_else(|_| needs("gfx8-insts").and(global_float()).and(Err(Rule::NoFlatInstruction))),
        (FLAT, Shape::TwoHalves | Shape::TwoBFloats) => needs("atomic-flat-pk-add-16-insts"),
        (_, Shape::Float) => global_float(),
        (space, Shape::TwoHalves) => match is_global || space == BUFFER_FAT_POINTER {
            true if target.has("atomic-buffer-global-pk-add-f16-insts") => Ok(()),
            _ => without_result("atomic-buffer-global-pk-add-f16-no-rtn-insts"),
        },
        (BUFFER_FAT_POINTER, Shape::TwoBFloats) => needs("atomic-buffer-pk-add-bf16-inst"),
        (_, Shape::TwoBFloats) if is_global => needs("atomic-global-pk-add-bf16-inst"),
        _ => Err(Rule::NoInstruction),
    }
}

fn float_min_max(facts: &Facts, target: &Subtarget) -> Result<(), Rule> {
    let is_global = address_space::is_global_memory(facts.address_space) || facts.address_space == BUFFER_FAT_POINTER;
    match (facts.address_space, facts.shape) {
        (LOCAL, Shape::Float | Shape::Double) => Ok(()),
        (FLAT, Shape::Float) => needs(target, "atomic-fmin-fmax-flat-f32"),
        (FLAT, Shape::Double) => needs(target, "atomic-fmin-fmax-flat-f64"),
        (_, Shape::Float) if is_global => needs(target, "atomic-fmin-fmax-global-f32"),
        (_, Shape::Double) if is_global => needs(target, "atomic-fmin-fmax-global-f64"),
        _ => Err(Rule::NoInstruction),
    }
}

/// The ordering of a loop's compare-and-swap when it fails, and so writes nothing.
pub(super) fn failure_ordering(success: Ordering) -> Ordering {
    match success {
        Ordering::Release => Ordering::Monotonic,
        Ordering::AcqRel => Ordering::Acquire,
        other => other,
    }
}

/// All that happens to one atomic.
#[derive(Clone, Debug)]
pub struct Course {
    /// The decision on the atomic, then on each one that takes its place.
    pub decisions: Vec<Decision>,
    pub fate: Fate,
    /// The atomics that are left for the back end: one for LDS if there is such a branch, then the main one.
    pub remains: Vec<Facts>,
}

impl Course {
    /// Asks [`decide`] again after each action that leaves another atomic behind, as the pass does.
    pub fn of(mut facts: Facts, target: &Subtarget) -> Self {
        let mut course = Self { decisions: Vec::new(), fate: Fate::Native, remains: Vec::new() };
        loop {
            let decision = decide(&facts, target);
            course.decisions.push(decision);
            let word = Facts {
                shape: Shape::Integer,
                bytes: facts.bytes.max(WORD_BYTES),
                align: facts.align.max(WORD_BYTES),
                ..facts
            };
            let (next, fate, goes_on) = match decision.action {
                Action::Keep => (facts, Fate::Native, false),
                Action::Refuse => return Self { fate: Fate::Refused, ..course },
                Action::MakePlain => return Self { fate: Fate::Plain, ..course },
                Action::Loop | Action::WordLoop => {
                    let failure = match facts.operation {
                        Operation::CmpXchg(own) => own,
                        _ => failure_ordering(facts.ordering),
                    };
                    (Facts { operation: Operation::CmpXchg(failure), result_is_used: true, ..word }, Fate::Loop, false)
                }
                Action::Widen => {
                    let becomes_identity = facts.operand_is_undef && facts.operation != Operation::Rmw(RmwOp::And);
                    let changes_nothing = facts.changes_nothing || becomes_identity;
                    (Facts { changes_nothing, widened: true, ..word }, Fate::Native, true)
                }
                Action::MakeLoad => {
                    (Facts { operation: Operation::Load, changes_nothing: false, ..facts }, Fate::Native, true)
                }
                Action::MakeAdd if facts.address_space == FLAT => {
                    (Facts { operation: Operation::Rmw(RmwOp::Add), never_private: true, ..facts }, Fate::Branch, true)
                }
                Action::MakeAdd => {
                    (Facts { operation: Operation::Rmw(RmwOp::Add), ..facts }, Fate::Native, facts.bytes >= WORD_BYTES)
                }
                // The new instruction has none of the old one's metadata.
                Action::CastToInteger => (Facts { never_private: false, ..word }, Fate::Native, true),
                Action::CastToFlat => (Facts { address_space: FLAT, ..facts }, Fate::Native, false),
                Action::TestPrivate => (Facts { never_private: true, ..facts }, Fate::Branch, true),
                Action::TestEachSpace => {
                    course.remains.push(Facts { address_space: LOCAL, ..facts });
                    (Facts { address_space: GLOBAL, ..facts }, Fate::Branch, true)
                }
            };
            (facts, course.fate) = (next, course.fate.max(fate));
            if !goes_on {
                course.remains.push(facts);
                return course;
            }
        }
    }

    /// The decision that best explains the fate.
    pub fn main_decision(&self) -> Decision {
        let is_test = |decision: &&Decision| {
            matches!(decision.action, Action::TestPrivate | Action::TestEachSpace | Action::MakeAdd)
        };
        let test = self.decisions.iter().find(is_test).filter(|_| self.fate == Fate::Branch);
        *test.or(self.decisions.last()).expect("a course has a decision")
    }
}
