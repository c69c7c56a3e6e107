//! A recursive-descent parser that builds the module as it goes. This file holds its token helpers.
//!
//! It makes the checks that LLVM's parser makes, in LLVM's words, and leaves the rest to `verify`.

mod attribute;
mod body;
mod call;
mod constant;
mod debug_node;
mod expression;
mod function;
mod global;
mod inline_asm;
mod instruction;
mod literal;
mod memory;
mod metadata;
mod retired;
mod top_level;
mod types;
mod use_list_order;

use std::borrow::Cow;
use std::ops::Range;

use super::lexer::{Kind, Lexer, NO_BREAK_SPACE, Token, unescape};
use super::{Notes, Read, ReadOptions, type_text};
use crate::ir::{Align, Census, MAX_NESTING, Module, Symbol, Type};
use crate::{Diagnostic, Place};

/// The error is boxed, so that results come back in registers.
type Parsed<T = ()> = Result<T, Box<Diagnostic>>;

/// How the text refers to a value or a type: `%name` or `%7`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Name {
    Symbol(Symbol),
    Number(u32),
}

struct Parser<'s> {
    lexer: Lexer<'s>,
    /// The next token to be consumed.
    token: Token<'s>,
    module: Module,
    notes: Notes,
    depth: usize,
    /// A web page turned spaces into no-break spaces, so those in strings were spaces too.
    spaces_were_replaced: bool,
    named_types: types::NamedTypes,
    globals: global::Globals,
    locals: body::Locals,
    groups: attribute::Groups,
    nodes: metadata::Nodes,
    retired: retired::Retired,
}

/// Parses `source[range]`.
pub(super) fn parse(source: &[u8], range: Range<usize>, options: &ReadOptions) -> Parsed<Read> {
    let mut lexer = Lexer::new(&source[..range.end], range.start);
    let spaces_were_replaced = memchr::memmem::find(source, NO_BREAK_SPACE).is_some() && {
        let mut scout = lexer.clone();
        while !scout.met_no_break_space && scout.next().kind != Kind::End {}
        scout.met_no_break_space
    };
    let mut parser = Parser {
        token: lexer.next(),
        lexer,
        module: Module::default(),
        notes: Notes::default(),
        depth: 0,
        spaces_were_replaced,
        named_types: Default::default(),
        globals: Default::default(),
        locals: Default::default(),
        groups: Default::default(),
        nodes: metadata::Nodes::for_text_of(range.len()),
        retired: Default::default(),
    };
    parser.module.reserve(&census(&source[range]));
    parser.module_text(options)?;
    parser.finish()
}

/// Guesses from how the lines start, in samples of the text. No text asks for far more memory than its size.
fn census(text: &[u8]) -> Census {
    const SAMPLE: usize = 1024;
    const STRIDE: usize = 16;
    const SHORTEST_LINE: usize = 24;
    let mut census = Census::default();
    for sample in text.chunks_exact(SAMPLE * STRIDE).map(|part| &part[..=SAMPLE]) {
        for newline in memchr::memchr_iter(b'\n', &sample[..SAMPLE]).take(SAMPLE / SHORTEST_LINE) {
            match sample[newline + 1] {
                b' ' | b'\t' => census.insts += STRIDE,
                b'@' | b'd' => census.globals += STRIDE,
                b'!' => census.nodes += STRIDE,
                _ => {}
            }
        }
    }
    census
}

#[cold]
fn error_at<T>(place: Place, message: impl Into<String>) -> Parsed<T> {
    Err(Box::new(Diagnostic::error(message).at(place)))
}

/// Fails at `place` unless `condition` holds.
#[inline]
fn require(condition: bool, place: Place, message: &str) -> Parsed {
    if condition { Ok(()) } else { error_at(place, message) }
}

impl<'s> Parser<'s> {
    /// Consumes the token and returns it.
    #[inline]
    fn advance(&mut self) -> Token<'s> {
        let token = self.token;
        self.skip();
        token
    }

    #[inline]
    fn skip(&mut self) {
        self.lexer.read_into(&mut self.token);
    }

    /// As [`Self::skip`], at the end of an operand.
    #[inline]
    fn skip_operand(&mut self) {
        self.lexer.read_likely_comma(&mut self.token);
    }

    fn peek(&self) -> Token<'s> {
        self.lexer.clone().next()
    }

    #[inline]
    fn place(&self) -> Place {
        self.token.place
    }

    /// Fails at the current token. If that is no token at all, the lexer knows better why.
    #[cold]
    fn fail<T>(&self, message: impl Into<String>) -> Parsed<T> {
        match self.token.kind {
            Kind::Error => error_at(self.place(), String::from_utf8_lossy(self.token.text)),
            Kind::End => Err(Box::new(Diagnostic::error(message).at(self.place()).because("the text ends here"))),
            _ => error_at(self.place(), message),
        }
    }

    #[inline]
    fn at(&self, kind: Kind) -> bool {
        self.token.kind == kind
    }

    #[inline]
    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        if found {
            self.skip();
        }
        found
    }

    #[inline]
    fn expect(&mut self, kind: Kind, message: &str) -> Parsed {
        if self.eat(kind) { Ok(()) } else { self.fail(message) }
    }

    #[inline]
    fn comma(&mut self) -> Parsed {
        self.expect(Kind::Comma, "expected ','")
    }

    /// The current token's text if it is a word, and otherwise nothing.
    #[inline]
    fn word(&self) -> &'s [u8] {
        if self.at(Kind::Word) { self.token.text } else { &[] }
    }

    #[inline]
    fn eat_word(&mut self, word: &str) -> bool {
        self.word() == word.as_bytes() && self.eat(Kind::Word)
    }

    fn expect_word(&mut self, word: &str) -> Parsed {
        if self.eat_word(word) { Ok(()) } else { self.fail(format!("expected '{word}'")) }
    }

    /// Consumes a word that `lookup` knows.
    #[inline]
    fn eat_keyword<T>(&mut self, lookup: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
        let found = self.at(Kind::Word).then(|| lookup(self.token.text)).flatten();
        found.inspect(|_| self.skip())
    }

    fn keyword<T>(&mut self, lookup: impl FnOnce(&[u8]) -> Option<T>, message: &str) -> Parsed<T> {
        self.eat_keyword(lookup).map_or_else(|| self.fail(message), Ok)
    }

    /// Items separated by commas, up to and including `close`.
    #[inline]
    fn list(&mut self, close: Kind, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if self.eat(close) {
                return Ok(());
            }
            let message = match close {
                Kind::CloseParen => "expected ',' or ')'",
                Kind::CloseBracket => "expected ',' or ']'",
                Kind::CloseBrace => "expected ',' or '}'",
                _ => "expected ',' or '>'",
            };
            self.expect(Kind::Comma, message)?;
        }
    }

    #[inline]
    fn open_paren(&mut self) -> Parsed {
        self.expect(Kind::OpenParen, "expected '('")
    }

    #[inline]
    fn in_parens<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.open_paren()?;
        let result = inner(self)?;
        self.expect(Kind::CloseParen, "expected ')'")?;
        Ok(result)
    }

    /// Runs a part of the grammar that can contain itself, within the limit that keeps the stack safe.
    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            return too_deep(self.place());
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    /// What a token's text stands for.
    #[inline]
    fn spelled(&self, token: Token<'s>) -> Cow<'s, [u8]> {
        match token.escaped {
            false => token.text.into(),
            true if self.spaces_were_replaced => {
                unescape(String::from_utf8_lossy(token.text).replace('\u{A0}', " ").as_bytes()).into_owned().into()
            }
            true => unescape(token.text),
        }
    }

    #[inline]
    fn take_symbol(&mut self) -> Symbol {
        let token = self.advance();
        if token.escaped { self.module.symbol(self.spelled(token)) } else { self.module.symbol(token.text) }
    }

    /// Consumes a token that is a name or a number.
    #[inline]
    fn take_name(&mut self) -> Name {
        match self.token.kind {
            Kind::LocalId | Kind::GlobalId | Kind::LabelId => Name::Number(self.advance().number as u32),
            _ => Name::Symbol(self.take_symbol()),
        }
    }

    fn name_text(&self, sigil: char, name: Name) -> String {
        match name {
            Name::Symbol(symbol) => format!("{sigil}{}", self.module.text(symbol)),
            Name::Number(number) => format!("{sigil}{number}"),
        }
    }

    fn type_text(&self, ty: Type) -> String {
        type_text(&self.module, ty)
    }

    fn string(&mut self) -> Parsed<Cow<'s, [u8]>> {
        let token = self.token;
        self.expect(Kind::String, "expected string constant")?;
        Ok(self.spelled(token))
    }

    fn string_symbol(&mut self) -> Parsed<Symbol> {
        let text = self.string()?;
        Ok(self.module.symbol(text))
    }

    #[inline]
    fn u64(&mut self) -> Parsed<u64> {
        if self.at(Kind::Int) && self.token.number >= 0 {
            let number = self.token.number as u64;
            self.skip_operand();
            return Ok(number);
        }
        let place = self.place();
        self.big_int()?.try_into().or_else(|_| error_at(place, "expected an unsigned integer of at most 64 bits"))
    }

    fn u32(&mut self) -> Parsed<u32> {
        let place = self.place();
        self.u64()?.try_into().or_else(|_| error_at(place, "expected 32-bit integer (too large)"))
    }

    fn i64(&mut self) -> Parsed<i64> {
        let place = self.place();
        self.big_int()?.try_into().or_else(|_| error_at(place, "expected a signed integer of at most 64 bits"))
    }

    /// The number after `align`.
    fn alignment(&mut self) -> Parsed<Align> {
        let place = self.place();
        match Align::new(self.u64()?) {
            None => error_at(place, "alignment is not a power of two"),
            Some(align) if align > Align::MAX => error_at(place, "huge alignments are not supported yet"),
            Some(align) => Ok(align),
        }
    }

    /// `addrspace(N)`, if it is there.
    #[inline]
    fn address_space(&mut self) -> Parsed<Option<u32>> {
        if self.eat_word("addrspace") { self.address_space_number() } else { Ok(None) }
    }

    fn address_space_number(&mut self) -> Parsed<Option<u32>> {
        self.in_parens(|parser| {
            let place = parser.place();
            if !parser.at(Kind::String) {
                let space = parser.u32()?;
                return require(space < 1 << 24, place, "invalid address space, must be a 24-bit integer")
                    .map(|()| Some(space));
            }
            let name = parser.string()?;
            let layout = parser.module.data_layout();
            let space = match &*name {
                b"A" => Some(layout.alloca_space),
                b"G" => Some(layout.globals_space),
                b"P" => Some(layout.program_space),
                name => layout.space_named(name),
            };
            require(space.is_some(), place, "invalid symbolic addrspace").map(|()| space)
        })
    }
}

fn too_deep<T>(place: Place) -> Parsed<T> {
    error_at(place, format!("this nests deeper than the limit of {MAX_NESTING} levels"))
}
