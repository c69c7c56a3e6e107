//! Global variables, aliases and ifuncs, what functions share with them, and references to any of them.

use rustc_hash::FxHashMap;

use super::*;
use crate::ir::*;

#[derive(Default)]
pub(super) struct Globals {
    numbered: FxHashMap<u32, Global>,
    next_number: u32,
    /// Used but not defined yet, with the first use.
    forward: FxHashMap<Global, (Name, Place)>,
    comdat_uses: Vec<(Symbol, Place)>,
    pub(super) must_be_callable: Vec<(Global, Place)>,
}

impl Parser<'_> {
    pub(super) fn known_global(&self, name: Name) -> Option<Global> {
        match name {
            Name::Symbol(symbol) => self.module.global_by_symbol(symbol),
            Name::Number(number) => self.globals.numbered.get(&number).copied(),
        }
    }

    fn reserve_global(&mut self, name: Name, pointer: Type) -> Global {
        match name {
            Name::Symbol(symbol) => self.module.reserve_global(pointer, Some(symbol)),
            Name::Number(number) => {
                *self.globals.numbered.entry(number).insert_entry(self.module.reserve_global(pointer, None)).get()
            }
        }
    }

    /// Consumes `@name`, which must have type `ty`.
    pub(super) fn global_reference(&mut self, ty: Type) -> Parsed<Global> {
        let (place, name) = (self.place(), self.take_name());
        self.resolve_global(name, ty, place)
    }

    pub(super) fn resolve_global(&mut self, name: Name, ty: Type, place: Place) -> Parsed<Global> {
        require(self.module.types.is_ptr(ty), place, "global variable reference must have pointer type")?;
        if let Some(global) = self.known_global(name) {
            return self.check_reference('@', name, global.into(), ty, place).map(|_| global);
        }
        let global = self.reserve_global(name, ty);
        self.globals.forward.insert(global, (name, place));
        Ok(global)
    }

    #[inline]
    pub(super) fn check_reference(
        &self,
        sigil: char,
        name: Name,
        value: Value,
        ty: Type,
        place: Place,
    ) -> Parsed<Value> {
        if self.module.type_of(value) == ty { Ok(value) } else { self.wrong_reference(sigil, name, value, ty, place) }
    }

    #[cold]
    fn wrong_reference(&self, sigil: char, name: Name, value: Value, ty: Type, place: Place) -> Parsed<Value> {
        let (name, defined) = (self.name_text(sigil, name), self.type_text(self.module.type_of(value)));
        match ty {
            Type::LABEL => error_at(place, format!("'{name}' is not a basic block")),
            _ => {
                error_at(place, format!("'{name}' defined with type '{defined}' but expected '{}'", self.type_text(ty)))
            }
        }
    }

    /// Consumes the name of a definition. `@""` takes the next number.
    pub(super) fn defined_name(&mut self) -> Parsed<Name> {
        let (place, next) = (self.place(), self.globals.next_number);
        let number = match self.take_name() {
            Name::Symbol(Symbol::EMPTY) => next,
            Name::Number(number) if number < next => {
                return error_at(place, format!("global expected to be numbered '@{next}' or greater"));
            }
            Name::Number(number) => number,
            name => return Ok(name),
        };
        self.globals.next_number = number.saturating_add(1);
        Ok(Name::Number(number))
    }

    pub(super) fn define_global(
        &mut self,
        name: Name,
        space: u32,
        data: GlobalData,
        initializer: Option<Value>,
        place: Place,
    ) -> Parsed<Global> {
        let pointer = self.module.types.ptr(space);
        let global = self.known_global(name).unwrap_or_else(|| self.reserve_global(name, pointer));
        if self.module[global].is_listed() {
            return error_at(place, format!("redefinition of global '{}'", self.name_text('@', name)));
        }
        self.module.define_global(global, GlobalData { place: Some(place), ..data });
        self.module.set_initializer(global, initializer);
        if let Some((_, first_use)) = self.globals.forward.remove(&global) {
            if self.module.type_of(global) != pointer {
                let (name, used) = (self.name_text('@', name), self.type_text(self.module.type_of(global)));
                let error =
                    Diagnostic::error("forward reference and definition of global have different types").at(first_use);
                return Err(Box::new(
                    error.because(format!("{name} is used as '{used}' but defined as '{}'", self.type_text(pointer))),
                ));
            }
            // LLVM moves each use from a stand-in to the definition, which reverses their order.
            let mut uses: Vec<_> = self.module.uses(global).collect();
            uses.reverse();
            self.module.set_use_order(global.into(), &uses);
        }
        Ok(global)
    }

    /// Linkage, preemption, visibility and DLL storage. Also says whether a linkage was written.
    pub(super) fn linkage(&mut self, kind: GlobalKind) -> Parsed<(GlobalData, bool)> {
        let place = self.place();
        let linkage = self.eat_keyword(Linkage::from_keyword);
        let mut data = GlobalData::new(kind, Type::VOID, linkage.unwrap_or(Linkage::External));
        data.dso_local = !self.eat_word("dso_preemptable") && self.eat_word("dso_local");
        data.visibility = self.eat_keyword(Visibility::from_keyword).unwrap_or(Visibility::Default);
        data.dll_storage = self.eat_keyword(DllStorage::from_keyword);
        require(
            !data.dso_local || data.dll_storage != Some(DllStorage::Import),
            place,
            "dso_location and DLL-StorageClass mismatch",
        )?;
        if data.linkage.is_local() {
            require(
                data.visibility == Visibility::Default,
                place,
                "symbol with local linkage must have default visibility",
            )?;
            require(data.dll_storage.is_none(), place, "symbol with local linkage cannot have a DLL storage class")?;
        }
        data.dso_local |= data.is_implicitly_dso_local();
        Ok((data, linkage.is_some()))
    }

    /// `@name = ...`
    pub(super) fn named_global(&mut self) -> Parsed {
        let (place, name) = (self.place(), self.defined_name()?);
        self.expect(Kind::Equals, "expected '=' in global variable")?;
        let (mut data, has_linkage) = self.linkage(GlobalKind::Variable)?;
        if self.eat_word("thread_local") {
            let model = |parser: &mut Self| {
                parser.keyword(ThreadLocal::from_keyword, "expected localdynamic, initialexec or localexec")
            };
            data.thread_local =
                Some(if self.at(Kind::OpenParen) { self.in_parens(model)? } else { ThreadLocal::GeneralDynamic });
        }
        data.unnamed_addr = self.eat_keyword(UnnamedAddr::from_keyword);
        let global = match self.word() {
            b"alias" => self.indirect_symbol(name, GlobalData { kind: GlobalKind::Alias, ..data }, place)?,
            b"ifunc" => self.indirect_symbol(name, GlobalData { kind: GlobalKind::IFunc, ..data }, place)?,
            _ => {
                let is_declaration = has_linkage && matches!(data.linkage, Linkage::External | Linkage::ExternWeak);
                self.variable(name, data, is_declaration, place)?
            }
        };
        self.global_properties(global)
    }

    fn variable(&mut self, name: Name, mut data: GlobalData, is_declaration: bool, place: Place) -> Parsed<Global> {
        let space = self.address_space()?.unwrap_or(0);
        data.externally_initialized = self.eat_word("externally_initialized");
        data.is_constant = self.eat_word("constant");
        if !data.is_constant && !self.eat_word("global") {
            return self.fail("expected 'global' or 'constant'");
        }
        let (type_place, ty) = (self.place(), self.ty()?);
        require(self.can_be_element(ty) && ty != Type::X86_AMX, type_place, "invalid type for global variable")?;
        let initializer = if is_declaration { None } else { Some(self.constant(ty)?) };
        self.define_global(name, space, GlobalData { value_type: ty, ..data }, initializer, place)
    }

    fn indirect_symbol(&mut self, name: Name, mut data: GlobalData, place: Place) -> Parsed<Global> {
        let invalid = matches!(data.linkage, Linkage::Common | Linkage::Appending | Linkage::ExternWeak);
        require(!invalid || data.kind == GlobalKind::IFunc, place, "invalid linkage type for alias")?;
        self.skip();
        data.value_type = self.ty()?;
        self.comma()?;
        let target_place = self.place();
        let target = match self.word() {
            b"bitcast" | b"getelementptr" | b"addrspacecast" | b"inttoptr" => self.constant_expression()?,
            _ => self.typed_constant()?.value,
        };
        match self.module[self.module.type_of(target)] {
            TypeKind::Ptr(space) => self.define_global(name, space, data, Some(target), place),
            _ => error_at(target_place, "An alias or ifunc must have pointer type"),
        }
    }

    /// The `, section "x"`, `, align 4` and so on at the end of a definition.
    fn global_properties(&mut self, global: Global) -> Parsed {
        let (kind, mut attachments) = (self.module[global].kind, Vec::new());
        while self.eat(Kind::Comma) {
            if self.eat_word("partition") {
                self.module[global].partition = self.string_symbol()?;
            } else if self.at(Kind::MdName) && kind != GlobalKind::Alias {
                attachments.push(self.attachment()?);
            } else if kind != GlobalKind::Variable {
                return self.fail("unknown alias or ifunc property!");
            } else if self.eat_word("code_model") {
                let (place, name) = (self.place(), self.string()?);
                self.module[global].code_model = CodeModel::from_keyword(&name);
                require(self.module[global].code_model.is_some(), place, "expected global code model string")?;
            } else if let Some(sanitizer) = self.eat_keyword(Sanitizer::from_keyword) {
                self.module[global].sanitizers[sanitizer as usize] = true;
            } else if !self.placement(global)? {
                return self.fail("unknown global variable property!");
            }
        }
        self.module[global].attachments = self.module.attachments(&mut attachments);
        if kind == GlobalKind::Variable {
            let (attributes, groups) = self.function_attrs()?;
            self.module[global].attributes = attributes;
            self.groups.add_uses(global, &groups);
        }
        Ok(())
    }

    /// A property that variables and functions share. Says whether there was one.
    pub(super) fn placement(&mut self, global: Global) -> Parsed<bool> {
        let place = self.place();
        if self.eat_word("align") {
            self.module[global].align = Some(self.alignment()?);
        } else if self.eat_word("section") {
            self.module[global].section = self.string_symbol()?;
        } else if self.eat_word("partition") {
            self.module[global].partition = self.string_symbol()?;
        } else if self.eat_word("comdat") {
            let named = |parser: &mut Self| {
                if parser.at(Kind::Comdat) { Ok(parser.take_symbol()) } else { parser.fail("expected comdat variable") }
            };
            let comdat =
                if self.at(Kind::OpenParen) { Some(self.in_parens(named)?) } else { self.module.name_symbol(global) };
            require(comdat.is_some(), place, "comdat cannot be unnamed")?;
            self.module[global].comdat = comdat;
            self.globals.comdat_uses.extend(comdat.map(|comdat| (comdat, place)));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Returns the intrinsics that were used without a declaration, in order of name.
    pub(super) fn check_globals(&self) -> Parsed<Vec<(Global, Place)>> {
        let module = &self.module;
        if let Some(&(name, place)) =
            self.globals.comdat_uses.iter().find(|(name, _)| module.comdat_kind(*name).is_none())
        {
            return error_at(place, format!("use of undefined comdat '${}'", module.text(name)));
        }
        let missing = self.globals.forward.iter().filter(|&(&global, _)| !module.name(global).starts_with(b"llvm."));
        if let Some((_, &(name, place))) = missing.min_by_key(|(_, (_, place))| *place) {
            return error_at(place, format!("use of undefined value '{}'", self.name_text('@', name)));
        }
        for &(global, place) in &self.globals.must_be_callable {
            let callable = module.types.as_signature(module[global].value_type).is_some();
            require(callable, place, "expected a function, alias to function, or ifunc in dso_local_equivalent")?;
        }
        self.check_block_addresses()?;
        let mut undeclared: Vec<_> =
            self.globals.forward.iter().map(|(&global, &(_, place))| (global, place)).collect();
        crate::sort::by_key(&mut undeclared, |&(global, _)| module.name(global));
        Ok(undeclared)
    }
}
