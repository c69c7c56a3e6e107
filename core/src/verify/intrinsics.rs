//! Calls of intrinsics: signatures, immediate arguments, and the rules of those that every target has.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::attachments::{Interval, check_scope};
use super::fault::typed_text;
use super::{Check, Verifier, amdgpu};
use crate::ir::*;
use crate::text::type_text;

/// A call whose arguments are known to fit the intrinsic's signature.
pub struct Site<'m> {
    pub module: &'m Module,
    pub caller: Function,
    pub inst: Inst,
    pub args: &'m [Value],
}

impl Site<'_> {
    pub fn arg_type(&self, index: usize) -> Type {
        self.module.type_of(self.args[index])
    }

    /// An argument that must be a constant. One that is not reads as too large for any use.
    pub fn immediate(&self, index: usize) -> u64 {
        self.module.uint_value(self.args[index]).unwrap_or(u64::MAX)
    }

    pub fn metadata(&self, index: usize) -> Option<Md> {
        self.module.value_as_md(self.args[index])
    }
}

/// What one intrinsic asks of its calls, beyond their types.
pub type Rule = fn(&Site) -> Check;

/// What is worked out at the first call of each declaration.
struct Declaration {
    /// The parameters marked `immarg`, with the values that each allows.
    immediates: SmallVec<[(usize, Option<Interval>); 2]>,
    rule: Option<Rule>,
}

#[derive(Default)]
pub struct Checked(FxHashMap<Function, Option<Declaration>>);

impl Verifier<'_> {
    /// `callee` is any function named `llvm.*`, even one that LLVM does not know.
    pub(super) fn check_intrinsic_call(&mut self, caller: Function, inst: Inst, callee: Function) -> Check {
        let module = self.module;
        ensure!(
            module.called_function(inst).is_some(),
            "Intrinsic called with incompatible signature",
            "it is declared as {}",
            type_text(module, module[callee.global()].value_type)
        );
        let declaration = match self.intrinsics.0.entry(callee).or_default() {
            Some(known) => known,
            unknown => unknown.insert(check_declaration(module, callee)?),
        };
        let site = Site { module, caller, inst, args: module.call_args(inst) };
        for (index, allowed) in &declaration.immediates {
            check_immediate(module, *index, site.args[*index], allowed.as_ref())?;
        }
        if module.as_call(inst).is_some_and(|call| call.kind == CallKind::Invoke) {
            ensure!(
                module.intrinsic_of(callee).is_some_and(can_be_invoked),
                "Cannot invoke an intrinsic other than donothing, patchpoint, statepoint, coro_resume, coro_destroy, \
                 clang.arc.attachedcall or wasm.(re)throw"
            );
        }
        declaration.rule.map_or(Ok(()), |rule| rule(&site))
    }
}

/// As in LLVM, a declaration that nothing calls may have any signature.
fn check_declaration(module: &Module, function: Function) -> Check<Declaration> {
    let intrinsic = module.intrinsic_of(function);
    if let Some(intrinsic) = intrinsic {
        let (signature, ty) = (module.signature(function), module[function.global()].value_type);
        let overloads = intrinsic.match_signature(&module.types, signature).or_else(|mismatch| {
            let message = match mismatch {
                Mismatch::Return => "Intrinsic has incorrect return type!",
                Mismatch::Argument => "Intrinsic has incorrect argument type!",
                Mismatch::Variadic if signature.variadic => "Intrinsic was not defined with variable arguments!",
                Mismatch::Variadic => "Callsite was not defined with variable arguments!",
            };
            refuse!("{message}", "LLVM 22's {} cannot have the type {}", intrinsic.name(), type_text(module, ty))
        })?;
        let name = module.intrinsic_name(intrinsic, &overloads, ty);
        // A name that holds an unnamed struct ends in a number, and any number will do.
        if name != module.name(function) && memchr::memmem::find(&name, b"s_s").is_none() {
            let name = String::from_utf8_lossy(&name);
            refuse!("Intrinsic name not mangled correctly for type arguments! Should be: {name}");
        }
    }
    let immediate = |(index, arg): (usize, Arg)| {
        let allowed = match module.find_attr(module.arg_attrs(arg), AttrKind::Range) {
            Some(Attr::Range(low, high)) => Interval::between(module, low.into(), high.into()),
            _ => None,
        };
        module.has_attr(module.arg_attrs(arg), AttrKind::ImmArg).then_some((index, allowed))
    };
    Ok(Declaration {
        immediates: module.args(function).enumerate().filter_map(immediate).collect(),
        rule: intrinsic.and_then(|intrinsic| rule_for(intrinsic.name())),
    })
}

#[inline]
fn check_immediate(module: &Module, index: usize, arg: Value, allowed: Option<&Interval>) -> Check {
    ensure!(
        matches!(module.const_kind(arg), Some(ConstKind::Int(_) | ConstKind::WideInt(_) | ConstKind::Float(_))),
        "immarg operand has non-immediate parameter",
        "argument {} must be a literal number, not {}",
        index + 1,
        typed_text(module, arg)
    );
    if let Some((allowed, value)) = allowed.and_then(|allowed| Some((allowed, module.big_int_value(arg)?))) {
        let Interval { low, high } = allowed;
        ensure!(allowed.contains(&value), "immarg value {value} out of range [{low}, {high})");
    }
    Ok(())
}

fn can_be_invoked(intrinsic: Intrinsic) -> bool {
    const FAMILIES: [&str; 7] = [
        "donothing",
        "seh.",
        "coro.",
        "experimental.patchpoint",
        "experimental.gc.statepoint",
        "wasm.throw",
        "wasm.rethrow",
    ];
    FAMILIES.iter().any(|family| intrinsic.name()["llvm.".len()..].starts_with(family))
}

fn rule_for(name: &str) -> Option<Rule> {
    Some(match name.strip_prefix("llvm.")? {
        "lifetime.start" | "lifetime.end" => check_lifetime,
        "assume" => check_assume,
        "ptrmask" => check_pointer_mask,
        "experimental.noalias.scope.decl" => check_scope_declaration,
        "vector.extract" => |site| check_subvector(site, "vector_extract", site.module.type_of(site.inst), 1),
        "vector.insert" => |site| check_subvector(site, "vector_insert", site.arg_type(1), 2),
        "scmp" | "ucmp" => check_three_way_compare,
        "prefetch" => |site| {
            ensure!(site.immediate(1) < 2, "rw argument to llvm.prefetch must be 0-1");
            ensure!(site.immediate(2) < 4, "locality argument to llvm.prefetch must be 0-3");
            ensure!(site.immediate(3) < 2, "cache type argument to llvm.prefetch must be 0-1");
            Ok(())
        },
        "is.fpclass" => |site| {
            ensure!(site.immediate(1) <= FLOAT_CLASSES[0].0, "unsupported bits for llvm.is.fpclass test mask");
            Ok(())
        },
        "bswap" => |site| {
            let types = &site.module.types;
            let bits = types.primitive_bits(types.scalar(site.arg_type(0)));
            ensure!(bits.is_multiple_of(16), "bswap must be an even number of bytes");
            Ok(())
        },
        "va_start" => |site| {
            ensure!(site.module.signature(site.caller).variadic, "va_start called in a non-varargs function");
            Ok(())
        },
        other => return amdgpu::rule_for(other.strip_prefix("amdgcn.")?),
    })
}

fn check_lifetime(site: &Site) -> Check {
    let (module, pointer) = (site.module, site.args[0]);
    ensure!(
        matches!(module.op_of(pointer), Some(Op::Alloca(_))) || module.is_poison(pointer),
        "llvm.lifetime.start/end can only be used on alloca or poison",
        "found {}",
        typed_text(module, pointer)
    );
    Ok(())
}

fn check_assume(site: &Site) -> Check {
    let module = site.module;
    for (tag, inputs) in module.call_bundles(site.inst) {
        ensure!(module.is_all_ones(site.args[0]), "assume with operand bundles must have i1 true condition");
        if module[tag] == *b"align" {
            let [pointer, alignment, ref offset @ ..] = *inputs else {
                refuse!("alignment assumptions should have 2 or 3 arguments")
            };
            ensure!(offset.len() <= 1, "alignment assumptions should have 2 or 3 arguments");
            ensure!(module.types.is_ptr(module.type_of(pointer)), "first argument should be a pointer");
            ensure!(module.types.is_int(module.type_of(alignment)), "second argument should be an integer");
        }
    }
    Ok(())
}

fn check_pointer_mask(site: &Site) -> Check {
    let (types, pointer, mask) = (&site.module.types, site.arg_type(0), site.arg_type(1));
    let Some(space) = types.address_space(pointer) else {
        refuse!("llvm.ptrmask intrinsic first argument must be pointer or vector of pointers")
    };
    let same_kind = types.is_vector(pointer) == types.is_vector(mask);
    ensure!(same_kind, "llvm.ptrmask intrinsic arguments must be both scalars or both vectors");
    let same_length = types.vector_shape(pointer) == types.vector_shape(mask);
    ensure!(same_length, "llvm.ptrmask intrinsic arguments must have the same number of elements");
    let bits = types.data_layout().index_bits(space);
    ensure!(
        types.int_bits(types.scalar(mask)) == Some(bits),
        "llvm.ptrmask intrinsic second argument bitwidth must match pointer index type size of first argument",
        "indices in address space {space} have {bits} bits"
    );
    Ok(())
}

fn check_scope_declaration(site: &Site) -> Check {
    let module = site.module;
    let Some(list) = site.metadata(0).filter(|&list| module.as_node(list).is_some()) else {
        refuse!("!id.scope.list must point to an MDNode")
    };
    ensure!(module.md_operands(list).len() == 1, "!id.scope.list must point to a list with a single scope");
    check_scope(module, module.md_operand(list, 0))
}

/// Argument 0 is the whole vector, and the argument at `index` says where `part` starts in it.
fn check_subvector(site: &Site, name: &str, part: Type, index: usize) -> Check {
    let (types, whole, start) = (&site.module.types, site.arg_type(0), site.immediate(index));
    let Some(((part_len, part_scales), (whole_len, whole_scales))) =
        types.vector_shape(part).zip(types.vector_shape(whole))
    else {
        return Ok(());
    };
    ensure!(types.scalar(part) == types.scalar(whole), "{name} parameters must have the same element type.");
    ensure!(
        start.is_multiple_of(part_len.into()),
        "{name} index must be a constant multiple of the subvector's known minimum vector length."
    );
    let fits = start.saturating_add(part_len.into()) <= whole_len.into();
    ensure!(fits || part_scales != whole_scales, "{name} would overrun.");
    Ok(())
}

fn check_three_way_compare(site: &Site) -> Check {
    let (types, result) = (&site.module.types, site.module.type_of(site.inst));
    ensure!(types.scalar(result) != Type::I1, "result type must be at least 2 bits wide");
    let same_shape = types.vector_shape(result) == types.vector_shape(site.arg_type(0));
    ensure!(same_shape, "return type and arguments must have the same number of elements");
    Ok(())
}
