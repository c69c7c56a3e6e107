//! Moves what `!nvvm.annotations` says about functions onto the functions. Older OpenMP compilers
//! list their AMDGPU kernels there too.

use rustc_hash::FxHashSet;

use crate::ir::debug_info::NodeKind;
use crate::ir::*;

const ANNOTATIONS: &str = "nvvm.annotations";
const PTX_KERNEL: CallConv = CallConv(71);

/// Each node is a global, followed by pairs of a key and a value.
pub fn upgrade(module: &mut Module) {
    let nodes = module.named_nodes(ANNOTATIONS).to_vec();
    if nodes.is_empty() {
        return;
    }
    let (mut seen, mut kept) = (FxHashSet::default(), Vec::new());
    for node in nodes.into_iter().filter(|&node| seen.insert(node)) {
        let subject = module.md_operand(node, 0);
        let Some(global) = subject.and_then(|md| module.md_wrapped(md)?.as_global()) else { continue };
        let (pairs, mut rest) = (module.md_operands(node)[1..].to_vec(), vec![subject]);
        for pair in pairs.chunks(2) {
            if apply(module, global, pair).is_none() {
                rest.extend(pair);
            }
        }
        if rest.len() > 1 {
            kept.push(module.md_node(NodeKind::Tuple, &rest, &[]));
        }
    }
    *module.named_metadata_mut(ANNOTATIONS) = kept;
}

/// `None` if the pair stays an annotation.
fn apply(module: &mut Module, global: Global, pair: &[Option<Md>]) -> Option<()> {
    let (function, &[Some(key), Some(value)]) = (module.as_function(global)?, pair) else { return None };
    let key = module.md_as_string(key)?.to_vec();
    if key == b"grid_constant" {
        let attribute = module.string_attr("nvvm.grid_constant", "");
        for index in 0..module.md_operands(value).len() {
            let slot = param_slot(module, function, module.md_uint_operand(value, index)?)?;
            module.add_attrs(function, slot, &[attribute]);
        }
        return Some(());
    }
    let number = module.uint_value(module.md_wrapped(value)?)?;
    let (name, axis) = match key.as_slice() {
        b"kernel" => {
            if number != 0 {
                module[function].convention = PTX_KERNEL;
            }
            return Some(());
        }
        b"align" => {
            let slot = if number >> 16 == 0 { AttrSlot::Return } else { param_slot(module, function, number >> 16)? };
            module.add_attrs(
                function,
                slot,
                &[Attr::Int(AttrKind::StackAlignment, Align::new(number & 0xFFFF)?.bytes())],
            );
            return Some(());
        }
        b"maxclusterrank" | b"cluster_max_blocks" => ("nvvm.maxclusterrank", 0),
        b"minctasm" => ("nvvm.minctasm", 0),
        b"maxnreg" => ("nvvm.maxnreg", 0),
        [stem @ .., axis @ b'x'..=b'z'] => match stem {
            b"maxntid" => ("nvvm.maxntid", axis - b'x'),
            b"reqntid" => ("nvvm.reqntid", axis - b'x'),
            b"cluster_dim_" => ("nvvm.cluster_dim", axis - b'x'),
            _ => return None,
        },
        _ => return None,
    };
    set_axis(module, function, name, axis.into(), number);
    Some(())
}

/// Annotations count parameters from 1.
fn param_slot(module: &Module, function: Function, number: u64) -> Option<AttrSlot> {
    (1..=module.args(function).len() as u64).contains(&number).then(|| AttrSlot::Param(number as usize - 1))
}

/// Sets one number in an attribute of the form `x[,y[,z]]`. Those that it skips are 1.
fn set_axis(module: &mut Module, function: Function, name: &str, axis: usize, number: u64) {
    let old =
        String::from_utf8_lossy(module.find_string_attr(module.function_attrs(function), name).unwrap_or_default());
    let mut sizes: Vec<_> = old.split_terminator(',').take(3).map(|size| size.trim().to_owned()).collect();
    sizes.resize(sizes.len().max(axis + 1), "1".into());
    sizes[axis] = number.to_string();
    let attribute = module.string_attr(name, sizes.join(","));
    module.add_attrs(function, AttrSlot::Function, &[attribute]);
}
