//! Function bodies: blocks, and local names with their forward references.

use rustc_hash::FxHashMap;

use super::function::ParamName;
use super::*;
use crate::ir::*;

/// What was used before its definition: a placeholder or an unplaced block, and its first use.
type Forward = FxHashMap<Name, (Value, Place)>;

#[derive(Default)]
pub(super) struct Locals {
    pub(super) function: Option<Function>,
    named: SideTable<Symbol, Option<Value>>,
    names_in_use: Vec<Symbol>,
    /// In order of number. Numbers may skip, so a huge one costs nothing.
    numbered: Vec<(u32, Value)>,
    forward: Forward,
    /// The blocks whose addresses were taken before their functions were defined.
    addressed_early: FxHashMap<Global, Forward>,
    /// The named blocks of functions whose blocks were referred to afterwards.
    finished_blocks: FxHashMap<Function, FxHashMap<Symbol, Block>>,
}

impl Locals {
    #[inline]
    fn defined(&self, name: Name) -> Option<Value> {
        match name {
            Name::Symbol(symbol) => self.named[symbol],
            Name::Number(number) => match self.numbered_in_turn(number) {
                Some(value) => Some(value),
                _ if number >= self.next_number() && number != u32::MAX => None,
                _ => self
                    .numbered
                    .binary_search_by_key(&number, |entry| entry.0)
                    .ok()
                    .map(|index| self.numbered[index].1),
            },
        }
    }

    /// Finds nothing once a number has been skipped.
    #[inline]
    fn numbered_in_turn(&self, number: u32) -> Option<Value> {
        self.numbered.get(number as usize).filter(|entry| entry.0 == number).map(|entry| entry.1)
    }

    #[inline]
    fn next_number(&self) -> u32 {
        self.numbered.last().map_or(0, |&(number, _)| number.saturating_add(1))
    }
}

impl Parser<'_> {
    /// Consumes `%name`, which must have type `ty`.
    #[inline(never)]
    pub(super) fn local(&mut self, ty: Type) -> Parsed<Value> {
        if self.at(Kind::LocalId)
            && let Some(value) = self.locals.numbered_in_turn(self.token.number as u32)
            && self.module.type_of(value) == ty
        {
            self.skip_operand();
            return Ok(value);
        }
        self.any_local(ty)
    }

    #[inline(never)]
    fn any_local(&mut self, ty: Type) -> Parsed<Value> {
        let (place, name) = (self.place(), self.take_name());
        self.resolve_local(name, ty, place)
    }

    #[inline]
    fn resolve_local(&mut self, name: Name, ty: Type, place: Place) -> Parsed<Value> {
        match self.locals.defined(name) {
            Some(value) => self.check_reference('%', name, value, ty, place),
            None => self.forward_reference(name, ty, place),
        }
    }

    #[inline(never)]
    fn forward_reference(&mut self, name: Name, ty: Type, place: Place) -> Parsed<Value> {
        if let Some(&(value, _)) = self.locals.forward.get(&name) {
            return self.check_reference('%', name, value, ty, place);
        }
        let Some(function) = self.locals.function else { return error_at(place, "invalid use of function-local name") };
        require(self.module.types.is_first_class(ty), place, "invalid use of a non-first-class type")?;
        let value =
            if ty == Type::LABEL { self.module.new_block().into() } else { self.module.placeholder(ty, function) };
        self.locals.forward.insert(name, (value, place));
        Ok(value)
    }

    /// `%name`, with no `label` before it.
    pub(super) fn block_name(&mut self) -> Parsed<Block> {
        let place = self.place();
        self.value(Type::LABEL)?.as_block().map_or_else(|| error_at(place, "expected a basic block"), Ok)
    }

    /// `label %name`
    pub(super) fn label(&mut self) -> Parsed<Value> {
        self.expect_word("label")?;
        self.block_name().map(Value::from)
    }

    /// A value with no name takes the next number.
    #[inline]
    fn name_or_next_number(&self, name: Option<Name>) -> Name {
        name.filter(|&name| name != Name::Symbol(Symbol::EMPTY)).unwrap_or(Name::Number(self.locals.next_number()))
    }

    #[inline]
    fn define_local(&mut self, name: Name, value: Value, place: Place) -> Parsed {
        match name {
            Name::Number(number) if number < self.locals.next_number() => {
                return error_at(
                    place,
                    format!("value expected to be numbered '%{}' or greater", self.locals.next_number()),
                );
            }
            Name::Number(number) => self.locals.numbered.push((number, value)),
            Name::Symbol(symbol) if self.module[symbol].len() > MAX_LOCAL_NAME => {
                return error_at(place, format!("this name is longer than LLVM's limit of {MAX_LOCAL_NAME} bytes"));
            }
            Name::Symbol(symbol) => {
                if self.locals.named[symbol].replace(value).is_some() {
                    return error_at(
                        place,
                        format!("multiple definition of local value named '{}'", self.module.text(symbol)),
                    );
                }
                self.locals.names_in_use.push(symbol);
                self.module.set_fresh_local_name(value, symbol);
            }
        }
        if !self.locals.forward.is_empty()
            && let Some((placeholder, first_use)) = self.locals.forward.remove(&name)
        {
            self.check_reference('%', name, value, self.module.type_of(placeholder), first_use)?;
            self.module.replace_all_uses(placeholder, value);
        }
        Ok(())
    }

    /// Names the parameters, and reads the body if there is one.
    pub(super) fn function_body(&mut self, function: Function, params: &[ParamName], has_body: bool) -> Parsed {
        for (arg, &(name, place)) in self.module.args(function).zip(params) {
            self.define_local(self.name_or_next_number(name), arg.into(), place)?;
        }
        if has_body {
            self.locals.function = Some(function);
            self.locals.forward = self.locals.addressed_early.remove(&function.global()).unwrap_or_default();
            self.expect(Kind::OpenBrace, "expected '{' in function body")?;
            if self.at(Kind::CloseBrace) || self.word() == b"uselistorder" {
                return self.fail("function body requires at least one basic block");
            }
            while !self.at(Kind::CloseBrace) && self.word() != b"uselistorder" {
                self.block(function)?;
            }
            while !self.eat(Kind::CloseBrace) {
                self.use_list_order()?;
            }
            if let Some((&name, &(_, place))) = self.locals.forward.iter().min_by_key(|(_, (_, place))| *place) {
                return error_at(place, format!("use of undefined value '{}'", self.name_text('%', name)));
            }
        }
        let locals = &mut self.locals;
        locals.names_in_use.drain(..).for_each(|symbol| locals.named[symbol] = None);
        locals.numbered.clear();
        locals.function = None;
        Ok(())
    }

    fn block(&mut self, function: Function) -> Parsed {
        let place = self.place();
        let label = (self.at(Kind::Label) || self.at(Kind::LabelId)).then(|| self.take_name());
        let name = self.name_or_next_number(label);
        let expected = self.locals.forward.get(&name).and_then(|(value, _)| value.as_block());
        let block = expected.unwrap_or_else(|| self.module.new_block());
        self.module.insert_block(block, function, None);
        self.define_local(name, block.into(), place)?;
        let mut records = Vec::new();
        loop {
            while self.at(Kind::Hash) {
                records.push(self.debug_record()?);
            }
            let place = self.place();
            let is_named = self.at(Kind::Local) || self.at(Kind::LocalId);
            let has_equals = is_named && self.lexer.pass(b" =");
            let name = is_named.then(|| self.take_name());
            if is_named && !has_equals {
                self.expect(Kind::Equals, "expected '=' after instruction name")?;
            }
            let inst = self.instruction()?;
            let (ends_block, ty) = (self.module[inst].op.is_terminator(), self.module.type_of(inst));
            if self.at(Kind::Comma) {
                self.instruction_attachments(inst)?;
            }
            self.module[inst].place = Some(place);
            self.module.append_parsed(inst, block);
            if !records.is_empty() {
                let list = self.module.debug_records_mut(inst);
                list.reserve_exact(records.len());
                list.append(&mut records);
            }
            if ty == Type::VOID {
                require(name.is_none(), place, "instructions returning void cannot have a name")?;
            } else {
                self.define_local(self.name_or_next_number(name), inst.into(), place)?;
            }
            if ends_block {
                return Ok(());
            }
        }
    }

    /// `@function, %block`
    pub(super) fn function_and_block(&mut self) -> Parsed<[(Name, Place); 2]> {
        if !self.at(Kind::Global) && !self.at(Kind::GlobalId) {
            return self.fail("expected function name");
        }
        let function_place = self.place();
        let function = self.take_name();
        self.comma()?;
        if !self.at(Kind::Local) && !self.at(Kind::LocalId) {
            return self.fail("expected basic block name");
        }
        let block_place = self.place();
        Ok([(function, function_place), (self.take_name(), block_place)])
    }

    /// A block of a function that has been read to its end.
    pub(super) fn finished_block(&mut self, global: Global, name: Name, place: Place) -> Parsed<Value> {
        let module = &self.module;
        let Some(function) = module.as_function(global) else {
            return error_at(place, "expected a block of a function");
        };
        let Name::Symbol(symbol) = name else {
            return error_at(place, "cannot take address of numeric label after the function is defined");
        };
        let named = || module.blocks(function).filter_map(|block| Some((module.name_symbol(block)?, block))).collect();
        let block = self.locals.finished_blocks.entry(function).or_insert_with(named).get(&symbol);
        block.map_or_else(|| error_at(place, "referenced value is not a basic block"), |&block| Ok(block.into()))
    }

    pub(super) fn block_address(&mut self, ty: Type) -> Parsed<Value> {
        self.skip();
        let [(function, function_place), (name, place)] = self.in_parens(Self::function_and_block)?;
        let global = self.resolve_global(function, ty, function_place)?;
        let block = if self.locals.function.map(Function::global) == Some(global) {
            self.resolve_local(name, Type::LABEL, place)?
        } else if self.module[global].is_listed() {
            self.finished_block(global, name, place)?
        } else {
            let blocks = self.locals.addressed_early.entry(global).or_default();
            blocks.entry(name).or_insert_with(|| (self.module.new_block().into(), place)).0
        };
        Ok(self.module.constant(ConstKind::BlockAddress, ty, &[block]))
    }

    pub(super) fn check_block_addresses(&self) -> Parsed {
        let first =
            self.locals.addressed_early.values().flat_map(|blocks| blocks.values()).map(|&(_, place)| place).min();
        first.map_or(Ok(()), |place| error_at(place, "blockaddress must name a block of a function that has a body"))
    }
}
