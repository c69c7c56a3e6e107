//! Upgrades of `!llvm.module.flags`. Each flag is a merge behaviour, a key and a value.

use crate::ir::debug_info::NodeKind;
use crate::ir::*;

const FLAGS: &str = "llvm.module.flags";

const ERROR: i64 = 1;
const OVERRIDE: i64 = 4;
const MAX: i64 = 7;
pub const MIN: i64 = 8;

pub fn upgrade(module: &mut Module) {
    let mut flags = module.named_nodes(FLAGS).to_vec();
    if flags.is_empty() {
        return;
    }
    let mut swift_version = None;
    for flag in &mut flags {
        *flag = upgraded(module, *flag, &mut swift_version).unwrap_or(*flag);
    }
    let class_properties = "Objective-C Class Properties";
    if module.module_flag("Objective-C Image Info Version").is_some() && module.module_flag(class_properties).is_none()
    {
        flags.push(new_flag(module, OVERRIDE, class_properties, Type::I32, 0));
    }
    if let Some([_, abi, minor, major]) = swift_version {
        flags.push(new_flag(module, ERROR, "Swift ABI Version", Type::I32, abi));
        flags.push(new_flag(module, ERROR, "Swift Major Version", Type::I8, major));
        flags.push(new_flag(module, ERROR, "Swift Minor Version", Type::I8, minor));
    }
    *module.named_metadata_mut(FLAGS) = flags;
}

/// Gives a flag that the module already has a new behaviour and an `i32` value.
pub fn replace(module: &mut Module, behaviour: i64, key: &str, value: u8) {
    let new = new_flag(module, behaviour, key, Type::I32, value);
    let has_key = |&flag: &Md| module.md_operand(flag, 1) == module.md_operand(new, 1);
    if let Some(index) = module.named_nodes(FLAGS).iter().position(has_key) {
        module.named_metadata_mut(FLAGS)[index] = new;
    }
}

fn new_flag(module: &mut Module, behaviour: i64, key: &str, ty: Type, value: u8) -> Md {
    let operands = [module.md_int(Type::I32, behaviour), module.md_string(key), module.md_int(ty, value.into())];
    module.md_tuple(&operands)
}

/// `None` if the flag is up to date or malformed.
fn upgraded(module: &mut Module, flag: Md, swift_version: &mut Option<[u8; 4]>) -> Option<Md> {
    let &[mut behaviour, Some(mut key), mut value] = module.md_operands(flag) else { return None };
    let name = String::from_utf8_lossy(module.md_as_string(key)?).into_owned();
    let protects_branches = name == "branch-target-enforcement" || name.starts_with("sign-return-address");
    match (name.as_str(), module.md_uint_operand(flag, 0).map(u64::cast_signed)) {
        ("amdgpu_code_object_version", _) => key = module.md_string("amdhsa_code_object_version"),
        ("PIC Level", Some(ERROR | MAX)) => behaviour = Some(module.md_int(Type::I32, MIN)),
        ("PIE Level", Some(ERROR)) => behaviour = Some(module.md_int(Type::I32, MAX)),
        (_, Some(ERROR)) if protects_branches => behaviour = Some(module.md_int(Type::I32, MIN)),
        ("Objective-C Image Info Section", _) => {
            let section = module.md_as_string(value?).filter(|section| section.contains(&b' '))?;
            value = Some(module.md_string(section.iter().copied().filter(|&byte| byte != b' ').collect::<Vec<_>>()));
        }
        // The upper bytes of this flag once held Swift's version.
        ("Objective-C Garbage Collection", _) => {
            let number = module.md_wrapped(value?).filter(|&number| module.type_of(number) != Type::I8)?;
            let bytes = (module.uint_value(number)? as u32).to_le_bytes();
            if bytes[1..] != [0; 3] {
                *swift_version = Some(bytes);
            }
            return Some(new_flag(module, ERROR, &name, Type::I8, bytes[0]));
        }
        _ => return None,
    }
    Some(module.md_node(NodeKind::Tuple, &[behaviour, Some(key), value], &[]))
}
