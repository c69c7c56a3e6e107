//! `uselistorder` and `uselistorder_bb`, which rearrange a value's uses.

use super::*;
use crate::ir::Value;

impl Parser<'_> {
    pub(super) fn use_list_order(&mut self) -> Parsed {
        self.expect_word("uselistorder")?;
        let value = self.typed_value()?.value;
        self.reorder_uses(value)
    }

    pub(super) fn block_use_list_order(&mut self) -> Parsed {
        self.skip();
        let [(function, function_place), (name, place)] = self.function_and_block()?;
        let Some(global) = self.known_global(function) else {
            return error_at(function_place, "invalid function forward reference in uselistorder_bb");
        };
        let block = self.finished_block(global, name, place)?;
        self.reorder_uses(block)
    }

    /// `, { 1, 0, 2 }`, which gives each use its new position.
    fn reorder_uses(&mut self, value: Value) -> Parsed {
        self.comma()?;
        let (place, mut positions) = (self.place(), Vec::new());
        self.expect(Kind::OpenBrace, "expected '{' here")?;
        self.list(Kind::CloseBrace, |parser| parser.u32().map(|position| positions.push(position)))?;
        require(!positions.is_sorted(), place, "expected uselistorder indexes to change the order")?;
        let mut sorted = positions.clone();
        sorted.sort_unstable();
        require(
            sorted.into_iter().eq(0..positions.len() as u32),
            place,
            "expected distinct uselistorder indexes in range [0, size)",
        )?;
        // LLVM keeps no use lists for constants without operands.
        if value.as_const().is_some() && self.module.operands(value).is_empty() {
            return Ok(());
        }
        let count = self.module.uses(value).count();
        if count != positions.len() {
            return error_at(place, format!("wrong number of indexes, expected {count}"));
        }
        let mut order: Vec<_> = positions.into_iter().zip(self.module.uses(value)).collect();
        order.sort_unstable();
        self.module.set_use_order(value, &order.into_iter().map(|(_, slot)| slot).collect::<Vec<_>>());
        Ok(())
    }
}
