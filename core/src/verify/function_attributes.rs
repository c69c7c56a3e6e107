//! The attributes of a function or a call as a whole.

use super::Check;
use super::attributes::Kinds;
use crate::ir::AttrKind::*;
use crate::ir::{ALLOC_KINDS, Attr, AttrSet, MemoryEffects, MemoryLocation, ModRef, Module, Signature};

pub fn check_set(module: &Module, set: AttrSet) -> Check {
    for &attribute in &module[set] {
        if let Some(kind) = attribute.kind() {
            let keyword = kind.keyword();
            ensure!(kind.fits_function(), "Attribute '{keyword}' does not apply to functions!");
        }
        match attribute {
            Attr::String(key, value) => check_string(&module.text(key), &module.text(value))?,
            Attr::Int(AllocKind, bits) => check_alloc_kind(bits)?,
            Attr::Int(VScaleRange, bounds) => check_vscale_range((bounds >> 32) as u32, bounds as u32)?,
            _ => {}
        }
    }
    let kinds = Kinds::in_set(module, set);
    kinds.check_exclusive(&[
        (NoInline, AlwaysInline),
        (OptimizeForSize, OptimizeNone),
        (MinSize, OptimizeNone),
        (OptimizeForDebugging, OptimizeNone),
        (OptimizeForSize, OptimizeForDebugging),
        (MinSize, OptimizeForDebugging),
        (SanitizeRealtime, SanitizeRealtimeBlocking),
    ])?;
    ensure!(!kinds.has(OptimizeNone) || kinds.has(NoInline), "Attribute 'optnone' requires 'noinline'!");
    Ok(())
}

pub fn check_against_params(module: &Module, set: AttrSet, signature: &Signature, on_params: Kinds) -> Check {
    if let (true, Some(effects)) = (on_params.has(Writable), module.int_attr(set, Memory)) {
        ensure!(
            matches!(MemoryEffects(effects).at(MemoryLocation::Arg), ModRef::Write | ModRef::ReadWrite),
            "Attribute writable and memory without argmem: write are incompatible!"
        );
    }
    let Some(indices) = module.int_attr(set, AllocSize) else { return Ok(()) };
    let count = Some(indices & Attr::NO_ALLOC_COUNT).filter(|&index| index != Attr::NO_ALLOC_COUNT);
    for (role, index) in [("element size", Some(indices >> 32)), ("number of elements", count)] {
        let Some(index) = index else { continue };
        let Some(&ty) = signature.params.get(index as usize) else {
            refuse!("'allocsize' {role} argument is out of bounds")
        };
        ensure!(module.types.is_int(ty), "'allocsize' {role} argument must refer to an integer parameter");
    }
    Ok(())
}

fn check_string(key: &str, value: &str) -> Check {
    let is_valid = match key {
        "less-precise-fpmad"
        | "no-infs-fp-math"
        | "no-nans-fp-math"
        | "no-signed-zeros-fp-math"
        | "no-jump-tables"
        | "no-inline-line-tables"
        | "profile-sample-accurate"
        | "use-sample-profile"
        | "loader-replaceable" => {
            matches!(value, "" | "true" | "false")
        }
        "frame-pointer" => matches!(value, "all" | "non-leaf" | "non-leaf-no-reserve" | "none" | "reserved"),
        "denormal-fp-math" | "denormal-fp-math-f32" => {
            value.splitn(2, ',').all(|mode| matches!(mode, "" | "ieee" | "preserve-sign" | "positive-zero" | "dynamic"))
        }
        "patchable-function-prefix" | "patchable-function-entry" | "warn-stack-size" => {
            ensure!(value.parse::<u32>().is_ok(), "\"{key}\" takes an unsigned integer: {value}");
            true
        }
        "target-features" if !value.is_empty() => return value.split(',').try_for_each(check_feature),
        _ => true,
    };
    ensure!(is_valid, "invalid value for '{key}' attribute: {value}");
    Ok(())
}

fn check_feature(feature: &str) -> Check {
    ensure!(!feature.is_empty(), "target-features attribute should not contain an empty string");
    ensure!(feature.starts_with(['+', '-']), "target feature '{feature}' must start with a '+' or '-'");
    Ok(())
}

fn check_alloc_kind(bits: u64) -> Check {
    let [alloc, realloc, free, uninitialized, zeroed, aligned] = ALLOC_KINDS.map(|(bit, _)| bits & bit != 0);
    let actions = u8::from(alloc) + u8::from(realloc) + u8::from(free);
    ensure!(actions == 1, "'allockind()' requires exactly one of alloc, realloc, and free");
    ensure!(
        !(free && (uninitialized || zeroed || aligned)),
        "'allockind(\"free\")' doesn't allow uninitialized, zeroed, or aligned modifiers."
    );
    ensure!(!(zeroed && uninitialized), "'allockind()' can't be both zeroed and uninitialized");
    Ok(())
}

/// A maximum of 0 is no maximum.
fn check_vscale_range(minimum: u32, maximum: u32) -> Check {
    ensure!(minimum != 0, "'vscale_range' minimum must be greater than 0");
    ensure!(minimum.is_power_of_two(), "'vscale_range' minimum must be power-of-two value");
    ensure!(maximum == 0 || minimum <= maximum, "'vscale_range' minimum cannot be greater than maximum");
    ensure!(maximum == 0 || maximum.is_power_of_two(), "'vscale_range' maximum must be power-of-two value");
    Ok(())
}
