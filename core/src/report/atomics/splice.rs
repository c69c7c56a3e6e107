//! Makes an edit in the user's own text, so that all else keeps its spelling, comments and numbering.

use std::ops::Range;

use super::{Edit, Splice};
use crate::Place;
use crate::ir::{Ordering, RmwOp};
use crate::passes::atomic_expand::{Facts, IGNORE_DENORMAL_MODE, NO_FINE_GRAINED_MEMORY, NO_REMOTE_MEMORY};
use crate::text::lexer::{Kind, Lexer, Token};

/// Where the parts of an atomic lie in the input.
pub struct Spelling<'s> {
    source: &'s [u8],
    start: usize,
    /// The first operand, with its type.
    pointer: Range<usize>,
    /// From `syncscope`, if that is there, up to the ordering.
    scope: Range<usize>,
    align: Option<Range<usize>>,
    end: usize,
}

struct Cursor<'s> {
    lexer: Lexer<'s>,
    token: Token<'s>,
    /// Where the token before this one ends.
    end: usize,
}

impl Cursor<'_> {
    fn start(&self) -> usize {
        self.token.place.0 as usize
    }

    fn word(&self) -> &[u8] {
        if self.token.kind == Kind::Word { self.token.text } else { &[] }
    }

    /// Passes one token, or a whole group in brackets. `None` at the end of the text.
    fn pass(&mut self) -> Option<()> {
        let mut depth = 0_usize;
        loop {
            match self.token.kind {
                Kind::End | Kind::Error => return None,
                Kind::OpenParen | Kind::OpenBracket | Kind::OpenBrace | Kind::Less => depth += 1,
                Kind::CloseParen | Kind::CloseBracket | Kind::CloseBrace | Kind::Greater => {
                    depth = depth.checked_sub(1)?
                }
                _ => {}
            }
            self.end = self.lexer.position();
            self.token = self.lexer.next();
            if depth == 0 {
                return Some(());
            }
        }
    }

    fn pass_while(&mut self, goes_on: impl Fn(&Self) -> bool) -> Option<()> {
        while goes_on(self) {
            self.pass()?;
        }
        Some(())
    }

    fn is_ordering(&self) -> bool {
        Ordering::from_keyword(self.word()).is_some()
    }
}

impl<'s> Spelling<'s> {
    /// `None` if something else stands there, such as the call that an atomic was upgraded from.
    pub fn at(source: &'s [u8], place: Place) -> Option<Self> {
        let start = place.0 as usize;
        let mut lexer = Lexer::new(source, start);
        let cursor = &mut Cursor { token: lexer.next(), lexer, end: start };
        cursor.pass_while(|at| matches!(at.token.kind, Kind::Local | Kind::LocalId | Kind::Equals))?;
        matches!(cursor.word(), b"atomicrmw" | b"cmpxchg" | b"load" | b"store").then(|| cursor.pass())??;
        cursor
            .pass_while(|at| matches!(at.word(), b"weak" | b"volatile") || RmwOp::from_keyword(at.word()).is_some())?;
        let pointer_start = cursor.start();
        cursor.pass_while(|at| at.token.kind != Kind::Comma)?;
        let pointer = pointer_start..cursor.end;
        cursor.pass_while(|at| at.word() != b"syncscope" && !at.is_ordering())?;
        let scope_start = cursor.start();
        cursor.pass_while(|at| !at.is_ordering())?;
        let scope = scope_start..cursor.start();
        cursor.pass_while(Cursor::is_ordering)?;

        let mut align = None;
        while cursor.token.kind == Kind::Comma {
            cursor.pass()?;
            let is_align = cursor.word() == b"align";
            cursor.pass()?;
            let value_start = cursor.start();
            // A node that is written in place has two parts, as in `!{}` and `!DILocation()`.
            cursor.pass_while(|at| matches!(at.token.kind, Kind::Bang | Kind::MdName))?;
            cursor.pass()?;
            align = is_align.then_some(value_start..cursor.end).or(align);
        }
        Some(Self { source, start, pointer, scope, align, end: cursor.end })
    }

    /// `fresh_name` is one that no value has.
    pub fn splices(&self, edits: &[Edit], facts: Facts, fresh_name: &str) -> Vec<Splice> {
        let mut splices = Vec::new();
        let mut put = |range: &Range<usize>, text: String| {
            splices.push(Splice { from: Place(range.start as u32), to: Place(range.end as u32), text });
        };
        let end = &(self.end..self.end);
        for &edit in edits {
            match edit {
                Edit::Align => self.align.iter().for_each(|align| put(align, facts.bytes.to_string())),
                Edit::NoFineGrainedMemory => put(end, format!(", !{NO_FINE_GRAINED_MEMORY} !{{}}")),
                Edit::NoRemoteMemory => put(end, format!(", !{NO_REMOTE_MEMORY} !{{}}")),
                Edit::IgnoreDenormalMode => put(end, format!(", !{IGNORE_DENORMAL_MODE} !{{}}")),
                Edit::NotPrivate => put(end, ", !noalias.addrspace !{i32 5, i32 6}".to_owned()),
                Edit::AgentScope => {
                    let name = edit.apply(facts).scope.map_or("", |scope| scope.spelling());
                    put(&self.scope, format!("syncscope(\"{name}\") "));
                }
                Edit::GlobalPointer => {
                    let indent =
                        self.source[..self.start].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
                    let [indent, pointer] = [self.start - indent..self.start, self.pointer.clone()]
                        .map(|range| String::from_utf8_lossy(&self.source[range]));
                    put(
                        &(self.start..self.start),
                        format!("%{fresh_name} = addrspacecast {pointer} to ptr addrspace(1)\n{indent}"),
                    );
                    put(&self.pointer, format!("ptr addrspace(1) %{fresh_name}"));
                }
            }
        }
        crate::sort::by_key(&mut splices, |splice| splice.from);
        splices
    }
}
