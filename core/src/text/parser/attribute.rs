//! Attributes, and the `#0` groups that stand for them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::*;
use crate::ir::*;

type Attrs = SmallVec<[Attr; 8]>;
pub(super) type GroupIds = SmallVec<[u32; 2]>;

/// Groups are defined after their uses, so they are applied at the end.
#[derive(Default)]
pub(super) struct Groups {
    defined: FxHashMap<u32, Vec<Attr>>,
    uses: Vec<(Value, u32)>,
}

impl Groups {
    pub(super) fn add_uses(&mut self, owner: impl Into<Value>, ids: &[u32]) {
        let owner = owner.into();
        self.uses.extend(ids.iter().map(|&id| (owner, id)));
    }
}

/// What a function attribute from before `memory(...)` allowed.
fn older_memory_attribute(word: &[u8]) -> Option<MemoryEffects> {
    let only = |locations: &[MemoryLocation]| {
        locations.iter().fold(MemoryEffects::NONE, |effects, &location| effects.with(location, ModRef::ReadWrite))
    };
    Some(match word {
        b"readnone" => MemoryEffects::NONE,
        b"readonly" => MemoryEffects::everywhere(ModRef::Read),
        b"writeonly" => MemoryEffects::everywhere(ModRef::Write),
        b"argmemonly" => only(&[MemoryLocation::Arg]),
        b"inaccessiblememonly" => only(&[MemoryLocation::Inaccessible]),
        b"inaccessiblemem_or_argmemonly" => only(&[MemoryLocation::Arg, MemoryLocation::Inaccessible]),
        _ => return None,
    })
}

fn bits_named(table: &[(u64, &str)], word: &[u8]) -> Option<u64> {
    table.iter().find(|(_, name)| name.as_bytes() == word).map(|&(bits, _)| bits)
}

impl<'s> Parser<'s> {
    /// The attributes of a parameter or, with [`AttrSlot::Return`], of a return value.
    #[inline]
    pub(super) fn value_attrs(&mut self, slot: AttrSlot) -> Parsed<AttrSet> {
        if !self.at(Kind::Word) && !self.at(Kind::String) {
            return Ok(AttrSet::EMPTY);
        }
        let mut attrs = Attrs::new();
        loop {
            let place = self.place();
            let attribute = if self.at(Kind::String) {
                self.string_attr()?
            } else if self.word() == b"dead_on_return" && self.peek().kind == Kind::OpenParen {
                // A promise about some bytes cannot be kept as one about the whole object.
                self.notes.other_release(place, "'dead_on_return' with a size, which is dropped");
                self.skip();
                self.in_parens(Self::u64)?;
                continue;
            } else if let Some(kind) = self.eat_keyword(AttrKind::from_keyword) {
                self.keyword_attr(kind, false)?
            } else if self.eat_word("nocapture") {
                Attr::Int(AttrKind::Captures, Captures::NONE)
            } else {
                return Ok(self.module.attr_set(&attrs));
            };
            match (slot, attribute.kind()) {
                (AttrSlot::Return, Some(kind)) => {
                    require(kind.fits_return(), place, "this attribute does not apply to return values")?
                }
                (_, Some(kind)) => require(kind.fits_param(), place, "this attribute does not apply to parameters")?,
                (_, None) => {}
            }
            attrs.push(attribute);
        }
    }

    /// The attributes of a function, a call or a variable, and the groups that it names.
    #[inline]
    pub(super) fn function_attrs(&mut self) -> Parsed<(AttrSet, GroupIds)> {
        let mut groups = GroupIds::new();
        let attrs = self.function_attr_list(Some(&mut groups))?;
        Ok((self.module.attr_set(&attrs), groups))
    }

    /// Without `groups`, it reads the inside of a group.
    fn function_attr_list(&mut self, mut groups: Option<&mut GroupIds>) -> Parsed<Attrs> {
        let (mut attrs, mut older_memory) = (Attrs::new(), None);
        loop {
            let place = self.place();
            if self.at(Kind::AttrGroup) {
                let Some(groups) = &mut groups else {
                    return self.fail("cannot have an attribute group reference in an attribute group");
                };
                groups.push(self.advance().number as u32);
            } else if self.at(Kind::String) {
                attrs.push(self.string_attr()?);
            } else if let Some(effects) = self.eat_keyword(older_memory_attribute) {
                older_memory = Some(older_memory.unwrap_or(u64::MAX) & effects.0);
            } else if let Some(kind) = self.eat_keyword(AttrKind::from_keyword) {
                require(
                    kind.fits_function() || kind == AttrKind::Alignment,
                    place,
                    "this attribute does not apply to functions",
                )?;
                attrs.push(self.keyword_attr(kind, groups.is_none())?);
            } else if !self.newer_function_attr(&mut attrs)? {
                attrs.extend(older_memory.map(|effects| Attr::Int(AttrKind::Memory, effects)));
                return Ok(attrs);
            }
        }
    }

    /// LLVM 23's function attributes. Says whether there was one.
    fn newer_function_attr(&mut self, attrs: &mut Attrs) -> Parsed<bool> {
        let place = self.place();
        if !self.eat_word("denormal_fpenv") {
            return Ok(false);
        }
        self.notes.other_release(place, "'denormal_fpenv'");
        self.open_paren()?;
        self.list(Kind::CloseParen, |parser| {
            let key = if parser.eat_label().is_some() { "denormal-fp-math-f32" } else { "denormal-fp-math" };
            let mode = |parser: &mut Self| {
                let spelling = |word: &[u8]| match word {
                    b"ieee" => Some("ieee"),
                    b"preservesign" => Some("preserve-sign"),
                    b"positivezero" => Some("positive-zero"),
                    b"dynamic" => Some("dynamic"),
                    _ => None,
                };
                parser.keyword(spelling, "expected denormal behavior kind (ieee, preservesign, positivezero, dynamic)")
            };
            let output = mode(parser)?;
            let input = if parser.eat(Kind::Bar) { mode(parser)? } else { output };
            attrs.push(parser.module.string_attr(key, format!("{output},{input}")));
            Ok(())
        })?;
        Ok(true)
    }

    fn string_attr(&mut self) -> Parsed<Attr> {
        let key = self.string_symbol()?;
        Ok(Attr::String(key, if self.eat(Kind::Equals) { self.string_symbol()? } else { Symbol::EMPTY }))
    }

    /// What follows an attribute's keyword.
    fn keyword_attr(&mut self, kind: AttrKind, in_group: bool) -> Parsed<Attr> {
        let place = self.place();
        let number = match kind {
            _ if kind.takes_type() => return Ok(Attr::Type(kind, self.in_parens(Self::ty)?)),
            AttrKind::Range => return self.in_parens(Self::range_attr),
            AttrKind::Initializes => return self.initializes_attr(),
            AttrKind::Alignment | AttrKind::StackAlignment if in_group => {
                self.expect(Kind::Equals, "expected '=' here")?;
                self.alignment()?.bytes()
            }
            AttrKind::Alignment if !self.at(Kind::OpenParen) => self.alignment()?.bytes(),
            AttrKind::Alignment | AttrKind::StackAlignment => self.in_parens(Self::alignment)?.bytes(),
            AttrKind::Dereferenceable | AttrKind::DereferenceableOrNull => {
                let bytes = self.in_parens(Self::u64)?;
                require(bytes > 0, place, "dereferenceable bytes must be non-zero").map(|()| bytes)?
            }
            AttrKind::AllocSize | AttrKind::VScaleRange => self.in_parens(|parser| {
                let first = u64::from(parser.u32()?);
                let second = if parser.eat(Kind::Comma) { Some(u64::from(parser.u32()?)) } else { None };
                if kind == AttrKind::VScaleRange {
                    return Ok(first << 32 | second.unwrap_or(first));
                }
                require(second != Some(first), place, "'allocsize' indices can't refer to the same parameter")?;
                Ok(first << 32 | second.unwrap_or(Attr::NO_ALLOC_COUNT))
            })?,
            AttrKind::UWTable if self.at(Kind::OpenParen) => self.in_parens(|parser| {
                parser.keyword(|word| bits_named(&UNWIND_TABLES, word), "expected unwind table kind")
            })?,
            AttrKind::UWTable => UNWIND_TABLES[1].0,
            AttrKind::AllocKind => {
                let names = self.in_parens(Self::string)?;
                let bits = names
                    .split(|&byte| byte == b',')
                    .try_fold(0, |bits, name| Some(bits | bits_named(&ALLOC_KINDS, name)?));
                bits.map_or_else(|| error_at(place, "unknown allockind"), Ok)?
            }
            AttrKind::NoFPClass => self.in_parens(Self::float_classes)?,
            AttrKind::Memory => self.memory_effects()?.0,
            AttrKind::Captures => self.captures()?,
            _ => return Ok(Attr::Flag(kind)),
        };
        Ok(Attr::Int(kind, number))
    }

    fn range_attr(&mut self) -> Parsed<Attr> {
        let (place, ty) = (self.place(), self.ty()?);
        let Some(bits) = self.module.types.int_bits(ty) else {
            return error_at(place, "the range must have integer type!");
        };
        let bound = |parser: &mut Self| {
            let (place, value) = (parser.place(), parser.big_int()?);
            let needed = if value < 0.into() { (!&value).bits() + 1 } else { value.bits() };
            let bound = parser.module.const_big_int(ty, &value).as_const().filter(|_| needed <= bits.into());
            bound.map_or_else(|| error_at(place, "integer is too large for the bit width of specified type"), Ok)
        };
        let lower = bound(self)?;
        self.comma()?;
        let upper = bound(self)?;
        require(
            lower != upper || self.module.is_null(lower.into()),
            place,
            "the range represent the empty set but limits aren't 0!",
        )?;
        Ok(Attr::Range(lower, upper))
    }

    fn initializes_attr(&mut self) -> Parsed<Attr> {
        let (place, mut bounds) = (self.place(), Vec::new());
        self.open_paren()?;
        self.list(Kind::CloseParen, |parser| {
            parser.in_parens(|parser| {
                bounds.push(parser.i64()?);
                parser.comma()?;
                bounds.push(parser.i64()?);
                Ok(())
            })
        })?;
        require(
            !bounds.is_empty() && bounds.is_sorted_by(|a, b| a < b),
            place,
            "Invalid (unordered or overlapping) range list",
        )?;
        Ok(Attr::Initializes(self.module.numbers(&bounds.iter().map(|&bound| bound as u64).collect::<Vec<_>>())))
    }

    fn float_classes(&mut self) -> Parsed<u64> {
        if self.at(Kind::Int) {
            let (place, mask) = (self.place(), self.u64()?);
            return require((1..=FLOAT_CLASSES[0].0).contains(&mask), place, "invalid mask value for 'nofpclass'")
                .map(|()| mask);
        }
        let mut mask = 0;
        while mask == 0 || !self.at(Kind::CloseParen) {
            mask |= self.keyword(|word| bits_named(&FLOAT_CLASSES, word), "expected nofpclass test mask")?;
        }
        Ok(mask)
    }

    /// `word:`, with or without a space before the colon.
    fn eat_label(&mut self) -> Option<&'s [u8]> {
        let text = self.token.text;
        let spaced = self.at(Kind::Word) && self.peek().kind == Kind::Colon && self.eat(Kind::Word);
        self.eat(if spaced { Kind::Colon } else { Kind::Label }).then_some(text)
    }

    fn memory_effects(&mut self) -> Parsed<MemoryEffects> {
        const EXPECTED: &str = "expected memory location (argmem, inaccessiblemem, errnomem) or access kind (none, read, write, readwrite)";
        let (mut effects, mut named_a_location) = (MemoryEffects::NONE, false);
        self.open_paren()?;
        if self.at(Kind::CloseParen) {
            return self.fail(EXPECTED);
        }
        self.list(Kind::CloseParen, |parser| {
            let (place, label) = (parser.place(), parser.eat_label());
            let access = parser.keyword(ModRef::from_keyword, EXPECTED)?;
            effects = match label {
                None if named_a_location => return error_at(place, "default access kind must be specified first"),
                None => MemoryEffects::everywhere(access),
                Some(b"target_mem") => {
                    parser.notes.other_release(place, "the memory location 'target_mem'");
                    effects.with(MemoryLocation::Target0, access).with(MemoryLocation::Target1, access)
                }
                Some(label) if let Some(location) = MemoryLocation::from_keyword(label) => {
                    effects.with(location, access)
                }
                Some(_) => return error_at(place, EXPECTED),
            };
            named_a_location |= label.is_some();
            Ok(())
        })?;
        Ok(effects)
    }

    fn captures(&mut self) -> Parsed<u64> {
        const EXPECTED: &str =
            "expected one of 'none', 'address', 'address_is_null', 'provenance' or 'read_provenance'";
        // What is captured otherwise, then by being returned.
        let (mut components, mut current) = ([None, None], 0);
        self.open_paren()?;
        if self.at(Kind::CloseParen) {
            return self.fail(EXPECTED);
        }
        self.list(Kind::CloseParen, |parser| {
            let place = parser.place();
            if let Some(label) = parser.eat_label() {
                require(label == b"ret" && current == 0, place, "expected at most one 'ret' location")?;
                current = 1;
            }
            let bits = if parser.eat_word("none") {
                0
            } else {
                parser.keyword(|word| bits_named(&Captures::COMPONENTS, word), EXPECTED)?
            };
            let earlier: Option<u64> = components[current];
            components[current] = Some(earlier.unwrap_or(0) | bits);
            require(
                earlier.is_none_or(|earlier| earlier != 0 && bits != 0),
                place,
                "cannot use 'none' with other component",
            )
        })?;
        let other = components[0].unwrap_or(0);
        Ok(other << 4 | components[1].unwrap_or(other))
    }

    pub(super) fn attribute_group(&mut self) -> Parsed {
        let (place, id) = (self.advance().place, self.token.number as u32);
        self.expect(Kind::AttrGroup, "expected attribute group id")?;
        self.expect(Kind::Equals, "expected '=' here")?;
        self.expect(Kind::OpenBrace, "expected '{' here")?;
        let attrs = self.function_attr_list(None)?;
        if self.at(Kind::Word) {
            return self.fail(format!("LLVM 22 has no attribute '{}'", self.token.text.escape_ascii()));
        }
        self.expect(Kind::CloseBrace, "unterminated attribute group")?;
        let group = self.groups.defined.entry(id).or_default();
        group.extend(attrs);
        require(!group.is_empty(), place, "attribute group has no attributes")
    }

    /// As in LLVM, a group that is never defined is empty.
    pub(super) fn apply_attribute_groups(&mut self) {
        let module = &mut self.module;
        let mut merged = FxHashMap::default();
        for &(owner, id) in &self.groups.uses {
            let Some(group) = self.groups.defined.get(&id) else { continue };
            if let Some(variable) = module.as_variable(owner) {
                module[variable].attributes =
                    module.attr_set(&[&module[module[variable].attributes], group.as_slice()].concat());
                continue;
            }
            let list = *merged.entry((module.attr_list_of(owner), id)).or_insert_with(|| {
                module.add_attrs(owner, AttrSlot::Function, group);
                module.attr_list_of(owner)
            });
            module.set_attr_list(owner, list);
        }
        // Among a function's attributes, `align` is the function's own alignment.
        for function in module.functions().collect::<Vec<_>>() {
            if let Some(align) = module.align_attr(module.function_attrs(function)) {
                module[function.global()].align = Some(align);
                module.remove_attrs_if(function, AttrSlot::Function, |attribute| attribute == Attr::align(align));
            }
        }
    }
}
