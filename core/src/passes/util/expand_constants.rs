//! Turns the constants built on some globals into instructions.
//!
//! A constant is shared by the whole module. As an instruction, each use belongs to one function,
//! so it can be rewritten apart from the others. The order of work here decides the order of the
//! new instructions and of their uses, and is LLVM's.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{
    Block, Builder, Const, ConstKind, Function, Global, Inst, Module, Op, Position, SideTable, Type, Value,
};

/// Gives the function of each instruction that used such a constant.
pub fn expand_constant_users(module: &mut Module, globals: &[Global]) -> Vec<Function> {
    let constants = constants_built_on(module, globals);
    let mut pending = WorkList::default();
    for &constant in &constants {
        module.users(constant).filter_map(Value::as_inst).for_each(|inst| pending.push(inst));
    }
    let changed = pending.stack.iter().filter_map(|&inst| module.owner(inst)).collect();
    let constants: FxHashSet<_> = constants.into_iter().collect();
    let mut expansions = FxHashMap::<(Const, Block), Vec<Inst>>::default();
    let mut ranks = Ranks::default();
    while let Some(user) = pending.pop() {
        for index in 0..module.operands(user).len() {
            let Some(constant) = module.operand(user, index).as_const().filter(|c| constants.contains(c)) else {
                continue;
            };
            let position = match module[user].op {
                Op::Phi => module.first_insertion_point(module.phi_blocks(user)[index]),
                _ => Position::Before(user),
            };
            let made = expansions.entry((constant, module.block_at(position))).or_default();
            if made.first().is_none_or(|&first| ranks.precedes(module, position, first)) {
                *made = expand(module, constant, position);
                ranks.add(module, made);
            }
            for &inst in made.iter() {
                (module[inst].debug_loc, module[inst].place) = (module[user].debug_loc, module[user].place);
                pending.push(inst);
            }
            module.set_operand(user, index, made[made.len() - 1]);
        }
    }
    globals.iter().for_each(|&global| module.remove_dead_constant_users(global));
    changed
}

fn constants_built_on(module: &Module, globals: &[Global]) -> Vec<Const> {
    let expandable_users = |value: Value| {
        let constants = module.users(value).filter_map(Value::as_const);
        constants.filter(|&user| matches!(module[user], ConstKind::Expr(_) | ConstKind::Aggregate | ConstKind::Splat))
    };
    let mut pending: Vec<_> = globals.iter().flat_map(|&global| expandable_users(global.into())).collect();
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some(constant) = pending.pop() {
        if seen.insert(constant) {
            found.push(constant);
            pending.extend(expandable_users(constant.into()));
        }
    }
    found
}

/// Expands the outermost level of a constant. The last instruction holds its value.
fn expand(module: &mut Module, constant: Const, position: Position) -> Vec<Inst> {
    let mut builder = Builder::new(module, position);
    if let Some(inst) = builder.expr_as_inst(constant) {
        return vec![builder.add(inst, "")];
    }
    let ty = builder.type_of(constant);
    let (shape, mut elements) = (builder.types.vector_shape(ty), builder.operands(constant).to_vec());
    if let Some((lanes, false)) = shape {
        // A splat has one operand for all its lanes.
        elements.resize(lanes as usize, elements[0]);
    }
    let (poison, mut made) = (builder.poison(ty), Vec::new());
    for (index, element) in (0..).zip(elements) {
        let partial = made.last().map_or(poison, |&inst: &Inst| inst.into());
        made.push(if shape.is_some() {
            let lane = builder.const_int(Type::I32, index);
            builder.inst(Op::InsertElement, ty, &[partial, element, lane], "")
        } else {
            let path = builder.numbers(&[index as u64]);
            builder.inst(Op::InsertValue(path), ty, &[partial, element], "")
        });
    }
    if let Some((_, true)) = shape {
        let mask_type = builder.types.shaped_like(ty, Type::I32);
        let first_lane = builder.const_null(mask_type);
        made.push(builder.inst(Op::ShuffleVector, ty, &[made[0].into(), poison, first_lane], ""));
    }
    made
}

/// A stack that holds each instruction at most once.
#[derive(Default)]
struct WorkList {
    stack: Vec<Inst>,
    waiting: FxHashSet<Inst>,
}

impl WorkList {
    fn push(&mut self, inst: Inst) {
        if self.waiting.insert(inst) {
            self.stack.push(inst);
        }
    }

    fn pop(&mut self) -> Option<Inst> {
        self.stack.pop().inspect(|inst| _ = self.waiting.remove(inst))
    }
}

/// Numbers that ascend through a block, with gaps, so that inserting seldom means counting again.
#[derive(Default)]
struct Ranks {
    ranks: FxHashMap<Inst, i128>,
    is_counted: SideTable<Block, bool>,
}

impl Ranks {
    const GAP: i128 = 1 << 96;

    fn precedes(&mut self, module: &Module, position: Position, inst: Inst) -> bool {
        let (Position::Before(anchor) | Position::BeforeRecords(anchor)) = position else { return false };
        let block = module.block_of(inst);
        if !std::mem::replace(&mut self.is_counted[block], true) {
            self.ranks.extend(module.block_insts(block).zip((0..).map(|index| index * Self::GAP)));
        }
        self.ranks[&anchor] < self.ranks[&inst]
    }

    /// Ranks a run of instructions that was just inserted.
    fn add(&mut self, module: &Module, run: &[Inst]) {
        let block = module.block_of(run[0]);
        if !self.is_counted[block] {
            return;
        }
        let rank = |neighbour: Option<Inst>| neighbour.map(|inst| self.ranks[&inst]);
        let high = rank(module[run[run.len() - 1]].next()).unwrap_or_default();
        let low = rank(module[run[0]].previous()).unwrap_or(high - Self::GAP);
        let step = (high - low) / (run.len() as i128 + 1);
        self.is_counted[block] = step > 0;
        self.ranks.extend(run.iter().copied().zip((1..).map(|index| low + index * step)));
    }
}
