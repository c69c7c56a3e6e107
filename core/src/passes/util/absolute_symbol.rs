//! Pins a variable to an address.

use crate::ir::{AttachmentKind, Global, Module};

/// Writes `!absolute_symbol`, a half-open range that holds just this address.
pub fn set_absolute_address(module: &mut Module, variable: Global, address: u32) {
    let bits = module.data_layout().pointer_bits(module.address_space_of(variable).unwrap_or_default());
    let ty = module.types.int(bits);
    let bounds = [address, address.wrapping_add(1)].map(|bound| module.md_int(ty, bound.into()));
    let range = module.md_tuple(&bounds);
    module.set_global_attachment(variable, AttachmentKind::ABSOLUTE_SYMBOL, Some(range));
}
