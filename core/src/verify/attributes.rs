//! Attribute lists, and the attributes of parameters and return values.

use rustc_hash::FxHashMap;

use super::{Check, Verifier, function_attributes};
use crate::ir::AttrKind::{self, *};
use crate::ir::{Attr, AttrList, AttrSet, AttrSlot, Module, SideTable, Signature, Type, Types};
use crate::text::type_text;

/// A set of attribute kinds.
#[derive(Clone, Copy, Default)]
pub struct Kinds(u128);

const _: () = assert!(AttrKind::ALL.len() <= u128::BITS as usize);

impl Kinds {
    pub fn in_set(module: &Module, set: AttrSet) -> Self {
        Self(module[set].iter().map_while(|attribute| attribute.kind()).fold(0, |bits, kind| bits | 1 << kind as u32))
    }

    pub fn has(self, kind: AttrKind) -> bool {
        self.0 >> kind as u32 & 1 != 0
    }

    /// Refuses the first pair whose two members are both present.
    pub fn check_exclusive(self, pairs: &[(AttrKind, AttrKind)]) -> Check {
        let Some(&(first, second)) = pairs.iter().find(|pair| self.has(pair.0) && self.has(pair.1)) else {
            return Ok(());
        };
        let (first, second) = (first.keyword(), second.keyword());
        refuse!("Attributes '{first} and {second}' are incompatible!")
    }
}

/// What a list holds, for the rules that depend on whose list it is.
#[derive(Clone, Copy, Default)]
pub struct Found {
    pub on_function: Kinds,
    pub on_params: Kinds,
}

#[derive(Default)]
pub struct Checked {
    /// Keyed by the list and the signature that it was checked against.
    lists: FxHashMap<(AttrList, Type), Found>,
    function_sets: SideTable<AttrSet, bool>,
}

impl Verifier<'_> {
    /// The attributes of a variadic call's extra arguments are left to the caller.
    #[inline]
    pub(super) fn check_attribute_list(&mut self, list: AttrList, signature: Type) -> Check<Found> {
        if list == AttrList::EMPTY {
            return Ok(Found::default());
        }
        if let Some(&found) = self.attributes.lists.get(&(list, signature)) {
            return Ok(found);
        }
        let found = self.check_new_list(list, self.module.types.signature(signature))?;
        self.attributes.lists.insert((list, signature), found);
        Ok(found)
    }

    fn check_new_list(&mut self, list: AttrList, signature: &Signature) -> Check<Found> {
        let module = self.module;
        check_value_attributes(module, list, AttrSlot::Return, signature.ret)?;
        let mut on_params = Kinds::default();
        for (index, &ty) in signature.params.iter().enumerate().take(module[list].len().saturating_sub(2)) {
            let kinds = check_value_attributes(module, list, AttrSlot::Param(index), ty)?;
            let repeated = Kinds(kinds.0 & on_params.0);
            ensure!(!repeated.has(Nest), "More than one parameter has attribute nest!");
            ensure!(!repeated.has(Returned), "More than one parameter has attribute returned!");
            if let Some(kind) =
                [StructRet, SwiftSelf, SwiftAsync, SwiftError].into_iter().find(|&kind| repeated.has(kind))
            {
                let keyword = kind.keyword();
                refuse!("Cannot have multiple '{keyword}' parameters!");
            }
            ensure!(!kinds.has(StructRet) || index < 2, "Attribute 'sret' is not on first or second parameter!");
            ensure!(
                !kinds.has(InAlloca) || index + 1 == signature.params.len(),
                "inalloca isn't on the last parameter!"
            );
            ensure!(
                !kinds.has(Returned) || can_return_as(&module.types, ty, signature.ret),
                "Incompatible argument and return types for 'returned' attribute"
            );
            on_params.0 |= kinds.0;
        }
        let set = module.attrs_in(list, AttrSlot::Function);
        if !std::mem::replace(&mut self.attributes.function_sets[set], true) {
            function_attributes::check_set(module, set)?;
        }
        function_attributes::check_against_params(module, set, signature, on_params)?;
        Ok(Found { on_function: Kinds::in_set(module, set), on_params })
    }
}

/// Whether one type can be read as the other without loss.
fn can_return_as(types: &Types, from: Type, to: Type) -> bool {
    let is_register = |ty| types.is_vector(ty) || ty == Type::X86_AMX;
    from == to || is_register(from) && is_register(to) && types.primitive_bits(from) == types.primitive_bits(to)
}

/// The attributes of one parameter or return value, whose type is `ty`.
pub fn check_value_attributes(module: &Module, list: AttrList, slot: AttrSlot, ty: Type) -> Check<Kinds> {
    let set = module.attrs_in(list, slot);
    if set == AttrSet::EMPTY {
        return Ok(Kinds::default());
    }
    let owner = || match slot {
        AttrSlot::Param(index) => format!("parameter {}, of type {}", index + 1, type_text(module, ty)),
        _ => format!("the result, of type {}", type_text(module, ty)),
    };
    for (attribute, kind) in module[set].iter().filter_map(|&attribute| Some((attribute, attribute.kind()?))) {
        let keyword = kind.keyword();
        match slot {
            AttrSlot::Return => {
                ensure!(kind.fits_return(), "Attribute '{keyword}' does not apply to function return values")
            }
            _ => ensure!(kind.fits_param(), "Attribute '{keyword}' does not apply to parameters"),
        }
        ensure!(
            suits_type(module, attribute, ty),
            "Attribute '{keyword}' applied to incompatible type!",
            "it is on {}",
            owner()
        );
        if let Attr::Type(ByVal | ByRef | InAlloca | Preallocated, pointee) = attribute {
            let types = &module.types;
            ensure!(
                types.is_sized(pointee),
                "Attribute '{keyword}' does not support unsized types!",
                "it is on {}",
                owner()
            );
            ensure!(
                types.alloc_size(pointee) < 1 << 32,
                "huge '{keyword}' arguments are unsupported",
                "it is on {}",
                owner()
            );
        }
    }

    let kinds = Kinds::in_set(module, set);
    ensure!(
        !kinds.has(ImmArg) || module[set].len() == 1 + usize::from(kinds.has(Range)),
        "Attribute 'immarg' is incompatible with other attributes except the 'range' attribute"
    );
    let ways_to_pass = [ByVal, InAlloca, Preallocated, Nest, ByRef].into_iter().filter(|&kind| kinds.has(kind)).count();
    ensure!(
        ways_to_pass + usize::from(kinds.has(StructRet) || kinds.has(InReg)) <= 1,
        "Attributes 'byval', 'inalloca', 'preallocated', 'inreg', 'nest', 'byref', and 'sret' are incompatible!",
        "several are on {}",
        owner()
    );
    kinds.check_exclusive(&[
        (InAlloca, ReadOnly),
        (StructRet, Returned),
        (ZExt, SExt),
        (ReadNone, ReadOnly),
        (ReadNone, WriteOnly),
        (ReadOnly, WriteOnly),
    ])?;
    if kinds.has(Writable) {
        ensure!(!kinds.has(ReadNone), "Attributes writable and readnone are incompatible!");
        ensure!(!kinds.has(ReadOnly), "Attributes writable and readonly are incompatible!");
    }
    Ok(kinds)
}

fn suits_type(module: &Module, attribute: Attr, ty: Type) -> bool {
    let types = &module.types;
    match attribute {
        Attr::Range(low, _) => module.type_of(low) == types.scalar(ty),
        Attr::Flag(AllocAlign | SExt | ZExt) => types.is_int(ty),
        Attr::Flag(NoUndef) => ty != Type::VOID,
        Attr::Int(Alignment, _) => types.is_ptr_or_vector(ty),
        Attr::Int(NoFPClass, _) => types.takes_fast_math(ty),
        Attr::Flag(NoAlias | NonNull | ReadNone | ReadOnly | Writable | DeadOnUnwind | DeadOnReturn)
        | Attr::Flag(Nest | SwiftError | AllocatedPointer)
        | Attr::Int(Dereferenceable | DereferenceableOrNull | Captures, _)
        | Attr::Type(..)
        | Attr::Initializes(_) => types.is_ptr(ty),
        _ => true,
    }
}
