//! Values: references, and constants other than expressions.

use smallvec::SmallVec;

use super::*;
use crate::ir::{ConstKind, TypeKind, Value};

pub(super) type Operands = SmallVec<[Value; 8]>;

/// A value and where its type starts, for messages.
#[derive(Clone, Copy)]
pub(super) struct Typed {
    pub(super) value: Value,
    pub(super) ty: Type,
    pub(super) place: Place,
}

impl Parser<'_> {
    #[inline]
    pub(super) fn typed_value(&mut self) -> Parsed<Typed> {
        let (place, ty) = (self.place(), self.ty()?);
        Ok(Typed { value: self.value(ty)?, ty, place })
    }

    /// `, type value`
    #[inline]
    pub(super) fn next_typed_value(&mut self) -> Parsed<Typed> {
        self.comma()?;
        self.typed_value()
    }

    pub(super) fn typed_constant(&mut self) -> Parsed<Typed> {
        let (place, ty) = (self.place(), self.ty()?);
        Ok(Typed { value: self.constant(ty)?, ty, place })
    }

    /// A value that must have type `ty`.
    #[inline]
    pub(super) fn value(&mut self, ty: Type) -> Parsed<Value> {
        match self.token.kind {
            Kind::Local | Kind::LocalId => self.local(ty),
            Kind::Int => self.int_literal(ty),
            _ => self.constant(ty),
        }
    }

    pub(super) fn constant(&mut self, ty: Type) -> Parsed<Value> {
        match (self.token.kind, self.word()) {
            (Kind::Global | Kind::GlobalId, _) => self.global_reference(ty).map(Value::from),
            _ if self.at_int() => self.int_literal(ty),
            (Kind::Float, _) | (_, [b'f', b'0', b'x', ..]) => self.float_literal(ty),
            (Kind::Local | Kind::LocalId, _) => self.fail("invalid use of function-local name"),
            (_, b"null" | b"none" | b"zeroinitializer" | b"undef" | b"poison") => self.empty_constant(ty),
            (_, word @ (b"true" | b"false")) if ty == Type::I1 => {
                self.skip();
                Ok(self.module.const_bool(word == b"true"))
            }
            _ => {
                let place = self.place();
                let value = self.nested(|parser| parser.compound_constant(ty))?;
                if self.module.type_of(value) != ty {
                    let (got, expected) = (self.type_text(self.module.type_of(value)), self.type_text(ty));
                    return error_at(
                        place,
                        format!("constant expression type mismatch: got type '{got}' but expected '{expected}'"),
                    );
                }
                Ok(value)
            }
        }
    }

    fn empty_constant(&mut self, ty: Type) -> Parsed<Value> {
        let has_values = self.can_be_passed(ty) && ty != Type::METADATA;
        let has_zero = match &self.module[ty] {
            TypeKind::Target { name, .. } => {
                let spirv = name.starts_with(b"spirv.") && !matches!(&**name, b"spirv.Image" | b"spirv.SignedImage");
                spirv || matches!(&**name, b"aarch64.svcount" | b"riscv.vector.tuple")
            }
            _ => has_values && ty != Type::X86_AMX,
        };
        let value = match self.word() {
            b"undef" if has_values => self.module.undef(ty),
            b"poison" if has_values => self.module.poison(ty),
            b"null" if self.module.types.is_ptr(ty) => self.module.const_null(ty),
            b"none" if ty == Type::TOKEN => self.module.const_null(ty),
            b"zeroinitializer" if has_zero => self.module.const_null(ty),
            b"null" => return self.wrong_literal("null must be a pointer type", ty),
            word => return self.wrong_literal(&format!("invalid type for {} constant", word.escape_ascii()), ty),
        };
        self.skip();
        Ok(value)
    }

    /// `ty` is what the context expects. The caller checks the result against it.
    fn compound_constant(&mut self, ty: Type) -> Parsed<Value> {
        match (self.token.kind, self.word()) {
            (Kind::OpenBracket | Kind::OpenBrace | Kind::Less, _) => self.aggregate(ty),
            (_, b"true" | b"false") => self.wrong_literal("true and false have type i1", ty),
            (_, b"c") => {
                self.skip();
                let bytes = self.string()?;
                Ok(self.module.const_bytes(&bytes))
            }
            (_, b"splat") => {
                let place = self.advance().place;
                require(self.module.types.is_vector(ty), place, "vector constant must have vector type")?;
                let lane = self.in_parens(Self::typed_constant)?;
                self.check_element(lane, self.module.types.scalar(ty))?;
                Ok(self.module.const_splat(ty, lane.value))
            }
            (_, b"blockaddress") => self.block_address(ty),
            (_, word @ (b"dso_local_equivalent" | b"no_cfi")) => {
                self.skip();
                if !self.at(Kind::Global) && !self.at(Kind::GlobalId) {
                    return self.fail("expected global value name");
                }
                let (place, global) = (self.place(), self.global_reference(ty)?);
                let kind = if word == b"no_cfi" { ConstKind::NoCfi } else { ConstKind::DsoLocalEquivalent };
                if kind == ConstKind::DsoLocalEquivalent {
                    self.globals.must_be_callable.push((global, place));
                }
                Ok(self.module.constant(kind, ty, &[global.into()]))
            }
            (_, b"ptrauth") => self.pointer_authentication(),
            (_, b"asm") => self.fail("inline asm can only be called"),
            _ => self.constant_expression(),
        }
    }

    fn check_element(&self, element: Typed, expected: Type) -> Parsed {
        if element.ty == expected {
            return Ok(());
        }
        let (got, expected) = (self.type_text(element.ty), self.type_text(expected));
        error_at(element.place, format!("this element has type '{got}' but should have type '{expected}'"))
    }

    fn aggregate(&mut self, ty: Type) -> Parsed<Value> {
        let place = self.place();
        let packed = self.at(Kind::Less) && self.peek().kind == Kind::OpenBrace && self.eat(Kind::Less);
        let close = match (self.token.kind, &self.module[ty]) {
            (Kind::OpenBracket, TypeKind::Array { .. }) => Kind::CloseBracket,
            (Kind::Less, TypeKind::Vector { scalable: false, .. }) => Kind::Greater,
            (Kind::OpenBrace, TypeKind::Struct(body)) if body.packed == packed && !body.opaque => Kind::CloseBrace,
            _ => return self.wrong_literal("constant expression type mismatch", ty),
        };
        self.skip();
        let mut elements = Operands::new();
        self.list(close, |parser| {
            let element = parser.typed_constant()?;
            let expected = parser.module.types.element(ty, elements.len() as u64);
            elements.push(element.value);
            parser.check_element(element, expected.unwrap_or(element.ty))
        })?;
        if packed {
            self.expect(Kind::Greater, "expected '>' at end of packed struct")?;
        }
        if self.module.types.element_count(ty) != Some(elements.len() as u64) {
            return error_at(
                place,
                format!(
                    "this constant has {} elements, which does not fit type '{}'",
                    elements.len(),
                    self.type_text(ty)
                ),
            );
        }
        let is_empty_array = close == Kind::CloseBracket && elements.is_empty();
        Ok(if is_empty_array { self.module.poison(ty) } else { self.module.const_aggregate(ty, &elements) })
    }

    fn pointer_authentication(&mut self) -> Parsed<Value> {
        let place = self.advance().place;
        self.open_paren()?;
        let mut operands = Operands::new();
        self.list(Kind::CloseParen, |parser| {
            let Typed { value, ty, place } = parser.typed_constant()?;
            let (is_pointer, is_int) = (parser.module.types.is_ptr(ty), parser.module.int_value(value).is_some());
            let (valid, message) = match operands.len() {
                0 => (is_pointer, "constant ptrauth base pointer must be a pointer"),
                1 => (is_int && ty == Type::I32, "constant ptrauth key must be i32 constant"),
                2 => (is_int && ty == Type::I64, "constant ptrauth integer discriminator must be i64 constant"),
                3 => (is_pointer, "constant ptrauth address discriminator must be a pointer"),
                4 => (is_pointer, "constant ptrauth deactivation symbol must be a pointer"),
                _ => (false, "expected ')' in constant ptrauth expression"),
            };
            operands.push(value);
            require(valid, place, message)
        })?;
        require(operands.len() >= 2, place, "expected comma in constant ptrauth expression")?;
        for &ty in &[Type::I64, Type::PTR, Type::PTR][operands.len() - 2..] {
            operands.push(self.module.const_null(ty));
        }
        Ok(self.module.constant(ConstKind::PtrAuth, self.module.type_of(operands[0]), &operands))
    }
}
