//! Finds the loads from a base pointer, the field that each reads, and whether LLVM's pattern matches it.

use serde::{Deserialize, Serialize};

use crate::ir::{AttrKind, AttrSlot, CastOp, Inst, Module, Op};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    DispatchPacket,
    ImplicitArguments,
}

/// Each exists once for each of the three dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    /// Work-items in a full work-group.
    GroupSize,
    /// Work-items in the whole launch.
    GridSize,
    /// Full work-groups in the launch.
    BlockCount,
    /// Work-items in the partial work-group at the end.
    Remainder,
}

impl Quantity {
    pub fn bytes(self) -> u64 {
        if matches!(self, Self::GridSize | Self::BlockCount) { 4 } else { 2 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Field {
    pub quantity: Quantity,
    pub dimension: usize,
    pub offset: i64,
    /// Without the `_x`, `_y` or `_z`.
    pub stem: &'static str,
}

impl Source {
    pub(super) fn intrinsic(self) -> &'static str {
        match self {
            Self::DispatchPacket => "llvm.amdgcn.dispatch.ptr",
            Self::ImplicitArguments => "llvm.amdgcn.implicitarg.ptr",
        }
    }

    pub(super) fn fields(self) -> impl Iterator<Item = Field> {
        use Quantity::*;
        let triples: &[_] = match self {
            Self::DispatchPacket => &[(GroupSize, 4, "workgroup_size"), (GridSize, 12, "grid_size")],
            Self::ImplicitArguments => &[
                (BlockCount, 0, "hidden_block_count"),
                (GroupSize, 12, "hidden_group_size"),
                (Remainder, 18, "hidden_remainder"),
            ],
        };
        triples.iter().flat_map(|&(quantity, start, stem): &(Quantity, i64, _)| {
            (0..3).map(move |dimension| Field {
                quantity,
                dimension,
                offset: start + dimension as i64 * quantity.bytes() as i64,
                stem,
            })
        })
    }

    pub(super) fn offset_of(self, quantity: Quantity, dimension: usize) -> Option<i64> {
        self.fields().find(|field| (field.quantity, field.dimension) == (quantity, dimension)).map(|field| field.offset)
    }
}

/// Why the pass does not look at a load at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    VariableOffset,
    OtherField,
    VolatileOrAtomic,
    /// Holds the bytes that it reads.
    OtherSize(u64),
    SeveralSteps,
    SharedAddress,
    /// LLVM asks every user of the base pointer to have exactly one use, even one that is the load itself.
    DirectWithOtherUseCount,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Load {
    pub inst: Inst,
    pub source: Source,
    pub offset: Option<i64>,
    pub field: Option<Field>,
    pub obstacle: Option<Obstacle>,
}

/// How an address came from the base pointer.
#[derive(Clone, Copy)]
struct Path {
    offset: Option<i64>,
    /// The operation of the last step, and how many steps there were.
    last: Option<(Op, usize)>,
    obstacle: Option<Obstacle>,
}

/// In the order of the base pointer's use list.
pub(super) fn loads_from(module: &Module, base: Inst, source: Source) -> Vec<Load> {
    let (mut loads, mut pending) = (Vec::new(), vec![(base, Path { offset: Some(0), last: None, obstacle: None })]);
    while let Some((inst, path)) = pending.pop() {
        if let Op::Load(access) = module[inst].op {
            let field = source.fields().find(|field| Some(field.offset) == path.offset);
            let bytes = module.types.layout(module.type_of(inst)).store_size();
            let obstacle = match field {
                None if path.offset.is_none() => Some(Obstacle::VariableOffset),
                None => Some(Obstacle::OtherField),
                Some(_) if !access.is_simple() => Some(Obstacle::VolatileOrAtomic),
                Some(field) if bytes != field.quantity.bytes() => Some(Obstacle::OtherSize(bytes)),
                Some(_) if path.last.is_none() && !module.has_one_use(inst) => Some(Obstacle::DirectWithOtherUseCount),
                Some(_) => path.obstacle,
            };
            loads.push(Load { inst, source, offset: path.offset, field, obstacle });
            continue;
        }
        let first = pending.len();
        for slot in module.uses(inst) {
            let Some(user) = module.user(slot).as_inst() else { continue };
            pending.extend(follow(module, path, user, module.operand_index(slot)).map(|path| (user, path)));
        }
        pending[first..].reverse();
    }
    loads
}

/// The path on to a user that loads from an address or derives another from it.
fn follow(module: &Module, path: Path, user: Inst, operand: usize) -> Option<Path> {
    const BIT_CAST: Op = Op::Cast(CastOp::BitCast);
    let op = module[user].op;
    let added = match op {
        Op::Load(_) => return Some(path),
        Op::Gep(_) => module.gep_constant_offset(user),
        BIT_CAST | Op::Cast(CastOp::AddrSpaceCast) => Some(0),
        Op::Call(_) => module.call_attr(user, AttrSlot::Param(operand), AttrKind::Returned).map(|_| Some(0))?,
        _ => return None,
    };
    // LLVM follows one step of any kind, and then one bit cast unless the first step was one.
    let is_followed = path.last.is_none_or(|(last, count)| count == 1 && last != BIT_CAST && op == BIT_CAST);
    let obstacle = if is_followed {
        (!module.has_one_use(user)).then_some(Obstacle::SharedAddress)
    } else {
        Some(Obstacle::SeveralSteps)
    };
    Some(Path {
        offset: path.offset.zip(added).map(|(offset, added)| offset.wrapping_add(added)),
        last: Some((op, path.last.map_or(1, |(_, count)| count + 1))),
        obstacle: obstacle.or(path.obstacle),
    })
}
