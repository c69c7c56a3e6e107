//! Types, and the definitions of named ones.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::*;
use crate::ir::{FloatKind, TypeKind};

const MAX_INT_BITS: u32 = 1 << 23;
/// An alias is printed in full wherever it is used, so aliases of aliases could double without end.
const MAX_ALIAS_PARTS: usize = 4096;

#[derive(Default)]
pub(super) struct NamedTypes(FxHashMap<Name, NamedType>);

#[derive(Clone, Copy)]
struct NamedType {
    ty: Type,
    /// Its definition, or until then its first use.
    place: Place,
    defined: bool,
}

type TypeList = SmallVec<[Type; 8]>;

impl Parser<'_> {
    /// Any type but `void`.
    #[inline]
    pub(super) fn ty(&mut self) -> Parsed<Type> {
        let place = self.place();
        let ty = self.ty_or_void()?;
        require(ty != Type::VOID, place, "void type only allowed for function results")?;
        Ok(ty)
    }

    pub(super) fn ty_or_void(&mut self) -> Parsed<Type> {
        // These few are most of all types.
        let ty = match self.word() {
            b"ptr" if let Some(space) = self.lexer.pass_last_address_space() => self.module.types.ptr(space),
            _ if !self.lexer.is_after_type() => return self.any_type(),
            b"ptr" => Type::PTR,
            b"i32" => Type::I32,
            b"i64" => Type::I64,
            b"float" => Type::FLOAT,
            _ => return self.any_type(),
        };
        self.skip();
        Ok(ty)
    }

    #[inline(never)]
    fn any_type(&mut self) -> Parsed<Type> {
        let ty = match (self.token.kind, self.token.text) {
            (Kind::Word, b"ptr") => {
                self.skip();
                let space = self.address_space()?.unwrap_or(0);
                if self.at(Kind::Star) {
                    return self.fail("ptr* is invalid - use ptr instead");
                }
                self.module.types.ptr(space)
            }
            (Kind::Word, b"target") => self.nested(Self::target_type)?,
            (Kind::Word, word) => {
                let ty = self.simple_type(word)?;
                self.skip();
                ty
            }
            (Kind::Local | Kind::LocalId, _) => self.named_type().ty,
            (Kind::OpenBracket | Kind::OpenBrace | Kind::Less, _) => self.nested(Self::composite_type)?,
            _ => return self.fail("expected type"),
        };
        if self.at(Kind::Star) || self.at(Kind::OpenParen) || self.word() == b"addrspace" {
            self.type_suffixes(ty)
        } else {
            Ok(ty)
        }
    }

    #[inline]
    fn simple_type(&mut self, word: &[u8]) -> Parsed<Type> {
        Ok(match word {
            b"void" => Type::VOID,
            b"label" => Type::LABEL,
            b"metadata" => Type::METADATA,
            b"token" => Type::TOKEN,
            b"x86_amx" => Type::X86_AMX,
            [b'i', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
                match digits
                    .iter()
                    .fold(0_u32, |bits, digit| bits.saturating_mul(10).saturating_add(u32::from(digit - b'0')))
                {
                    bits @ 1..=MAX_INT_BITS => self.module.types.int(bits),
                    _ => return self.fail("bitwidth for integer type out of range"),
                }
            }
            _ => {
                return FloatKind::from_keyword(word)
                    .map_or_else(|| self.fail("expected type"), |kind| Ok(Type::float(kind)));
            }
        })
    }

    /// Parameter lists, and the stars of the typed pointers that LLVM once had.
    fn type_suffixes(&mut self, mut ty: Type) -> Parsed<Type> {
        loop {
            if self.at(Kind::OpenParen) {
                ty = self.nested(|parser| parser.function_type(ty))?;
            } else if self.at(Kind::Star) || self.word() == b"addrspace" {
                if !self.can_be_element(ty) && self.module.types.as_signature(ty).is_none() {
                    return self.fail(format!("pointers to {} are invalid - use ptr instead", self.type_text(ty)));
                }
                let space = self.address_space()?.unwrap_or(0);
                self.expect(Kind::Star, "expected '*' in address space")?;
                ty = self.module.types.ptr(space);
            } else {
                return Ok(ty);
            }
        }
    }

    pub(super) fn can_be_returned(&self, ty: Type) -> bool {
        !matches!(self.module[ty], TypeKind::Function(_) | TypeKind::Label | TypeKind::Metadata)
    }

    pub(super) fn can_be_passed(&self, ty: Type) -> bool {
        self.module.types.is_first_class(ty) && ty != Type::LABEL
    }

    pub(super) fn can_be_element(&self, ty: Type) -> bool {
        self.can_be_returned(ty) && !matches!(ty, Type::VOID | Type::TOKEN)
    }

    fn function_type(&mut self, ret: Type) -> Parsed<Type> {
        require(self.can_be_returned(ret), self.place(), "invalid function return type")?;
        self.skip();
        let mut params = TypeList::new();
        let variadic = self.params(|_, ty| {
            params.push(ty);
            Ok(())
        })?;
        Ok(self.module.types.function(ret, &params, variadic))
    }

    /// Parameters, up to and including `)`. `rest` reads what follows each one's type. Says whether they end in `...`.
    pub(super) fn params(&mut self, mut rest: impl FnMut(&mut Self, Type) -> Parsed) -> Parsed<bool> {
        let mut variadic = false;
        self.list(Kind::CloseParen, |parser| {
            let place = parser.place();
            require(!variadic, place, "expected ')' at end of argument list")?;
            variadic = parser.eat(Kind::Ellipsis);
            if variadic {
                return Ok(());
            }
            let ty = parser.ty()?;
            require(parser.can_be_passed(ty), place, "invalid type for function argument")?;
            rest(parser, ty)
        })?;
        Ok(variadic)
    }

    fn composite_type(&mut self) -> Parsed<Type> {
        if let Some((fields, packed)) = self.struct_body()? {
            return Ok(self.module.types.literal_struct(&fields, packed));
        }
        let is_vector = self.advance().kind == Kind::Less;
        let scalable = is_vector && self.eat_word("vscale");
        if scalable {
            self.expect_word("x")?;
        }
        let (len_place, len) = (self.place(), self.u64()?);
        self.expect_word("x")?;
        let (place, element) = (self.place(), self.ty()?);
        self.expect(if is_vector { Kind::Greater } else { Kind::CloseBracket }, "expected end of sequential type")?;
        if !is_vector {
            require(self.can_be_element(element) && element != Type::X86_AMX, place, "invalid array element type")?;
            return Ok(self.module.types.array(element, len));
        }
        require(len > 0, len_place, "zero element vector is illegal")?;
        let len = len.try_into().or_else(|_| error_at(len_place, "size too large for vector"))?;
        let valid = match &self.module[element] {
            TypeKind::Int(_) | TypeKind::Float(_) | TypeKind::Ptr(_) => true,
            TypeKind::Target { name, .. } => **name == *b"llvm.test.vectorelement",
            _ => false,
        };
        require(valid, place, "invalid vector element type")?;
        Ok(self.module.types.vector(element, len, scalable))
    }

    /// `{...}` or `<{...}>`, if that is what comes next.
    fn struct_body(&mut self) -> Parsed<Option<(TypeList, bool)>> {
        let packed = self.at(Kind::Less) && self.peek().kind == Kind::OpenBrace && self.eat(Kind::Less);
        if !self.eat(Kind::OpenBrace) {
            return Ok(None);
        }
        let mut fields = TypeList::new();
        self.list(Kind::CloseBrace, |parser| {
            let (place, field) = (parser.place(), parser.ty()?);
            fields.push(field);
            require(parser.can_be_element(field), place, "invalid element type for struct")
        })?;
        if packed {
            self.expect(Kind::Greater, "expected '>' at end of packed struct")?;
        }
        Ok(Some((fields, packed)))
    }

    fn target_type(&mut self) -> Parsed<Type> {
        let place = self.advance().place;
        self.open_paren()?;
        let name = self.string()?;
        let (mut types, mut numbers) = (TypeList::new(), Vec::new());
        while self.eat(Kind::Comma) {
            if self.at(Kind::Int) || !numbers.is_empty() {
                numbers.push(self.u32()?);
            } else {
                types.push(self.ty_or_void()?);
            }
        }
        self.expect(Kind::CloseParen, "expected ')' in target extension type")?;
        let wanted = match (&*name, types.len(), numbers.len()) {
            (b"aarch64.svcount", 0, 0) | (b"riscv.vector.tuple", 1, 1) | (b"amdgcn.named.barrier", 0, 1) => None,
            (b"aarch64.svcount", ..) => Some("no parameters"),
            (b"riscv.vector.tuple", ..) => Some("one type parameter and one integer parameter"),
            (b"amdgcn.named.barrier", ..) => Some("no type parameters and one integer parameter"),
            _ => None,
        };
        match wanted {
            Some(wanted) => {
                error_at(place, format!("target extension type {} should have {wanted}", name.escape_ascii()))
            }
            None => Ok(self.module.types.target(&name, &types, &numbers)),
        }
    }

    /// Consumes a name. One that is not defined yet must turn out to be a struct.
    fn named_type(&mut self) -> &mut NamedType {
        let (place, name) = (self.place(), self.take_name());
        self.type_entry(name, place)
    }

    fn type_entry(&mut self, name: Name, place: Place) -> &mut NamedType {
        self.named_types.0.entry(name).or_insert_with(|| {
            let symbol = if let Name::Symbol(symbol) = name {
                Some(symbol).filter(|&symbol| symbol != Symbol::EMPTY)
            } else {
                None
            };
            NamedType { ty: self.module.types.opaque_struct(symbol), place, defined: false }
        })
    }

    pub(super) fn type_definition(&mut self) -> Parsed {
        let (place, name) = (self.place(), self.take_name());
        self.expect(Kind::Equals, "expected '=' after name")?;
        self.expect_word("type")?;
        require(!self.named_types.0.get(&name).is_some_and(|known| known.defined), place, "redefinition of type")?;
        let ty = if self.eat_word("opaque") {
            self.type_entry(name, place).ty
        } else if let Some((fields, packed)) = self.struct_body()? {
            let ty = self.type_entry(name, place).ty;
            self.module.types.set_struct_body(ty, &fields, packed);
            ty
        } else {
            let aliased = self.ty()?;
            require(!self.named_types.0.contains_key(&name), place, "forward references to non-struct type")?;
            self.check_alias(aliased, place)?;
            aliased
        };
        self.named_types.0.insert(name, NamedType { ty, place, defined: true });
        Ok(())
    }

    fn check_alias(&self, aliased: Type, place: Place) -> Parsed {
        let (types, mut work) = (&self.module.types, vec![(aliased, 0)]);
        for _ in 0..MAX_ALIAS_PARTS {
            let Some((ty, depth)) = work.pop() else { return Ok(()) };
            if depth == MAX_NESTING {
                return too_deep(place);
            }
            if !types.as_struct(ty).is_some_and(|body| body.identified) {
                work.extend(types.parts(ty).map(|part| (part, depth + 1)));
            }
        }
        error_at(place, format!("this type alias expands to more than the limit of {MAX_ALIAS_PARTS} parts"))
    }

    pub(super) fn check_types(&self) -> Parsed {
        let named = || self.named_types.0.iter();
        if let Some((&name, missing)) = named().filter(|(_, known)| !known.defined).min_by_key(|(_, known)| known.place)
        {
            return error_at(missing.place, format!("use of undefined type '{}'", self.name_text('%', name)));
        }
        let Some((ty, recursive)) = self.module.types.find_too_deep() else { return Ok(()) };
        // The fault shows in some type of the chain, and the nearest named one has a place.
        let parts = std::iter::successors(Some(vec![ty]), |level| {
            Some(level.iter().flat_map(|&ty| self.module.types.parts(ty)).take(MAX_ALIAS_PARTS).collect())
        });
        let places: FxHashMap<_, _> = named()
            .filter(|(_, known)| self.module.types.as_struct(known.ty).is_some())
            .map(|(_, known)| (known.ty, known.place))
            .collect();
        let (ty, place) =
            parts.take(MAX_NESTING).flatten().find_map(|ty| Some((ty, *places.get(&ty)?))).unwrap_or((ty, Place(0)));
        if recursive {
            error_at(place, format!("identified structure type '{}' is recursive", self.type_text(ty)))
        } else {
            too_deep(place)
        }
    }
}
