//! LLVM 22's intrinsics, for every target: their names, signatures and attributes.

mod mangle;
mod pattern;
mod table;
#[cfg(test)]
mod tests;

pub use pattern::Mismatch;
use pattern::Patterns;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use table::{ATTRIBUTES, NAMES, SIGNATURES, split_word};

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Intrinsic {
    name: &'static str,
    signature_key: &'static str,
}

/// Answers that would otherwise mean searching the tables again.
#[derive(Clone, Default)]
pub(super) struct IntrinsicCache {
    /// What each `llvm.*` name that a function has had stands for.
    named: FxHashMap<Symbol, Option<Intrinsic>>,
    /// The full name and the signature, for a base name and its overload types.
    declared: FxHashMap<(Symbol, Overloads), (Symbol, Type)>,
}

type Overloads = SmallVec<[Type; 4]>;

impl Intrinsic {
    /// In order of name.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.rows().map(|(name, signature_key)| Self { name, signature_key })
    }

    /// The intrinsic that a function with this name is. An overloaded one may have any suffix.
    pub fn lookup(name: impl AsRef<[u8]>) -> Option<Self> {
        let name = name.as_ref();
        let ends = memchr::memchr_iter(b'.', name).skip(1).chain([name.len()]);
        let (base, signature_key) = ends.map_while(|end| NAMES.first_with(&name[..end])).last()?;
        let intrinsic = Self { name: base, signature_key };
        match name.strip_prefix(base.as_bytes())? {
            [] => Some(intrinsic),
            [b'.', ..] => intrinsic.is_overloaded().then_some(intrinsic),
            _ => None,
        }
    }

    /// The name without overload types, such as `llvm.memcpy`.
    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn is_overloaded(self) -> bool {
        self.patterns().overload_count > 0
    }

    /// How many parameters it has, not counting `...`.
    pub fn param_count(self) -> usize {
        self.patterns().types.len() - 1
    }

    /// The overload types of a declaration with this signature.
    pub fn match_signature(self, types: &Types, signature: &Signature) -> Result<Vec<Type>, Mismatch> {
        self.patterns().solve(types, signature)
    }

    /// The function type for these overload types, if they suit it.
    pub fn function_type(self, types: &mut Types, overloads: &[Type]) -> Option<Type> {
        self.patterns().build(types, overloads)
    }

    fn patterns(self) -> Patterns {
        Patterns::parse(SIGNATURES.words(self.signature_key).skip(1))
    }
}

impl Module {
    /// Whether its name starts with `llvm.`, even if LLVM knows no such intrinsic.
    #[inline]
    pub fn has_intrinsic_name(&self, function: Function) -> bool {
        self.name(function).starts_with(b"llvm.")
    }

    pub fn intrinsic_of(&self, function: Function) -> Option<Intrinsic> {
        *self.intrinsics.named.get(&self.name_symbol(function)?)?
    }

    /// For when a global becomes a function, or gets a new name.
    pub(super) fn identify_intrinsic(&mut self, global: Global) {
        let function = self.as_function(global).filter(|&function| self.has_intrinsic_name(function));
        if let Some(name) = function.and_then(|function| self.name_symbol(function)) {
            self.intrinsics.named.entry(name).or_insert_with(|| Intrinsic::lookup(self.symbols.get(name)));
        }
    }

    pub fn called_intrinsic(&self, inst: Inst) -> Option<Intrinsic> {
        self.intrinsic_of(self.called_function(inst)?)
    }

    /// The base name, such as `llvm.memcpy`. Empty unless the value is a call of an intrinsic.
    #[inline]
    pub fn called_intrinsic_name(&self, value: impl Into<Value>) -> &'static str {
        let call = value.into().as_inst().filter(|&inst| self.as_call(inst).is_some());
        call.and_then(|call| self.called_intrinsic(call)).map_or("", Intrinsic::name)
    }

    /// The overload types of an intrinsic's declaration. `None` if it is not one, or its signature is wrong.
    pub fn overload_types(&self, function: Function) -> Option<Vec<Type>> {
        self.intrinsic_of(function)?.match_signature(&self.types, self.signature(function)).ok()
    }

    /// The attributes that LLVM gives a declaration. `signature` must match the intrinsic.
    pub fn intrinsic_attributes(&mut self, intrinsic: Intrinsic, signature: Type) -> AttrList {
        let Signature { ret, params, .. } = self.types.signature(signature).clone();
        let mut sets = vec![Vec::new(); params.len() + 2];
        let (mut slot, mut ty) = (0, Type::VOID);
        for word in SIGNATURES.words(intrinsic.signature_key).take(1).flat_map(|key| ATTRIBUTES.words(key)) {
            match split_word(word) {
                ("return", _) => (slot, ty) = (1, ret),
                ("param", [index, _]) => (slot, ty) = (index as usize + 2, params[index as usize]),
                ("range", bounds) => {
                    let scalar = self.types.scalar(ty);
                    let [low, high] = bounds.map(|bound| self.const_int(scalar, bound).as_const());
                    sets[slot].extend(low.zip(high).map(|(low, high)| Attr::Range(low, high)));
                }
                (keyword, [number, _]) => {
                    let kind = AttrKind::from_keyword(keyword.as_bytes()).expect("a generated keyword");
                    sets[slot].push(if keyword == word { Attr::Flag(kind) } else { Attr::Int(kind, number as u64) });
                }
            }
        }
        let sets: Vec<_> = sets.iter().map(|set| self.attr_set(set)).collect();
        self.attr_list(&sets)
    }

    /// Finds an intrinsic's declaration, or adds it at the end of the module.
    ///
    /// Panics unless `base_name` is an intrinsic's, such as `llvm.memcpy`, and the overload types suit it.
    pub fn declare_intrinsic(&mut self, base_name: &str, overloads: &[Type]) -> Function {
        let key = (self.symbol(base_name), overloads.into());
        if let Some(&(name, signature)) = self.intrinsics.declared.get(&key)
            && let Some(global) = self.global_by_symbol(name).filter(|&global| self[global].value_type == signature)
            && let Some(function) = self.as_function(global)
        {
            return function;
        }
        let intrinsic = Intrinsic::lookup(base_name).expect("the name of an intrinsic");
        let function =
            self.try_declare_intrinsic(intrinsic, overloads).expect("overload types that suit the intrinsic");
        let entry = self.name_symbol(function).map(|name| (key, (name, self[function.global()].value_type)));
        self.intrinsics.declared.extend(entry);
        function
    }

    /// As [`Self::declare_intrinsic`], for overload types that come from the user's text.
    pub fn try_declare_intrinsic(&mut self, intrinsic: Intrinsic, overloads: &[Type]) -> Option<Function> {
        let signature = intrinsic.function_type(&mut self.types, overloads)?;
        let name = self.intrinsic_name(intrinsic, overloads, signature);
        if let Some(taken) = self.global_named(&name) {
            match self.as_function(taken).filter(|_| self[taken].value_type == signature) {
                Some(function) => return Some(function),
                None => self.set_name(taken, self.name_with(taken, ".invalid")),
            }
        }
        let function = self.add_function(name, signature, Linkage::External);
        self[function].attributes = self.intrinsic_attributes(intrinsic, signature);
        Some(function)
    }
}

impl Builder<'_> {
    /// Calls an intrinsic, declaring it as [`Module::declare_intrinsic`] does.
    pub fn call_intrinsic(
        &mut self,
        base_name: &str,
        overloads: &[Type],
        args: &[Value],
        name: impl AsRef<[u8]>,
    ) -> Inst {
        let callee = self.declare_intrinsic(base_name, overloads);
        self.call(callee, args, name)
    }
}
