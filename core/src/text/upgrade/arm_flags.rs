//! Copies ARM's branch-protection module flags to the functions. A flag of 2 says that this is done.

use super::module_flags::{self, MIN};
use crate::ir::*;

const SIGN: &str = "sign-return-address";
const SIGN_ALL: &str = "sign-return-address-all";
const SIGN_WITH_B_KEY: &str = "sign-return-address-with-bkey";
const SIGNING_KEY: &str = "sign-return-address-key";
/// Each is both a flag and an attribute that has no value.
const SWITCHES: [&str; 3] = ["branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack"];

pub fn copy_to_functions(module: &mut Module) {
    let flags = || SWITCHES.into_iter().chain([SIGN, SIGN_ALL, SIGN_WITH_B_KEY]);
    let is_arm = ["arm", "thumb", "aarch64", "xscale"].iter().any(|arch| module.triple.starts_with(arch));
    if !is_arm || flags().any(|flag| module.module_flag_uint(flag) == Some(2)) {
        return;
    }
    let is_on = |flag| module.module_flag_uint(flag) == Some(1);
    let on: Vec<_> = flags().filter(|&flag| is_on(flag) && (is_on(SIGN) || !flag.starts_with(SIGN))).collect();
    for function in module.defined_functions().collect::<Vec<_>>() {
        let old = module.function_attrs(function);
        let mut changes = Vec::new();
        if on.contains(&SIGN) {
            let scope = if on.contains(&SIGN_ALL) { "all" } else { "non-leaf" };
            let key = if on.contains(&SIGN_WITH_B_KEY) { "b_key" } else { "a_key" };
            changes.extend([(SIGN, Some(scope)), (SIGNING_KEY, Some(key))]);
            changes.retain(|(name, _)| module.find_string_attr(old, name).is_none());
        } else if module.find_string_attr(old, SIGN) == Some(b"none") {
            changes.extend([(SIGN, None), (SIGNING_KEY, None)]);
        }
        changes.extend(SWITCHES.into_iter().filter_map(|name| match module.find_string_attr(old, name) {
            Some(b"false") => Some((name, None)),
            Some(b"true") => Some((name, Some(""))),
            None if on.contains(&name) => Some((name, Some(""))),
            _ => None,
        }));
        for (name, value) in changes {
            let added = value.map(|value| module.string_attr(name, value));
            module.remove_string_attr(function, AttrSlot::Function, name);
            module.add_attrs(function, AttrSlot::Function, added.as_slice());
        }
    }
    on.into_iter().for_each(|flag| module_flags::replace(module, MIN, flag, 2));
}
