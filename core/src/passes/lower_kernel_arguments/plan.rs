//! How each argument is read and why, as plain data for the views.

use serde::{Deserialize, Serialize};

use crate::Place;
use crate::ir::{AttrKind, Function, Module, TypeKind};
use crate::passes::decision::{Decides, Decision};
use crate::target::address_space::{LOCAL, REGION};
use crate::target::{Generation, KernargLayout, KernargSlot, Subtarget};
use crate::text;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArgumentLowering {
    /// Without the `@`.
    pub kernel: String,
    pub place: Option<Place>,
    /// Such as `%out`.
    pub argument: String,
    /// In bytes, from the start of the kernarg segment.
    pub offset: u64,
    pub size: u64,
    pub lowering: Lowering,
    /// One sentence that says why.
    pub reason: String,
}

impl Decides for ArgumentLowering {
    fn decisions(&self) -> Vec<Decision> {
        let acted =
            matches!(self.lowering, Lowering::Load | Lowering::PartOfDword | Lowering::FourLanes | Lowering::Address);
        let outcome = if acted { format!("Read at offset {}", self.offset) } else { "Stays an argument".into() };
        vec![Decision {
            place: self.place,
            function: Some(self.kernel.clone()),
            subject: self.argument.clone(),
            outcome,
            acted,
            reason: self.reason.clone(),
        }]
    }
}

/// The first four replace the argument. With the others it stays, for instruction selection to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lowering {
    Load,
    PartOfDword,
    FourLanes,
    Address,
    Unused,
    Preloaded,
    NoAlias,
    OldLdsPointer,
    NoBytes,
}

impl Lowering {
    pub(super) fn choose(module: &Module, slot: &KernargSlot, layout: &KernargLayout, subtarget: &Subtarget) -> Self {
        let has = |kind| module.has_attr(module.arg_attrs(slot.arg), kind);
        let bits = module.types.layout(slot.ty).bits;
        match module[slot.ty] {
            _ if !module.is_used(slot.arg) => Self::Unused,
            _ if layout.stated_size == 0 => Self::NoBytes,
            _ if has(AttrKind::InReg) => Self::Preloaded,
            _ if slot.by_ref => Self::Address,
            TypeKind::Ptr(LOCAL | REGION) if subtarget.generation < Generation::SeaIslands => Self::OldLdsPointer,
            TypeKind::Ptr(_) if has(AttrKind::NoAlias) => Self::NoAlias,
            _ if module.types.is_aggregate(slot.ty) => Self::Load,
            _ if bits == 0 => Self::NoBytes,
            _ if bits < 32 && module.types.primitive_bits(slot.ty) == bits => Self::PartOfDword,
            _ if module.types.fixed_vector_len(slot.ty) == Some(3) => Self::FourLanes,
            _ => Self::Load,
        }
    }

    fn reason(self, offset: u64) -> String {
        let stays = |why: &str| format!("It stays an argument: {why}.");
        match self {
            Self::Load => {
                format!("It becomes a load at offset {offset}, which later passes can merge with its neighbours.")
            }
            Self::PartOfDword => format!(
                "It is cut from the dword at offset {}, starting at bit {}, as scalar loads read whole dwords.",
                offset - offset % 4,
                offset % 4 * 8
            ),
            Self::FourLanes => {
                format!("It becomes a load of four lanes at offset {offset}, as a load of three would be split up.")
            }
            Self::Address => {
                format!("It is byref, so it becomes the address of offset {offset}, and nothing is copied.")
            }
            Self::Unused => stays("nothing uses it"),
            Self::Preloaded => stays("it is inreg, so it is meant to arrive in a register"),
            Self::NoAlias => stays("a load could not carry its noalias"),
            Self::OldLdsPointer => {
                stays("before gfx7, offsets fold into an LDS or GDS address only if it is an argument")
            }
            Self::NoBytes => stays("there are no bytes to read"),
        }
    }
}

pub(super) fn explain(module: &Module, kernel: Function, choices: &[(KernargSlot, Lowering)]) -> Vec<ArgumentLowering> {
    let names = text::value_texts(module, choices.iter().map(|(slot, _)| slot.arg.into()));
    let explain = |(&(slot, lowering), argument): (&(KernargSlot, Lowering), String)| ArgumentLowering {
        kernel: module.name_text(kernel).into(),
        place: module.place_of(slot.arg),
        argument,
        offset: slot.offset,
        size: slot.size,
        lowering,
        reason: lowering.reason(slot.offset),
    };
    choices.iter().zip(names).map(explain).collect()
}
