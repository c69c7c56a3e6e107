//! Puts the decisions into the plan's data and sentences.

use rustc_hash::FxHashMap;

use super::budget::LdsRoom;
use super::choose::{Choice, Decision};
use super::uses::{Refusal, allocated_type};
use super::{AllocaPlan, Hindrance, Home, LaunchBound, LdsCopies, Obstacle, Promotion};
use crate::ir::{Module, Op, Type};
use crate::target::required_group_size;
use crate::text::type_text;
use crate::wording::{bytes, grouped};

/// OpenCL's default bound, which most kernels are launched within.
const COMMON_BOUND: u32 = 256;

/// In the function's order.
pub(super) fn explain(module: &Module, promotion: &Promotion, decisions: &[Decision]) -> Vec<AllocaPlan> {
    if decisions.is_empty() {
        return Vec::new();
    }
    let is_numbered = |&value: &_| module.name_symbol(value).is_none() && module.type_of(value) != Type::VOID;
    let unnamed = decisions.iter().filter(|decision| is_numbered(&decision.alloca.into())).count();
    let numbered = module.locals(promotion.function).filter(is_numbered).zip(0_usize..);
    let numbers: FxHashMap<_, _> =
        numbered.filter(|&(value, _)| matches!(module.op_of(value), Some(Op::Alloca(_)))).take(unnamed).collect();
    let mut in_order: Vec<_> = decisions.iter().collect();
    crate::sort::by_key(&mut in_order, |decision| decision.position);
    let plan = |decision: &Decision| {
        let (alloca, ty) = (decision.alloca, allocated_type(module, decision.alloca));
        let count = module.uint_value(module.operand(alloca, 0)).filter(|_| !module.types.layout(ty).scalable);
        let size = count.map(|count| module.types.alloc_size(ty).saturating_mul(count));
        let hindrance = |refusal: Refusal| Hindrance {
            obstacle: refusal.obstacle,
            place: refusal.inst.and_then(|inst| module[inst].place),
        };
        let mut plan = AllocaPlan {
            function: module.name_text(promotion.function).into_owned(),
            name: numbers.get(&alloca.into()).map_or_else(|| module.name_text(alloca).into_owned(), usize::to_string),
            place: module[alloca].place,
            ty: type_text(module, ty),
            size,
            score: decision.score,
            home: match &decision.choice {
                Choice::Vector { form, room } => Home::Vector { ty: type_text(module, form.ty), room: room / 8 },
                Choice::Lds { room, .. } => Home::Lds(copies(module, promotion, size.unwrap_or_default(), *room)),
                Choice::Scratch => Home::Scratch,
            },
            not_vector: decision.not_vector.map(hindrance),
            not_lds: decision.not_lds.map(hindrance),
            reason: String::new(),
            faults: Vec::new(),
        };
        plan.reason = reason(&plan);
        plan
    };
    in_order.into_iter().map(plan).collect()
}

fn copies(module: &Module, promotion: &Promotion, each: u64, room: LdsRoom) -> LdsCopies {
    let (least, copies) = promotion.subtarget.work_group_sizes(module, promotion.function);
    let required = required_group_size(module, promotion.function)
        .and_then(|sizes| sizes.into_iter().try_fold(1_u32, |total, size| total.checked_mul(size.try_into().ok()?)));
    let usual = if copies > COMMON_BOUND { COMMON_BOUND } else { promotion.subtarget.wave_size };
    let bound = Some(required.unwrap_or(usual).max(least)).filter(|&bound| bound < copies);
    LdsCopies {
        variable: String::new(),
        copies,
        size: each.saturating_mul(copies.into()),
        used_before: room.used,
        budget: room.budget,
        launch_bound: bound
            .map(|bound| LaunchBound { work_group_size: bound, size: each.saturating_mul(bound.into()) }),
    }
}

fn reason(plan: &AllocaPlan) -> String {
    let [not_vector, not_lds] =
        [plan.not_vector, plan.not_lds].map(|hindrance| hindrance.map(|h| h.obstacle.to_string()).unwrap_or_default());
    match &plan.home {
        Home::Vector { ty, room } => {
            format!("It became a {ty} in registers, where the budget had {} left.", bytes(*room))
        }
        Home::Lds(copies) => {
            let advice = copies.advice().map(|advice| format!(" With {advice}.")).unwrap_or_default();
            format!(
                "It moved to LDS: {}, within a budget of {}. It is no vector because {not_vector}.{advice}",
                copies.arithmetic(),
                grouped(copies.budget)
            )
        }
        Home::Scratch if not_vector == not_lds => format!("It stays in scratch because {not_vector}."),
        Home::Scratch => {
            format!("It stays in scratch. It is no vector because {not_vector}, and not in LDS because {not_lds}.")
        }
    }
}

fn product(copies: u32, size: u64) -> String {
    format!("{} x {} work-items = {}", bytes(size / u64::from(copies)), grouped(copies.into()), bytes(size))
}

impl LdsCopies {
    /// `48 bytes x 1,024 work-items = 49,152 bytes`
    pub fn arithmetic(&self) -> String {
        product(self.copies, self.size)
    }

    /// What a smaller launch bound would do, as a phrase that follows "with".
    pub fn advice(&self) -> Option<String> {
        let LaunchBound { work_group_size: bound, size } = self.launch_bound?;
        Some(format!(
            "a launch bound of {bound} (\"amdgpu-flat-work-group-size\") it would take at most {}",
            bytes(size)
        ))
    }
}

/// A clause that follows "because".
impl std::fmt::Display for Obstacle {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(match *self {
            Self::FeatureOff => "the function's features hold -promote-alloca",
            Self::OptNone => "the function is optnone",
            Self::NotStatic => "it is not a fixed-size alloca in the entry block",
            Self::Counted => "it has an element count in place of an array type",
            Self::AddressStored => "its address is stored to memory",
            Self::MixedPointers => "its address meets a pointer that may come from another object",
            Self::WidePhi => "its address goes through a phi with more than two inputs",
            Self::Disabled => "a -disable-promote-alloca option forbids it",
            Self::Volatile => "an access is volatile",
            Self::Call => "its address is passed to a call",
            Self::Cast => "its address is cast",
            Self::OtherUse => "the pass cannot follow one use of its address",
            Self::PointerChosen => "its address goes through a select or a phi",
            Self::NotAnArray => "its type is not an array or vector of numbers or pointers",
            Self::TooFewElements => "it has fewer than two elements",
            Self::TooManyElements { count, most } => {
                return write!(out, "it has {} elements and a vector may have {}", grouped(count), grouped(most));
            }
            Self::PaddedElements => "its elements are padded",
            Self::Atomic => "an access is atomic",
            Self::AggregateAccess => "it is loaded or stored as an array or a struct",
            Self::AccessType => "an access does not match its elements",
            Self::UnevenOffset => "an offset or a length is not a whole number of elements",
            Self::SeveralIndices => "an address depends on more than one variable",
            Self::PartialMemset => "a memset does not cover exactly the whole of it",
            Self::VariableCopy => "a copy has a variable offset or length",
            Self::CopyWithOtherObject => "it is copied to or from another object",
            Self::RegisterBudget { size, room } => {
                return write!(out, "it needs {} and the register budget has {} left", bytes(size), grouped(room));
            }
            Self::VectorOnlyPass => "this pass only makes vectors",
            Self::NotAKernel => "the function is not a compute kernel",
            Self::NotInBounds => "a getelementptr of it is not inbounds",
            Self::UntrackedPointer => "LLVM 22 would build invalid IR",
            Self::NoLds => "the processor has no LDS",
            Self::LdsArgument => "the kernel has an LDS pointer argument, which may need all the rest",
            Self::DynamicLds => "the kernel uses dynamic LDS, which may need all the rest",
            Self::LdsBudget { copies, size, used, budget } => {
                let (product, budget) = (product(copies, size), grouped(budget));
                return write!(out, "{product} would not fit a budget of {budget}, with {} in use", grouped(used));
            }
        })
    }
}
