//! How many registers and how much LDS a function can spare for its allocas.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Obstacle, Promotion};
use crate::Diagnostic;
use crate::analysis::lds;
use crate::ir::{AttrKind, Function, Global, Linkage, Module, TypeKind, Value};
use crate::target::{Arch, address_space, integer_pair};

const MAX_REGISTERS: &str = "amdgpu-promote-alloca-to-vector-max-regs";
const REGISTER_RATIO: &str = "amdgpu-promote-alloca-to-vector-vgpr-ratio";

/// A function that may be called can count on no more registers than this.
const CALLED_FUNCTION_REGISTERS: u32 = 32;

/// What the options and the function's attributes allow.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The most 32-bit registers that one vector may fill.
    pub max_registers: u32,
    /// All the vectors together get one register in this many.
    register_ratio: u32,
}

impl Limits {
    pub fn of(module: &Module, promotion: &Promotion) -> Result<Self, Diagnostic> {
        let Promotion { function, options, .. } = *promotion;
        let place = module.place_of(function);
        let attribute = |key: &str| match integer_pair(module, function, key) {
            None if module.find_string_attr(module.function_attrs(function), key).is_none() => Ok(None),
            Some((value, None)) => Ok(Some(value)),
            _ => Err(Diagnostic::llvm_refusal(format!("cannot parse integer attribute {key}"))
                .at(place)
                .remedy("give it one whole number")),
        };
        let default_registers = if promotion.subtarget.arch == Arch::R600 { 16 } else { 32 };
        let max_registers = options.max_registers.or(attribute(MAX_REGISTERS)?).unwrap_or(default_registers);
        match options.register_ratio.or(attribute(REGISTER_RATIO)?).unwrap_or(4) {
            0 => Err(Diagnostic::error(format!("{REGISTER_RATIO} is 0"))
                .at(place)
                .because("the registers are divided by it, and LLVM 22 crashes")
                .remedy("use 1 to let vectors take every register")),
            register_ratio => Ok(Self { max_registers, register_ratio }),
        }
    }

    /// The bits that the vectors of a function share. More LDS means fewer waves, and so more registers for each.
    pub fn register_bits(self, module: &Module, promotion: &Promotion, lds_used: u64) -> u64 {
        let Promotion { function, subtarget, .. } = *promotion;
        let mut registers = subtarget.max_vgprs(module, function, lds_used);
        if is_called(module, promotion) {
            registers = registers.min(CALLED_FUNCTION_REGISTERS);
        }
        let bits = match promotion.options.vector_limit {
            0 => registers * 32,
            bytes => bytes.wrapping_mul(8),
        };
        (bits / self.register_ratio).into()
    }
}

/// Whether it gets no more than [`CALLED_FUNCTION_REGISTERS`].
fn is_called(module: &Module, &Promotion { function, subtarget, .. }: &Promotion) -> bool {
    let has_own_registers =
        module[function].convention.is_entry_point() || module.function_has(function, AttrKind::AlwaysInline);
    subtarget.arch == Arch::Amdgcn && !has_own_registers
}

#[derive(Clone, Copy)]
pub(super) struct LdsRoom {
    /// An estimate, as the back end has not laid the frame out yet.
    pub used: u64,
    /// The most that leaves the occupancy as it is.
    pub budget: u64,
}

impl LdsRoom {
    pub fn of(module: &Module, promotion: &Promotion) -> Result<Self, Obstacle> {
        let Promotion { function, subtarget, .. } = *promotion;
        if !promotion.may_use_lds {
            return Err(Obstacle::VectorOnlyPass);
        }
        if module.signature(function).params.iter().any(|&ty| module[ty] == TypeKind::Ptr(address_space::LOCAL)) {
            return Err(Obstacle::LdsArgument);
        }
        if subtarget.lds_limit == 0 {
            return Err(Obstacle::NoLds);
        }
        // More LDS could only add to its registers, and counting it may mean reading every row of the offset table.
        if is_called(module, promotion) && subtarget.max_vgprs(module, function, 0) >= CALLED_FUNCTION_REGISTERS {
            return Err(Obstacle::NotAKernel);
        }
        let mut variables = named_lds(module, function);
        if variables.iter().any(|&v| module[v].linkage == Linkage::External && lds::size(module, v) == 0) {
            return Err(Obstacle::DynamicLds);
        }
        // The order that pads the most.
        crate::sort::by_key(&mut variables, |&variable| lds::align(module, variable));
        let end = |used, &v: &Global| lds::align(module, v).round_up(used).saturating_add(lds::size(module, v));
        let used = in_32_bits(variables.iter().fold(0, end));
        let (_, waves) = subtarget.wanted_waves(module, function, used);
        Ok(Self { used, budget: subtarget.lds_for_waves(waves, subtarget.work_group_sizes(module, function).1) })
    }
}

/// LLVM keeps its LDS sizes in 32 bits.
pub(super) fn in_32_bits(size: u64) -> u64 {
    size & u64::from(u32::MAX)
}

/// The LDS variables that a function names, itself or through constants and initializers, in the module's order.
fn named_lds(module: &Module, function: Function) -> Vec<Global> {
    let may_hold_lds = |&part: &Value| {
        let is_lds = || part.as_global().is_some_and(|global| lds::is_lds(module, global));
        part.is_constant() && (!module.operands(part).is_empty() || is_lds())
    };
    let mut named = FxHashSet::default();
    for inst in module.function_insts(function) {
        module.operands(inst).iter().copied().filter(may_hold_lds).for_each(|value| _ = named.insert(value));
    }
    let mut holders: FxHashMap<_, SmallVec<[_; 2]>> = named.iter().map(|&value| (value, SmallVec::new())).collect();
    let mut pending: Vec<_> = named.iter().copied().collect();
    while let Some(holder) = pending.pop() {
        for part in module.operands(holder).iter().copied().filter(may_hold_lds) {
            pending.extend((!holders.contains_key(&part)).then_some(part));
            holders.entry(part).or_default().push(holder);
        }
    }
    let variables = holders.keys().filter_map(|&value| module.as_variable(value));
    let mut variables: Vec<_> = variables.filter(|&variable| lds::is_lds(module, variable)).collect();
    crate::sort::by(&mut variables, Ord::cmp);

    // LLVM looks into each constant once, so one that holds several variables counts for the first alone.
    let mut spent = FxHashSet::default();
    variables.retain(|&variable| {
        let (mut reaching, mut is_named) = (SmallVec::<[_; 4]>::from_elem(Value::from(variable), 1), false);
        while let Some(value) = reaching.pop() {
            if named.contains(&value) {
                is_named = true;
            } else {
                reaching.extend(holders[&value].iter().copied().filter(|&holder| spent.insert(holder)));
            }
        }
        is_named
    });
    variables
}
