//! Attributes and their groups.

use super::*;

impl Printer<'_> {
    /// ` attribute attribute`, or nothing.
    #[inline]
    pub(super) fn spaced_attrs(&mut self, set: AttrSet) {
        if set == AttrSet::EMPTY {
            return;
        }
        let spell = |printer: &mut Self| {
            for &attribute in &printer.module[set] {
                printer.put(" ");
                printer.attribute(attribute, false);
            }
        };
        self.repeat_or(|printer| &mut printer.spelled_attrs, set, spell);
    }

    /// ` #N`, or nothing.
    #[inline]
    pub(super) fn group_reference(&mut self, set: AttrSet) {
        if set != AttrSet::EMPTY && self.shows_groups {
            let number = self.groups.number(set);
            self.put(" #");
            self.number(number);
        }
    }

    /// The groups of all functions are numbered before those of any call.
    pub(super) fn number_function_groups(&mut self) {
        let module = self.module;
        let sets = module
            .variables()
            .map(|variable| module[variable].attributes)
            .chain(module.functions().map(|function| module.function_attrs(function)));
        sets.filter(|&set| set != AttrSet::EMPTY).for_each(|set| _ = self.groups.number(set));
    }

    pub(super) fn function_attrs_comment(&mut self, set: AttrSet) {
        let mut keywords = self.module[set].iter().filter(|attribute| attribute.kind().is_some()).peekable();
        if keywords.peek().is_some() {
            self.put("; Function Attrs: ");
            self.separated(" ", keywords, |printer, &attribute| printer.attribute(attribute, false));
            self.put("\n");
        }
    }

    pub(super) fn group_definitions(&mut self) {
        let groups = std::mem::take(&mut self.groups.order);
        self.put_if(!groups.is_empty(), "\n");
        for (number, set) in groups.into_iter().enumerate() {
            self.format(format_args!("attributes #{number} = {{ "));
            self.separated(" ", &self.module[set], |printer, &attribute| printer.attribute(attribute, true));
            self.put(" }\n");
        }
    }

    fn attribute(&mut self, attribute: Attr, in_group: bool) {
        let module = self.module;
        self.put(attribute.kind().map_or("", AttrKind::keyword));
        match attribute {
            Attr::Flag(_) => {}
            Attr::Int(AttrKind::UWTable, kind) if kind == UNWIND_TABLES[1].0 => {}
            Attr::Int(AttrKind::Alignment | AttrKind::StackAlignment, bytes) if in_group => {
                self.format(format_args!("={bytes}"))
            }
            Attr::Int(AttrKind::Alignment, bytes) => self.format(format_args!(" {bytes}")),
            Attr::String(key, value) => {
                // LLVM escapes only the value.
                match str::from_utf8(&module[key]) {
                    Ok(key) if !key.contains('"') => self.format(format_args!("\"{key}\"")),
                    _ => self.quoted(&module[key]),
                }
                if value != Symbol::EMPTY {
                    self.put("=");
                    self.quoted(&module[value]);
                }
            }
            _ => {
                self.put("(");
                self.attribute_arguments(attribute);
                self.put(")");
            }
        }
    }

    fn attribute_arguments(&mut self, attribute: Attr) {
        match attribute {
            Attr::Type(_, ty) => self.ty(ty),
            Attr::Range(lower, upper) => {
                self.ty(self.module.type_of(lower));
                self.put(" ");
                self.separated(", ", [lower, upper], Self::signed);
            }
            Attr::Initializes(bounds) => self.separated(", ", self.module[bounds].chunks(2), |printer, pair| {
                printer.format(format_args!("({}, {})", pair[0] as i64, pair[1] as i64));
            }),
            Attr::Int(AttrKind::AllocSize, pair) if pair as u32 == Attr::NO_ALLOC_COUNT as u32 => {
                self.number(pair >> 32)
            }
            Attr::Int(AttrKind::AllocSize | AttrKind::VScaleRange, pair) => {
                self.format(format_args!("{},{}", pair >> 32, pair as u32))
            }
            Attr::Int(AttrKind::UWTable, kind) => _ = self.bit_names(kind, UNWIND_TABLES, "", ""),
            Attr::Int(AttrKind::NoFPClass, mask) => _ = self.bit_names(mask, FLOAT_CLASSES, "", " "),
            Attr::Int(AttrKind::AllocKind, kinds) => {
                self.put("\"");
                self.bit_names(kinds, ALLOC_KINDS, "", ",");
                self.put("\"");
            }
            Attr::Int(AttrKind::Memory, effects) => self.memory_effects(MemoryEffects(effects)),
            Attr::Int(AttrKind::Captures, components) => self.captures(components >> 4, components & 15),
            Attr::Int(_, number) => self.number(number),
            Attr::Flag(_) | Attr::String(..) => {}
        }
    }

    /// The default access, unless it goes without saying, then each location that differs.
    fn memory_effects(&mut self, effects: MemoryEffects) {
        let default = effects.at(MemoryLocation::Other);
        let shows_default = default != ModRef::None || effects == MemoryEffects::NONE;
        let differing = MemoryLocation::ALL.iter().copied().filter(|&location| effects.at(location) != default);
        self.separated(
            ", ",
            shows_default.then_some(MemoryLocation::Other).into_iter().chain(differing),
            |printer, location| {
                printer.put(location.keyword());
                printer.put_if(location != MemoryLocation::Other, ": ");
                printer.put(effects.at(location).keyword());
            },
        );
    }

    fn captures(&mut self, other: u64, returned: u64) {
        let parts = [
            (other != Captures::NONE || other == returned).then_some(("", other)),
            (other != returned).then_some(("ret: ", returned)),
        ];
        self.separated(", ", parts.into_iter().flatten(), |printer, (label, components)| {
            printer.put(label);
            printer.put_if(components == Captures::NONE, "none");
            printer.bit_names(components, Captures::COMPONENTS, "", ", ");
        });
    }
}
