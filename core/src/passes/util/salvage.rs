//! Keeps a variable visible in a debugger when the instruction that computed it is deleted.
//!
//! Each debug record that names the instruction comes to name its operand, with a DWARF expression that does the
//! instruction's work. Where there is no such expression, the record names poison.

use rustc_hash::FxHashMap;

use super::dwarf_expression::{self as expression, code};
use super::record_operand::{ADDRESS, ADDRESS_EXPRESSION, EXPRESSION, LOCATION};
use crate::analysis::{GepStep, gep_steps};
use crate::ir::debug_info::NodeKind;
use crate::ir::debug_info::operation::{ARG, CONSTS, CONSTU, CONVERT, PLUS_UCONST};
use crate::ir::{BinOp, CastOp, DebugRecord, Function, Inst, Md, Module, Op, RecordKind, Type, Value, sign_extend};

/// Past these, LLVM gives the variable up.
const MAX_LOCATIONS: usize = 16;
const MAX_EXPRESSION: usize = 128;

/// A record: the instruction that it precedes, and its index there.
type Spot = (Inst, usize);

/// The debug records of one function. They must not move while this is in use, so erase instructions afterwards.
pub struct DebugUsers {
    function: Function,
    /// Built when it is first needed, as most functions have no records. It may list a record that has moved on.
    by_value: Option<FxHashMap<Inst, Vec<Spot>>>,
}

impl DebugUsers {
    pub fn new(function: Function) -> Self {
        Self { function, by_value: None }
    }

    /// Call it while the doomed instruction still has its operands.
    pub fn salvage(&mut self, module: &mut Module, doomed: Inst) {
        if !module.is_used_by_metadata(doomed) {
            return;
        }
        let by_value = self.by_value.get_or_insert_with(|| {
            let mut by_value = FxHashMap::default();
            for inst in module.function_insts(self.function) {
                (0..module.debug_records(inst).len()).for_each(|index| add_spot(module, (inst, index), &mut by_value));
            }
            by_value
        });
        let names_doomed = |module: &Module, md| module.md_wrapped(md) == Some(doomed.into());
        let is_address = |module: &Module, record: &DebugRecord| {
            record.kind == RecordKind::Assign && names_doomed(module, record.operands[ADDRESS])
        };
        // Newest first, and those that name it in a list last.
        let mut spots = by_value.remove(&doomed).unwrap_or_default();
        spots.reverse();
        crate::sort::by_key(&mut spots, |&(inst, index)| {
            let record = &module.debug_records(inst)[index];
            !(names_doomed(module, record.operands[LOCATION]) || is_address(module, record))
        });
        let mut any_saved = false;
        for &spot in &spots {
            let goes_on = edit(module, spot, |module, record| {
                if is_address(module, record) {
                    salvage_address(module, record, doomed);
                    any_saved = true;
                }
                let values = locations(module, record.operands[LOCATION]);
                // Of an assignment's list, LLVM looks at the first value alone.
                let seen = if record.kind == RecordKind::Assign { 1 } else { values.len() };
                if !values.iter().take(seen).any(|&value| value == doomed.into()) {
                    return true;
                }
                let saved = salvage_location(module, record, values, doomed).is_some();
                any_saved |= saved;
                saved
            });
            add_spot(module, spot, by_value);
            if !goes_on {
                break;
            }
        }
        // Otherwise the records that still name it get poison for that one value, when it is erased.
        for &spot in spots.iter().filter(|_| !any_saved) {
            edit(module, spot, |module, record| {
                let values = locations(module, record.operands[LOCATION]);
                if values.contains(&doomed.into()) || is_address(module, record) {
                    give_up(module, record, &values);
                }
            });
        }
    }
}

fn edit<T>(module: &mut Module, (inst, index): Spot, change: impl FnOnce(&mut Module, &mut DebugRecord) -> T) -> T {
    let mut record = module.debug_records(inst)[index].clone();
    let result = change(module, &mut record);
    module.debug_records_mut(inst)[index] = record;
    result
}

fn add_spot(module: &Module, spot @ (inst, index): Spot, by_value: &mut FxHashMap<Inst, Vec<Spot>>) {
    let record = &module.debug_records(inst)[index];
    let address = (record.kind == RecordKind::Assign).then(|| module.md_wrapped(record.operands[ADDRESS])).flatten();
    for named in locations(module, record.operands[LOCATION]).into_iter().chain(address).filter_map(Value::as_inst) {
        let spots = by_value.entry(named).or_default();
        if spots.last() != Some(&spot) {
            spots.push(spot);
        }
    }
}

/// One value, or those of a `DIArgList`.
fn locations(module: &Module, location: Md) -> Vec<Value> {
    let listed = module.md_operands(location).iter().flatten().copied();
    listed.chain([location]).filter_map(|md| module.md_wrapped(md)).collect()
}

fn new_expression(module: &mut Module, elements: &[u64]) -> Md {
    module.md_node(NodeKind::Expression, &[], elements)
}

fn salvage_address(module: &mut Module, record: &mut DebugRecord, doomed: Inst) {
    let address = match Recipe::of(module, doomed, 0).filter(|recipe| recipe.extra.is_empty()) {
        Some(recipe) => {
            let old = module.md_numbers(record.operands[ADDRESS_EXPRESSION]);
            let elements = expression::simplify(&expression::apply_to_location(old, &recipe.operations, 0, false));
            record.operands[ADDRESS_EXPRESSION] = new_expression(module, &elements);
            module.operand(doomed, 0)
        }
        None => module.poison(module.type_of(doomed)),
    };
    record.operands[ADDRESS] = module.md_value(address);
}

/// `None`, with the record unchanged, if DWARF cannot do the instruction's work.
fn salvage_location(module: &mut Module, record: &mut DebugRecord, mut values: Vec<Value>, doomed: Inst) -> Option<()> {
    let holds_value = !matches!(record.kind, RecordKind::Declare | RecordKind::DeclareValue);
    let (mut elements, mut extra) = (module.md_numbers(record.operands[EXPRESSION]).to_vec(), Vec::new());
    for (index, value) in (0..).zip(&mut values).filter(|(_, value)| **value == doomed.into()) {
        let recipe = Recipe::of(module, doomed, expression::location_count(&elements))?;
        elements = expression::apply_to_location(&elements, &recipe.operations, index, holds_value);
        extra.extend(recipe.extra);
        *value = module.operand(doomed, 0);
    }
    let elements = expression::simplify(&elements);
    let fits = extra.is_empty() || (holds_value && values.len() + extra.len() <= MAX_LOCATIONS);
    if fits && elements.len() <= MAX_EXPRESSION {
        set_locations(module, record, [values, extra].concat());
        record.operands[EXPRESSION] = new_expression(module, &elements);
    } else {
        give_up(module, record, &values);
    }
    Some(())
}

fn give_up(module: &mut Module, record: &mut DebugRecord, values: &[Value]) {
    let poisons = values.iter().map(|&value| module.poison(module.type_of(value))).collect();
    set_locations(module, record, poisons);
}

fn set_locations(module: &mut Module, record: &mut DebugRecord, values: Vec<Value>) {
    let wrapped: Vec<_> = values.into_iter().map(|value| Some(module.md_value(value))).collect();
    record.operands[LOCATION] = match wrapped[..] {
        [Some(only)] if module.node_kind(record.operands[LOCATION]).is_none() => only,
        _ => module.md_node(NodeKind::ArgList, &wrapped, &[]),
    };
}

/// How to compute an instruction from its first operand.
struct Recipe {
    operations: Vec<u64>,
    /// The other values that the operations read. They join the record's list.
    extra: Vec<Value>,
    /// How many values the expression reads by number. It is 0 for one that reads a single value unasked.
    location_count: u64,
}

impl Recipe {
    fn of(module: &Module, inst: Inst, location_count: u64) -> Option<Self> {
        let mut recipe = Self { operations: Vec::new(), extra: Vec::new(), location_count };
        match module[inst].op {
            Op::Cast(cast) => recipe.cast(module, cast, module.type_of(module.operand(inst, 0)), module.type_of(inst)),
            Op::Gep(_) => recipe.address(module, inst),
            Op::Binary(op) => match (op, narrow_constant(module, module.operand(inst, 1))?) {
                (BinOp::Add, Some(number)) => recipe.offset(number),
                (BinOp::Sub, Some(number)) => recipe.offset(number.wrapping_neg()),
                _ => recipe.binary(module, inst, CONSTU, code::of_binary(op)?),
            },
            Op::ICmp(predicate) => {
                let constant = if predicate.is_signed() { CONSTS } else { CONSTU };
                recipe.binary(module, inst, constant, code::of_comparison(predicate))
            }
            _ => None,
        }?;
        Some(recipe)
    }

    fn read(&mut self, value: Value) {
        if self.location_count == 0 {
            self.operations.extend([ARG, 0]);
            self.location_count = 1;
        }
        self.operations.extend([ARG, self.location_count]);
        self.location_count += 1;
        self.extra.push(value);
    }

    fn offset(&mut self, bytes: i64) -> Option<()> {
        match bytes {
            0 => {}
            1.. => self.operations.extend([PLUS_UCONST, bytes as u64]),
            _ => self.operations.extend([CONSTU, bytes.unsigned_abs(), code::MINUS]),
        }
        Some(())
    }

    fn binary(&mut self, module: &Module, inst: Inst, constant: u64, operator: u64) -> Option<()> {
        let right = module.operand(inst, 1);
        match narrow_constant(module, right)? {
            Some(number) => self.operations.extend([constant, number as u64]),
            None => self.read(right),
        }
        self.operations.push(operator);
        Some(())
    }

    fn cast(&mut self, module: &Module, cast: CastOp, from: Type, to: Type) -> Option<()> {
        /// `DW_ATE_signed` and `DW_ATE_unsigned`
        const SIGNED: u64 = 5;
        const UNSIGNED: u64 = 7;
        let bits = |ty| {
            let pointer_bits = module.types.address_space(ty).map(|space| module.data_layout().pointer_bits(space));
            pointer_bits.or(module.types.int_bits(module.types.scalar(ty))).map(u64::from)
        };
        let encoding = match cast {
            CastOp::BitCast => return Some(()),
            CastOp::PtrToInt | CastOp::PtrToAddr | CastOp::IntToPtr if bits(from) == bits(to) => return Some(()),
            _ if module.types.is_vector(to) => return None,
            CastOp::SExt => SIGNED,
            CastOp::ZExt | CastOp::Trunc | CastOp::PtrToInt | CastOp::IntToPtr => UNSIGNED,
            _ => return None,
        };
        self.operations.extend([CONVERT, bits(from)?, encoding, CONVERT, bits(to)?, encoding]);
        Some(())
    }

    fn address(&mut self, module: &Module, gep: Inst) -> Option<()> {
        let (mut bytes, mut scaled) = (0_i64, Vec::<(Value, u64)>::new());
        for GepStep { index, ty, field_offset, .. } in gep_steps(module, gep.into()) {
            if let Some(start) = field_offset {
                // LLVM gives up on a vector of field numbers.
                module.int_value(index)?;
                bytes = bytes.wrapping_add(start as i64);
                continue;
            }
            let layout = module.types.layout(ty);
            match (module.int_value(index), layout.alloc_size) {
                (Some(0), _) => {}
                _ if layout.scalable => return None,
                (Some(count), stride) => bytes = bytes.wrapping_add(count.wrapping_mul(stride as i64)),
                (None, 0) => {}
                (None, stride) => match scaled.iter_mut().find(|(known, _)| *known == index) {
                    Some((_, total)) => *total = total.wrapping_add(stride),
                    None => scaled.push((index, stride)),
                },
            }
        }
        for (index, stride) in scaled {
            self.read(index);
            self.operations.extend([CONSTU, stride, code::MUL, code::PLUS]);
        }
        self.offset(sign_extend(bytes, module.data_layout().index_bits(module.address_space_of(gep)?)))
    }
}

/// `Some(None)` for a value that is no integer constant, and `None` for a constant too wide for DWARF's stack.
fn narrow_constant(module: &Module, value: Value) -> Option<Option<i64>> {
    let is_wide = module.types.int_bits(module.type_of(value)).is_some_and(|bits| bits > 64);
    (!is_wide || module.big_int_value(value).is_none()).then(|| module.int_value(value))
}
