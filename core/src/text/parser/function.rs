//! `define` and `declare`, up to the body.

use smallvec::SmallVec;

use super::*;
use crate::ir::*;

/// A parameter's name, if it has one, and its place.
pub(super) type ParamName = (Option<Name>, Place);

impl Parser<'_> {
    pub(super) fn calling_convention(&mut self) -> Parsed<CallConv> {
        let place = self.place();
        let number = match self.word() {
            b"cc" => {
                self.skip();
                Some(self.u64()?)
            }
            [b'c', b'c', b'0'..=b'9', ..] => {
                str::from_utf8(&self.advance().text[2..]).ok().and_then(|digits| digits.parse().ok())
            }
            b"riscv_vls_cc" => {
                self.skip();
                let bits = if self.at(Kind::OpenParen) { self.in_parens(Self::u32)? } else { 128 };
                return CallConv::riscv_vls(bits).map_or_else(|| error_at(place, "unknown RISC-V ABI VLEN"), Ok);
            }
            // Any other has "cc" or an underscore in its name, unlike the common types.
            word if word.ends_with(b"cc") || word.contains(&b'_') => {
                return Ok(self.eat_keyword(CallConv::from_keyword).unwrap_or_default());
            }
            _ => return Ok(CallConv::C),
        };
        let convention = number
            .and_then(|number| number.try_into().ok())
            .map(CallConv)
            .filter(|&convention| convention <= CallConv::MAX);
        convention.map_or_else(|| error_at(place, "invalid calling convention number"), Ok)
    }

    /// `define ...` or `declare ...`
    pub(super) fn function(&mut self) -> Parsed {
        let has_body = self.advance().text == b"define";
        let mut attachments = Vec::new();
        while !has_body && self.at(Kind::MdName) {
            attachments.push(self.attachment()?);
        }
        let (function, params) = self.function_header(has_body)?;
        while has_body && self.at(Kind::MdName) {
            attachments.push(self.attachment()?);
        }
        self.module[function.global()].attachments = self.module.attachments(&mut attachments);
        self.function_body(function, &params, has_body)
    }

    fn function_header(&mut self, has_body: bool) -> Parsed<(Function, SmallVec<[ParamName; 8]>)> {
        let (linkage_place, (mut data, _)) = (self.place(), self.linkage(GlobalKind::Function)?);
        match data.linkage {
            Linkage::External => {}
            Linkage::Common | Linkage::Appending => return error_at(linkage_place, "invalid function linkage type"),
            Linkage::ExternWeak => require(!has_body, linkage_place, "invalid linkage for function definition")?,
            _ => require(has_body, linkage_place, "invalid linkage for function declaration")?,
        }
        let convention = self.calling_convention()?;
        let mut sets = SmallVec::<[AttrSet; 8]>::from_slice(&[AttrSet::EMPTY, self.value_attrs(AttrSlot::Return)?]);
        let (ret_place, ret) = (self.place(), self.ty_or_void()?);
        require(self.can_be_returned(ret), ret_place, "invalid function return type")?;
        if !self.at(Kind::Global) && !self.at(Kind::GlobalId) {
            return self.fail("expected function name");
        }
        let (place, name) = (self.place(), self.defined_name()?);

        let (mut types, mut names) = (SmallVec::<[Type; 8]>::new(), SmallVec::new());
        self.expect(Kind::OpenParen, "expected '(' in function argument list")?;
        let variadic = self.params(|parser, ty| {
            sets.push(parser.value_attrs(AttrSlot::Param(types.len()))?);
            types.push(ty);
            let place = parser.place();
            names.push(((parser.at(Kind::Local) || parser.at(Kind::LocalId)).then(|| parser.take_name()), place));
            Ok(())
        })?;
        let returns_through_pointer =
            sets.get(2).is_some_and(|&first| self.module.has_attr(first, AttrKind::StructRet));
        require(
            !returns_through_pointer || ret == Type::VOID,
            ret_place,
            "functions with 'sret' argument must return void",
        )?;

        data.value_type = self.module.types.function(ret, &types, variadic);
        data.unnamed_addr = self.eat_keyword(UnnamedAddr::from_keyword);
        let space = self.address_space()?.unwrap_or(self.module.data_layout().program_space);
        let global = self.define_global(name, space, data, None, place)?;
        let function = self.module.as_function(global).expect("it was just defined as a function");
        let (attrs_place, (attrs, groups)) = (self.place(), self.function_attrs()?);
        require(
            !self.module.has_attr(attrs, AttrKind::Builtin),
            attrs_place,
            "'builtin' attribute not valid on function",
        )?;
        sets[0] = attrs;
        self.groups.add_uses(function, &groups);
        self.module[function].attributes = self.module.attr_list(&sets);
        self.module[function].convention = convention;
        while self.placement(global)? {}
        if self.eat_word("gc") {
            self.module[function].gc = Some(self.string_symbol()?).filter(|&name| name != Symbol::EMPTY);
        }
        while let Some(which) = self.eat_keyword(FunctionConstant::from_keyword) {
            let constant = self.typed_constant()?;
            self.module.set_function_constant(function, which, constant.value);
        }
        Ok((function, names))
    }
}
