//! Debug records, which sit between instructions and are not values.

use smallvec::SmallVec;

use super::handle::{handles, keywords};
use super::{Handle, Inst, Md, Module, Value, ValueKind};

handles! {
    RecordList;
}

keywords! {
    RecordKind {
        Value = "dbg_value", Declare = "dbg_declare", DeclareValue = "dbg_declare_value",
        Assign = "dbg_assign", Label = "dbg_label",
    }
}

/// A `#dbg_value(...)` line or one of its relatives.
#[derive(Clone, Debug)]
pub struct DebugRecord {
    pub kind: RecordKind,
    /// As the text lists them, so the last is the location.
    pub operands: SmallVec<[Md; 4]>,
}

impl Module {
    /// The records directly before an instruction.
    #[inline]
    pub fn debug_records(&self, inst: Inst) -> &[DebugRecord] {
        self[inst].records.map_or(&[], |list| &self.debug_records[list.index()])
    }

    pub fn debug_records_mut(&mut self, inst: Inst) -> &mut Vec<DebugRecord> {
        let list = *self.insts[inst.index()].records.get_or_insert_with(|| {
            self.debug_records.push(Vec::new());
            RecordList::at(self.debug_records.len() - 1)
        });
        &mut self.debug_records[list.index()]
    }

    /// Where an instruction or a block keeps its records.
    fn record_slot(&mut self, owner: Value) -> &mut Option<RecordList> {
        match owner.kind() {
            ValueKind::Inst(inst) => &mut self[inst].records,
            ValueKind::Block(block) => &mut self[block].records,
            _ => unreachable!("only instructions and blocks have records"),
        }
    }

    /// Puts the records of one instruction or block end in front of those of another.
    pub(super) fn move_debug_records(&mut self, from: Value, to: Value) {
        if let Some(moved) = self.record_slot(from).take()
            && let Some(present) = self.record_slot(to).replace(moved)
        {
            let later = std::mem::take(&mut self.debug_records[present.index()]);
            self.debug_records[moved.index()].extend(later);
        }
    }
}
