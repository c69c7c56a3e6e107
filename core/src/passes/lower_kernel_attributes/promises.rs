//! What a function's attributes and metadata promise about every launch that reaches it.

use crate::Diagnostic;
use crate::ir::{Inst, Module};
use crate::target::{attribute_integer, required_group_size};

const MAX_GROUPS: &str = "amdgpu-max-num-workgroups";

pub(super) struct Promises {
    /// `!reqd_work_group_size`
    pub group_size: Option<[u64; 3]>,
    /// The grid is a whole number of work-groups.
    pub uniform: bool,
    /// `None` for a dimension with no bound.
    pub max_groups: [Option<u32>; 3],
}

impl Promises {
    /// For the function that an instruction is in.
    pub fn of(module: &Module, inst: Inst) -> Result<Self, Diagnostic> {
        let function = module.owner(inst).expect("the instruction is in a function");
        let attribute = |key| module.find_string_attr(module.function_attrs(function), key);
        let bounds = attribute(MAX_GROUPS).map_or(Ok([0; 3]), |text| three_integers(&String::from_utf8_lossy(text)));
        let bounds = bounds.map_err(|message| {
            let remedy = format!("give one bound for each dimension, as in \"{MAX_GROUPS}\"=\"64,1,1\"");
            Diagnostic::llvm_refusal(message).at(module.place_of(function)).remedy(remedy)
        })?;
        Ok(Self {
            group_size: required_group_size(module, function),
            uniform: attribute("uniform-work-group-size") == Some(b"true"),
            max_groups: bounds.map(|bound| Some(bound).filter(|bound| ![0, u32::MAX].contains(bound))),
        })
    }
}

fn three_integers(text: &str) -> Result<[u32; 3], String> {
    let miscounted = || format!("attribute {MAX_GROUPS} has incorrect number of integers; expected 3");
    let mut items = text.split_terminator(',');
    let mut next = || {
        let item = items.next().ok_or_else(miscounted)?;
        attribute_integer(item).ok_or_else(|| format!("can't parse integer attribute {item} in {MAX_GROUPS}"))
    };
    let integers = [next()?, next()?, next()?];
    items.next().map_or(Ok(integers), |_| Err(miscounted()))
}
